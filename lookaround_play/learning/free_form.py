"""A learner that is any class of the user's: `--agent my_agent.py:MyAgent`.

The class may have three methods: `value(state, action)`, `learn(step)` and `choose(state,
actions)`. An error in any of them is reported as bad input, with the user's own line.
docs/algorithms.md is the guide.
"""

import inspect
import math
import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, make_dataclass, replace
from functools import cache
from numbers import Integral
from typing import Any, ClassVar, NamedTuple, get_type_hints

import numpy as np
from numpy.random import Generator

from lookaround_play.core.chance import Seed
from lookaround_play.core.errors import InputError
from lookaround_play.environments.base import Environment
from lookaround_play.environments.grid import GridEnvironment, Transition
from lookaround_play.learning.exploration import ExplorationSettings, boltzmann, epsilon_greedy
from lookaround_play.learning.learner import (
    Algorithm,
    Checkpoint,
    Counts,
    Episodes,
    Summary,
    UpdateRecord,
    require_grid,
)
from lookaround_play.learning.own_code import UserCode, blamed_on
from lookaround_play.learning.own_state import OwnState
from lookaround_play.learning.policies import TablePolicy, ValuePolicy
from lookaround_play.learning.rules_loop import RulesLoop
from lookaround_play.learning.settings import Settings, StepSize
from lookaround_play.learning.table_files import table_checkpoint

_SETTING_TYPES = {bool: bool, int: int | float, float: float, str: str}


class Step(NamedTuple):
    """What `learn` is given. It is the `Step` of the Q-learning assignment."""

    state: Any
    action: Any
    reward: float
    next_state: Any
    next_actions: list[str]
    next_action: str | None
    terminated: bool
    truncated: bool


@dataclass(frozen=True)
class UsualSettings(ExplorationSettings):
    alpha: StepSize = 0.05


_USUAL_HINTS = get_type_hints(UsualSettings, include_extras=True)


@dataclass(frozen=True, kw_only=True, eq=False)
class FreeForm(Algorithm):
    kind: type
    boards: ClassVar = ("small", "large")

    @classmethod
    def of(cls, kind: type, code: UserCode, name: str) -> "FreeForm":
        title = kind.__name__
        own = cls(title=title, summary="", settings=UsualSettings, name=name, code=code, kind=kind)
        if not own.has("value") and (own.has("learn") or not own.has("choose")):
            raise InputError(
                f"{title} needs a method value(self, state, action) that returns a number."
            )
        return own

    def has(self, method: str) -> bool:
        return callable(getattr(self.kind, method, None))

    @property
    def learns(self) -> bool:
        return self.has("learn")

    def policy(self, env: Any, settings: Any) -> "ClassPolicy":
        return ClassPolicy(self, require_grid(env, self), _changes(settings), Seed(env.seed))

    def learner(self, env: Any, settings: Any, seed: Seed) -> "FreeFormLearner":
        if not self.learns:
            raise InputError(f"{self.title} has no learn() method. Add one, or use `evaluate`.")
        return FreeFormLearner(self, require_grid(env, self), settings, seed)

    def choose_settings(
        self, env: Environment, given: Mapping[str, Any], preset: str | None = None
    ) -> Settings:
        """Its settings are its public numbers and texts. What it sets them to is the default."""
        super().choose_settings(env, {}, preset)
        for name in self.unused_settings():
            if name in given:
                raise InputError(
                    f"--{name} does not apply: {self.title}'s own choose() never reads it."
                )
        instance = ClassPolicy(self, require_grid(env, self), {}, Seed(env.seed)).instance
        usual = UsualSettings().values()
        with blamed_on(self.code):
            found = {name: getattr(instance, name) for name in dir(instance) if name[0] != "_"}
        found = _init_defaults(self.kind) | found
        own = [
            (name, _SETTING_TYPES[type(value)], field(default=value))
            for name, value in found.items()
            if name not in usual and type(value) in _SETTING_TYPES
        ]
        checked = UsualSettings().changed(
            {name: found[name] for name in usual if name in found and name != "exploration"}
        )
        own += [
            (name, hint, field(default=getattr(checked, name)))
            for name, hint in _USUAL_HINTS.items()
            if name in usual
        ]
        defaults = make_dataclass("Settings", own, bases=(UsualSettings,), frozen=True)()
        return defaults.changed(given) if self.has("choose") else defaults.as_options(given)  # type: ignore[no-any-return]

    def unused_settings(self) -> tuple[str, ...]:
        """With its own `choose`, it explores only by the settings that its code mentions."""
        if not self.has("choose"):
            return ()
        text = "".join(self.code.sources.values()) if self.code else ""
        for base in self.kind.__mro__:
            for _, method in inspect.getmembers(base, inspect.isfunction):
                text += " ".join(method.__code__.co_names)
        return ("exploration", *(name for name in ("epsilon", "temperature") if name not in text))


class ClassPolicy(ValuePolicy):
    """One instance of the user's class, with its answers checked."""

    def __init__(
        self, algorithm: FreeForm, env: GridEnvironment, settings: Mapping[str, Any], seed: Seed
    ) -> None:
        self.name, self.env, self._algorithm = algorithm.title, env, algorithm
        self.counts: Counts | None = None
        self.word = cache(env.game.action_word)
        self.own_state = OwnState(algorithm.code, seed, algorithm.kind)
        kind, keywords = algorithm.kind, _init_defaults(algorithm.kind)
        usual = {
            name: keywords.get(name, value) for name, value in UsualSettings().values().items()
        }
        given = {"game": env.game, "rng": random.Random(seed.for_python()), **usual}
        with blamed_on(algorithm.code), self.own_state:
            self.instance: Any = kind.__new__(kind)  # type: ignore[call-overload]
            # These are there for `__init__` to read. A default of ours yields to the class's own.
            self.set({name: value for name, value in given.items() if not hasattr(kind, name)})
            self.set(settings)
            with _overriding(self.instance, settings):
                self.instance.__init__(
                    **{key: settings[key] for key in keywords if key in settings}
                )

    @property
    def tabular(self) -> bool:  # type: ignore[override]
        return self.counts is not None

    def set(self, settings: Mapping[str, Any]) -> None:
        for name, value in settings.items():
            with suppress(AttributeError):  # a property that the class works out for itself
                if name != "exploration":
                    setattr(self.instance, name, value)

    def visits(self) -> Counts | None:
        return None if self.counts is None else self.env.mdp.by_action(self.counts, 0)

    def take(self, state: Any, action: Any, rng: Generator) -> Transition:
        """With the random numbers of a table, so that its saved table scores just the same."""
        return (self.env.sample if self.tabular else self.env.step)(state, action, rng)

    def actions(self, state: Any) -> list[Any]:
        return [*map(self.word, self.env.game.actions(state))]

    def values(self, state: Any) -> Sequence[float]:
        with blamed_on(self._algorithm.code), self.own_state:
            return self.unguarded_values(state)

    def unguarded_values(self, state: Any) -> list[float]:
        if not self._algorithm.has("value"):
            choice = self.choose(state)
            return [float(place == choice) for place in range(len(self.actions(state)))]
        value = self.instance.value
        return [
            self.number(value(state, action), "value() returned") for action in self.actions(state)
        ]

    def choose(self, state: Any) -> int:
        action = self.instance.choose(state, self.actions(state))
        if not isinstance(action, str | Integral) or action not in (legal := self.actions(state)):
            raise InputError(
                f"{self._algorithm.title}.choose() returned {action!r:.40}. "
                f"It must return one of its `actions`, here {self.actions(state)}."
            )
        return legal.index(action)

    def number(self, value: Any, source: str) -> float:
        try:
            if math.isfinite(value):
                return float(value)
        except (TypeError, ValueError, OverflowError):
            pass
        raise InputError(
            f"{self._algorithm.title}.{source} {value!r:.40}. It must be a finite number."
        )

    def play(self, episodes: int, rng: Generator) -> Episodes:
        with self.own_state:
            return super().play(episodes, rng)


class FreeFormLearner(RulesLoop):
    def __init__(
        self, algorithm: FreeForm, env: GridEnvironment, settings: Any, seed: Seed
    ) -> None:
        env.try_to_enumerate()  # to count its visits, and to save it as a table
        self._own = ClassPolicy(algorithm, env, _changes(settings), seed)
        super().__init__(algorithm, env, settings, seed, self._own.own_state)
        self._own.counts = self._visits
        self._begin_episode()

    def policy(self, env: GridEnvironment | None = None) -> ClassPolicy:
        self._own.env = env or self.env
        return self._own

    @property
    def settings_now(self) -> Any:
        now = {name: getattr(self._own.instance, name, None) for name in UsualSettings().values()}
        return replace(
            self.settings, **{k: v for k, v in now.items() if isinstance(v, float | int)}
        )

    def tune(self, **changes: Any) -> None:
        super().tune(**changes)
        self._own.set(changes)

    def checkpoint(self) -> Checkpoint:
        """Its values are saved as a table, and its code is not."""
        if self._visits is None:
            raise InputError("It would be saved as a table, and this board is too big for one.")
        space, own = self.env.space, self.policy()
        with own.own_state:
            values = [q for s in space.states if not space.game.outcome(s) for q in own.values(s)]
        Q = space.mdp.by_action(np.array(values), -np.inf)
        return table_checkpoint(TablePolicy("", self.env, Q, visits=self._visits), "state")

    def summary(self) -> Summary:
        return Summary()

    def _begin_episode(self) -> None:
        super()._begin_episode()
        self._next_choice: int | None = None

    def _learn_step(self, steered: int | None, record: bool) -> Transition:
        own, state = self._own, self.state
        values = own.unguarded_values(state) if record else []
        choice = self._next_choice if steered is None else steered
        choice = self._choose(state) if choice is None else choice
        transition = self.env.step(state, self.env.game.actions(state)[choice], self._rng)
        _, move, next_state, reward, outcome, _ = transition

        # The next action is chosen before the update, so that SARSA can look ahead to it.
        legal, next_action = [], None
        if not outcome:
            legal, self._next_choice = own.actions(next_state), self._choose(next_state)
            next_action = legal[self._next_choice]
        ends = bool(outcome), not outcome and self._length == self.env.game.step_limit
        own.instance.learn(
            Step(state, own.word(move), reward, next_state, legal, next_action, *ends)
        )
        if record:
            terms = {
                "reward": reward,
                "Q": values[choice],
                "new_Q": own.unguarded_values(state)[choice],
            }
            self.latest = UpdateRecord(transition, values, None, terms)
        return transition

    def _choose(self, state: Any) -> int:
        own = self._own
        if self.algorithm.has("choose"):
            return own.choose(state)
        values = own.unguarded_values(state)
        if self.settings.softmax:
            temperature = own.number(own.instance.temperature, "temperature is")
            return boltzmann(values, max(temperature, 1e-9), self._rng)
        return epsilon_greedy(values, own.number(own.instance.epsilon, "epsilon is"), self._rng)


def _changes(settings: Settings) -> dict[str, Any]:
    """Only these are set on an instance, which may work out its other attributes from them."""
    return settings.differences(type(settings)())


@contextmanager
def _overriding(instance: Any, settings: Mapping[str, Any]) -> Iterator[None]:
    """With `--set n=4`, `self.n = 1` stores 4, so that what is built from it next is right."""
    kind: Any = type(instance)

    def assign(self: Any, name: str, value: Any) -> None:
        kind.__setattr__(self, name, settings.get(name, value))

    if settings:
        instance.__class__ = type(kind.__name__, (kind,), {"__setattr__": assign, "__slots__": ()})
    yield
    object.__setattr__(instance, "__class__", kind)


def _init_defaults(kind: type) -> dict[str, Any]:
    parameters = inspect.signature(kind.__init__).parameters.values()  # type: ignore[misc]
    return {p.name: p.default for p in parameters if type(p.default) in _SETTING_TYPES}
