"""The page of help, over a dimmed frame."""

from collections.abc import Sequence

from pygame import Surface

from lookaround_play.render import palette
from lookaround_play.render.controls import Control
from lookaround_play.render.pixels.brush import plate
from lookaround_play.render.pixels.layout import text_size
from lookaround_play.render.pixels.lettering import Type
from lookaround_play.render.scene import Line


def paint_help(surface: Surface, about: str, controls: Sequence[Control]) -> None:
    """The text is as large as lets all of it be seen at once."""
    for size in range(text_size(surface.size), 3, -1):
        face, pad = Type(size), 3 * size // 2
        width = min(56 * size, surface.width - 3 * pad)
        indent = max(face.width([(key.shown, "reward")]) for key in controls) + pad
        rows = _rows(about, controls, face, width, indent)
        if (height := len(rows) * face.leading) + 3 * pad <= surface.height:
            break
    veil = Surface(surface.size, 0, 32)
    veil.set_alpha(170)
    surface.blit(veil)
    x, y = (surface.width - width) // 2, (surface.height - height) // 2
    surface.blit(plate((width + 2 * pad, height + 2 * pad), palette.BAR, size), (x - pad, y - pad))
    face.write_lines(surface, x, y, [left for left, _ in rows])
    face.write_lines(surface, x + indent, y, [right for _, right in rows])


def _rows(
    about: str, controls: Sequence[Control], face: Type, width: int, indent: int
) -> list[tuple[Line, Line]]:
    paragraphs: list[Line] = [[(paragraph, "plain")] for paragraph in about.splitlines()]
    opening = face.wrap(
        [[("Help", "strong"), ("    esc goes back", "dim")], [], *paragraphs], width
    )
    rows: list[tuple[Line, Line]] = [(line, []) for line in [*opening, []]]
    for key in controls:
        first, *rest = face.wrap([[(key.meaning, "plain")]], width - indent)
        rows.append(([(key.shown, "reward")], first))
        rows += [([], line) for line in rest]
    return rows
