"""Approximate Q-learning: a Q-value is a weighted sum of features, and the weights are learnt.

    Q(s, a) = Σ wᵢ · fᵢ(s, a)          wᵢ ← wᵢ + α · (target − Q(s, a)) · fᵢ(s, a)

Nothing here lists the states, so a maze of any size will do (Sutton and Barto, chapter 9).
"""

from dataclasses import dataclass
from operator import mul
from typing import Any

import numpy as np

from lookaround_play.core.errors import InputError
from lookaround_play.environments.grid import GridEnvironment, Transition
from lookaround_play.games.pacman import PacMan
from lookaround_play.learning.features import FEATURES, Features, Senses
from lookaround_play.learning.learner import Experience
from lookaround_play.learning.settings import LearnerSpec
from lookaround_play.learning.stepwise import StepwiseLearner
from lookaround_play.learning.updates import move_toward, td_target
from lookaround_play.mdp.enumeration import TooBigError
from lookaround_play.mdp.model import Floats

MAX_VALUE = 1e6
"""No game is worth this much. A Q-value beyond it means that the weights are running away."""


def q_values(weights: list[float], options: list[Features]) -> list[float]:
    return [sum(map(mul, weights, features)) for features in options]


def nudge(weights: list[float], features: Features, correction: float) -> None:
    """Each weight takes the correction in proportion to its feature."""
    for index, feature in enumerate(features):
        if feature:
            weights[index] += correction * feature


def senses_for(env: GridEnvironment) -> Senses:
    if not isinstance(env.game, PacMan):
        raise InputError(
            f"Approximate Q-learning has features for PacMan only, not for {env.spec.title}. "
            "Choose a maze, or --agent q-learning."
        )
    if env.noise:
        try:
            _ = env.mdp
        except TooBigError:
            raise InputError(
                f"Noise needs a table of every state, and {env.spec.title} is too big for one. "
                "Give --noise 0, or a smaller maze."
            ) from None
    return Senses(env.game)


@dataclass(frozen=True)
class LinearAgent:
    name: str
    senses: Senses
    weights: list[float]

    def values(self, state: Any) -> Floats:
        return np.array(q_values(self.weights, self.senses.features(state)))


_Update = tuple[Transition, LearnerSpec, list[Features], list[float], int, float, float]
"""What `latest` needs, kept as cheaply as can be, since most updates are never looked at."""


class LinearLearner(StepwiseLearner):
    usual_episodes, test_episodes = 100, 200

    def __init__(self, env: GridEnvironment, spec: LearnerSpec) -> None:
        super().__init__(env, spec)
        self.senses = senses_for(env)
        self.weights = [0.0] * len(FEATURES)
        self.diverged = False
        self._last: _Update | None = None
        self._begin_episode()

    @property
    def agent(self) -> LinearAgent:
        return LinearAgent(self.spec.title, self.senses, self.weights)

    @property
    def latest(self) -> Experience | None:
        if self._last is None:
            return None
        turn, spec, options, values, choice, value_ahead, target = self._last
        numbers = values[choice], value_ahead, target, q_values(self.weights, options)[choice]
        features = dict(zip(FEATURES, options[choice], strict=True))
        return Experience(turn, spec, np.array(values), None, *numbers, features)

    def require_sound(self) -> None:
        if self.diverged:
            raise InputError(
                f"The weights grew without limit at α = {self.spec.alpha:g}. Lower --alpha."
            )

    def _begin_episode(self) -> None:
        super()._begin_episode()
        self._options = self.senses.features(self._state)

    def _learn_step(self) -> Transition:
        """Act, see what happens, and move the weights so that the action's value is nearer that."""
        spec, weights, options = self.spec, self.weights, self._options
        values = q_values(weights, options)
        choice = self._choose(values, spec.epsilon, spec.temperature)
        turn = self.env.step(self._state, self.env.game.actions(self._state)[choice], self.rng)

        ended, value_ahead = bool(turn.outcome), 0.0
        if not ended:
            self._state, self._options = turn.next_state, self.senses.features(turn.next_state)
            value_ahead = max(q_values(weights, self._options))

        value = values[choice]
        target = td_target(turn.reward, spec.gamma, value_ahead, ended)
        if -MAX_VALUE < value < MAX_VALUE:
            nudge(weights, options[choice], move_toward(value, target, spec.alpha) - value)
        else:
            self.diverged = True
        self._last = turn, spec, options, values, choice, value_ahead, target
        return turn
