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
    """The text is as large as lets all of it be seen at once."""
    for size in range(text_size(surface.size), 3, -1):
        font, pad = Font(size), 3 * size // 2
        width = min(56 * size, surface.width - 3 * pad)
        indent = max(font.width([(key.shown, "reward")]) for key in controls) + pad
        rows = _rows(about, controls, font, width, indent)
        if (height := len(rows) * font.line_height) + 3 * pad <= surface.height:
            break
    dimmer = Surface(surface.size, 0, 32)
    dimmer.set_alpha(170)
    surface.blit(dimmer)
    x, y = (surface.width - width) // 2, (surface.height - height) // 2
    surface.blit(
        rounded_rect((width + 2 * pad, height + 2 * pad), palette.BAR, size), (x - pad, y - pad)
    )
    font.write_lines(surface, x, y, [left for left, _ in rows])
    font.write_lines(surface, x + indent, y, [right for _, right in rows])


def _rows(
    about: str, controls: Sequence[Control], font: Font, width: int, indent: int
) -> list[tuple[Line, Line]]:
    paragraphs: list[Line] = [[(paragraph, "plain")] for paragraph in about.splitlines()]
    opening = font.wrap(
        [[("Help", "strong"), ("    esc goes back", "dim")], [], *paragraphs], width
    )
    rows: list[tuple[Line, Line]] = [(line, []) for line in [*opening, []]]
    for key in controls:
        first, *rest = font.wrap([[(key.meaning, "plain")]], width - indent)
        rows.append(([(key.shown, "reward")], first))
        rows += [([], line) for line in rest]
    return rows
