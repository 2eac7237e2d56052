"""Vector environments: many episodes side by side, one to a row, for a network to play."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lookaround_play.games.arcade.physics import PLAYING, WON
from lookaround_play.render.scene import Board, Direction, Sprite

Array = NDArray[Any]


class Feature(NamedTuple):
    """One input on a grid: 1 if `number & mask == value` for the state's `place`-th number."""

    place: int
    mask: int
    value: int


class NetworkInputs(NamedTuple):
    """What a network is shown. It is saved with the network, since it must never change."""

    raw_state: bool = False  # in Pong: the state as it is, not scaled
    features: tuple[Feature, ...] | None = None  # on a grid; None for all that the board has


class MapAxes(NamedTuple):
    """The two numbers of the state that a picture of the policy varies, and words for them."""

    across: tuple[int, float]  # its place in the state, and its value at the picture's right edge
    up: tuple[int, float]
    caption: str
    corners: tuple[str, str]  # what the top left and the bottom right stand for


class VectorEnvironment(ABC):
    """A game with its opponent.

    In self-play the learner has two seats. Whatever is per seat (observations, actions, rewards
    and outcomes) then lists every game's first seat, followed by every game's second.
    """

    board: Board
    moves: tuple[Direction, ...]  # what each action means
    inputs: int
    step_limit: int
    steps_a_second: float  # on screen
    seats = 1
    reward_scale = 1.0  # the size of a big reward
    features: tuple[Feature, ...] | None = None
    map_axes: MapAxes | None = None
    visits: Array | None = None  # on a grid: how often each pair has been taken

    @abstractmethod
    def start(self, count: int, rng: np.random.Generator) -> Array:
        """The first states of `count` episodes."""

    @abstractmethod
    def observe(self, states: Array) -> Array:
        """The network's inputs."""

    @abstractmethod
    def step(self, states: Array, actions: Array, rng: np.random.Generator) -> tuple[Array, Array]:
        """Move every state on, in place. Returns rewards, and outcomes: WON, LOST or PLAYING."""

    @abstractmethod
    def sprites(self, state: Array) -> Sequence[Sprite]: ...

    def legal(self, states: Array) -> Array | None:
        """Which actions each state allows, or None for a game that always allows them all."""
        return None

    def successes(self, outcomes: Array, scores: Array) -> Array:
        """Which of a generation's episodes are worth imitating."""
        return np.asarray(outcomes == WON)


class ActionRepeat(VectorEnvironment):
    """Each action is repeated for several steps, and their rewards are summed.

    One push hardly moves a paddle, so it hardly changes who wins. Several are easier to judge.
    """

    def __init__(self, vector: VectorEnvironment, steps: int) -> None:
        self.vector, self.steps = vector, steps
        self.board, self.moves = vector.board, vector.moves
        self.inputs, self.seats = vector.inputs, vector.seats
        self.step_limit = -(-vector.step_limit // steps)

    def start(self, count: int, rng: np.random.Generator) -> Array:
        return self.vector.start(count, rng)

    def observe(self, states: Array) -> Array:
        return self.vector.observe(states)

    def step(self, states: Array, actions: Array, rng: np.random.Generator) -> tuple[Array, Array]:
        rewards, outcomes = self.vector.step(states, actions, rng)
        for _ in range(self.steps - 1):
            going = outcomes == PLAYING  # whatever follows an ending does not count
            more, later = self.vector.step(states, actions, rng)
            rewards, outcomes = rewards + going * more, outcomes + going * later
        return rewards, outcomes

    def sprites(self, state: Array) -> Sequence[Sprite]:
        return self.vector.sprites(state)

    def successes(self, outcomes: Array, scores: Array) -> Array:
        return self.vector.successes(outcomes, scores)
