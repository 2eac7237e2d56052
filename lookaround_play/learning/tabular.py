"""Tabular algorithms: those that keep a Q-value for every state and action."""

import copy
import inspect
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Annotated, Any

import numpy as np
from numpy.random import Generator

from lookaround_play.core.chance import Seed, Stream
from lookaround_play.core.errors import InputError
from lookaround_play.core.threads import interruptibly
from lookaround_play.environments.grid import GridEnvironment, Transition
from lookaround_play.games.grid import LONGEST_EPISODE, Outcome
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
from lookaround_play.learning.own_code import NEVER_CHANGED, blamed_on, require_changes_in_place
from lookaround_play.learning.own_state import OwnState, require_on_policy
from lookaround_play.learning.policies import TablePolicy, blank_table, observations
from lookaround_play.learning.settings import Setting
from lookaround_play.learning.table_files import table_checkpoint
from lookaround_play.learning.table_loop import (
    NO_ACTION,
    PLAIN_PYTHON,
    EpisodeProgress,
    QTable,
    Step,
    make_loop,
    make_step,
    max_q,
    with_tests,
)
from lookaround_play.mdp.model import ILLEGAL, Floats
from lookaround_play.mdp.sampling import sample_start
from lookaround_play.render.scene import Direction

__all__ = [
    "LONGEST_EPISODE",
    "QTable",
    "Step",
    "Tabular",
    "TabularLearner",
    "TabularSettings",
    "max_q",
]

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
    tables: tuple[str, ...] = ()
    """Those arguments of `update` that are further Q-tables, for the screen to show."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not issubclass(self.settings, TabularSettings):
            raise TypeError("A tabular algorithm's settings must inherit from TabularSettings")
        more = list(inspect.signature(self.update).parameters.values())[3:]
        if more and more[0].default is more[0].empty and self.memory is None:
            raise TypeError(
                f"To give `{more[0].name}` to the update, add memory=memory to ALGORITHM"
            )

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
        self._rng = seed.generator(Stream.TRAINING)
        self._kernels = kernels_of(algorithm, env.game.action_count)
        self._own_state = OwnState(algorithm.code, seed, algorithm.update, algorithm.memory)
        self.settings_now = settings
        self._rows = observations(env.space, settings.observe)[1]
        self._blank = blank_table(env.space, settings.observe)
        self.Q = self._blank.copy()
        self._visits = np.zeros(env.mdp.pair_count, np.int64)
        self._progress, self._last = EpisodeProgress(sample_start(env.mdp, self._rng)), np.zeros(8)
        self._before_update: tuple[Any, ...] | None = None
        with blamed_on(algorithm.code), self._own_state:
            memory = algorithm.memory(self.Q, settings, self._rng) if algorithm.memory else ()
        self._memory = memory if type(memory) is tuple else (memory,)
        self._first_Q = self.Q.copy() if algorithm.code else None
        if algorithm.code:
            require_on_policy(algorithm.code, algorithm.update, algorithm.on_policy)
            require_changes_in_place(algorithm.code, algorithm.update)
            self._check_memory(algorithm.code.path.name)
            self.compile()  # to find out now, and not in mid-run, whether Numba can take it

    @property
    def compiles(self) -> bool:
        return not self._kernels.obstacle

    @property
    def state(self) -> Any:
        return self.env.space.states[self._progress.state]

    @property
    def score(self) -> float:
        return float(self._progress.score)

    def tune(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        self.settings_now = replace(self.settings_now, **changes)

    def compile(self) -> None:
        settings, nothing = self.settings.writable(compiled=True), np.zeros((0, 0))
        arguments = self._arguments(settings, nothing, np.zeros(0, np.int8), 0)
        interruptibly(partial(self._kernels.compile, *arguments))

    def advance(self, episodes: int, steps: int = NO_LIMIT) -> Episodes:
        if steps == NO_LIMIT and not self._kernels.ready and PLAIN_PYTHON.too_slow_for(episodes):
            self.compile()
        if self._kernels.ready:
            return self._advance(None, episodes, min(steps, _COMPILED_STEPS))
        played = self._advance(self.algorithm.update, episodes, min(steps, _PLAIN_STEPS))
        PLAIN_PYTHON.note(played.steps, len(played.scores))
        return played

    def step(self, action: Direction | None = None) -> Episodes:
        if action is not None:
            self._steer(action)
        return self._advance(self._recorded_update, episodes=1, steps=1)

    def train_and_test(
        self, scores: Floats, env: GridEnvironment, rng: Generator, tests: Floats
    ) -> int:
        """A short cut for `run.training.train_and_test`, in one call to compiled code."""
        if not self._kernels.ready:
            self.compile()
        outcomes = np.zeros(scores.shape[1], np.int8)
        return sum(self._run(None, scores, outcomes, NO_LIMIT, env.mdp, rng, tests)[1:])

    def policy(self, env: GridEnvironment | None = None) -> TablePolicy:
        name = self.algorithm.describe(self.settings)
        policy = TablePolicy(name, env or self.env, self.Q, self._rows, self._visits)
        policy.tables = self._tables()
        return policy

    def visits(self) -> Counts:
        return self._visits

    def checkpoint(self) -> Checkpoint:
        return table_checkpoint(self.policy(), self.settings.observe)

    def summary(self) -> Summary:
        idle = self._first_Q is not None and self.steps and np.array_equal(self.Q, self._first_Q)
        return Summary(warning=NEVER_CHANGED.format("Q") if idle else "")

    def _advance(self, plain_update: Any, episodes: int, steps: int) -> Episodes:
        room = min(episodes, steps)
        scores, outcomes = np.zeros((1, room)), np.zeros(room, np.int8)
        episodes, steps, _ = self._run(plain_update, scores, outcomes, steps)
        return Episodes(scores[0, :episodes], outcomes[:episodes], steps)

    def _run(self, plain_update: Any, *budget: Any) -> tuple[int, int, int]:
        """Run the loop around this update, or else compiled. Returns the episodes and steps."""
        loop, self._before_update = self._kernels.learn_and_test, None
        if plain_update:
            learn = make_loop(plain_update, on_policy=self.algorithm.on_policy, keep_last=True)
            loop = with_tests(learn, self.Q.shape[1])
        settings = self.settings_now.writable(compiled=not plain_update)
        work = partial(loop, *self._arguments(settings, *budget))
        work = work if plain_update else partial(interruptibly, work)
        self._progress, episodes, steps, test_steps = self._guarded(work)
        self.settings_now = self.settings_now.as_changed_in(settings)
        self.episodes, self.steps = self.episodes + episodes, self.steps + steps
        return episodes, steps, test_steps

    def _arguments(
        self, settings: Any, scores: Floats, outcomes: Any, steps: int, *tests: Any
    ) -> tuple[Any, ...]:
        mdp, rng = self.env.mdp, self._rng
        tables = mdp, self._rows, self.Q, self._visits, settings, self._last
        tests = tests or (mdp, rng, np.zeros((len(scores), 0)))
        return tables, self._memory, rng, self._progress, scores, outcomes, steps, *tests

    def _guarded(self, work: Callable[[], Any]) -> Any:
        """A slip in a user's update is reported at their line, and so is a table that it broke."""
        if (code := self.algorithm.code) is None:
            return work()
        try:
            with blamed_on(code), np.errstate(all="ignore"):
                result = self._compiled_work(work) if self._kernels.ready else self._plain(work)
        except InputError as error:
            if not (self._last_step().terminated and "IndexError" in str(error)):
                raise
            raise InputError(
                f"{error} (The game had ended, so there was no next action.)"
            ) from None
        if not self._is_sound():
            raise InputError(
                f"The update in {code.path.name} has put inf or nan into Q, or a number into an "
                "illegal action. Those hold -inf, so a sum or a mean must leave them out: "
                "use Q[step.next_state, step.next_actions]."
            )
        return result

    def _plain(self, work: Callable[[], Any]) -> Any:
        with self._own_state:
            result = work()
        self._kernels.tell_why_not_compiled()
        return result

    def _compiled_work(self, work: Callable[[], Any]) -> Any:
        try:
            return work()
        except Exception:  # compiled code knows no lines, so let Python fail the same way
            self._update_again(self._last_step())
            raise

    def _update_again(self, step: Step) -> None:
        self.algorithm.update(
            self.Q, step, self.settings_now.writable(compiled=False), *self._memory
        )

    def _is_sound(self) -> bool:
        legal_as_before = np.array_equal(np.isfinite(self.Q), np.isfinite(self._blank))
        return legal_as_before and not np.isnan(self.Q).any()

    def _check_memory(self, file: str) -> None:
        if not self._is_sound():
            raise InputError(
                f"memory() in {file} has changed an illegal action, which must hold -inf. "
                "To set every legal one, write Q[np.isfinite(Q)] = ..."
            )
        if any(isinstance(item, int | float) for item in self._memory):
            raise InputError(
                f"memory() in {file} returns a plain number, which an update cannot change. "
                "Keep it in an array: np.zeros(1)."
            )

    def _last_step(self) -> Step:
        state, action, _, *rest, _ = self._last.astype(int).tolist()
        return make_step(self.env.mdp, self._rows, state, action, float(self._last[2]), *rest)

    def _tables(self) -> dict[str, QTable]:
        if not self.algorithm.tables:
            return {}
        names = list(inspect.signature(self.algorithm.update).parameters)[3:]
        memory = dict(zip(names, self._memory, strict=False))
        return {name: memory[name] for name in self.algorithm.tables if name in memory}

    def _recorded_update(self, Q: QTable, step: Step, *rest: Any) -> None:
        algorithm, states, old_Q = self.algorithm, self.env.space.states, Q.copy()
        if algorithm.on_policy:
            self._before_update = old_Q, copy.deepcopy(self._memory, {id(self._rng): self._rng})
        state, _, _, next_state, _, outcome, _, jumped = self._last.astype(int).tolist()
        here, pair = (step.state, self.env.mdp.pair[state] != ILLEGAL), (step.state, step.action)
        old_tables = {name: table[here].tolist() for name, table in self._tables().items()}

        terms = asdict(self.settings_now) | {"reward": step.reward, "Q": Q[pair]}
        terms |= local_numbers(algorithm.update, Q, step, *rest)
        terms["new_Q"] = Q[pair]

        action, ending = Direction(step.action), (Outcome(outcome), bool(jumped))
        shown = algorithm.moves.function(step, *rest) if algorithm.moves else []
        numbers = shown if isinstance(shown, Mapping) else {m: Q[m] - old_Q[m] for m in shown}
        tables = {name: table[here].tolist() for name, table in self._tables().items()}
        self.latest = UpdateRecord(
            Transition(states[state], action, states[next_state], step.reward, *ending),
            old_Q[here].tolist(),
            None if step.next_action == NO_ACTION else Direction(step.next_action),
            terms,
            changed=int(np.count_nonzero(old_Q != Q)),
            moves={
                (self._state_of(row), Direction(a)): float(x) for (row, a), x in numbers.items()
            },
            shares=numbers is shown,
            tables={name: (now, now != old_tables[name]) for name, now in tables.items()},
        )

    def _state_of(self, row: int) -> Any:
        """One of those that share this row of Q."""
        same = len(self.Q) == len(self._rows)
        return self.env.space.states[row if same else int(np.argmax(self._rows == row))]

    def _steer(self, action: Direction) -> None:
        if self._before_update and self._progress.steps:
            # The last update counted on the learner's own choice. Redo it with the user's.
            self.Q[:], self._memory = self._before_update
            step = self._last_step()._replace(next_action=action)
            self._guarded(partial(self._update_again, step))
        self._progress = self._progress._replace(action=int(action))
