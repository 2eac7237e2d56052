"""How a board's cells map to half-block pixels."""

from collections.abc import Iterator
from typing import NamedTuple

from lookaround_play.render.scene import Board

_LARGEST_PITCH = 40


class Geometry(NamedTuple):
    """Cells lie between grid lines that are `pitch` pixels apart and one pixel thick."""

    board: Board
    pitch: float
    inset: int = 0  # how far walls draw back from the grid lines, to give sprites more room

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
    def room(self) -> int:
        """How wide a sprite may be: all of a narrow corridor, and most of a wide one."""
        corridor = int(self.pitch) - 1 + 2 * self.inset
        return corridor if corridor <= 7 else corridor - 2

    def line(self, index: float) -> int:
        """The pixel of the grid line before this column or row."""
        return self.inset + int(index * self.pitch + 0.5)

    def centre(self, index: float) -> int:
        return self.line(index + 0.5)

    def position(self, pixel: float) -> float:
        return (pixel - self.inset) / self.pitch - 0.5


def geometries(board: Board, columns: int, rows: int, *, marked: bool) -> Iterator[Geometry]:
    """The ways to draw a board in this space, largest first. `marked` cells need all their room."""
    if board.style == "court" and not marked:  # nothing on it has to line up with a character
        for width in range(columns, 8, -1):
            if (geometry := Geometry(board, (width - 1) / board.width)).rows <= rows:
                whole = int(geometry.pitch)  # which makes every brick the same size
                yield Geometry(board, whole) if whole >= 0.8 * geometry.pitch else geometry
        return
    for pitch in range(_LARGEST_PITCH, 0, -2):  # even, so that a cell has a middle pixel
        deepest = 0 if marked else min(pitch // 3, 2)
        for inset in range(deepest, -1, -1) if pitch > 2 else [1]:
            geometry = Geometry(board, pitch, inset)
            if geometry.columns <= columns and geometry.rows <= rows:
                yield geometry
                break


def best_geometry(board: Board, columns: int, rows: int, *, marked: bool) -> Geometry:
    """A board that is too big even at the smallest size is drawn at that size, and scrolls."""
    return next(geometries(board, columns, rows, marked=marked), Geometry(board, 2, 1))
