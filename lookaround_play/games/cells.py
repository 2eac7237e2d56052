"""Sets of a board's cells, each held in the bits of one number.

A few shifts then move a whole set one step in every direction. That makes a breadth-first search
one line for each step of distance.
"""

from collections.abc import Iterable, Iterator, Set
from typing import Any

from lookaround_play.render.scene import Board, Cell


class Floor:
    """A board's open cells, each with its own bit."""

    def __init__(self, board: Board) -> None:
        self.row = board.width + 1  # the spare bit keeps one row from running into the next
        cells = [(x, y) for y in range(board.height) for x in range(self.row)]
        self.places = {cell: place for place, cell in enumerate(cells) if board.is_open(*cell)}
        self._open = int("".join("01"[cell in self.places] for cell in reversed(cells)), 2)

    def bits_of(self, cells: Iterable[Cell]) -> int:
        """Anything that is not an open cell is left out."""
        if type(cells) is Cells and cells.floor is self:
            return cells.bits
        bits = 0
        for cell in cells:
            if (place := self.places.get(cell)) is not None:
                bits |= 1 << place
        return bits

    def spread(self, bits: int) -> int:
        """These cells, and every open cell that is one move from them."""
        row = self.row
        return (bits | bits << 1 | bits >> 1 | bits << row | bits >> row) & self._open

    def search(self, bits: int, goal: int) -> tuple[int, int]:
        """Spread until the goal is met. Returns the moves, and its cells that were met, if any."""
        moves = 0
        while not bits & goal and (wider := self.spread(bits)) != bits:
            bits, moves = wider, moves + 1
        return moves, bits & goal


class Cells(Set[Cell]):
    """A set of cells that never changes. It works with `in`, `for`, `len`, `&`, `|`, `-`, `<=`."""

    __slots__ = ("bits", "floor")

    def __init__(self, floor: Floor, bits: int) -> None:
        self.floor, self.bits = floor, bits

    def __contains__(self, cell: Any) -> bool:
        place = self.floor.places.get(cell)
        return place is not None and self.bits >> place & 1 == 1

    def __iter__(self) -> Iterator[Cell]:
        row, digits, place = self.floor.row, f"{self.bits:b}"[::-1], -1
        while (place := digits.find("1", place + 1)) >= 0:
            yield place % row, place // row

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __bool__(self) -> bool:
        return self.bits != 0

    def __and__(self, other: Iterable[Any]) -> "Cells":
        return Cells(self.floor, self.bits & self.floor.bits_of(other))

    def __sub__(self, other: Iterable[Any]) -> "Cells":
        return Cells(self.floor, self.bits & ~self.floor.bits_of(other))

    def __or__(self, other: Iterable[Any]) -> Any:
        if type(other) is Cells and other.floor is self.floor:
            return Cells(self.floor, self.bits | other.bits)
        return frozenset([*self, *other])

    def __le__(self, other: Iterable[Any]) -> bool:
        return self.bits & self.floor.bits_of(other) == self.bits

    def isdisjoint(self, other: Iterable[Any]) -> bool:
        return not self.bits & self.floor.bits_of(other)

    union, intersection, difference, issubset = __or__, __and__, __sub__, __le__

    def __hash__(self) -> int:
        return hash(frozenset(self))

    def __repr__(self) -> str:
        return repr(set(self))

    @classmethod
    def _from_iterable(cls, cells: Iterable[Any]) -> frozenset[Any]:
        return frozenset(cells)
