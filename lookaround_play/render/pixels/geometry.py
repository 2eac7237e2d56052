"""How a board's cells map to pixels."""

from typing import NamedTuple

from pygame import Rect

from lookaround_play.render.pixels.shapes import Size
from lookaround_play.render.scene import Board, Cell


class Geometry(NamedTuple):
    board: Board
    cell_size: int
    has_overlay: bool
    inset: float  # taken off each side of a wall, to give sprites more room
    margin: int  # from the picture's edge to the first cell

    @classmethod
    def within(cls, board: Board, size: Size, has_overlay: bool) -> "Geometry":
        """The largest board that fits. An overlay fills its cells, so it gets thicker walls."""
        inset = 0.22 if board.style == "maze" and not has_overlay else 0.06  # in cells
        margin = inset + min(0.02 * max(board.width, board.height), 0.3)
        columns, rows = board.width + 2 * margin, board.height + 2 * margin
        cell_size = max(int(min((size[0] - 1) / columns, (size[1] - 1) / rows)), 1)
        return cls(board, cell_size, has_overlay, inset * cell_size, round(margin * cell_size))

    @property
    def size(self) -> Size:
        width, height = self.board.width * self.cell_size, self.board.height * self.cell_size
        return width + 2 * self.margin, height + 2 * self.margin

    def pixel(self, position: float) -> float:
        return self.margin + (position + 0.5) * self.cell_size

    def position(self, pixel: float) -> float:
        return (pixel - self.margin) / self.cell_size - 0.5

    def square(self, cell: Cell) -> Rect:
        margin, side = self.margin, self.cell_size
        return Rect(margin + cell[0] * side, margin + cell[1] * side, side, side)
