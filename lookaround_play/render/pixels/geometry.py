"""How a board's cells map to pixels."""

from typing import NamedTuple

from pygame import Rect

from lookaround_play.render.pixels.brush import Size
from lookaround_play.render.scene import Board, Cell


class Geometry(NamedTuple):
    board: Board
    pitch: int  # the side of a cell
    marked: bool  # an overlay needs all of each cell

    @classmethod
    def within(cls, board: Board, size: Size, *, marked: bool) -> "Geometry":
        rims = 2 * sum(_surround(board, marked))
        pitch = min((size[0] - 1) / (board.width + rims), (size[1] - 1) / (board.height + rims))
        return cls(board, max(int(pitch), 1), marked)

    @property
    def inset(self) -> float:
        """How far walls draw back from the cells, to give sprites more room."""
        return _surround(self.board, self.marked)[0] * self.pitch

    @property
    def margin(self) -> int:
        return round(sum(_surround(self.board, self.marked)) * self.pitch)

    @property
    def size(self) -> Size:
        width, height = self.board.width * self.pitch, self.board.height * self.pitch
        return width + 2 * self.margin, height + 2 * self.margin

    def pixel(self, position: float) -> float:
        return self.margin + (position + 0.5) * self.pitch

    def position(self, pixel: float) -> float:
        return (pixel - self.margin) / self.pitch - 0.5

    def square(self, cell: Cell) -> Rect:
        margin, pitch = self.margin, self.pitch
        return Rect(margin + cell[0] * pitch, margin + cell[1] * pitch, pitch, pitch)


def _surround(board: Board, marked: bool) -> tuple[float, float]:
    """The walls' inset and the outer wall's thickness, in cells."""
    thickness = min(0.02 * max(board.width, board.height), 0.3)
    return 0.22 if board.style == "maze" and not marked else 0.06, thickness
