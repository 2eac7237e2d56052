"""How a board's cells map to half-block pixels."""

from collections.abc import Iterator
from typing import NamedTuple

from lookaround_play.render.scene import Board

_LARGEST_CELL = 40


class Geometry(NamedTuple):
    """Cells lie between grid lines that are `cell_size` pixels apart and one pixel thick."""

    board: Board
    cell_size: float
    inset: int = 0  # pixels taken off each side of a wall, to give sprites more room

    @property
    def columns(self) -> int:
        return self.line(self.board.width) + self.inset + 1

    @property
    def pixel_rows(self) -> int:
        return self.line(self.board.height) + self.inset + 1

    @property
    def rows(self) -> int:
        return (self.pixel_rows + 1) // 2

    @property
    def sprite_size(self) -> int:
        """How wide a sprite may be: all of a narrow corridor, and most of a wide one."""
        corridor = int(self.cell_size) - 1 + 2 * self.inset
        return corridor if corridor <= 7 else corridor - 2

    def line(self, index: float) -> int:
        """The pixel of the grid line before this column or row."""
        return self.inset + int(index * self.cell_size + 0.5)

    def centre(self, index: float) -> int:
        return self.line(index + 0.5)

    def text_row(self, index: float) -> int:
        """The row of characters through the middle of this row of cells."""
        return self.centre(index) // 2

    def position(self, pixel: float) -> float:
        return (pixel - self.inset) / self.cell_size - 0.5


def geometries(board: Board, columns: int, rows: int, has_overlay: bool) -> Iterator[Geometry]:
    """The ways to draw a board in this space, largest first. An overlay allows no inset."""
    if board.style == "court" and not has_overlay:  # any cell size will do
        for width in range(columns, 8, -1):
            if (geometry := Geometry(board, (width - 1) / board.width)).rows <= rows:
                whole = int(geometry.cell_size)  # a whole size makes all bricks equal
                yield Geometry(board, whole) if whole >= 0.8 * geometry.cell_size else geometry
        return
    for cell_size in range(_LARGEST_CELL, 0, -2):  # even, so that a cell has a middle pixel
        deepest = 0 if has_overlay else min(cell_size // 3, 2)
        for inset in range(deepest, -1, -1) if cell_size > 2 else [1]:
            geometry = Geometry(board, cell_size, inset)
            if geometry.columns <= columns and geometry.rows <= rows:
                yield geometry
                break


def best_geometry(board: Board, columns: int, rows: int, has_overlay: bool) -> Geometry:
    """A board that is too big even at the smallest size is drawn at that size, and scrolls."""
    return next(geometries(board, columns, rows, has_overlay), Geometry(board, 2, 1))
