"""An agent of the user's own, `--agent my_agent.py:MyAgent`. docs/assignments.md is the guide.

The class may have three methods: `value(state, action)`, `learn(step)` and `choose(state,
actions)`. An error in any of them is reported as bad input, with the user's own line.
"""

import inspect
import math
import random
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lookaround_play.core.errors import InputError
from lookaround_play.core.storage import read_text, user_path
from lookaround_play.core.user_code import explain, load_module
from lookaround_play.environments.grid import GridEnvironment, Transition
from lookaround_play.games.grid import STEP_LIMIT
from lookaround_play.learning.agents import Agent, TableAgent
from lookaround_play.learning.learner import Experience
from lookaround_play.learning.settings import LearnerSpec
from lookaround_play.learning.stepwise import StepwiseLearner
from lookaround_play.learning.tabular import Knowledge
from lookaround_play.mdp.enumeration import Table, TooBigError
from lookaround_play.mdp.model import Floats
from lookaround_play.render.scene import Direction

SETTINGS = ("alpha", "gamma", "epsilon", "temperature")
_TYPED = re.compile(r"(?P<file>.+\.py)(:(?P<name>\w*))?")
_NAMES = {action: action.name.lower() for action in Direction}


class Step(NamedTuple):
    """What `learn` is given. It is the `Step` of the Q-learning assignment."""

    state: Any
    action: str
    reward: float
    next_state: Any
    next_actions: list[str]
    next_action: str | None
    terminated: bool
    truncated: bool


@dataclass(frozen=True)
class OwnClass:
    path: Path
    name: str
    kind: type

    def has(self, method: str) -> bool:
        return callable(getattr(self.kind, method, None))

    @property
    def ignores(self) -> tuple[str, ...]:
        """With its own `choose`, it explores only by the settings that its code mentions."""
        if not self.has("choose"):
            return ()
        code = read_text(self.path)
        for base in self.kind.__mro__[1:]:
            with suppress(OSError, TypeError):  # built in, or in the file above
                code += inspect.getsource(base)
        return ("exploration", *(name for name in ("epsilon", "temperature") if name not in code))


def own_class(typed: str | None) -> OwnClass | None:
    """The class that `file.py:Class` names, or None for any other kind of agent."""
    match = _TYPED.fullmatch(typed or "")
    return _load(user_path(match["file"]).resolve(), match["name"]) if match else None


@cache
def _load(path: Path, name: str | None) -> OwnClass:
    read_text(path)
    module = _guarded(path, load_module, path)
    classes = {key: kind for key, kind in vars(module).items() if isinstance(kind, type)}
    if not name or name not in classes:
        written = [key for key, kind in classes.items() if kind.__module__ == module.__name__]
        choices = " or ".join(f"{path.name}:{key}" for key in written)
        fault = f"{path.name} has no class {name}" if name else "Name the class too"
        raise InputError(f"{fault}. Give --agent {choices or 'FILE.py:CLASS'}.")
    own = OwnClass(path, name, classes[name])
    if not own.has("value") and (own.has("learn") or not own.has("choose")):
        raise InputError(f"{name} needs a method value(self, state, action) that returns a number.")
    return own


def _guarded(path: Path, function: Callable[..., Any], *args: Any) -> Any:
    try:
        return function(*args)
    except (Exception, SystemExit) as error:
        what, lines = explain(error, path.parent)
        raise InputError(f"{what}, in {lines[-1] if lines else path.name}") from None


class OwnSpec(LearnerSpec, frozen=True):
    """Its `agent` is `file.py:Class`."""

    def __post_init__(self) -> None:
        self.check_settings()

    @property
    def algorithm(self) -> str:
        return self.agent.rpartition(":")[2]

    @property
    def title(self) -> str:
        return self.algorithm


class Player:
    """One instance of the user's class, with its answers checked."""

    def __init__(self, own: OwnClass, env: GridEnvironment) -> None:
        self.own, self.game, self.name = own, env.game, own.name
        random.seed(env.seed)  # for those who draw from the module, and not from `rng`
        self.instance = self.call(own.kind.__new__, own.kind)
        # These are there for `__init__` to read. What the class sets for itself stands.
        usual = {name: getattr(LearnerSpec(), name) for name in SETTINGS}
        for name, value in {**usual, "game": env.game, "rng": random.Random(env.seed)}.items():
            if not hasattr(own.kind, name):
                self.call(setattr, self.instance, name, value)
        self.call(self.instance.__init__)

    def call(self, function: Callable[..., Any], *args: Any) -> Any:
        return _guarded(self.own.path, function, *args)

    def setting(self, name: str) -> float:
        return self._number(getattr(self.instance, name), f"{name} is")

    def actions(self, state: Any) -> list[str]:
        return [_NAMES[action] for action in self.game.actions(state)]

    def value(self, state: Any, action: str) -> float:
        return self._number(self.call(self.instance.value, state, action), "value() returned")

    def values(self, state: Any) -> Floats:
        if self.own.has("value"):
            return np.array([self.value(state, action) for action in self.actions(state)])
        return np.eye(len(self.actions(state)))[self.choose(state)]  # type: ignore[no-any-return]

    def choose(self, state: Any) -> int:
        action = self.call(self.instance.choose, state, self.actions(state))
        if not isinstance(action, str) or action not in (legal := self.actions(state)):
            raise InputError(
                f"{self.own.name}.choose() returned {action!r:.40}. "
                f"It must return one of its `actions`, here {self.actions(state)}."
            )
        return legal.index(action)

    def _number(self, value: Any, source: str) -> float:
        with suppress(TypeError, ValueError, OverflowError):
            if math.isfinite(value):
                return float(value)
        raise InputError(f"{self.own.name}.{source} {value!r:.40}. It must be a finite number.")


@dataclass(frozen=True)
class OwnTableAgent(TableAgent):
    """On a board that fits a table we count its visits, but its values are always its own."""

    player: Player = field(kw_only=True)

    def values(self, state: Any) -> Floats:
        return self.player.values(state)

    def all_values(self) -> Floats:
        states = [state for state in self.table.states if not self.table.game.outcome(state)]
        return np.concatenate([self.values(state) for state in states])


class OwnLearner(StepwiseLearner):
    def __init__(self, env: GridEnvironment, spec: LearnerSpec) -> None:
        super().__init__(env, spec)
        own = own_class(spec.agent)
        assert own is not None
        self.ignores = own.ignores
        self._player, self._told = Player(own, env), dict[str, float]()
        self._counted: OwnTableAgent | None = None
        if table := _table_of(env):
            blank = Knowledge.blank(table.mdp)
            self._counted = OwnTableAgent(spec.title, table, blank, player=self._player)
        self._latest: Experience | None = None
        self._begin_episode()

    @property
    def agent(self) -> Agent:
        return self._counted or self._player

    @property
    def latest(self) -> Experience | None:
        return self._latest

    def named(self, name: str) -> Agent:
        self._player.name = name
        return replace(self._counted, name=name) if self._counted else self._player

    def visits(self) -> NDArray[np.int64] | None:
        return self._counted.visits if self._counted else None

    def _begin_episode(self) -> None:
        super()._begin_episode()
        self._picked: int | None = None

    def _learn_step(self) -> Transition:
        self._pass_on_settings()
        player, state = self._player, self._state
        values = player.values(state)
        planned = self._picked if self._steered is None else None
        choice = self._pick(state) if planned is None else planned
        turn = self.env.step(state, self.env.game.actions(state)[choice], self.rng)

        # The next action is picked before the update, so that SARSA can look ahead to it.
        ended, legal, next_action = bool(turn.outcome), [], None
        if not ended:
            self._state, self._picked = turn.next_state, self._pick(turn.next_state)
            legal = player.actions(turn.next_state)
            next_action = legal[self._picked]
        cut = not ended and self.steps + 1 - self._first_step == STEP_LIMIT
        action = _NAMES[turn.action]
        step = Step(state, action, turn.reward, turn.next_state, legal, next_action, ended, cut)
        player.call(player.instance.learn, step)

        if self._counted:
            table = self._counted.table
            self._counted.knowledge.visits[table.pair(table.numbers[state], turn.action)] += 1
        old, new = float(values[choice]), player.value(state, action)
        self._latest = Experience(turn, self.spec, values, None, old, math.nan, math.nan, new)
        return turn

    def _pick(self, state: Any) -> int:
        player = self._player
        if player.own.has("choose") and self._steered is None:
            return player.choose(state)
        temperature = max(player.setting("temperature"), 1e-9)
        return self._choose(player.values(state).tolist(), player.setting("epsilon"), temperature)

    def _pass_on_settings(self) -> None:
        """Only those that have changed, so that an agent can lower its own ε as it goes."""
        for name in SETTINGS:
            if self._told.get(name) != (value := getattr(self.spec, name)):
                self._told[name] = value
                with suppress(AttributeError):  # a property that the agent works out for itself
                    setattr(self._player.instance, name, value)


def _table_of(env: GridEnvironment) -> Table | None:
    if env.noise:
        return env.table  # noise needs one, so a board that is too big is refused at once
    with suppress(TooBigError):
        return env.table
    return None
