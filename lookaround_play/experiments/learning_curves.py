"""`race --agent A --agent B`: each algorithm's learning curves, averaged over many seeds."""

import itertools
import threading
import time
from collections.abc import Sequence
from concurrent.futures import CancelledError
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from lookaround_play.core.chance import Seed, Stream
from lookaround_play.core.errors import InputError, require_between
from lookaround_play.core.names import find_name
from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.experiments.experiment import MAX_AGENTS, MAX_EPISODES
from lookaround_play.experiments.parallel import in_parallel
from lookaround_play.experiments.statistics import t_multiplier
from lookaround_play.learning.generations import without_checks
from lookaround_play.learning.learner import Algorithm, Learner
from lookaround_play.mdp.model import Floats
from lookaround_play.mdp.solver import solve
from lookaround_play.run.options import Options
from lookaround_play.run.training import Progress, no_progress, train_and_test

MAX_ENTRIES = 50
_TESTS, _TEST_EPISODES = 50, 10
_BATCH = 10  # compiled runs in one task


class Entry(NamedTuple):
    """One algorithm with one combination of settings."""

    label: str
    algorithm: Algorithm
    settings: Any
    episodes: int

    @property
    def test_every(self) -> int:
        return max(self.episodes // _TESTS, getattr(self.settings, "batch", 1))

    @property
    def test_points(self) -> list[int]:
        return [*range(self.test_every, self.episodes, self.test_every), self.episodes]

    def learner(self, env: Any, run: int) -> Learner:
        return self.algorithm.learner(env, without_checks(self.settings), Seed(env.seed, (run,)))


class Curves(NamedTuple):
    """Means over the runs. A margin is half of a 95% confidence interval."""

    entry: Entry
    training_reward: Floats  # by episode, exploring included
    training_margin: Floats
    test_reward: Floats  # of the greedy policy, at each of `test_points`
    test_margin: Floats
    round_reward: Floats  # of the training episodes since the test before, which draws better
    round_margin: Floats
    steps: int
    seconds: float

    def summary(self) -> dict[str, object]:
        named = {"agent": self.entry.algorithm.name, "settings": self.entry.settings.values()}
        arrays = {name: getattr(self, name).tolist() for name in self._fields[1:5]}
        return (
            named
            | arrays
            | {"test_points": self.entry.test_points, "steps": self.steps, "seconds": self.seconds}
        )


def plan_entries(options: Options, agents: Sequence[str]) -> tuple[Any, list[Entry]]:
    """Every agent, with every combination of those settings that it has. Commas list values."""
    players = [replace(options, agent=agent, settings=(), preset=None) for agent in agents]
    # The game has to suit them all, so the one that can play the fewest kinds of board chooses.
    env = min(
        players, key=lambda each: (each.player.boards[0] == "arcade", len(each.player.boards))
    ).environment()
    choices = {name: str(value).split(",") for name, value in options.settings}
    entries, used = [], set()
    for player in players:
        algorithm = player.algorithm()
        preset = options.preset if "arcade" in algorithm.boards else None
        known = algorithm.choose_settings(env, {}, preset).values()
        own = {name: values for name, values in choices.items() if find_name(name, known)}
        used |= {*own, "preset" * bool(preset)}
        for values in itertools.islice(itertools.product(*own.values()), MAX_ENTRIES + 1):
            given = dict(zip(own, values, strict=True))
            settings = algorithm.choose_settings(env, given, preset)
            varied = [
                f"{name}={value.strip()}" for name, value in given.items() if len(own[name]) > 1
            ]
            label = ", ".join([algorithm.name, *varied])
            entries.append(
                Entry(label, algorithm, *algorithm.plan(settings, options.episodes, given))
            )
    options.refuse(
        *sorted({*choices, "preset"} - used), because="none of these agents has that setting"
    )
    require_between("The number of entries", len(entries), 1, MAX_ENTRIES)
    require_between("--episodes", max(entry.episodes for entry in entries), 1, MAX_EPISODES)
    if len({entry.label for entry in entries}) < len(entries):
        raise InputError(
            "An agent or a value is given twice. Give each once, and each file its own name."
        )
    return env, entries


def optimum_of(env: Any) -> float | None:
    """The highest mean reward that any policy can get, on a board that has been enumerated."""
    solvable = isinstance(env, GridEnvironment) and env.is_enumerated
    return env.mdp.at_start(solve(env.mdp, gamma=1.0).values) if solvable else None


def learning_curves(
    env: Any,
    entries: Sequence[Entry],
    runs: int,
    jobs: int | None,
    progress: Progress = no_progress,
) -> list[Curves]:
    """Every run meets the same noisy world, and run n of each entry has the same seed."""
    require_between("--agents", runs, 2, MAX_AGENTS)
    found: list[Curves] = []
    for entry in entries:
        began, first = time.perf_counter(), entry.learner(env, 0)
        if first.compiles:
            first.compile()
        first.advance(1)  # to meet any slip in a user's code before the workers start
        size = _BATCH if first.compiles else 1
        batches = [range(runs)[start : start + size] for start in range(0, runs, size)]
        totals: Any = 0
        with closing(
            in_parallel(partial(_run, env, entry), batches, jobs, threads=first.compiles)
        ) as parts:
            for batch, part in zip(batches, parts, strict=True):
                totals = totals + part
                progress(len(found) * runs + batch.stop)
        means = totals[0, :-1] / runs
        margins = t_multiplier(runs) * np.sqrt(
            np.maximum(totals[1, :-1] / runs - means**2, 0) / (runs - 1)
        )
        cuts = [entry.episodes, entry.episodes + len(entry.test_points)]
        pairs = zip(np.split(means, cuts), np.split(margins, cuts), strict=True)
        arrays = [array for pair in pairs for array in pair]
        found.append(Curves(entry, *arrays, int(totals[0, -1]), time.perf_counter() - began))  # type: ignore[call-arg, arg-type]
    return found


def _run(env: Any, entry: Entry, runs: range, stop: threading.Event) -> Floats:
    """Two rows, of sums and of sums of squares: episodes, tests, rounds, and last the steps."""
    totals: Any = 0
    for run in runs:
        rng, rounds = Seed(env.seed, (run,)).generator(Stream.TESTING), []
        protocol = entry.episodes, entry.test_every, _TEST_EPISODES
        for some in train_and_test(entry.learner(env, run), env.for_testing(), rng, *protocol):
            if stop.is_set():
                raise CancelledError
            rounds.append(some)
        scores, tests, steps = zip(*rounds, strict=True)
        by_round = np.split(np.concatenate(scores), entry.test_points[:-1])
        results = np.concatenate([*scores, *tests, [*map(np.mean, by_round), sum(steps)]])
        totals = totals + np.array([results, results**2])
    return np.asarray(totals)
