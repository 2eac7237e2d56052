"""Tabular algorithms: those that keep a Q-value for every state and action."""

import copy
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import partial
from typing import Annotated, Any

import numpy as np
from numpy.random import Generator

from lookaround_play.core.chance import Seed, Stream
from lookaround_play.core.errors import InputError
from lookaround_play.core.threads import interruptibly
from lookaround_play.environments.grid import GridEnvironment, Transition
from lookaround_play.games.grid import Outcome
from lookaround_play.learning.equation import local_numbers
from lookaround_play.learning.exploration import EXPLORATIONS, ExplorationSettings
from lookaround_play.learning.kernels import kernels_of
from lookaround_play.learning.learner import (
    NO_LIMIT,
    Algorithm,
    Checkpoint,
    Counts,
    Episodes,
    Summary,
    UpdateRecord,
    require_grid,
)
from lookaround_play.learning.own_code import GlobalRandomness, blamed_on
from lookaround_play.learning.policies import TablePolicy, blank_table, observations
from lookaround_play.learning.settings import Setting
from lookaround_play.learning.table_files import table_checkpoint
from lookaround_play.learning.table_loop import (
    NO_ACTION,
    PLAIN_PYTHON,
    Position,
    QTable,
    Step,
    make_loop,
    make_step,
    max_q,
)
from lookaround_play.mdp.model import ILLEGAL, Floats
from lookaround_play.render.scene import Direction

__all__ = ["QTable", "Step", "Tabular", "TabularLearner", "TabularSettings", "max_q"]

_PLAIN_STEPS, _COMPILED_STEPS = 2_000, 2_000_000  # the most in one go, so that Ctrl-C is answered


@dataclass(frozen=True)
class TabularSettings(ExplorationSettings):
    observe: Annotated[str, Setting("What the learner sees:", choices=("state", "positions"))] = (
        "state"
    )


@dataclass(frozen=True, kw_only=True, eq=False)
class Tabular(Algorithm):
    update: Callable[..., object]
    """`update(Q, step, settings, *memory)` changes Q in place."""
    on_policy: bool = False
    """Whether the next action is chosen before the update, which finds it in `step.next_action`."""
    memory: Callable[[QTable, Any, Generator], tuple[Any, ...]] | None = None
    """`memory(Q, settings, rng)` returns a tuple of what else it needs: arrays, or `rng`."""

    def __post_init__(self) -> None:
        if not issubclass(self.settings, TabularSettings):
            raise TypeError("A tabular algorithm's settings must inherit from TabularSettings")

    def learner(self, env: Any, settings: Any, seed: Seed) -> "TabularLearner":
        return TabularLearner(self, require_grid(env, self), settings, seed)

    def describe(self, settings: Any) -> str:
        seeing = ", positions only" * (settings.observe == "positions")
        return f"{self.title} ({EXPLORATIONS[settings.exploration]}{seeing})"


class TabularLearner:
    failure = ""

    def __init__(
        self, algorithm: Tabular, env: GridEnvironment, settings: TabularSettings, seed: Seed
    ) -> None:
        self.algorithm, self.env, self.settings = algorithm, env, settings
        self.episodes, self.steps, self.seconds = 0, 0, 0.0
        self.latest: UpdateRecord | None = None
        self._rng, self._kernels = seed.generator(Stream.TRAINING), kernels_of(algorithm)
        self._randomness = GlobalRandomness(seed if algorithm.code else None)
        self._rows = observations(env.space, settings.observe)[1]
        self._blank = blank_table(env.space, settings.observe)
        self.Q = self._blank.copy()
        self._visits = np.zeros(env.mdp.pair_count, np.int64)
        self._position, self._last = Position(), np.zeros(8)  # the last step's numbers
        self._before_update: tuple[Any, ...] | None = None
        with blamed_on(algorithm.code), self._randomness:
            memory = algorithm.memory(self.Q, settings, self._rng) if algorithm.memory else ()
        self._memory = memory if type(memory) is tuple else (memory,)
        if algorithm.code:  # find out now, and not in mid-run, whether Numba can take it
            self.compile()

    @property
    def compiles(self) -> bool:
        return not self._kernels.obstacle

    @property
    def state(self) -> Any:
        return self.env.space.states[self._position.state]

    @property
    def score(self) -> float:
        return float(self._position.score)

    def compile(self) -> None:
        nothing = Position(), self._rng, np.zeros(0), np.zeros(0, np.int8), 0
        interruptibly(partial(self._kernels.compile, *self._arguments(compiled=True), *nothing))

    def advance(self, episodes: int, steps: int = NO_LIMIT) -> Episodes:
        if steps == NO_LIMIT and not self._kernels.ready and PLAIN_PYTHON.too_slow_for(episodes):
            self.compile()
        if self._kernels.ready:
            return self._run(
                self._kernels.learn, episodes, min(steps, _COMPILED_STEPS), compiled=True
            )
        played = self._run(self._kernels.plain, episodes, min(steps, _PLAIN_STEPS))
        PLAIN_PYTHON.note(played.steps, len(played.scores))
        return played

    def step(self, action: Direction | None = None) -> Episodes:
        if action is not None:
            self._steer(action)
        loop = make_loop(self._recorded_update, on_policy=self.algorithm.on_policy, keep_last=True)
        return self._run(loop, episodes=1, steps=1)

    def train_and_test(
        self, scores: Floats, env: GridEnvironment, rng: Generator, tests: Floats
    ) -> int:
        """A short cut for `run.training.train_and_test`, in one call to compiled code."""
        if not self._kernels.ready:
            self.compile()
        arguments = self._arguments(compiled=True), self._rng, scores, env.mdp, rng, tests
        steps, test_steps = self._guarded(partial(self._kernels.learn_and_test, *arguments))
        self.episodes, self.steps = self.episodes + scores.size, self.steps + steps
        return int(steps + test_steps)

    def policy(self, env: GridEnvironment | None = None) -> TablePolicy:
        name = self.algorithm.describe(self.settings)
        return TablePolicy(name, env or self.env, self.Q, self._rows, self._visits)

    def visits(self) -> Counts:
        return self._visits

    def checkpoint(self) -> Checkpoint:
        return table_checkpoint(self.policy(), self.settings.observe)

    def summary(self) -> Summary:
        return Summary()

    def _arguments(self, *, compiled: bool) -> tuple[Any, ...]:
        settings = self.settings.for_compiled_code if compiled else self.settings
        tables = self.env.mdp, self._rows, self.Q, self._memory, self._visits
        return *tables, settings, self.settings.softmax, self._last

    def _run(self, loop: Any, episodes: int, steps: int, *, compiled: bool = False) -> Episodes:
        self._before_update, room = None, min(episodes, steps)
        scores, outcomes = np.zeros(room), np.zeros(room, np.int8)
        arguments = *self._arguments(compiled=compiled), self._position, self._rng
        work = partial(loop, *arguments, scores, outcomes, steps)
        self._position, episodes, steps = self._guarded(
            partial(interruptibly, work) if compiled else work
        )
        self.episodes, self.steps = self.episodes + episodes, self.steps + steps
        return Episodes(scores[:episodes], outcomes[:episodes], steps)

    def _guarded(self, work: Callable[[], Any]) -> Any:
        """A slip in a user's update is reported at their line, and so is a table that it broke."""
        if (code := self.algorithm.code) is None:
            return work()
        with blamed_on(code), np.errstate(all="ignore"):
            if not self._kernels.ready:
                with self._randomness:
                    result = work()
                self._kernels.tell_why_not_compiled()
            else:
                try:
                    result = work()
                except Exception:  # compiled code knows no lines, so let Python fail the same way
                    self.algorithm.update(self.Q, self._last_step(), self.settings, *self._memory)
                    raise
        if (
            not np.array_equal(np.isfinite(self.Q), np.isfinite(self._blank))
            or np.isnan(self.Q).any()
        ):
            raise InputError(
                f"The update in {code.path.name} has put inf or nan into Q, or a number into an "
                "illegal action. Those hold -inf, so a sum or a mean must leave them out: "
                "use Q[step.next_state, step.next_actions]."
            )
        return result

    def _last_step(self) -> Step:
        state, action, reward, next_state, next_action, outcome, truncated, _ = self._last.tolist()
        numbers = int(state), int(action), reward, int(next_state), int(next_action)
        return make_step(self.env.mdp, self._rows, *numbers, bool(outcome), bool(truncated))

    def _recorded_update(self, Q: QTable, step: Step, *rest: Any) -> None:
        if self.algorithm.on_policy:
            self._before_update = Q.copy(), copy.deepcopy(self._memory, {id(self._rng): self._rng})
        state, _, _, next_state, _, outcome, _, jumped = self._last.astype(int).tolist()
        choices = Q[step.state, self.env.mdp.pair[state] != ILLEGAL].tolist()
        terms = asdict(self.settings) | {"reward": step.reward, "Q": Q[step.state, step.action]}
        terms |= local_numbers(self.algorithm.update, Q, step, *rest)
        terms["new_Q"] = Q[step.state, step.action]
        states, action = self.env.space.states, Direction(step.action)
        transition = Transition(
            states[state], action, states[next_state], step.reward, Outcome(outcome), bool(jumped)
        )
        next_action = None if step.next_action == NO_ACTION else Direction(step.next_action)
        self.latest = UpdateRecord(transition, choices, next_action, terms)

    def _steer(self, action: Direction) -> None:
        if self._before_update and self._position.steps:
            # The last update counted on the learner's own choice. Redo it with the user's.
            self.Q[:], self._memory = self._before_update
            step = self._last_step()._replace(next_action=action)
            self._guarded(
                partial(self.algorithm.update, self.Q, step, self.settings, *self._memory)
            )
        self._position = self._position._replace(action=int(action))
