"""PacMan.

A turn: PacMan moves, then each ghost, with a check for collisions after every single move.
Rewards: -1 a turn, +10 a dot, +200 a scared ghost, +500 for the last dot, -500 when caught
(for each ghost, if he steps on to several).
The game ends with the last dot, or when he is caught.

Under `paper` rules he must move and ghosts may reverse. Under `classic` rules he may also
stay, and ghosts reverse only at a dead end.
"""

from collections.abc import Hashable
from functools import lru_cache, partial
from typing import NamedTuple

from lookaround_play.core.chance import Chance
from lookaround_play.games.entry import Choice, GameEntry
from lookaround_play.games.ghosts import KINDS, Ghost, GhostRules
from lookaround_play.games.grid import GridGame, JumpRules, Outcome
from lookaround_play.games.maze import Maze, parse_maze
from lookaround_play.games.maze_generator import generate_maze
from lookaround_play.games.opponents import Opponent, parse_opponent
from lookaround_play.games.pacman_view import PacManView, Paths
from lookaround_play.games.planes import maze_planes
from lookaround_play.render.scene import Cell, Direction, Figure, Sprite

PAPER_MAZES = ("v2", "v3", "v4")
FRIGHT_MOVES = 40
FLASHING_MOVES = 10
GHOST_REWARD = 200.0
_WARY = 4  # moves from a ghost


class PacManState(NamedTuple):
    pacman: Cell
    ghosts: tuple[Ghost, ...]
    dots: int  # one bit for each of the maze's dots that is left
    capsules: int
    caught: bool = False


_Player = tuple[Cell, int, int]  # PacMan, the dots and the capsules
_World = tuple[tuple[Ghost, ...], bool]  # the ghosts, and whether they have caught him
_Cue = tuple[Cell, bool, bool]  # where he went; whether he ate a capsule; whether he has won
_new = tuple.__new__  # twice as fast as calling a named tuple's class


class PacMan(GridGame[PacManState]):
    piece = "PacMan"
    overlay_note = (
        "A starred cell is one that he cannot be in just now, so its values are for a moment one "
        "move earlier or later."
    )

    def __init__(self, maze: Maze, rules: str, opponent: Opponent) -> None:
        self.maze = maze
        self.board = maze.board
        self._others = ("the dots", "the ghost and dots", "the ghosts and dots")[
            min(len(maze.ghosts), 2)
        ]
        self._dot_bits = _bits(maze.dots)
        self._capsule_bits = _bits(maze.capsules)
        self._ghost_rules = GhostRules(maze, opponent, may_reverse=rules == "paper")
        self._moves = {
            cell: exits if rules == "paper" and exits else {**exits, Direction.STAY: cell}
            for cell, exits in maze.exits.items()
        }
        # PacMan meets each ghost where it stands, and then each moves.
        self._turn = [(index, moves) for moves in (False, True) for index in maze.ghost_order]
        self._actions = {cell: tuple(moves) for cell, moves in self._moves.items()}
        self.dots_left = lru_cache(maxsize=64)(partial(_left, bits=self._dot_bits))
        self.capsules_left = lru_cache(maxsize=64)(partial(_left, bits=self._capsule_bits))
        self.paths = Paths(maze, self._moves)
        self.start = PacManState(
            maze.pacman,
            tuple(Ghost.at(home) for home in maze.ghosts),
            dots=(1 << len(maze.dots)) - 1,
            capsules=(1 << len(maze.capsules)) - 1,
        )

    def actions(self, state: PacManState) -> tuple[Direction, ...]:
        return self._actions[state.pacman]

    def step(
        self, state: PacManState, action: Direction, chance: Chance
    ) -> tuple[PacManState, float]:
        pacman, ghosts, dots, capsules, caught = state
        (pacman, dots, capsules), reward, cue = self.move((pacman, dots, capsules), action)
        (ghosts, caught), more = self.reply((ghosts, caught), cue, chance)
        return _new(PacManState, (pacman, ghosts, dots, capsules, caught)), reward + more

    def move(self, player: _Player, action: Direction) -> tuple[_Player, float, _Cue]:
        pacman, dots, capsules = player
        pacman, reward = self._moves[pacman][action], self.scoring.turn
        if dot := dots & self._dot_bits.get(pacman, 0):
            dots -= dot
            reward += self.scoring.prize + (0 if dots else self.scoring.win)
        capsule = capsules and capsules & self._capsule_bits.get(pacman, 0)
        return (pacman, dots, capsules - capsule), reward, (pacman, capsule > 0, not dots)

    def reply(self, world: _World, cue: _Cue, chance: Chance) -> tuple[_World, float]:
        ghosts, (pacman, scares, won) = list(world[0]), cue
        if scares:
            ghosts = [ghost._replace(fright=FRIGHT_MOVES) for ghost in ghosts]
        reward, catches, x2, y2 = 0.0, 0, 2 * pacman[0], 2 * pacman[1]
        for index, moves in self._turn:
            if moves:
                if catches or won:
                    break
                ghosts[index] = chance.pick(self._ghost_rules.odds(ghosts[index], pacman))
            across, down, _, fright = ghosts[index]
            if -2 < across - x2 < 2 and abs(across - x2) + abs(down - y2) < 2:
                if fright:
                    ghosts[index] = self.start.ghosts[index]
                    reward += GHOST_REWARD
                elif not won:  # the last dot wins, even on a ghost's cell
                    catches += 1
        return (tuple(ghosts), catches > 0), reward + catches * self.scoring.loss

    def split(self, state: PacManState) -> tuple[_Player, _World]:
        return (state.pacman, state.dots, state.capsules), (state.ghosts, state.caught)

    def join(self, player: _Player, world: _World) -> PacManState:
        return _new(PacManState, (player[0], world[0], player[1], player[2], world[1]))

    def outcome(self, state: PacManState) -> Outcome:
        if not state.dots:
            return Outcome.WON
        return Outcome.LOST if state.caught else Outcome.PLAYING

    def view(self, state: PacManState) -> PacManView:
        return PacManView(self, state)

    def jump_rules(self, state: PacManState) -> JumpRules:
        """He moves first, so he is caught where a ghost stood, unless he has the last dot."""
        pacman, ghosts, dots, _, _ = state
        first_move = pacman if dots else None
        return JumpRules(pacman, first_move, self.dots_left(dots), _dangerous_cells(ghosts))

    def positions(self, state: PacManState) -> Hashable:
        """Which way a ghost is going, and how long it stays scared, are hidden."""
        ghosts = tuple((ghost.x2, ghost.y2, ghost.fright > 0) for ghost in state.ghosts)
        return state.pacman, ghosts, state.dots, state.capsules

    def revision(self, *, noisy: bool) -> int:
        return 2 if len(self.maze.ghosts) > 1 else 1

    def sprites(self, state: PacManState) -> list[Sprite]:
        return [
            *(Sprite("dot", *cell) for cell in self.dots_left(state.dots)),
            *(Sprite("capsule", *cell) for cell in self.capsules_left(state.capsules)),
            Sprite("pacman", *state.pacman),
            *(
                Sprite(_look(ghost), ghost.x2 / 2, ghost.y2 / 2, facing=ghost.heading, variant=i)
                for i, ghost in enumerate(state.ghosts)
            ),
        ]

    def place(self, state: PacManState, cell: Cell) -> PacManState:
        return state._replace(pacman=cell, dots=state.dots & ~self._dot_bits.get(cell, 0))

    def overlay_caption(self, state: PacManState, when: str) -> str:
        return f"For {self._others} {when}."

    def has_far_more_states_than(self, limit: int) -> bool:
        """Multiply the states that PacMan alone can reach by the places that each ghost can be."""
        # Half, because ghosts that must move are only ever on cells of one colour of a chessboard.
        ghost_placings = 1
        for home in self.maze.ghosts:
            ghost_placings *= max(len(self.maze.distances_from(home)) // 2, 1)
        reached = {(self.start.pacman, self.start.dots)}
        queue = list(reached)
        for pacman, dots in queue:
            if len(reached) * ghost_placings > 2 * limit:
                return True
            for cell in self.maze.exits[pacman].values() if dots else ():
                alone = (cell, dots & ~self._dot_bits.get(cell, 0))
                if alone not in reached:
                    reached.add(alone)
                    queue.append(alone)
        return False


@lru_cache(maxsize=4_096)
def _dangerous_cells(ghosts: tuple[Ghost, ...]) -> frozenset[Cell]:
    return frozenset([ghost.cell for ghost in ghosts if not ghost.fright])


def _bits(cells: tuple[Cell, ...]) -> dict[Cell, int]:
    return {cell: 1 << index for index, cell in enumerate(cells)}


def _left(mask: int, bits: dict[Cell, int]) -> frozenset[Cell]:
    return frozenset(cell for cell, bit in bits.items() if mask & bit)


def _look(ghost: Ghost) -> Figure:
    if not ghost.fright:
        return "ghost"
    return "scared" if ghost.fright > FLASHING_MOVES else "flashing"


def _toward_nearest_dot(game: PacMan, state: PacManState) -> list[float]:
    """Unless a ghost is close."""
    view = game.view(state)
    threats = [ghost.cell for ghost in view.ghosts if ghost.scared_moves < _WARY]
    good = view.toward(view.dots)
    return [
        2 * min(view.distance_to_nearest(cell, threats), _WARY) + (action in good)
        for action, cell in view.next_cells().items()
    ]


ENTRY = GameEntry(
    title="PacMan",
    blurb="Eat every dot, and keep away from the ghosts.",
    how_to_play=(
        "Eat every dot (+10 each, +500 for the last) and keep away from the ghosts (−500). Each "
        "turn costs a point. After a capsule the ghosts are blue and slow, and worth 200 each."
    ),
    symbols="P.oG",
    clean=lambda text, source: parse_maze(text, source).drawing.text,
    build=lambda text, source, rules, opponent: PacMan(
        parse_maze(text, source), rules, parse_opponent(opponent, KINDS)
    ),
    small_layout="v3",
    large_layout="medium",
    campaign_layout="full",
    featured_layouts=PAPER_MAZES,
    options={"rules": "classic", "opponent": "random"},
    layout_options={maze: {"rules": "paper"} for maze in PAPER_MAZES},
    rules=("paper", "classic"),
    opponent_kinds=KINDS,
    menu_opponents=(
        Choice("random", "Random", "Ghosts that wander."),
        Choice("directional:0.6", "Chasing", "Ghosts that head for PacMan most of the time."),
        Choice("teleporting:0.2", "Teleporting", "Ghosts that now and then turn up anywhere."),
    ),
    menu_omits=(("capsule", "teleporting:0.2"),),
    experiment_opponents={
        "random": {},
        "chasing 0.3": {"opponent": "directional:0.3"},
        "chasing 0.6": {"opponent": "directional:0.6"},
        "random → teleporting": {"train_opponent": "random", "opponent": "teleporting:0.2"},
    },
    turns_a_second=3,
    planes=lambda game: maze_planes(game, FRIGHT_MOVES),
    script=_toward_nearest_dot,
    generate=generate_maze,
)
