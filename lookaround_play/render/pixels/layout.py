"""Divide a picture between a scene's board and its panels. `em` is the size of the text."""

from typing import NamedTuple

from pygame import Rect

from lookaround_play.render.pixels.geometry import Geometry
from lookaround_play.render.pixels.shapes import Size
from lookaround_play.render.scene import Board

_SIDE = 25  # in em, like the next two; the update's equation needs this width
_WIDEST_SIDE = 36
_BELOW = 20
_SMALLEST_TEXT = 9  # pixels


class Layout(NamedTuple):
    geometry: Geometry
    board: Rect
    columns: tuple[Rect, ...] = ()


def text_size(size: Size) -> int:
    """Text grows with the picture, so that a full screen can be read from the back of a room."""
    width, height = size
    across = 2 * _SIDE + 3 if _is_portrait(size) else 68
    return max(int(min(width / across, height / 43)), _SMALLEST_TEXT)


def lay_out(board: Board, space: Rect, em: int, has_overlay: bool, *, has_panels: bool) -> Layout:
    gap = round(0.6 * em)
    space = space.inflate(-2 * gap, -2 * gap)

    def placed(area: Rect, *columns: Rect) -> Layout:
        geometry = Geometry.within(board, area.size, has_overlay)
        place = Rect((0, 0), geometry.size).move_to(center=area.center)
        return Layout(geometry, place.clip(area), columns)

    if not has_panels or space.width < 1.5 * _SIDE * em:
        return placed(space)
    if _is_portrait(space.size) and space.width >= 2 * _SIDE * em:
        below = Rect(space.x, space.bottom - _BELOW * em, (space.width - gap) // 2, _BELOW * em)
        above = space.move_to(height=space.height - below.height - gap)
        return placed(above, below, below.move_to(right=space.right))
    widest = placed(space.move_to(width=space.width - _SIDE * em - gap)).board.width
    side = min(space.width - widest - gap, _WIDEST_SIDE * em)
    column = Rect(space.right - side, space.y, side, space.height)
    return placed(space.move_to(width=space.width - side - gap), column)


def _is_portrait(size: Size) -> bool:
    return size[0] < 1.05 * size[1]
