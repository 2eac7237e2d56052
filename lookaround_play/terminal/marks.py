"""Draw what an overlay says about one cell: a colour on each side, an arrow and numbers."""

from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from lookaround_play.render import palette
from lookaround_play.render.layout import HEAVY_ARROWS, UNVISITED_GLYPH, wedge_map
from lookaround_play.render.palette import Colours
from lookaround_play.render.scene import Cell, Direction, Mark, Sprite
from lookaround_play.terminal.canvas import Canvas
from lookaround_play.terminal.geometry import Geometry
from lookaround_play.terminal.sprites import arrow

_SIZE_FOR_ONE_VALUE = 6  # the pitch from which a cell has room for its best value,
SIZE_FOR_ALL_VALUES = 14  # and for each action's
_wedge_map = cache(wedge_map)


def colour_mark(pixels: Colours, geometry: Geometry, cell: Cell, mark: Mark) -> None:
    left, top = (geometry.line(index) + 1 for index in cell)
    size = int(geometry.cell_size) - 1
    area = pixels[top : top + size, left : left + size]
    if mark.whole is None:
        area[:] = palette.UNVISITED
    elif not mark.actions or size < 5:
        area[:] = palette.heat_colour(mark.whole.heat)
    else:
        # The greedy actions come first, to win the pixels that lie between two sides.
        actions = sorted(mark.actions, key=lambda action: action not in mark.arrows)
        readings = [mark.actions[action] for action in actions]
        colours = [palette.heat_colour(r.heat) if r else palette.UNVISITED for r in readings]
        area[:] = np.array(colours)[_wedge_map(size, tuple(actions))]


def draw_arrow(
    pixels: Colours, covered: NDArray[np.bool_], geometry: Geometry, cell: Cell, mark: Mark
) -> bool:
    """A large cell with a clear middle gets its arrow in pixels. Returns whether this one did."""
    if geometry.cell_size < SIZE_FOR_ALL_VALUES or len(mark.arrows) != 1 or mark.whole is None:
        return False
    picture, solid = arrow(
        mark.arrows[0], palette.text_colour_on(palette.heat_colour(mark.whole.heat))
    )
    left, top = (geometry.centre(index) - len(solid) // 2 for index in cell)
    area = slice(top, top + len(solid)), slice(left, left + len(solid))
    if covered[area].any():
        return False
    np.copyto(pixels[area], picture, where=solid)
    return True


def label_sprite(
    canvas: Canvas,
    taken: NDArray[np.bool_],
    geometry: Geometry,
    sprite: Sprite,
    *,
    has_overlay: bool,
) -> None:
    """In the middle of its cell, or above what an overlay has written there."""
    if len(sprite.label) < geometry.cell_size and (
        not has_overlay or geometry.cell_size > _SIZE_FOR_ONE_VALUE
    ):
        rise = max((int(geometry.cell_size) - 6) // 4, 1) if has_overlay else 0
        _put(canvas, taken, geometry, (round(sprite.x), round(sprite.y)), 0, -rise, sprite.label)


def _put(
    canvas: Canvas,
    taken: NDArray[np.bool_],
    geometry: Geometry,
    cell: Cell,
    dx: int,
    dy: int,
    text: str,
    *,
    faint: bool = False,
) -> bool:
    """Write this far from a cell's middle, unless a sprite is in the way."""
    middle = geometry.centre(cell[1])
    start, row = geometry.centre(cell[0]) + dx - len(text) // 2, middle // 2 + dy
    if taken[row, start : start + len(text)].any():
        return False
    start, text = start + len(text) - len(text.lstrip()), text.strip()
    if not text:
        return True
    # A character has one background, so it keeps the pixel nearer the cell's middle.
    span = slice(start, start + len(text))
    if 2 * row >= middle:
        canvas.bg[row, span] = canvas.fg[row, span] & palette.WHITE
    if faint:
        canvas.write(start, row, text, palette.TONES["dim"])
    else:
        canvas.label(start, row, text)
    return True


def label_mark(
    canvas: Canvas,
    taken: NDArray[np.bool_],
    geometry: Geometry,
    cell: Cell,
    mark: Mark,
    *,
    has_arrow: bool,
) -> None:
    """`taken` holds the characters that sprites cover."""
    cell_size = int(geometry.cell_size)
    if cell_size < 4:
        _label_smallest(canvas, taken, geometry, cell, mark)
        return
    put = partial(_put, canvas, taken, geometry, cell)
    if mark.whole is None:
        put(0, 0, UNVISITED_GLYPH, faint=True)
        return
    arrows = "".join(HEAVY_ARROWS[action] for action in mark.arrows)[: cell_size - 1]
    headline = arrows or mark.whole.text[: cell_size - 1]
    if cell_size >= SIZE_FOR_ALL_VALUES:
        top = (cell_size - 4) // 4
        if not has_arrow and not put(0, 0, headline):  # a piece has the middle
            put(2 - cell_size // 2 + len(arrows) // 2, -top, arrows)
        put(cell_size // 2 - 2, -top, "*" if mark.footnote else "")
        if arrows and not mark.actions:
            put(0, top, mark.whole.text)
        for action, reading in mark.actions.items():
            text = reading.text if reading else UNVISITED_GLYPH
            dx, dy = (-1, 1) if action == Direction.STAY else action.offset
            # Four characters have no middle one, so they lean toward the cell's edge.
            lean = int(dx > 0 and len(text) == 4)
            put(dx * (cell_size // 2 - 3) + lean, dy * top, text, faint=not reading)
        return

    if mark.footnote and len(headline) + 2 < cell_size:
        headline = f" {headline}*"
    if cell_size < _SIZE_FOR_ONE_VALUE:
        if not put(0, 0, headline):
            put(1 - cell_size // 2, 0, arrows[:1])
        return
    if not put(0, 0, headline):
        if cell_size > _SIZE_FOR_ONE_VALUE:
            put(0, -1, headline)
        else:
            put(1 - cell_size // 2, 0, arrows[:1])
    if arrows:
        put(0, 1, mark.whole.text)


def _label_smallest(
    canvas: Canvas, taken: NDArray[np.bool_], geometry: Geometry, cell: Cell, mark: Mark
) -> None:
    """Two characters in the cell's colour: its arrow, and a place for a dot."""
    x, y = geometry.centre(cell[0]), geometry.centre(cell[1]) // 2
    colour = palette.heat_colour(mark.whole.heat) if mark.whole else palette.UNVISITED
    for column in (x, x + 1):
        if not taken[y, column]:
            canvas.part(column, y, 1, 1).fill(colour)
    if len(mark.arrows) == 1 and not taken[y, x]:
        canvas.write(x, y, mark.arrows[0].arrow, palette.text_colour_on(colour))
