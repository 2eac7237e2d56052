"""What every grid game offers: stateless rules over an immutable, hashable state."""

import enum
from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import Any, Generic, NamedTuple, TypeVar

from lookaround_play.core.chance import Chance, Odds
from lookaround_play.games.view import View
from lookaround_play.render.scene import PIECES, Board, Cell, Direction, Sprite

State = TypeVar("State", bound=Hashable)

STEP_LIMIT = 1_000
"""An episode is cut after this many steps. That is a truncation: the game itself has not ended."""
LONGEST_EPISODE = 10_000  # the highest step limit that any game may have


class Outcome(enum.IntEnum):
    PLAYING = 0
    WON = 1
    LOST = 2


ENDINGS = {Outcome.WON: "Won!", Outcome.LOST: "Lost", Outcome.PLAYING: "Out of time"}


class Scoring(NamedTuple):
    turn: float = -1.0
    prize: float = 10.0
    win: float = 500.0
    loss: float = -500.0

    def ending(self, outcome: Outcome) -> float:
        return (0.0, self.win, self.loss)[outcome]


class JumpRules(NamedTuple):
    """What one state contributes to the score of a noise jump, which is scored as a turn.

    In a turn, PacMan or the paddles move first. So a jump can end the game before the ghost or the
    ball has left its old place. The first two fields count for the state that a jump leads to,
    and the others for the state that it leaves.
    """

    cell: Cell | None = None  # where the piece that collects prizes is
    first_move: Hashable = None  # where those who move first are
    prize_cells: frozenset[Cell] = frozenset()
    losing_moves: frozenset[Hashable] = frozenset()
    winning_moves: frozenset[Hashable] = frozenset()


class GridGame(ABC, Generic[State]):
    """States are nested tuples of whole numbers, because saved agents store them as JSON."""

    board: Board
    start: State
    scoring = Scoring()
    action_count, step_limit = len(Direction), STEP_LIMIT
    piece: str  # what `place` moves, as a sentence names it: "PacMan"
    cell_is_state = False  # whether that piece's cell is the whole state
    takes_noise = True
    has_cells = True  # on which values can be laid out
    public_shape: tuple[int | None, int | None] = None, None  # if a user's Q-table is smaller
    footnote = "a move earlier or later"  # the legend's words for a starred cell
    overlay_note = ""  # for the help screen: how to read values that are laid out by `place`

    @abstractmethod
    def actions(self, state: State) -> tuple[Direction, ...]:
        """The legal actions, in `Direction`'s order, in a state that has not ended."""

    @abstractmethod
    def step(self, state: State, action: Direction, chance: Chance) -> tuple[State, float]:
        """Play one turn. Returns the next state and the reward."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome: ...

    @abstractmethod
    def sprites(self, state: State) -> list[Sprite]:
        """The pieces to draw, from back to front."""

    @abstractmethod
    def place(self, state: State, cell: Cell) -> State:
        """The same situation with the piece on `cell`: how values are laid out on the board."""

    @property
    def starts(self) -> Odds[State]:
        """For a game that can begin in several states. `start` is then the first of them."""
        return [(self.start, 1.0)]

    @property
    def first_states(self) -> list[State]:
        """Those that enumeration numbers first."""
        return [state for state, _ in self.starts]

    # A game may also describe `step` in two halves: the player's move, and the world's reply. Many
    # states then share each half, so enumeration is far quicker. Here the reply is the whole turn.

    def split(self, state: State) -> tuple[Any, Any]:
        """The part of the state that the move changes, and the part that the reply changes."""
        return None, state

    def join(self, player: Any, world: Any) -> State:
        return world  # type: ignore[no-any-return]

    def move(self, player: Any, action: Direction) -> tuple[Any, float, Any]:
        """Returns the player's part, a reward, and a cue: all that the reply needs to know."""
        return None, 0.0, action

    def reply(self, world: Any, cue: Any, chance: Chance) -> tuple[Any, float]:
        return self.step(world, cue, chance)

    def view(self, state: State) -> View:
        return View(self, state)

    def jump_rules(self, state: State) -> JumpRules:
        """By default a jump wins no prize, and ends the game only by landing on an ending."""
        return JumpRules()

    def positions(self, state: State) -> Hashable:
        """What a still picture shows of the state. It must settle which actions are legal."""
        return state

    def revision(self, *, noisy: bool) -> int:
        """Raise this when a mended rule changes results, so that a sweep runs them again."""
        return 1

    def overlay_caption(self, state: State, when: str) -> str:
        """A sentence that says what stays fixed while values are laid out on the board."""
        return f"For all else {when}."

    def similarity_key(self, state: State) -> Hashable:
        """`place` can give an impossible state. The screen then shows one with the same key."""
        return state

    def difference(self, state: State, other: State) -> tuple[int, int]:
        """How far apart two states with one key are: in what the screen stars, and in the rest."""
        return 0, 0

    @property
    def reward_scale(self) -> float:
        """The size of a big reward, which sets the scale of colours."""
        return self.scoring.win

    def action_name(self, action: Direction) -> str:
        return action.arrow

    def action_word(self, action: Direction) -> str | int:
        """As a user's own class is told it."""
        return action.name.lower()

    def piece_cell(self, state: State) -> Cell:
        """Where PacMan, the ball or the walker is."""
        piece = next(sprite for sprite in self.sprites(state) if sprite.role in PIECES)
        return round(piece.x), round(piece.y)

    def has_far_more_states_than(self, limit: int) -> bool:
        """A quick estimate, which avoids a long count. When in doubt, say no."""
        return False
