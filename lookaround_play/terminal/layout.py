"""Divide the screen between a scene's board and its panels. Lengths are in characters."""

from functools import lru_cache
from typing import NamedTuple

from lookaround_play.render.scene import Board
from lookaround_play.terminal.geometry import Geometry, best_geometry, geometries

SIDE, NARROW_SIDE = 37, 22  # widths of the panels; the update's equation needs the first
_WIDEST_SIDE = 76
_UPRIGHT_COLUMNS = 70
_BELOW = 5  # rows that the equation needs
_TERSE_COLUMNS, _TERSE_ROWS = 54, 2  # what its terse form needs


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
def fit_board(board: Board, space: Box, has_overlay: bool) -> Layout:
    """A board with no panels, as large as possible, in the middle of the space."""
    geometry = best_geometry(board, space.width, space.height, has_overlay)
    return Layout(geometry, _centred(geometry, space))


@lru_cache(maxsize=16)
def lay_out(board: Board, space: Box, has_overlay: bool, terse: bool) -> Layout:
    """A board with panels. `terse` says that the first panel has a two-row form."""
    x, y, width, height = space
    if SIDE <= width < _UPRIGHT_COLUMNS and 2 * height > width:  # a phone: the panels go below
        geometry, used, *_ = fit_board(board, space._replace(height=height * 3 // 7), has_overlay)
        top = used.y + used.height
        return Layout(geometry, used, Box(x + 1, top, width - 2, y + height - top))
    if width < SIDE + 15:
        return fit_board(board, space, has_overlay)

    side = max(SIDE, width // 4)
    for geometry in geometries(board, width - NARROW_SIDE - 1, height, has_overlay):
        columns, rows = geometry.columns, geometry.rows
        side_fits = width - columns > side
        # Use the terse form only if a smaller board would lose its numbers, or have to scroll.
        cannot_shrink = geometry.cell_size <= (6 if has_overlay else 2)
        use_terse = terse and columns >= _TERSE_COLUMNS and cannot_shrink
        below = _BELOW + 2 if side_fits else _TERSE_ROWS if use_terse else _BELOW
        if width < 100 and height - rows >= below and columns >= SIDE:
            return Layout(
                geometry,
                board=Box(x, y, columns, rows),
                side=Box(x + columns + 1, y, width - columns - 1, height),
                below=Box(x, y + rows, columns, height - rows),
            )
        if side_fits:
            break
    else:
        geometry = best_geometry(board, width - side - 1, height, has_overlay)

    spare = width - geometry.columns - side
    margin = min(max(spare // 4, 1), 2)
    side = max(min(side + spare - 3 * margin + 2 * (margin == 1), _WIDEST_SIDE), side)
    left = space._replace(width=width - side - 2 * margin + 1)
    return Layout(geometry, _centred(geometry, left), Box(x + left.width + margin, y, side, height))


def _centred(geometry: Geometry, space: Box) -> Box:
    width, height = min(geometry.columns, space.width), min(geometry.rows, space.height)
    x, y = (space.width - width) // 2, (space.height - height) // 2
    return Box(space.x + x, space.y + y, width, height)
