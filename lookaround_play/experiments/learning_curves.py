"""`race --agent A --agent B`: each algorithm's learning curves, averaged over many seeds."""

import itertools
import threading
import time
from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from lookaround_play.core.chance import Seed, Stream
from lookaround_play.core.errors import InputError, require_between
from lookaround_play.core.names import find_name
from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.experiments.experiment import MAX_AGENTS, MAX_EPISODES
from lookaround_play.experiments.parallel import in_parallel
from lookaround_play.experiments.race_results import Band, Curves, RaceResult
from lookaround_play.experiments.statistics import t_multiplier
from lookaround_play.learning.generations import without_checks
from lookaround_play.learning.learner import Algorithm, Learner
from lookaround_play.learning.settings import as_typed
from lookaround_play.mdp.model import Floats
from lookaround_play.mdp.solver import solve
from lookaround_play.run.options import Options
from lookaround_play.run.training import Progress, no_progress, train_and_test

DEFAULT_RUNS, MAX_ENTRIES = 20, 50
_TESTS = 50  # in the course of a run
_TEST_EPISODES = 200  # at each test, shared among the runs
_BATCH = 10  # compiled runs in one task


class Entry(NamedTuple):
    """One algorithm with one combination of settings."""

    label: str
    algorithm: Algorithm
    settings: Any
    episodes: int
    varied: Mapping[str, Any] = {}  # the settings that were given several values

    @property
    def test_every(self) -> int:
        return max(self.episodes // _TESTS, getattr(self.settings, "batch", 1))

    @property
    def test_points(self) -> list[int]:
        return [*range(self.test_every, self.episodes, self.test_every), self.episodes]

    def learner(self, env: Any, run: int) -> Learner:
        return self.algorithm.learner(env, without_checks(self.settings), Seed(env.seed, (run,)))


@dataclass(frozen=True)
class RacePlan:
    env: Any
    entries: Sequence[Entry]
    runs: int
    estimates: bool = False  # whether to read the start's value at each test, which is slower

    def __post_init__(self) -> None:
        require_between("The number of entries", len(self.entries), 1, MAX_ENTRIES)
        require_between("--episodes", max(each.episodes for each in self.entries), 1, MAX_EPISODES)
        require_between("--agents", self.runs, 2, MAX_AGENTS)
        if len({entry.label for entry in self.entries}) < len(self.entries):
            raise InputError(
                "An agent or a value is given twice. Give each once, and each file its own name."
            )


def plan_curves(options: Options, agents: Sequence[Any], runs: int | None) -> RacePlan:
    """Every agent, with every combination of those settings that it has."""
    require_between("The number of agents", len(agents), 1, MAX_ENTRIES)
    players = [replace(options, agent=agent, settings=(), preset=None) for agent in agents]
    # The game has to suit them all, so the one that can play the fewest kinds of board chooses.
    env = min(
        players, key=lambda each: (each.player.boards[0] == "arcade", len(each.player.boards))
    ).environment()
    choices = {name: _listed(value) for name, value in options.settings}
    entries, used = [], set()
    for algorithm in (player.algorithm() for player in players):
        preset = options.preset if "arcade" in algorithm.boards else None
        known = algorithm.choose_settings(env, {}, preset).values()
        own = {found: choices[name] for name in choices if (found := find_name(name, known))}
        used |= {name for name in choices if find_name(name, known)} | {"preset" * bool(preset)}
        for values in itertools.islice(itertools.product(*own.values()), MAX_ENTRIES + 1):
            given = dict(zip(own, values, strict=True))
            settings = algorithm.choose_settings(env, given, preset)
            varied = {name: settings.values()[name] for name in own if len(own[name]) > 1}
            label = ", ".join([algorithm.name, *(f"{k}={as_typed(v)}" for k, v in varied.items())])
            planned = algorithm.plan(settings, options.episodes, given)
            entries.append(Entry(label, algorithm, *planned, varied))
    options.refuse(
        *sorted({*choices, "preset"} - used), because="none of these agents has that setting"
    )
    return RacePlan(env, entries, DEFAULT_RUNS if runs is None else runs)


def _listed(value: Any) -> list[Any]:
    """Several values are typed with commas. In Python they are a list, a range or an array."""
    if isinstance(value, str):
        return [part.strip() for part in value.split(",")]
    return list(value) if isinstance(value, list | range | np.ndarray) and len(value) else [value]


def learning_curves(
    plan: RacePlan, jobs: int | None, progress: Progress = no_progress
) -> RaceResult:
    with closing(curves_gradually(plan, jobs)) as results:
        for result in results:
            progress(sum(curves.runs for curves in result.entries))
    return result


def curves_gradually(plan: RacePlan, jobs: int | None = None) -> Generator[RaceResult]:
    """Yield the result so far as runs finish. Closing the iterator stops the work.

    Every run meets the same noisy world, and run n of each entry has the same seed.
    """
    env, began = plan.env, time.perf_counter()
    # Any refusal, or a slip in a user's code, comes before the long work.
    compiled = [_try_out(entry.learner(env, 0)) for entry in plan.entries]
    solvable = isinstance(env, GridEnvironment) and env.is_enumerated
    optimum = env.mdp.at_start(solve(env.mdp, gamma=1.0).values) if solvable else None
    found: list[Curves] = []
    for entry, threads in zip(plan.entries, compiled, strict=True):
        with closing(_curves_of(plan, entry, jobs, threads=threads)) as growing:
            for curves in growing:
                yield RaceResult(
                    env.full_title, optimum, [*found, curves], time.perf_counter() - began
                )
        found.append(curves)


def _try_out(learner: Learner) -> bool:
    """Returns whether it is compiled."""
    if learner.compiles:
        learner.compile()
    learner.advance(1)
    return learner.compiles


def _curves_of(
    plan: RacePlan, entry: Entry, jobs: int | None, *, threads: bool
) -> Generator[Curves]:
    size, began = _BATCH if threads else 1, time.perf_counter()
    batches = [range(plan.runs)[start : start + size] for start in range(0, plan.runs, size)]
    points = len(entry.test_points)
    cuts = np.cumsum([entry.episodes, points, points, 1, 1, points * plan.estimates])
    named = entry.label, entry.algorithm.name, entry.settings.values(), entry.varied
    totals: Any = 0
    tests = min(-(-_TEST_EPISODES // plan.runs), 10)
    work = partial(_run, replace(plan, entries=[entry]), tests)
    with closing(in_parallel(work, batches, jobs, threads=threads)) as parts:
        for batch, part in zip(batches, parts, strict=True):
            totals, runs = totals + part, batch.stop
            if runs > 1:
                means, squares = totals / runs
                margins = t_multiplier(runs) * np.sqrt((squares - means**2).clip(0) / (runs - 1))
                *bands, _ = map(Band, np.split(means, cuts), np.split(margins, cuts))
                cost = runs, int(totals[0, -1]), time.perf_counter() - began
                yield Curves._make([*named, np.array(entry.test_points), *bands, *cost])


def _run(plan: RacePlan, test_episodes: int, runs: range, stop: threading.Event) -> Floats:
    """Two rows, of sums and of sums of squares: of each `Band` of `Curves`, and last of steps."""
    totals: Any = 0
    env, (entry,) = plan.env, plan.entries
    starts = np.array([0, *entry.test_points])
    protocol = entry.episodes, entry.test_every, test_episodes, 1 if plan.estimates else _TESTS
    for run in runs:
        learner: Any = entry.learner(env, run)
        rng, rounds, estimates = Seed(env.seed, (run,)).generator(Stream.TESTING), [], []
        for some in train_and_test(learner, env.for_testing(), rng, *protocol):
            if stop.is_set():
                raise CancelledError
            rounds.append(some)
            if plan.estimates:
                estimates.append(max(learner.policy().values(env.game.start)))
        parts, tests, steps = zip(*rounds, strict=True)
        scores = np.concatenate(parts)
        by_round = np.add.reduceat(scores, starts[:-1]) / np.diff(starts)
        means = scores.mean(), scores[len(scores) * 4 // 5 :].mean()
        results = np.concatenate([scores, *tests, by_round, means, estimates, [sum(steps)]])
        totals = totals + np.array([results, results**2])
    return np.asarray(totals)
