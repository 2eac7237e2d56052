"""What every grid game offers: stateless rules over an immutable, hashable state."""

import enum
from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import Generic, NamedTuple, TypeVar

from lookaround_play.core.chance import Chance
from lookaround_play.render.scene import PIECES, Board, Cell, Direction, Sprite

State = TypeVar("State", bound=Hashable)

STEP_LIMIT = 1_000
"""An episode is cut after this many steps. That is a truncation: the game itself has not ended."""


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


class Landing(NamedTuple):
    """What it takes to score a noise jump: the new state's spot, on the old state's cells."""

    spot: Cell
    prizes: frozenset[Cell] = frozenset()
    perils: frozenset[Cell] = frozenset()


class GridGame(ABC, Generic[State]):
    """States are nested tuples of whole numbers, because saved agents store them as JSON."""

    board: Board
    start: State
    scoring = Scoring()
    piece: str  # what `place` moves, as a sentence names it: "PacMan"
    footnote = "a move earlier or later"  # how a starred cell's state differs from the placed one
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
    def landing(self, state: State) -> Landing: ...

    @abstractmethod
    def sprites(self, state: State) -> list[Sprite]:
        """The pieces to draw, from back to front."""

    @abstractmethod
    def place(self, state: State, cell: Cell) -> State:
        """The same situation with the piece on `cell`: how values are laid out on the board."""

    @abstractmethod
    def premise(self, state: State, when: str) -> str:
        """A caption that says what the values laid out around this state take for granted."""

    def gist(self, state: State) -> Hashable:
        """What another state must share to stand in for a placed one that cannot occur."""
        return state

    def unlikeness(self, state: State, other: State) -> tuple[int, int]:
        """How far apart two states with one gist are: in what earns a footnote, and in the rest."""
        return 0, 0

    @property
    def stakes(self) -> float:
        """The size of a big reward, which sets the scale of colours."""
        return self.scoring.win

    def action_name(self, action: Direction) -> str:
        return action.arrow

    def piece_cell(self, state: State) -> Cell:
        """Where PacMan, the ball or the walker is."""
        piece = next(sprite for sprite in self.sprites(state) if sprite.role in PIECES)
        return round(piece.x), round(piece.y)

    def has_far_more_states_than(self, limit: int) -> bool:
        """A quick guess that spares a long count. When in doubt, say no."""
        return False
