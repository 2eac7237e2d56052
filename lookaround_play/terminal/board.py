"""Paint a scene's board: walls, then the overlay's colours, then sprites, then its text."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from lookaround_play.render import palette
from lookaround_play.render.layout import HEAVY_ARROWS
from lookaround_play.render.palette import Colours
from lookaround_play.render.scene import Scene, Sprite
from lookaround_play.terminal.canvas import Canvas
from lookaround_play.terminal.geometry import Geometry
from lookaround_play.terminal.marks import (
    SIZE_FOR_ALL_VALUES,
    colour_mark,
    draw_arrow,
    label_mark,
    label_sprite,
)
from lookaround_play.terminal.sprites import sprite_picture

_BLOCKS = ("paddle", "rival", "brick", "chalk")
_SPECKS = {"dot": "·", "capsule": "●"}  # on the smallest boards a whole pixel is too coarse


def paint_board(canvas: Canvas, scene: Scene, geometry: Geometry) -> None:
    pixels = _walls(geometry).copy()
    marks = scene.overlay.marks if scene.overlay else {}
    for cell, mark in marks.items() if geometry.cell_size > 2 else ():
        colour_mark(pixels, geometry, cell, mark)
    covered = np.zeros((2 * geometry.rows, geometry.columns), np.bool_)
    specks = _SPECKS if geometry.cell_size == 2 else {}
    rooms = {}
    if geometry.cell_size >= SIZE_FOR_ALL_VALUES and any(mark.actions for mark in marks.values()):
        # This leaves the numbers around PacMan showing, and keeps the ghosts in proportion.
        rooms = {"pacman": int(geometry.cell_size) - 9, "ghost": int(geometry.cell_size) - 7}
    for sprite in scene.sprites:
        if sprite.role in specks:
            continue
        if sprite.role == "exit":
            _draw_exit(pixels, geometry, sprite, filled=(sprite.x, sprite.y) not in marks)
        elif sprite.role in _BLOCKS:
            _draw_block(pixels, covered, geometry, sprite, scene.clock)
        else:
            room = rooms.get(sprite.role, geometry.sprite_size)
            _draw_figure(pixels, covered, geometry, sprite, room, scene.clock)
    drawn = {cell: draw_arrow(pixels, covered, geometry, cell, marks[cell]) for cell in marks}

    whole = Canvas.blank(geometry.columns, geometry.rows)
    whole.paint(pixels)
    taken = covered[0::2] | covered[1::2]
    for cell, mark in marks.items():
        label_mark(whole, taken, geometry, cell, mark, has_arrow=drawn[cell])

    for sprite in scene.sprites:
        if sprite.role in specks:
            x, y = geometry.centre(sprite.x) + bool(marks), geometry.centre(sprite.y) // 2
            if not taken[y, x]:
                whole.write(x, y, specks[sprite.role], palette.sprite_colour(sprite, scene.clock))
        elif sprite.label:
            label_sprite(whole, taken, geometry, sprite, has_overlay=(sprite.x, sprite.y) in marks)

    player = next((sprite for sprite in scene.sprites if sprite.role in ("pacman", "walker")), None)
    x = _scroll(geometry.centre(player.x if player else 0), canvas.width, whole.width)
    y = _scroll(geometry.centre(player.y if player else 0) // 2, canvas.height, whole.height)
    seen = whole.part(x, y, canvas.width, canvas.height)
    canvas.part(0, 0, seen.width, seen.height).cells[:] = seen.cells
    _point_beyond(canvas, (y, whole.height - y - seen.height, x, whole.width - x - seen.width))


def _point_beyond(canvas: Canvas, hidden: tuple[int, int, int, int]) -> None:
    """An arrow at each edge beyond which the board goes on. `hidden` is by direction."""
    right, bottom = canvas.width - 1, canvas.height - 1
    places = (right // 2, 0), (right // 2, bottom), (0, bottom // 2), (right, bottom // 2)
    for (x, y), arrow, count in zip(places, HEAVY_ARROWS, hidden, strict=False):
        if count:
            canvas.part(x, y, 1, 1).fill(palette.TONES["alert"])
            canvas.write(x, y, arrow, palette.BACKGROUND)


def _scroll(focus: int, window: int, total: int) -> int:
    return max(min(focus - window // 2, total - window), 0)


@lru_cache(maxsize=8)
def _walls(geometry: Geometry) -> Colours:
    """Walls are what is left when the open cells, widened by the inset, are carved out."""
    board, inset = geometry.board, geometry.inset
    floor = np.zeros((geometry.pixel_rows, geometry.columns), np.bool_)
    floor[1:-1, 1:-1] = True
    solid = np.zeros_like(floor)
    for x, y in board.walls:
        # A wall that touches the outer one runs on to the edge, so that the two stay joined.
        left, top = (geometry.line(index) if index else 0 for index in (x, y))
        right = geometry.line(x + 1) + 1 if x + 1 < board.width else None
        bottom = geometry.line(y + 1) + 1 if y + 1 < board.height else None
        solid[top:bottom, left:right] = True
    for _ in range(inset):
        solid = ~_grown(~solid)
    floor &= ~solid
    edge = _grown(floor) & ~floor
    pixels = np.select([floor, edge], [palette.BACKGROUND, palette.WALL_EDGE], palette.WALL_FILL)
    return pixels.astype(np.uint32)


def _grown(mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    padded = np.pad(mask, 1)
    across = padded[:, :-2] | padded[:, 1:-1] | padded[:, 2:]
    return across[:-2] | across[1:-1] | across[2:]


def _draw_exit(pixels: Colours, geometry: Geometry, sprite: Sprite, *, filled: bool) -> None:
    """A tile, or only its frame where an overlay has coloured the cell."""
    left, top = (geometry.line(index) + 1 for index in (sprite.x, sprite.y))
    size = int(geometry.cell_size) - 1
    area = pixels[top : top + size, left : left + size]
    inside = area[1:-1, 1:-1].copy()
    area[:] = palette.sprite_colour(sprite, 0.0)
    if not filled:
        area[1:-1, 1:-1] = inside


def _draw_block(
    pixels: Colours, covered: NDArray[np.bool_], geometry: Geometry, sprite: Sprite, clock: float
) -> None:
    def span(middle: float, size: float, limit: int) -> slice:
        start = min(max(geometry.line(middle + 0.5 - size / 2) + 1, 1), limit - 2)
        if sprite.role == "brick":
            end = geometry.line(middle + 0.5 + size / 2)
        elif sprite.role == "chalk":  # its blocks join up
            end = geometry.line(middle + 0.5 + size / 2) + 1
        else:  # a paddle keeps its size in pixels as it moves
            length = max(round(size * geometry.cell_size) - 1, 2)
            start = max(min(start, limit - 1 - length), 1)
            end = start + length
        return slice(start, min(max(end, start + 1), limit - 1))

    rows, columns = pixels.shape
    area = span(sprite.y, sprite.height, rows), span(sprite.x, sprite.width, columns)
    colour = palette.sprite_colour(sprite, clock)
    pixels[area], covered[area] = colour, True
    if sprite.role == "brick" and geometry.cell_size < 3:  # a gap would be half of the brick
        pixels[area[0].stop, area[1]] = palette.shaded(colour)


def _draw_figure(
    pixels: Colours,
    covered: NDArray[np.bool_],
    geometry: Geometry,
    sprite: Sprite,
    room: int,
    clock: float,
) -> None:
    if sprite.role == "ball":
        room = max(round(min(sprite.width, 0.7) * geometry.cell_size), 2)
    elif sprite.role == "walker":  # it must leave its cell's colours showing
        room = min(max(int(geometry.cell_size) - 3, 3), 7)
    picture, solid = sprite_picture(sprite, room, clock)
    size = len(picture)
    top, left = (
        max(min(geometry.line(middle + 0.5 - (size - 1) / 2 / geometry.cell_size), limit - size), 0)
        for middle, limit in zip((sprite.y, sprite.x), pixels.shape, strict=True)
    )
    area = slice(top, top + size), slice(left, left + size)
    np.copyto(pixels[area], picture, where=solid)
    # Text keeps out of a mouth and from under a skirt too.
    covered[area] = True
