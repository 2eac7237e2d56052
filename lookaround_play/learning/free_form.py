"""A learner that is any class of the user's: `--agent my_agent.py:MyAgent`.

The class may have three methods: `value(state, action)`, `learn(step)` and `choose(state,
actions)`. An error in any of them is reported as bad input, with the user's own line.
docs/your-agent.md is the guide.
"""

import inspect
from collections.abc import Mapping
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, make_dataclass, replace
from typing import Any, ClassVar, NamedTuple, NoReturn, get_type_hints

import numpy as np

from lookaround_play.core.chance import Seed
from lookaround_play.core.errors import InputError, printable
from lookaround_play.environments.base import Environment
from lookaround_play.environments.grid import GridEnvironment, Transition
from lookaround_play.learning.attributes import attributes_of
from lookaround_play.learning.class_policy import (
    SETTING_TYPES,
    ClassPolicy,
    UsualSettings,
    init_defaults,
)
from lookaround_play.learning.exploration import (
    boltzmann,
    epsilon_greedy,
)
from lookaround_play.learning.learner import (
    Algorithm,
    Checkpoint,
    Summary,
    UpdateRecord,
)
from lookaround_play.learning.own_code import UserCode, berkeley_style, blamed_on
from lookaround_play.learning.policies import TablePolicy
from lookaround_play.learning.rules_loop import RulesLoop
from lookaround_play.learning.settings import Settings
from lookaround_play.learning.table_files import table_checkpoint
from lookaround_play.render.words import number

FORMAT = "class agent"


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


_USUAL_HINTS = get_type_hints(UsualSettings, include_extras=True)


@dataclass(frozen=True, kw_only=True, eq=False)
class FreeForm(Algorithm):
    kind: type
    boards: ClassVar = ("small", "large")

    @classmethod
    def of(cls, kind: type, code: UserCode, name: str) -> "FreeForm":
        title = kind.__name__
        own = cls(title=title, summary="", settings=UsualSettings, name=name, code=code, kind=kind)
        if own.has("getAction") and not (own.has("value") or own.has("choose")):
            raise berkeley_style(title)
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
        return ClassPolicy(self, _require_rules(env), _changes(settings), Seed(env.seed))

    def learner(self, env: Any, settings: Any, seed: Seed) -> "FreeFormLearner":
        if not self.learns:
            raise InputError(f"{self.title} has no learn() method. Add one, or use `evaluate`.")
        return FreeFormLearner(self, _require_rules(env), settings, seed)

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
        instance = ClassPolicy(self, _require_rules(env), {}, Seed(env.seed)).instance
        usual = UsualSettings().values()
        with blamed_on(self.code):
            found = {name: getattr(instance, name) for name in dir(instance) if name[0] != "_"}
        found = init_defaults(self.kind) | found
        own = [
            (name, SETTING_TYPES[type(value)], field(default=value))
            for name, value in found.items()
            if name not in usual and type(value) in SETTING_TYPES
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
        self._own.env = env or self.env.for_testing()
        return self._own

    def move_to(self, env: Any) -> None:
        self._own.move_to(env)
        super().move_to(env)

    def resume(self, name: str, content: Mapping[str, Any]) -> None:
        self._own.restore(name, content)
        self._own.set(_changes(self.settings))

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
        """Its attributes are saved, and its code is not. A small board adds a table of values."""
        own, learnt = self.policy(), {}
        with own.own_state, suppress(InputError) if own.tabular else nullcontext():
            learnt = {"attributes": attributes_of(own.instance)}
        if not own.tabular:
            return Checkpoint(FORMAT, learnt, {})
        space = self.env.space
        with own.own_state:
            values = [q for s in space.states if not space.game.outcome(s) for q in own.values(s)]
        Q = space.mdp.by_action(np.array(values), -np.inf)
        table = table_checkpoint(TablePolicy("", self.env, Q, visits=self._visits), "state")
        return table._replace(header={**table.header, **learnt})

    def summary(self) -> Summary:
        weights = {printable(name): number(w) for name, w in self._own.weights.items()}
        return Summary(sections={"Weights": weights} if weights else {})

    def _begin_episode(self) -> None:
        super()._begin_episode()
        self._next_choice: int | None = None

    def _learn_step(self, steered: int | None, record: bool) -> Transition:
        own, state = self._own, self.state
        values = own.unguarded_values(state) if record else []
        choice = self._next_choice if steered is None else steered
        choice = self._choose(state) if choice is None else choice
        transition = self.env.step(state, self.env.game.actions(state)[choice], self._rng)
        transition = self._held(transition)
        _, move, next_state, reward, outcome, _ = transition

        # The next action is chosen before the update, so that SARSA can look ahead to it.
        legal, next_action = [], None
        if not outcome:
            legal, self._next_choice = own.actions(next_state), self._choose(next_state)
            next_action = legal[self._next_choice]
        ends = bool(outcome), not outcome and self._length >= self.env.game.step_limit
        own.instance.learn(
            Step(state, own.word(move), reward, next_state, legal, next_action, *ends)
        )
        if record:
            terms = {
                "reward": reward,
                "Q": values[choice],
                "new_Q": own.unguarded_values(state)[choice],
            }
            self.latest = UpdateRecord(transition, values, None, terms, own.features(state, move))
        return transition

    def _held(self, first: Transition) -> Transition:
        """In the arcade one push hardly matters, so a class's `hold` can repeat it in training."""
        last, hold = first, 1 if self.env.game.has_cells else getattr(self.settings, "hold", 1)
        for _ in range(int(hold) - 1):
            if not last.outcome:
                last, self._length = (
                    self.env.step(last.next_state, last.action, self._rng),
                    self._length + 1,
                )
        return last._replace(state=first.state) if last is not first else first

    def _choose(self, state: Any) -> int:
        own = self._own
        if self.algorithm.has("choose"):
            return own.choose(state)
        values = own.unguarded_values(state)
        if self.settings.softmax:
            temperature = own.number(own.instance.temperature, "temperature is")
            return boltzmann(values, max(temperature, 1e-9), self._rng)
        return epsilon_greedy(values, own.number(own.instance.epsilon, "epsilon is"), self._rng)


def refuse_without_class(name: str, env: Any, content: Any, arrays: Any) -> NoReturn:
    agent = content["learner"]["agent"]
    raise InputError(
        f"{name} needs its class, and opening an agent never runs code. "
        f"Give --agent {agent} --resume {name}."
    )


def _require_rules(env: Any) -> GridEnvironment:
    if not hasattr(type(env), "begin"):
        raise InputError("Of the arcade games, a class can play only Pong. Choose that, or a grid.")
    return env  # type: ignore[no-any-return]


def _changes(settings: Settings) -> dict[str, Any]:
    """Only these are set on an instance, which may work out its other attributes from them."""
    return settings.differences(type(settings)())
