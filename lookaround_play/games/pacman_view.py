"""PacMan's maze as a user's agent sees it, and as our own features do."""

import math
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from lookaround_play.games.cells import Cells, Floor
from lookaround_play.games.ghosts import Ghost
from lookaround_play.games.maze import Maze
from lookaround_play.games.view import View
from lookaround_play.render.scene import Cell, Direction

if TYPE_CHECKING:
    from lookaround_play.games.pacman import PacMan, PacManState

_REMEMBERED, _REMEMBERED_DISTANCES = 4_000, 300_000


class GhostView(NamedTuple):
    cell: Cell  # a scared ghost can be half way from here to the next cell right or down
    scared: bool
    scared_moves: int  # that it has left
    heading: str  # its last move, or "stay" where that does not matter
    home: Cell  # where it starts again when it is eaten, dangerous at once


@lru_cache(maxsize=_REMEMBERED)
def _ghost_view(ghost: Ghost, home: Cell) -> GhostView:
    return GhostView(ghost.cell, ghost.fright > 0, ghost.fright, ghost.heading.name.lower(), home)


class Paths:
    """Searches in one maze, with their results remembered, so that a view costs little."""

    def __init__(self, maze: Maze, moves: Mapping[Cell, Mapping[Direction, Cell]]) -> None:
        self._maze, self._moves, self.floor = maze, moves, Floor(maze.board)
        maps = max(_REMEMBERED_DISTANCES // len(maze.exits), 8)
        self.distances = lru_cache(maps)(maze.distances_from)
        self.within = lru_cache(_REMEMBERED)(self._within)
        self.steps = lru_cache(_REMEMBERED)(self._steps)
        self._dots = 0, Cells(self.floor, 0)

    def dots(self, left: int) -> Cells:
        """Usually at most one has gone since the last call, so this mends that answer."""
        known, cells = self._dots
        if changed := known ^ left:
            bits = cells.bits
            while changed:
                dot = changed.bit_length() - 1
                bits ^= 1 << self.floor.places[self._maze.dots[dot]]
                changed ^= 1 << dot
            self._dots = _, cells = left, Cells(self.floor, bits)
        return cells

    def bit_of(self, cell: Cell) -> int:
        if (place := self.floor.places.get(cell)) is None:
            raise ValueError(f"{cell!r:.40} is not an open cell of this maze")
        return 1 << place

    def _within(self, moves: int, start: Cell) -> int:
        bits = self.bit_of(start)
        for _ in range(min(moves, len(self._maze.exits))):
            bits = self.floor.spread(bits)
        return bits

    def _steps(self, start: Cell) -> tuple[dict[str, Cell], dict[str, int], int]:
        """Where each legal action leads: its cell, and its bit. Then all those bits."""
        cells = {move.name.lower(): cell for move, cell in self._moves[start].items()}
        bits = {action: self.bit_of(cell) for action, cell in cells.items()}
        return cells, bits, sum(bits.values())


class PacManView(View):
    __slots__ = ("_paths", "pacman")

    def __init__(self, game: "PacMan", state: "PacManState") -> None:
        self._game, self.state, self._paths = game, state, game.paths
        self.pacman: Cell = state.pacman

    @property
    def ghosts(self) -> list[GhostView]:
        return [*map(_ghost_view, self.state.ghosts, self._game.maze.ghosts)]

    @property
    def dots(self) -> Cells:
        return self._paths.dots(self.state.dots)

    @property
    def capsules(self) -> Cells:
        floor = self._paths.floor
        return Cells(floor, floor.bits_of(self._game.capsules_left(self.state.capsules)))

    def next_cell(self, action: str) -> Cell:
        """Where this move takes PacMan."""
        if (cell := self._paths.steps(self.pacman)[0].get(action)) is None:
            raise ValueError(f"{action!r:.40} is not one of the legal actions, {self.actions}")
        return cell

    def next_cells(self) -> dict[str, Cell]:
        """The same, for each legal action."""
        return self._paths.steps(self.pacman)[0].copy()

    def neighbours(self, cell: Cell) -> Cells:
        """The open cells that are one move from this one."""
        return self.within(1, cell) - [cell]

    def within(self, moves: int, *cells: Cell) -> Cells:
        """The cells that are at most this many moves from any of these, themselves included."""
        bits, within = 0, self._paths.within
        for cell in cells:
            bits |= within(moves, cell)
        return Cells(self._paths.floor, bits)

    def distance(self, start: Cell, end: Cell) -> float:
        """The fewest moves from one cell to another, or `math.inf` if there is no way."""
        self._paths.bit_of(start)  # which checks it
        return self._paths.distances(start).get(end, math.inf)

    def distance_to_nearest(self, start: Cell, cells: Iterable[Cell]) -> float:
        """The same for the nearest of these cells. With no cells it is `math.inf`."""
        floor, bit = self._paths.floor, self._paths.bit_of(start)
        moves, met = floor.search(bit, goal) if (goal := floor.bits_of(cells)) else (0, 0)
        return moves if met else math.inf

    def toward(self, cells: Iterable[Cell]) -> list[str]:
        """The actions that take PacMan closest to the nearest of these cells."""
        floor, (_, bits, every) = self._paths.floor, self._paths.steps(self.pacman)
        _, met = floor.search(floor.bits_of(cells), every)
        return [action for action, bit in bits.items() if bit & met]
