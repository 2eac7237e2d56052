"""PacMan.

A turn: PacMan moves, then each ghost, with a check for collisions after every single move.
Rewards: -1 a turn, +10 a dot, +200 a scared ghost, +500 for the last dot, -500 when caught.
The game ends with the last dot, or when he is caught.

Under `paper` rules he must move and ghosts may reverse. Under `classic` rules he may also
stay, and ghosts reverse only at a dead end.
"""

from functools import lru_cache
from typing import NamedTuple

from lookaround_play.core.chance import Chance
from lookaround_play.games.ghosts import Ghost, GhostRules
from lookaround_play.games.grid import GridGame, Landing, Outcome
from lookaround_play.games.maze import Maze
from lookaround_play.games.opponents import Opponent
from lookaround_play.render.scene import Cell, Direction, Figure, Sprite

RULES = ("paper", "classic")
FRIGHT_MOVES = 40
FLASHING_MOVES = 10
GHOST_REWARD = 200.0


class PacManState(NamedTuple):
    pacman: Cell
    ghosts: tuple[Ghost, ...]
    dots: int  # one bit for each of the maze's dots that is left
    capsules: int
    caught: bool = False


class PacMan(GridGame[PacManState]):
    piece = "PacMan"
    overlay_note = (
        "A starred cell is one that he cannot be in just now, so its values are for a moment one "
        "move earlier or later."
    )

    def __init__(self, maze: Maze, rules: str, opponent: Opponent) -> None:
        self.maze = maze
        self.board = maze.board
        self.setting = ("the dots", "the ghost and dots", "the ghosts and dots")[
            min(len(maze.ghosts), 2)
        ]
        self._dot_bits = _bits(maze.dots)
        self._capsule_bits = _bits(maze.capsules)
        self._ghost_rules = GhostRules(maze, opponent, may_reverse=rules == "paper")
        self._moves = {
            cell: exits if rules == "paper" and exits else {**exits, Direction.STAY: cell}
            for cell, exits in maze.exits.items()
        }
        self.dots_left = lru_cache(maxsize=64)(self._dots_left)
        self.start = PacManState(
            maze.pacman,
            tuple(Ghost.at(home) for home in maze.ghosts),
            dots=(1 << len(maze.dots)) - 1,
            capsules=(1 << len(maze.capsules)) - 1,
        )

    def actions(self, state: PacManState) -> tuple[Direction, ...]:
        return tuple(self._moves[state.pacman])

    def step(
        self, state: PacManState, action: Direction, chance: Chance
    ) -> tuple[PacManState, float]:
        pacman, old_ghosts, dots, capsules, _ = state
        pacman = self._moves[pacman][action]
        ghosts = list(old_ghosts)
        reward = self.scoring.turn

        if dot := dots & self._dot_bits.get(pacman, 0):
            dots -= dot
            reward += self.scoring.prize
        if capsules and (capsule := capsules & self._capsule_bits.get(pacman, 0)):
            capsules -= capsule
            ghosts = [ghost._replace(fright=FRIGHT_MOVES) for ghost in ghosts]

        caught = False
        for ghosts_move in (False, True):  # PacMan meets them where they stand, then they move
            for index, ghost in enumerate(ghosts):
                if ghosts_move:
                    if caught or not dots:
                        break
                    ghost = ghosts[index] = chance.pick(self._ghost_rules.odds(ghost, pacman))
                if ghost.half_cells_from(pacman) > 1:
                    continue
                if ghost.fright:
                    ghosts[index] = self.start.ghosts[index]
                    reward += GHOST_REWARD
                elif dots:  # the last dot wins, even on a ghost's cell
                    caught = True

        if not dots:
            reward += self.scoring.win
        elif caught:
            reward += self.scoring.loss
        return PacManState(pacman, tuple(ghosts), dots, capsules, caught), reward

    def outcome(self, state: PacManState) -> Outcome:
        if not state.dots:
            return Outcome.WON
        return Outcome.LOST if state.caught else Outcome.PLAYING

    def landing(self, state: PacManState) -> Landing:
        perils = frozenset([ghost.cell for ghost in state.ghosts if not ghost.fright])
        return Landing(state.pacman, self.dots_left(state.dots), perils)

    def sprites(self, state: PacManState) -> list[Sprite]:
        return [
            *(Sprite("dot", *cell) for cell in self.dots_left(state.dots)),
            *(Sprite("capsule", *cell) for cell in _left(state.capsules, self._capsule_bits)),
            Sprite("pacman", *state.pacman),
            *(
                Sprite(_look(ghost), ghost.x2 / 2, ghost.y2 / 2, facing=ghost.heading, variant=i)
                for i, ghost in enumerate(state.ghosts)
            ),
        ]

    def place(self, state: PacManState, cell: Cell) -> PacManState:
        return state._replace(pacman=cell, dots=state.dots & ~self._dot_bits.get(cell, 0))

    def premise(self, state: PacManState, when: str) -> str:
        return f"For {self.setting} {when}."

    def has_far_more_states_than(self, limit: int) -> bool:
        """Multiply the ways that PacMan alone can graze by the places that each ghost can be."""
        # Half, because ghosts that must move are only ever on cells of one colour of a chessboard.
        ghost_placings = 1
        for home in self.maze.ghosts:
            ghost_placings *= max(len(self.maze.distances_from(home)) // 2, 1)
        grazings = {(self.start.pacman, self.start.dots)}
        queue = list(grazings)
        for pacman, dots in queue:
            if len(grazings) * ghost_placings > 2 * limit:
                return True
            for cell in self.maze.exits[pacman].values() if dots else ():
                grazing = (cell, dots & ~self._dot_bits.get(cell, 0))
                if grazing not in grazings:
                    grazings.add(grazing)
                    queue.append(grazing)
        return False

    def _dots_left(self, dots: int) -> frozenset[Cell]:
        return _left(dots, self._dot_bits)


def _bits(cells: tuple[Cell, ...]) -> dict[Cell, int]:
    return {cell: 1 << index for index, cell in enumerate(cells)}


def _left(mask: int, bits: dict[Cell, int]) -> frozenset[Cell]:
    return frozenset(cell for cell, bit in bits.items() if mask & bit)


def _look(ghost: Ghost) -> Figure:
    if not ghost.fright:
        return "ghost"
    return "scared" if ghost.fright > FLASHING_MOVES else "flashing"
