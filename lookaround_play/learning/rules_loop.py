"""The step loop for learners that need no table: it plays by the game's rules, in plain Python."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any

import numpy as np

from lookaround_play.core.chance import Seed, Stream
from lookaround_play.environments.grid import GridEnvironment, Transition
from lookaround_play.learning.learner import NO_LIMIT, Algorithm, Counts, Episodes, UpdateRecord
from lookaround_play.learning.own_code import blamed_on
from lookaround_play.learning.own_state import OwnState
from lookaround_play.render.scene import Direction

_STEPS_AT_ONCE = 2_000


class RulesLoop(ABC):
    compiles, failure = False, ""

    def __init__(
        self,
        algorithm: Algorithm,
        env: GridEnvironment,
        settings: Any,
        seed: Seed,
        own_state: OwnState,
    ) -> None:
        self.algorithm: Any = algorithm
        self.env: Any = env
        self.settings = settings
        self.episodes, self.steps, self.seconds = 0, 0, 0.0
        self.latest: UpdateRecord | None = None
        self._rng = seed.generator(Stream.TRAINING)
        self._own_state = own_state
        self._visits = np.zeros(env.mdp.pair_count, np.int64) if env.is_enumerated else None

    @abstractmethod
    def _learn_step(self, steered: int | None, record: bool) -> Transition:
        """Make one move from `state`, and learn from it. `steered` is a legal action's place."""

    @property
    def settings_now(self) -> Any:
        return self.settings

    def tune(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)

    def move_to(self, env: Any) -> None:
        """Begin an episode on another board."""
        self.env, self._visits = env, None
        self._begin_episode()

    def compile(self) -> None:  # noqa: B027
        pass

    def advance(self, episodes: int, steps: int = NO_LIMIT) -> Episodes:
        return self._run(episodes, min(steps, _STEPS_AT_ONCE))

    def step(self, action: Direction | None = None) -> Episodes:
        steered = None if action is None else self.env.game.actions(self.state).index(action)
        return self._run(1, 1, steered, record=True)

    def visits(self) -> Counts | None:
        return self._visits

    def _begin_episode(self) -> None:
        self.state, self.score, self._length = self.env.begin(self._rng), 0.0, 0

    def _run(
        self, episodes: int, steps: int, steered: int | None = None, *, record: bool = False
    ) -> Episodes:
        scores, outcomes, first_step = list[float](), list[int](), self.steps
        with blamed_on(self.algorithm.code), self._own_state:
            while len(scores) < episodes and self.steps - first_step < steps:
                self._length += 1
                state, action, self.state, reward, outcome, _ = self._learn_step(steered, record)
                if self._visits is not None:
                    self._visits[self.env.mdp.pair[self.env.space.numbers[state], action]] += 1
                self.steps += 1
                self.score += reward
                if outcome or self._length >= self.env.game.step_limit:
                    scores.append(self.score)
                    outcomes.append(outcome)
                    self.episodes += 1
                    self._begin_episode()
        return Episodes.of(scores, outcomes, self.steps - first_step)
