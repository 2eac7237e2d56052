"""Run an experiment: many pairs of agents, on the compiled loop, on every core."""

import os
import threading
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lookaround_play.chance import Stream, generator
from lookaround_play.errors import require_between
from lookaround_play.jit import compiled
from lookaround_play.lab.comparison import Comparison, Overlap, Side
from lookaround_play.lab.experiment import Experiment
from lookaround_play.lab.runs import Progress, no_progress
from lookaround_play.learning.tabular import Episodes, Knowledge, learn_and_test
from lookaround_play.mdp.noise import with_noise
from lookaround_play.mdp.table import Table, tabulate_together
from lookaround_play.mdp.world import Floats, World

MAX_JOBS = 256
_BATCH = 5  # pairs of agents in a thread's task
_STRETCH_EPISODES = 4_000  # between chances to stop


class _Batch(NamedTuple):
    """Arrays begin with the axis [L, G]."""

    curves: Floats  # [side, agent, test]
    explorers: NDArray[np.int64]  # [side, pair]
    overlap: Floats  # summed over the agents
    steps: int


def compare(
    experiment: Experiment, jobs: int | None = None, progress: Progress = no_progress
) -> Comparison:
    for comparison in compare_gradually(experiment, jobs):
        progress(comparison.agents)
    return comparison


def experiment_tables(experiment: Experiment) -> tuple[Table, Table]:
    """The clean tables behind G's training world and the test world, in that order."""
    specs = dict.fromkeys([experiment.train_game, experiment.game])
    tables = tabulate_together([spec.build() for spec in specs])
    return tables[0], tables[-1]


def compare_gradually(experiment: Experiment, jobs: int | None = None) -> Iterator[Comparison]:
    """Yield the comparison so far as agents finish. Closing the iterator stops the work.

    Batches are fixed and added up in order, so the number of jobs never changes the result.
    """
    if jobs is not None:
        require_between("jobs", jobs, 1, MAX_JOBS)
    began = time.perf_counter()
    train_table, test_table = experiment_tables(experiment)
    stop = threading.Event()
    run_batch = partial(_run_batch, experiment, train_table.world, test_table.world, stop)
    agents = range(experiment.agents)
    batches = [agents[first : first + _BATCH] for first in agents[::_BATCH]]
    _compile(experiment, test_table.world)

    sums, squares = np.zeros((2, 2, len(experiment.test_points)))
    finals = np.zeros((2, experiment.agents))
    explorers = np.zeros((2, test_table.world.pair_count), np.int64)
    overlap, steps = np.zeros(len(Overlap._fields)), 0
    pool = ThreadPoolExecutor(jobs or os.cpu_count())
    try:
        for indices, batch in zip(batches, pool.map(run_batch, batches), strict=True):
            done = indices.stop
            sums += batch.curves.sum(axis=1)
            squares += np.square(batch.curves).sum(axis=1)
            finals[:, indices.start : done] = batch.curves[..., -experiment.final_tests :].mean(2)
            explorers = explorers + batch.explorers
            overlap += batch.overlap
            steps += batch.steps

            means = sums / done
            stderrs = np.sqrt(np.maximum(squares / done - means**2, 0) / (done - 1))
            learnability, generalization = map(Side, means, stderrs, finals[:, :done], explorers)
            shares, seconds = Overlap(*(overlap / done).tolist()), time.perf_counter() - began
            yield Comparison(experiment, learnability, generalization, shares, steps, seconds)
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def _run_batch(
    experiment: Experiment,
    clean_train: World,
    clean_test: World,
    stop: threading.Event,
    indices: range,
) -> _Batch:
    curves = np.zeros((2, len(indices), len(experiment.test_points)))
    explorers = np.zeros((2, clean_test.pair_count), np.int64)
    overlap, steps = np.zeros(len(Overlap._fields)), 0
    for row, index in enumerate(indices):
        test = with_noise(clean_test, experiment.noise, experiment.seed, index)
        elsewhere = clean_train._replace(
            noise=float(experiment.train_noise), noise_seed=test.noise_seed
        )
        explored = []
        for side, train in enumerate((test, elsewhere)):
            knowledge = Knowledge.blank(train)
            for taken in _run_agent(
                experiment, (train, test), knowledge, (index, side), curves[side, row]
            ):
                steps += taken
                if stop.is_set():
                    raise CancelledError
            explored.append(knowledge.visits > 0)
            explorers[side] += explored[side]
        overlap += explored_shares(*explored)
    return _Batch(curves, explorers, overlap, steps)


def explored_shares(by_l: NDArray[np.bool_], by_g: NDArray[np.bool_]) -> Overlap:
    both = np.count_nonzero(by_l & by_g)
    l_only, g_only = np.count_nonzero(by_l) - both, np.count_nonzero(by_g) - both
    either = both + l_only + g_only
    return Overlap(float(both / either), float(l_only / either), float(g_only / either))


def _run_agent(
    experiment: Experiment,
    worlds: tuple[World, World],
    knowledge: Knowledge,
    name: tuple[int, int],
    curve: Floats,
) -> Iterator[int]:
    """Fill one agent's curve, a stretch at a time. Yields the steps that each stretch took."""
    rngs = (
        generator(experiment.seed, Stream.TRAINING, *name),
        generator(experiment.seed, Stream.TESTING, *name),
    )
    whole_rounds, rest = divmod(experiment.episodes, experiment.test_every)
    rounds = _STRETCH_EPISODES // (experiment.test_every + experiment.test_episodes)
    stretches = [
        (experiment.test_every, curve[first : min(first + rounds, whole_rounds)])
        for first in range(0, whole_rounds, rounds)
    ]
    if rest:
        stretches.append((rest, curve[whole_rounds:]))
    for episodes, points in stretches:
        results = (Episodes.blank(episodes), Episodes.blank(experiment.test_episodes))
        yield compiled(learn_and_test)(
            worlds, experiment.learner.rule, knowledge, rngs, results, points
        )


def _compile(experiment: Experiment, world: World) -> None:
    """Compile on the calling thread, where Ctrl-C can break in, by running an empty curve."""
    next(_run_agent(experiment, (world, world), Knowledge.blank(world), (0, 0), np.zeros(0)))
