"""How a board's cells map to pixels."""

from typing import NamedTuple

from pygame import Rect

from lookaround_play.render.pixels.shapes import Size
from lookaround_play.render.scene import Board, Cell


class Geometry(NamedTuple):
    board: Board
    cell_size: int  # the side of a cell
    has_overlay: bool  # an overlay needs all of each cell

    @classmethod
    def within(cls, board: Board, size: Size, has_overlay: bool) -> "Geometry":
        rims = 2 * sum(_wall_sizes(board, has_overlay))
        cell_size = min((size[0] - 1) / (board.width + rims), (size[1] - 1) / (board.height + rims))
        return cls(board, max(int(cell_size), 1), has_overlay)

    @property
    def inset(self) -> float:
        """How far walls draw back from the cells, to give sprites more room."""
        return _wall_sizes(self.board, self.has_overlay)[0] * self.cell_size

    @property
    def margin(self) -> int:
        return round(sum(_wall_sizes(self.board, self.has_overlay)) * self.cell_size)

    @property
    def size(self) -> Size:
        width, height = self.board.width * self.cell_size, self.board.height * self.cell_size
        return width + 2 * self.margin, height + 2 * self.margin

    def pixel(self, position: float) -> float:
        return self.margin + (position + 0.5) * self.cell_size

    def position(self, pixel: float) -> float:
        return (pixel - self.margin) / self.cell_size - 0.5

    def square(self, cell: Cell) -> Rect:
        margin, cell_size = self.margin, self.cell_size
        return Rect(
            margin + cell[0] * cell_size, margin + cell[1] * cell_size, cell_size, cell_size
        )


def _wall_sizes(board: Board, has_overlay: bool) -> tuple[float, float]:
    """The walls' inset and the outer wall's thickness, in cells."""
    thickness = min(0.02 * max(board.width, board.height), 0.3)
    return 0.22 if board.style == "maze" and not has_overlay else 0.06, thickness
