"""Linear algorithms: a Q-value is a weighted sum of features, Q(s, a) = Σ wᵢ · xᵢ(s, a).

Nothing here lists the states, so a maze of any size will do.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from operator import mul
from typing import Any, ClassVar, NamedTuple

import msgspec
import numpy as np
from numpy.random import Generator

from lookaround_play.core.archive import Arrays
from lookaround_play.core.chance import Seed
from lookaround_play.core.errors import InputError
from lookaround_play.environments.grid import GridEnvironment, Transition
from lookaround_play.games.grid import GridGame
from lookaround_play.games.pacman import PacMan
from lookaround_play.learning.equation import local_numbers
from lookaround_play.learning.exploration import EXPLORATIONS
from lookaround_play.learning.features import FEATURES, Features, features
from lookaround_play.learning.learner import (
    Algorithm,
    Checkpoint,
    Summary,
    UpdateRecord,
    require_grid,
)
from lookaround_play.learning.own_code import NEVER_CHANGED, blamed_on, require_changes_in_place
from lookaround_play.learning.own_state import OwnState, require_on_policy
from lookaround_play.learning.policies import ValuePolicy
from lookaround_play.learning.rules_loop import RulesLoop
from lookaround_play.mdp.enumeration import TooBigError
from lookaround_play.render.words import number

FORMAT = "linear agent"
MAX_VALUE = 1e6  # no game is worth this much, so beyond it the weights are diverging


class Step(NamedTuple):
    """The transition that an update learns from, as features."""

    features: Features  # of the action that was taken
    reward: float
    next_features: list[Features]  # for each legal action in the next state
    next_action: int | None  # its place among those, for an algorithm that is `on_policy`
    terminated: bool
    truncated: bool


def q_value(weights: list[float], features: Features) -> float:
    return sum(map(mul, weights, features))  # type: ignore[no-any-return]


def q_values(weights: list[float], choices: list[Features]) -> list[float]:
    return [sum(map(mul, weights, features)) for features in choices]


@dataclass(frozen=True, kw_only=True, eq=False)
class Linear(Algorithm):
    update: Callable[..., object]
    """`update(weights, step, settings, *memory)` changes the weights in place."""
    on_policy: bool = False
    memory: Callable[[Any, Any, Generator], tuple[Any, ...]] | None = None

    boards: ClassVar = ("large", "small")
    test_episodes: ClassVar = 200

    def learner(self, env: Any, settings: Any, seed: Seed) -> "LinearLearner":
        return LinearLearner(self, require_grid(env, self), settings, seed)

    def plays(self, game: GridGame[Any]) -> bool:
        return isinstance(game, PacMan)

    def plan(
        self, settings: Any, episodes: int | None, given: Mapping[str, Any]
    ) -> tuple[Any, int]:
        return settings, episodes or 100

    def describe(self, settings: Any) -> str:
        return f"{self.title} ({EXPLORATIONS[settings.exploration]})"


class LinearPolicy(ValuePolicy):
    meanings = FEATURES

    def __init__(self, name: str, env: GridEnvironment, weights: list[float]) -> None:
        self.name, self.env, self._weights = name, env, weights

    def features(self, state: Any) -> list[Features]:
        return features(self.env.game.view(state))  # type: ignore[arg-type]

    @property
    def weights(self) -> Mapping[str, float]:  # type: ignore[override]
        return dict(zip(FEATURES, self._weights, strict=True))

    def values(self, state: Any) -> Sequence[float]:
        return q_values(self._weights, self.features(state))


class LinearLearner(RulesLoop):
    def __init__(self, algorithm: Linear, env: GridEnvironment, settings: Any, seed: Seed) -> None:
        _require_maze(env)
        require_changes_in_place(algorithm.code, algorithm.update)
        require_on_policy(algorithm.code, algorithm.update, algorithm.on_policy)
        own_state = OwnState(algorithm.code, seed, algorithm.update, algorithm.memory)
        super().__init__(algorithm, env, settings, seed, own_state)
        weights = np.zeros(len(FEATURES))
        with blamed_on(algorithm.code), own_state:
            memory = algorithm.memory(weights, settings, self._rng) if algorithm.memory else ()
        self._weights, self._memory = (
            weights.tolist(),
            memory if type(memory) is tuple else (memory,),
        )
        self._begin_episode()

    def policy(self, env: GridEnvironment | None = None) -> LinearPolicy:
        name = self.algorithm.describe(self.settings)
        return LinearPolicy(name, env or self.env, self._weights)

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(FORMAT, {"weights": self.policy().weights}, {})

    def summary(self) -> Summary:
        weights = self.policy().weights.items()
        lines = {name: f"{number(weight, 1):>7}  {FEATURES[name]}" for name, weight in weights}
        idle = self.algorithm.code and self.steps and not any(self._weights)
        return Summary(
            sections={"Weights": lines}, warning=NEVER_CHANGED.format("weights") if idle else ""
        )

    def _begin_episode(self) -> None:
        super()._begin_episode()
        self._choices = features(self.env.game.view(self.state))
        self._next_choice: int | None = None

    def _learn_step(self, steered: int | None, record: bool) -> Transition:
        weights, choices, settings = self._weights, self._choices, self.settings
        values = q_values(weights, choices)
        choice = self._next_choice if steered is None else steered
        choice = settings.choose(values, self._rng) if choice is None else choice
        transition: Transition = self.env.step(
            self.state, self.env.game.actions(self.state)[choice], self._rng
        )
        terminated = bool(transition.outcome)
        self._choices = [] if terminated else features(self.env.game.view(transition.next_state))
        self._next_choice = None
        if self.algorithm.on_policy and not terminated:
            self._next_choice = settings.choose(q_values(weights, self._choices), self._rng)
        ends = terminated, not terminated and self._length == self.env.game.step_limit
        step = Step(choices[choice], transition.reward, self._choices, self._next_choice, *ends)

        # Lists are quicker, but a user may write `weights += ...`, which needs an array.
        given: Any = np.array(weights) if self.algorithm.code else weights
        terms = {}
        if not -MAX_VALUE < values[choice] < MAX_VALUE:
            self.failure = "The weights grew without limit. Lower --alpha."
        elif record:
            terms = local_numbers(self.algorithm.update, given, step, settings, *self._memory)
        else:
            self.algorithm.update(given, step, settings, *self._memory)
        if given is not weights:
            weights[:] = given.tolist()
        if record:
            terms |= {"reward": step.reward, "Q": values[choice]}
            terms |= {"new_Q": q_value(weights, step.features), **asdict(settings)}
            named = dict(zip(FEATURES, step.features, strict=True))
            self.latest = UpdateRecord(transition, values, None, terms, named)
        return transition


def restore_linear(name: str, env: GridEnvironment, content: Any, arrays: Arrays) -> LinearPolicy:
    """Weights are filed by feature name. A feature that is newer than the file has none."""
    saved = msgspec.convert(content.get("weights"), dict[str, float])
    if unknown := saved.keys() - FEATURES.keys():
        raise InputError(f"{name} has a weight for '{min(unknown)}', which is not a feature here.")
    _require_maze(env)
    return LinearPolicy(name, env, [saved.get(key, 0.0) for key in FEATURES])


def _require_maze(env: GridEnvironment) -> None:
    if not isinstance(env.game, PacMan):
        raise InputError(
            f"This agent has features for PacMan only, not for {env.spec.title}. "
            "Choose a maze, or --agent q-learning."
        )
    try:
        if env.noise:
            env.try_to_enumerate()
    except TooBigError:
        raise InputError(
            f"Noise needs a table of every state, and {env.spec.title} is too big for one. "
            "Give --noise 0, or a smaller maze."
        ) from None
