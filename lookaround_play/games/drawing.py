"""Boards drawn as text inside a wall of `%`, as in Berkeley's `.lay` files."""

from dataclasses import dataclass

from lookaround_play.core.errors import InputError
from lookaround_play.render.scene import Cell

WALL = "%"
MAX_SIDE = 200


@dataclass(frozen=True)
class Drawing:
    """A checked rectangle of symbols, outer wall included, that remembers where it came from."""

    source: str
    rows: tuple[str, ...]
    origins: tuple[tuple[int, int], ...]  # each row's line number and indentation in the file

    @property
    def width(self) -> int:
        return len(self.rows[0]) - 2

    @property
    def height(self) -> int:
        return len(self.rows) - 2

    @property
    def text(self) -> str:
        """The same for every file that draws this board."""
        return "\n".join(self.rows)

    def find(self, symbols: str) -> list[Cell]:
        """The cells inside the outer wall that hold any of `symbols`, in reading order."""
        return [
            (x, y)
            for y, row in enumerate(self.rows[1:-1])
            for x, symbol in enumerate(row[1:-1])
            if symbol in symbols
        ]

    def error(self, cause: str, cell: Cell | None = None) -> InputError:
        if cell is None:
            return InputError(f"{self.source}: {cause}")
        line, indent = self.origins[cell[1] + 1]
        return InputError(f"{self.source}, line {line}, column {indent + cell[0] + 2}: {cause}")


def drawn_lines(text: str, source: str, if_empty: str) -> list[tuple[int, str]]:
    """The lines that are not blank, with their numbers."""
    if "\0" in text:
        raise InputError(f"{source} is not UTF-8 text. Save it as plain text, in UTF-8.")
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    if not lines:
        raise InputError(f"{source} is empty. {if_empty}")
    return lines


def parse_drawing(text: str, source: str, legend: dict[str, str]) -> Drawing:
    """Read a board. `legend` names the symbols that it may hold besides walls and spaces."""
    lines = drawn_lines(text, source, f"Draw a board in it, inside a wall of {WALL}.")
    width = len(lines[0][1].strip())
    if max(width, len(lines)) > MAX_SIDE:
        raise InputError(
            f"{source} is {width} by {len(lines)}; the limit is {MAX_SIDE} by {MAX_SIDE}."
        )

    rows, origins = [], []
    for number, line in lines:
        indent = _indent(line)
        if len(line.strip()) < width:  # then its leading spaces may be a gap in the wall
            indent = min(indent, _indent(lines[0][1]))
        rows.append("".join(" " if char.isspace() else char for char in line[indent:].rstrip()))
        origins.append((number, indent))

    ragged = Drawing(source, tuple(rows), tuple(origins))
    for index in range(len(rows)):
        _check_row(ragged, index, legend)
    if min(width, len(rows)) < 3:
        raise ragged.error("there is no room inside the outer wall.")
    return Drawing(source, tuple(row[:width] for row in rows), ragged.origins)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _check_row(drawing: Drawing, index: int, legend: dict[str, str]) -> None:
    row, width = drawing.rows[index], len(drawing.rows[0])

    def error(column: int, cause: str) -> InputError:
        return drawing.error(cause, (column - 1, index - 1))

    allowed = {WALL, " ", *"".join(legend)}
    for column, symbol in enumerate(row):
        if symbol not in allowed:
            uses = ", ".join(f"{'/'.join(symbols)} {name}" for symbols, name in legend.items())
            raise error(column, f"'{symbol}' means nothing here. Use {WALL} wall, {uses}.")
    if len(row) < width:
        raise error(
            len(row),
            f"this row is short: {len(row)} characters, and the first has {width}. "
            f"Fill it out and end it with {WALL}.",
        )
    # Berkeley's own files have stray walls and spaces beyond the first row's width.
    if len(row) > width and (row[width - 1] != WALL or row[width:].strip(WALL + " ")):
        raise error(width, f"this row is long: {len(row)} characters, and the first has {width}.")
    on_edge = range(width) if index in (0, len(drawing.rows) - 1) else (0, width - 1)
    for column in on_edge:
        if row[column] != WALL:
            raise error(column, f"there is a gap in the outer wall. Close it with {WALL}.")
