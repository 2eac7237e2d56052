"""A grid game with its noise and seed."""

from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from lookaround_play.core.chance import Dice, require_seed
from lookaround_play.core.errors import InputError
from lookaround_play.environments.vector import NetworkInputs
from lookaround_play.environments.vector_grid import VectorGrid
from lookaround_play.games.catalog import GameSpec
from lookaround_play.games.grid import Outcome
from lookaround_play.mdp.enumeration import StateSpace, TooBigError, enumerate_states
from lookaround_play.mdp.model import MDP, require_noise
from lookaround_play.mdp.noise import with_noise
from lookaround_play.mdp.sampling import sample_step
from lookaround_play.render.scene import Direction

_QUICK = 10_000  # states, which take a twentieth of a second to list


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

    kind, test_note = "grid", ""
    step_seconds, draws_are_loops = 1 / 5, True
    _tried = False

    def __init__(
        self, spec: GameSpec, noise: float = 0.0, seed: int = 0, space: StateSpace | None = None
    ) -> None:
        require_noise(noise)
        require_seed(seed)
        self.spec, self.noise, self.seed = spec, float(noise), seed
        self.game = spec.build() if space is None else space.game
        self.board = self.game.board
        if noise and not self.game.takes_noise:
            raise InputError(f"--noise does not apply: {spec.title} has no rule to score a jump.")
        if space is not None:
            self.space = space

    @cached_property
    def space(self) -> StateSpace:
        return enumerate_states(self.game)

    @cached_property
    def mdp(self) -> MDP:
        return with_noise(self.space.mdp, self.noise, self.seed)

    @property
    def is_enumerated(self) -> bool:
        return "space" in vars(self)

    def try_to_enumerate(self, *, quickly: bool = False) -> bool:
        """Whether the board fits in a table. With noise it has to, or this is an error."""
        if self.noise:
            _ = self.space
        elif not (self.is_enumerated or self._tried):
            self._tried = True  # the first caller decides, so nobody waits for it twice
            with suppress(TooBigError):
                self.space = enumerate_states(self.game, limit=_QUICK if quickly else None)
        return self.is_enumerated

    @property
    def options(self) -> dict[str, Any]:
        spec = self.spec
        return {"game": spec.game, "layout": spec.layout, **spec.options, "noise": self.noise}

    @property
    def title(self) -> str:
        return self.spec.title + self._noise_note

    @property
    def full_title(self) -> str:
        return self.spec.full_title + self._noise_note

    @property
    def _noise_note(self) -> str:
        return f", noise {self.noise:g}" if self.noise else ""

    def for_testing(self) -> "GridEnvironment":
        return self

    def vector(self, inputs: NetworkInputs) -> VectorGrid:
        return VectorGrid(self.space, self.mdp, inputs.features)

    def with_noise(self, noise: float, index: int = 0) -> "GridEnvironment":
        """Each index draws another noisy world from the same seed."""
        other = GridEnvironment(self.spec, noise, self.seed, self.space)
        other.mdp = with_noise(self.space.mdp, noise, self.seed, index)
        return other

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process builds it again, once, which is quicker than sending its tables."""
        return _rebuild, (self.spec, self.noise, self.seed)

    def begin(self, rng: np.random.Generator) -> Any:
        """An episode's first state."""
        starts = self.game.starts
        return Dice(rng).pick(starts) if len(starts) > 1 else self.game.start

    def step(self, state: Any, action: Direction, rng: np.random.Generator) -> Transition:
        if self.noise:
            return self.sample(state, action, rng)
        next_state, reward = self.game.step(state, action, Dice(rng))
        return Transition(state, action, next_state, reward, self.game.outcome(next_state))

    def sample(self, state: Any, action: Direction, rng: np.random.Generator) -> Transition:
        """A step in the enumerated MDP, which draws the same random numbers as compiled code."""
        number = self.space.numbers[state]
        after, reward, outcome, jumped = sample_step(self.mdp, number, action, rng)
        next_state = self.space.states[after]
        return Transition(state, action, next_state, float(reward), Outcome(outcome), jumped)


@lru_cache(maxsize=1)
def _rebuild(spec: GameSpec, noise: float, seed: int) -> GridEnvironment:
    return GridEnvironment(spec, noise, seed)
