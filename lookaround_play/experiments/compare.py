"""Run an experiment: many pairs of agents, on the compiled loop, on every core."""

import math
import os
import threading
import time
from collections.abc import Generator, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lookaround_play.core.chance import Stream, generator
from lookaround_play.core.errors import require_between
from lookaround_play.core.jit import compiled
from lookaround_play.experiments.baselines import experiment_tables, yardsticks
from lookaround_play.experiments.comparison import Comparison, Overlap, Side
from lookaround_play.experiments.experiment import Experiment
from lookaround_play.learning.tabular import Episodes, Knowledge, learn_and_test
from lookaround_play.mdp.model import MDP, Floats
from lookaround_play.mdp.noise import with_noise
from lookaround_play.run.runs import Progress, no_progress

MAX_JOBS = 256
_BATCH = 5  # pairs of agents in a thread's task
_STRETCH_EPISODES = 4_000  # between chances to stop

_Generators = tuple[np.random.Generator, np.random.Generator]
_spare_generators: list[_Generators] = []


class _Batch(NamedTuple):
    """Arrays begin with the axis [L, G]."""

    curves: Floats  # [side, agent, test]
    explorers: NDArray[np.int64]  # [side, pair]
    first_explored: NDArray[np.bool_]  # [side, pair], by the batch's first agents
    overlap: Floats  # summed over the agents
    steps: int


def compare(
    experiment: Experiment, jobs: int | None = None, progress: Progress = no_progress
) -> Comparison:
    for comparison in compare_gradually(experiment, jobs):
        progress(comparison.agents)
    return comparison


def require_jobs(jobs: int | None) -> None:
    if jobs is not None:
        require_between("jobs", jobs, 1, MAX_JOBS)


def compare_gradually(experiment: Experiment, jobs: int | None = None) -> Generator[Comparison]:
    """Yield the comparison so far as agents finish. Closing the iterator stops the work.

    Batches are fixed and added up in order, so the number of jobs never changes the result.
    """
    require_jobs(jobs)
    began = time.perf_counter()
    train_table, test_table = experiment_tables(experiment)
    measures = yardsticks(experiment)
    stop = threading.Event()
    run_batch = partial(_run_batch, experiment, train_table.mdp, test_table.mdp, stop)
    agents = range(experiment.agents)
    batches = [agents[first : first + _BATCH] for first in agents[::_BATCH]]
    _compile(experiment, test_table.mdp)

    sums, squares = np.zeros((2, 2, len(experiment.test_points)))
    finals = np.zeros((2, experiment.agents))
    explorers = np.zeros((2, test_table.mdp.pair_count), np.int64)
    overlap, steps = np.zeros(len(Overlap._fields)), 0
    pool = ThreadPoolExecutor(jobs or os.cpu_count())
    try:
        for indices, batch in zip(batches, pool.map(run_batch, batches), strict=True):
            done = indices.stop
            if indices.start == 0:
                first_explored = batch.first_explored
            sums += batch.curves.sum(axis=1)
            squares += np.square(batch.curves).sum(axis=1)
            finals[:, indices.start : done] = batch.curves[..., -experiment.final_tests :].mean(2)
            explorers = explorers + batch.explorers
            overlap += batch.overlap
            steps += batch.steps

            means = sums / done
            stderrs = np.sqrt(np.maximum(squares / done - means**2, 0) / (done - 1))
            by_l, by_g = map(Side, means, stderrs, finals[:, :done], explorers, first_explored)
            shares, seconds = Overlap(*(overlap / done).tolist()), time.perf_counter() - began
            yield Comparison(experiment, by_l, by_g, shares, measures, steps, seconds)
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def first_agents_gradually(
    experiment: Experiment, looks: int
) -> Iterator[tuple[int, NDArray[np.bool_]]]:
    """Stop the first L and G about this many times: their episodes, and the pairs explored."""
    train_table, test_table = experiment_tables(experiment)
    worlds = _worlds(experiment, train_table.mdp, test_table.mdp, 0)
    points = experiment.test_points
    rounds = min(math.ceil(len(points) / looks), _stretch_rounds(experiment))
    tables = [Knowledge.blank(test_table.mdp) for _ in worlds]
    runs = [
        _run_agent(experiment, worlds[side], table, (0, side), np.zeros(len(points)), rounds)
        for side, table in enumerate(tables)
    ]
    for (episodes, _), _ in zip(*runs, strict=True):
        yield episodes, np.array([table.visits > 0 for table in tables])


def _worlds(
    experiment: Experiment, clean_train: MDP, clean_test: MDP, index: int
) -> list[tuple[MDP, MDP]]:
    """For the L and then the G of one index: where it trains, and where it is tested."""
    test = with_noise(clean_test, experiment.noise, experiment.seed, index)
    elsewhere = clean_train._replace(noise=experiment.train_noise, noise_seed=test.noise_seed)
    return [(test, test), (elsewhere, test)]


def _run_batch(
    experiment: Experiment,
    clean_train: MDP,
    clean_test: MDP,
    stop: threading.Event,
    indices: range,
) -> _Batch:
    curves = np.zeros((2, len(indices), len(experiment.test_points)))
    explored = np.zeros((2, len(indices), clean_test.pair_count), np.bool_)
    overlap, steps = np.zeros(len(Overlap._fields)), 0
    rounds = _stretch_rounds(experiment)
    for row, index in enumerate(indices):
        for side, worlds in enumerate(_worlds(experiment, clean_train, clean_test, index)):
            knowledge = Knowledge.blank(clean_test)
            for _, taken in _run_agent(
                experiment, worlds, knowledge, (index, side), curves[side, row], rounds
            ):
                steps += taken
                if stop.is_set():
                    raise CancelledError
            explored[side, row] = knowledge.visits > 0
        overlap += explored_shares(*explored[:, row])
    return _Batch(curves, explored.sum(axis=1), explored[:, 0], overlap, steps)


def explored_shares(by_l: NDArray[np.bool_], by_g: NDArray[np.bool_]) -> Overlap:
    both = np.count_nonzero(by_l & by_g)
    l_only, g_only = np.count_nonzero(by_l) - both, np.count_nonzero(by_g) - both
    either = both + l_only + g_only
    return Overlap(float(both / either), float(l_only / either), float(g_only / either))


def _stretch_rounds(experiment: Experiment) -> int:
    return _STRETCH_EPISODES // (experiment.test_every + experiment.test_episodes)


def _run_agent(
    experiment: Experiment,
    worlds: tuple[MDP, MDP],
    knowledge: Knowledge,
    name: tuple[int, int],
    curve: Floats,
    rounds: int,
) -> Iterator[tuple[int, int]]:
    """Fill one agent's curve, some rounds at a time. Yields its episodes, and the new steps."""
    whole_rounds, rest = divmod(experiment.episodes, experiment.test_every)
    stretches = [
        (experiment.test_every, curve[first : min(first + rounds, whole_rounds)])
        for first in range(0, whole_rounds, rounds)
    ]
    if rest:
        stretches.append((rest, curve[whole_rounds:]))
    with _generators(experiment.seed, name) as rngs:
        trained = 0
        for episodes, points in stretches:
            trained += episodes * len(points)
            results = (Episodes.blank(episodes), Episodes.blank(experiment.test_episodes))
            rule = experiment.learner.rule
            yield trained, compiled(learn_and_test)(worlds, rule, knowledge, rngs, results, points)


@contextmanager
def _generators(seed: int, name: tuple[int, int]) -> Iterator[_Generators]:
    """An agent's training and testing streams, in generators that are used again and again.

    Without reference counting, Numba never lets go of a generator that it has been given. New
    ones for every agent would keep 6 kB each, which is 2 GB over the paper's sweep.
    """
    fresh = generator(seed, Stream.TRAINING, *name), generator(seed, Stream.TESTING, *name)
    try:
        rngs = _spare_generators.pop()
    except IndexError:
        rngs = fresh
    for rng, stream in zip(rngs, fresh, strict=True):
        rng.bit_generator.state = stream.bit_generator.state
    try:
        yield rngs
    finally:
        _spare_generators.append(rngs)


def _compile(experiment: Experiment, mdp: MDP) -> None:
    """Compile before the workers start, where Ctrl-C can break in, by running an empty curve."""
    worlds, rounds = (mdp, mdp), _stretch_rounds(experiment)
    next(_run_agent(experiment, worlds, Knowledge.blank(mdp), (0, 0), np.zeros(0), rounds))
