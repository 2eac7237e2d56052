"""The page of help, over a dimmed frame."""

from collections.abc import Sequence

from pygame import Surface

from lookaround_play.render import palette
from lookaround_play.render.controls import Control
from lookaround_play.render.pixels.font import Font
from lookaround_play.render.pixels.layout import text_size
from lookaround_play.render.pixels.shapes import rounded_rect
from lookaround_play.render.scene import Line


def paint_help(surface: Surface, about: str, controls: Sequence[Control]) -> None:
    """Use the largest text size at which the whole page fits."""
    for size in range(text_size(surface.size), 3, -1):
        font, pad = Font(size), 3 * size // 2
        width = min(56 * size, surface.width - 3 * pad)
        indent = max(font.width(key.shown) for key in controls) + pad
        rows = _rows(about, controls, font, width, indent)
        if (height := len(rows) * font.line_height) + 3 * pad <= surface.height:
            break
    dimmer = Surface(surface.size, 0, 32)
    dimmer.set_alpha(170)
    surface.blit(dimmer)
    x, y = (surface.width - width) // 2, (surface.height - height) // 2
    page = rounded_rect((width + 2 * pad, height + 2 * pad), palette.BAR, size)
    surface.blit(page, (x - pad, y - pad))
    font.write_lines(surface, x, y, [left for left, _ in rows])
    font.write_lines(surface, x + indent, y, [right for _, right in rows])


def _rows(
    about: str, controls: Sequence[Control], font: Font, width: int, indent: int
) -> list[tuple[Line, Line]]:
    paragraphs: list[Line] = [[(paragraph, "plain")] for paragraph in about.splitlines()]
    title: Line = [("Help", "strong"), ("    esc goes back", "dim")]
    opening = font.wrap([title, [], *paragraphs], width)
    rows: list[tuple[Line, Line]] = [(line, []) for line in [*opening, []]]
    for key in controls:
        first, *rest = font.wrap([[(key.meaning, "plain")]], width - indent)
        rows.append(([(key.shown, "reward")], first))
        rows += [([], line) for line in rest]
    return rows
