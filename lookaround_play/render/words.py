"""Numbers as the screens write them."""

from lookaround_play.render.panel_layout import Axes


def number(value: float, decimals: int | None = None) -> str:
    """Format a number with a true minus sign. By default, smaller values get more decimals."""
    if decimals is None:
        decimals = 0 if value == round(value) else 2 if abs(value) < 10 else 1
    text = f"{abs(value):,.{decimals}f}"
    return f"−{text}" if value < 0 and text.strip("0.") else text


def rounded(value: float) -> str:
    """Format a mean, with no decimals unless it is small."""
    return number(value, 0 if abs(value) >= 10 else 2)


def brief(value: float) -> str:
    """Format a number in about four characters, to fit a cell."""
    for size, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if abs(value) >= 0.9995 * size:
            return number(value / size, 0) + suffix
    if abs(value) >= 9.95 or value == round(value):
        return number(value, 0)
    return number(value, 1) if abs(value) >= 0.995 else number(value, 2).replace("0.", ".")


def axis_labels(axes: Axes, unit: str) -> tuple[list[str], str]:
    """Labels for the top, middle and bottom of the y axis, and for the end of the x axis."""
    low, high, last_x, percent = axes
    decimals = 0 if max(high, -low) >= 10 else 2
    end = f"{number(last_x)} {unit.removesuffix('s') if last_x == 1 else unit}"
    return [number(value, decimals) + "%" * percent for value in (high, (high + low) / 2, low)], end


def counted(count: float, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"
