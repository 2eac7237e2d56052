"""How bad input is reported."""


class InputError(ValueError):
    """Something the user can mend. The message names the cause and the mend, in one line."""

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


class ExistsError(InputError):
    """A file would be overwritten."""

    def __init__(self, path: object, insist: str = "add --force") -> None:
        super().__init__(f"{path} exists already. Choose another name, or {insist}.")
        self.path = path


def printable(text: str) -> str:
    """Spell out control characters, so that a user's text cannot steer a terminal."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def spreadsheet_text(cell: object) -> object:
    """A spreadsheet would run a name such as =1+1 as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell


def require_between(name: str, value: float, low: float, high: float) -> None:
    """Refuse a number outside [low, high]. NaN is outside every range."""
    if not low <= value <= high:
        raise InputError(f"{name} must be from {low:,} to {high:,}, not {value:,}.")
