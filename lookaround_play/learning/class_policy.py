"""One instance of a user's own class: making it, asking it, and checking its answers."""

import inspect
import math
import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.random import Generator

from lookaround_play.core.chance import Seed, Stream, generator
from lookaround_play.core.errors import InputError
from lookaround_play.environments.grid import GridEnvironment, Transition
from lookaround_play.games.arcade.pong_rules import PUSHES, Court
from lookaround_play.learning.attributes import restore_attributes
from lookaround_play.learning.exploration import (
    ExplorationSettings,
    greedy,
)
from lookaround_play.learning.learner import (
    Counts,
    Episodes,
)
from lookaround_play.learning.own_code import blamed_on
from lookaround_play.learning.own_state import OwnState
from lookaround_play.learning.policies import ValuePolicy
from lookaround_play.learning.settings import StepSize
from lookaround_play.render.scene import Direction

if TYPE_CHECKING:
    from lookaround_play.learning.free_form import FreeForm

_MOST_WEIGHTS = 40  # a dictionary with more is a table
SETTING_TYPES = {bool: bool, int: int | float, float: float, str: str}


class IllegalMoveError(InputError):
    pass


@dataclass(frozen=True)
class UsualSettings(ExplorationSettings):
    alpha: StepSize = 0.05


class ClassPolicy(ValuePolicy):
    """One instance of the user's class, with its answers checked."""

    def __init__(
        self, algorithm: "FreeForm", env: GridEnvironment, settings: Mapping[str, Any], seed: Seed
    ) -> None:
        self.name, self.env, self._algorithm = algorithm.title, env, algorithm
        self.counts: Counts | None = None
        self.word = cache(env.game.action_word)
        self.own_state = OwnState(algorithm.code, seed, algorithm.kind)
        kind, keywords = algorithm.kind, init_defaults(algorithm.kind)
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

    @property
    def weights(self) -> Mapping[str, float]:  # type: ignore[override]
        """The class's `weights`, if that is a short dictionary by name."""
        own = getattr(self.instance, "weights", None)
        if not isinstance(own, Mapping) or len(own) > _MOST_WEIGHTS:
            return {}
        game = self.env.game
        return _named_numbers(
            own or dict.fromkeys(self.features(game.start, game.actions(game.start)[0]), 0)
        )

    def features(self, state: Any, action: Direction) -> dict[str, float]:
        """Only for the screen, so a method of that name that is for something else does no harm."""
        with suppress(Exception), self.own_state:
            return _named_numbers(self.instance.features(state, self.word(action)))
        return {}

    def move_to(self, env: Any) -> None:
        self.env, self.counts = env, None
        self.set({"game": env.game})

    def restore(self, name: str, content: Mapping[str, Any]) -> None:
        """Take over what a saved agent had learnt."""
        if not isinstance(stored := content.get("attributes"), dict):
            raise InputError(f"{name} holds nothing for a class. Give only --agent {name}.")
        try:
            with self.own_state:
                restore_attributes(self.instance, stored)
        except (ValueError, TypeError, LookupError, AttributeError) as error:
            raise InputError(f"{name} does not fit {self.name}: {error}") from None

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
            raise IllegalMoveError(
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


class ClassPlayer:
    """A class as the `Player` of a paddle in arcade Pong. It sees itself on the right."""

    def __init__(self, policy: ClassPolicy) -> None:
        self._policy, self._rng = policy, generator(policy.env.seed, Stream.PLAY)
        self.code = policy._algorithm.code

    def __call__(self, state: Any, luck: float) -> int:
        court = Court._make([*map(float, state), 0])
        return [*PUSHES.values()][greedy(self._policy.values(court), self._rng)]

    def pushes(self, states: Any) -> Any:
        with self._policy.own_state:
            return np.array([self(state, 0.0) for state in states])


def _named_numbers(found: Any) -> dict[str, float]:
    fits = all(
        isinstance(k, str) and isinstance(v, Real) and math.isfinite(v) for k, v in found.items()
    )
    return {name: float(value) for name, value in found.items()} if fits else {}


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


def init_defaults(kind: type) -> dict[str, Any]:
    parameters = inspect.signature(kind.__init__).parameters.values()  # type: ignore[misc]
    return {p.name: p.default for p in parameters if type(p.default) in SETTING_TYPES}
