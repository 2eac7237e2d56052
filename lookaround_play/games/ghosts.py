"""How ghosts move.

| Kind            | Moves                                                                       |
| `random`        | uniformly over its legal moves                                              |
| `following:p`   | the best moves share p, and the others share 1 - p                          |
| `directional:p` | the best moves share p, and all legal moves share 1 - p                     |
| `teleporting:p` | with probability p in any direction, and from a wall to any open cell       |

The best moves end nearest to PacMan, or furthest from him when the ghost is scared.
"""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from lookaround_play.core.chance import Odds
from lookaround_play.games.maze import MOVES, Maze
from lookaround_play.games.opponents import Opponent
from lookaround_play.render.scene import Cell, Direction

KINDS = ("random", "following", "directional", "teleporting")
_new = tuple.__new__  # twice as fast as calling a named tuple's class


class Ghost(NamedTuple):
    """Positions count half cells, since a scared ghost moves at half speed."""

    x2: int
    y2: int
    heading: Direction = Direction.STAY
    fright: int = 0  # its scared moves left

    @classmethod
    def at(cls, cell: Cell) -> "Ghost":
        return cls(2 * cell[0], 2 * cell[1])

    @property
    def cell(self) -> Cell:
        return self.x2 // 2, self.y2 // 2

    @property
    def between_cells(self) -> bool:
        return bool(self.x2 % 2 or self.y2 % 2)

    def half_cells_from(self, cell: Cell) -> int:
        return abs(self.x2 - 2 * cell[0]) + abs(self.y2 - 2 * cell[1])


class GhostRules:
    def __init__(self, maze: Maze, opponent: Opponent, *, may_reverse: bool) -> None:
        self._maze = maze
        self._opponent = opponent
        self._may_reverse = may_reverse
        self._chases = opponent.kind in ("following", "directional")
        self._known_odds = lru_cache(maxsize=20_000)(self._odds)

    def odds(self, ghost: Ghost, pacman: Cell) -> Odds[Ghost]:
        """Where this ghost may be after its move."""
        # One that ignores PacMan has the same odds wherever he is, so they are worked out once.
        if not self._chases:
            pacman = (0, 0)
        if ghost.fright <= 2:
            return self._known_odds(ghost, pacman)
        x2, y2, heading, fright = ghost
        # Nor does it matter how long a fright has to go, until its last move.
        odds = self._known_odds(_new(Ghost, (x2, y2, heading, 2)), pacman)
        return [(_new(Ghost, (x, y, way, fright - 1)), p) for (x, y, way, _), p in odds]

    def _odds(self, ghost: Ghost, pacman: Cell) -> Odds[Ghost]:
        if ghost.between_cells:
            return [(self._moved(ghost, ghost.heading), 1.0)]

        kind, p = self._opponent
        legal = [self._moved(ghost, move) for move in self._legal_moves(ghost)]
        odds: dict[Ghost, float] = defaultdict(float)

        def share(probability: float, ghosts: list[Ghost]) -> None:
            for moved in ghosts:
                odds[moved] += probability / len(ghosts)

        if kind == "random":
            share(1, legal)
        elif kind == "teleporting":
            share(1 - p, legal)
            exits = self._maze.exits[ghost.cell]
            for move in exits:
                share(p / len(MOVES), [self._moved(ghost, move)])
            fright = max(ghost.fright - 1, 0)
            anywhere = [Ghost.at(cell)._replace(fright=fright) for cell in self._maze.exits]
            share(p * (1 - len(exits) / len(MOVES)), anywhere)
        else:
            distances = [moved.half_cells_from(pacman) for moved in legal]
            goal = max(distances) if ghost.fright else min(distances)
            best = [moved for moved in legal if moved.half_cells_from(pacman) == goal]
            others = [moved for moved in legal if moved not in best]
            share(p, best)
            share(1 - p, others if kind == "following" and others else legal)
        return [(moved, probability) for moved, probability in odds.items() if probability > 0]

    def _legal_moves(self, ghost: Ghost) -> list[Direction]:
        exits = list(self._maze.exits[ghost.cell])
        back = ghost.heading.opposite
        onward = [move for move in exits if move != back]
        return onward or exits or [Direction.STAY]

    def _moved(self, ghost: Ghost, move: Direction) -> Ghost:
        dx, dy = move.offset
        # The last scared move ends on a cell, wherever it starts.
        stride = 1 if ghost.fright > 1 or ghost.between_cells else 2
        moved = Ghost(
            ghost.x2 + stride * dx, ghost.y2 + stride * dy, move, max(ghost.fright - 1, 0)
        )
        # A heading that cannot matter is dropped, or it would multiply the states.
        if self._may_reverse and not moved.between_cells:
            return moved._replace(heading=Direction.STAY)
        return moved
