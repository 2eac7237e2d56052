"""Share a screen between a scene's board and its panels."""

from functools import lru_cache
from typing import NamedTuple

from lookaround_play.render.scene import Board
from lookaround_play.terminal.geometry import Geometry, best_geometry, geometries

_SIDE = 37  # columns that hold the update's equation unbroken
_NARROW_SIDE = 22
_BELOW = 5  # rows that hold it
_TERSE_COLUMNS, _TERSE_ROWS = 54, 2  # or its terse form
_WIDEST_SIDE = 76


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Layout(NamedTuple):
    geometry: Geometry
    board: Box
    side: Box | None = None
    below: Box | None = None  # for the first panel, under a wide board


@lru_cache(maxsize=16)
def lay_out(
    board: Board, space: Box, *, has_overlay: bool, panels: bool, terse: bool = False
) -> Layout:
    """With `terse`, the first panel has a form that takes two rows."""
    if not panels or space.width < _SIDE + 15:
        geometry = best_geometry(board, space.width, space.height, has_overlay=has_overlay)
        return Layout(geometry, _centred(geometry, space))

    side = max(_SIDE, space.width // 4)
    for geometry in geometries(
        board, space.width - _NARROW_SIDE - 1, space.height, has_overlay=has_overlay
    ):
        columns, rows = geometry.columns + 1, geometry.rows
        beside = space.width - columns >= side
        # Panels give way this far only to keep numbers in the cells, or the whole maze in view.
        squeezed = (
            terse and columns > _TERSE_COLUMNS and geometry.cell_size <= (6 if has_overlay else 2)
        )
        below = _BELOW + 2 if beside else _TERSE_ROWS if squeezed else _BELOW
        if space.width < 100 and space.height - rows >= below and columns > _SIDE:
            return Layout(
                geometry,
                Box(space.x, space.y, columns - 1, rows),
                Box(space.x + columns, space.y, space.width - columns, space.height),
                Box(space.x, space.y + rows, columns - 1, space.height - rows),
            )
        if beside:
            break
    else:
        geometry = best_geometry(
            board, space.width - side - 1, space.height, has_overlay=has_overlay
        )

    spare = space.width - geometry.columns - side
    margin = min(max(spare // 4, 1), 2)
    side = max(min(side + spare - 3 * margin + 2 * (margin == 1), _WIDEST_SIDE), side)
    left = space._replace(width=space.width - side - 2 * margin + 1)
    return Layout(
        geometry,
        _centred(geometry, left),
        Box(left.x + left.width + margin, space.y, side, space.height),
    )


def _centred(geometry: Geometry, space: Box) -> Box:
    width, height = min(geometry.columns, space.width), min(geometry.rows, space.height)
    x, y = (space.width - width) // 2, (space.height - height) // 2
    return Box(space.x + x, space.y + y, width, height)
