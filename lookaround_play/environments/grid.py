"""A grid game with its noise and seed: the place where somebody plays."""

import copy
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from lookaround_play.core.chance import Dice, require_seed
from lookaround_play.games.catalog import GameSpec
from lookaround_play.games.grid import Outcome
from lookaround_play.mdp.enumeration import Table, enumerate_states
from lookaround_play.mdp.model import MDP, require_noise
from lookaround_play.mdp.noise import with_noise
from lookaround_play.mdp.sampling import Step, sample_step
from lookaround_play.render.scene import Direction


class Transition(NamedTuple):
    """One step, in the game's own states."""

    state: Any
    action: Direction
    next_state: Any
    reward: float
    outcome: Outcome
    jumped: bool = False


class GridEnvironment:
    """The game is enumerated only when something asks, so without noise any board will do."""

    def __init__(self, spec: GameSpec, noise: float = 0.0, seed: int = 0) -> None:
        require_noise(noise)
        require_seed(seed)
        self.spec, self.noise, self.seed = spec, float(noise), seed
        self.game = spec.build()

    @cached_property
    def table(self) -> Table:
        return enumerate_states(self.game)

    @cached_property
    def mdp(self) -> MDP:
        return with_noise(self.table.mdp, self.noise, self.seed)

    @property
    def title(self) -> str:
        return self.spec.title + self._noise_note

    @property
    def full_title(self) -> str:
        return self.spec.full_title + self._noise_note

    @property
    def _noise_note(self) -> str:
        return f", noise {self.noise:g}" if self.noise else ""

    def with_noise(self, noise: float) -> "GridEnvironment":
        mdp = with_noise(self.table.mdp, noise, self.seed)
        other = copy.copy(self)
        other.noise, other.mdp = mdp.noise, mdp
        return other

    def step(self, state: Any, action: Direction, rng: np.random.Generator) -> Transition:
        if not self.noise:
            next_state, reward = self.game.step(state, action, Dice(rng))
            return Transition(state, action, next_state, reward, self.game.outcome(next_state))
        return self.step_in_table(state, action, rng)

    def step_in_table(self, state: Any, action: Direction, rng: np.random.Generator) -> Transition:
        number = self.table.numbers[state]
        pair = self.table.pair(number, action)
        return self.turn(number, pair, sample_step(self.mdp, number, pair, rng))

    def turn(self, state: int, pair: int, step: Step) -> Transition:
        """A step in the table, told in the game's own states."""
        states, action = self.table.states, Direction(self.table.pair_action[pair])
        reward, outcome = float(step.reward), Outcome(step.outcome)
        return Transition(
            states[state], action, states[step.next_state], reward, outcome, step.jumped
        )
