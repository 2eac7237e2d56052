"""What a policy learner needs from a game: many episodes side by side, one to a row."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from lookaround_play.games.arcade.physics import PLAYING, WON
from lookaround_play.learning.policy.network import Array
from lookaround_play.render.scene import Board, Direction, Sprite


class VectorEnvironment(ABC):
    """A game with its opponent.

    In self-play the learner has two seats. Whatever is per seat (observations, actions, rewards
    and outcomes) then lists every game's first seat, followed by every game's second.
    """

    board: Board
    moves: tuple[Direction, ...]  # what each action means
    inputs: int
    step_limit: int
    seats = 1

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
    """A simulator in which each action is held for several steps, and their rewards are summed.

    One push hardly moves a paddle, so it hardly changes who wins. A held one is easier to judge.
    """

    def __init__(self, simulator: VectorEnvironment, steps: int) -> None:
        self.simulator, self.steps = simulator, steps
        self.board, self.moves = simulator.board, simulator.moves
        self.inputs, self.seats = simulator.inputs, simulator.seats
        self.step_limit = -(-simulator.step_limit // steps)

    def start(self, count: int, rng: np.random.Generator) -> Array:
        return self.simulator.start(count, rng)

    def observe(self, states: Array) -> Array:
        return self.simulator.observe(states)

    def step(self, states: Array, actions: Array, rng: np.random.Generator) -> tuple[Array, Array]:
        rewards, outcomes = self.simulator.step(states, actions, rng)
        for _ in range(self.steps - 1):
            going = outcomes == PLAYING  # whatever follows an ending does not count
            more, later = self.simulator.step(states, actions, rng)
            rewards, outcomes = rewards + going * more, outcomes + going * later
        return rewards, outcomes

    def sprites(self, state: Array) -> Sequence[Sprite]:
        return self.simulator.sprites(state)

    def successes(self, outcomes: Array, scores: Array) -> Array:
        return self.simulator.successes(outcomes, scores)
