"""The loop of a learner that plays by the game's own rules, one step at a time, uncompiled."""

from abc import abstractmethod
from typing import Any

import numpy as np

from lookaround_play.environments.grid import Transition
from lookaround_play.games.grid import STEP_LIMIT
from lookaround_play.learning.exploration import boltzmann, epsilon_greedy
from lookaround_play.learning.learner import Learner
from lookaround_play.learning.tabular import Episodes
from lookaround_play.render.scene import Direction


class StepwiseLearner(Learner):
    compiles = False
    _steered: int | None = None

    @property
    def state(self) -> Any:
        return self._state

    @property
    def score(self) -> float:
        return self._score

    def run(self, max_steps: int, max_episodes: int, *, fast: bool = False) -> Episodes:
        scores, outcomes = [], []
        for _ in range(max_steps):
            turn = self._learn_step()
            self.steps += 1
            self._score += turn.reward
            if turn.outcome or self.steps - self._first_step == STEP_LIMIT:
                scores.append(self._score)
                outcomes.append(turn.outcome)
                self.episodes += 1
                self._begin_episode()
                if len(scores) == max_episodes:
                    break
        return Episodes(np.array(scores, float), np.array(outcomes, np.int8))

    def steer(self, action: Direction) -> None:
        self._steered = self.env.game.actions(self._state).index(action)

    @abstractmethod
    def _learn_step(self) -> Transition:
        """Make one move, learn from it, and stand in the state that it led to."""

    def _begin_episode(self) -> None:
        self._state, self._score, self._first_step = self.env.game.start, 0.0, self.steps

    def _choose(self, values: list[float], epsilon: float, temperature: float) -> int:
        if self._steered is not None:
            choice, self._steered = self._steered, None
            return choice
        if self.spec.exploration == "boltzmann":
            return boltzmann(values, temperature, self.rng)
        return epsilon_greedy(values, epsilon, self.rng)
