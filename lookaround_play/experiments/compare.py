"""Run the "Look Around!" comparison: many pairs of agents, on every core."""

import math
import threading
import time
from collections.abc import Generator, Iterator
from concurrent.futures import CancelledError
from contextlib import closing
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lookaround_play.core.chance import Seed, Stream
from lookaround_play.experiments.baselines import baselines, clean_environments
from lookaround_play.experiments.comparison import Comparison, Overlap, Side
from lookaround_play.experiments.experiment import Experiment
from lookaround_play.experiments.parallel import in_parallel, require_jobs
from lookaround_play.learning.learner import Learner
from lookaround_play.mdp.model import Floats
from lookaround_play.run.training import Progress, Rounds, no_progress, train_and_test

_BATCH = 5  # pairs of agents in one task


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
    with closing(compare_gradually(experiment, jobs)) as comparisons:
        for comparison in comparisons:
            progress(comparison.agents)
    return comparison


def compare_gradually(experiment: Experiment, jobs: int | None = None) -> Generator[Comparison]:
    """Yield the comparison so far as agents finish. Closing the iterator stops the work.

    Batches are fixed and added up in order, so the number of jobs never changes the result.
    """
    require_jobs(jobs)
    began, measures = time.perf_counter(), baselines(experiment)
    compiled = try_out(experiment).compiles
    agents, size = range(experiment.agents), _BATCH if compiled else 1
    batches = [agents[first : first + size] for first in agents[::size]]

    sums, squares = np.zeros((2, 2, len(experiment.test_points)))
    finals, explorers = np.zeros((2, experiment.agents)), np.zeros((2, 1), np.int64)
    overlap, steps = np.zeros(len(Overlap._fields)), 0
    results = in_parallel(partial(_run_batch, experiment), batches, jobs, threads=compiled)
    with closing(results):
        for indices, batch in zip(batches, results, strict=True):
            if indices.start == 0:
                first_explored = batch.first_explored
            done = indices.stop
            sums += batch.curves.sum(axis=1)
            squares += np.square(batch.curves).sum(axis=1)
            finals[:, indices.start : done] = batch.curves[..., -experiment.final_tests :].mean(2)
            explorers = explorers + batch.explorers
            overlap += batch.overlap
            steps += batch.steps
            if done > 1:
                means = sums / done
                stderrs = np.sqrt(np.maximum(squares / done - means**2, 0) / (done - 1))
                by_l, by_g = map(Side, means, stderrs, finals[:, :done], explorers, first_explored)
                shares, seconds = Overlap(*(overlap / done).tolist()), time.perf_counter() - began
                yield Comparison(experiment, by_l, by_g, shares, measures, steps, seconds)


def try_out(experiment: Experiment) -> Learner:
    """Compile, and meet any slip in a user's code, before the workers start."""
    learner, _ = _agent(experiment, 0, 0)
    if learner.compiles:
        learner.compile()
    learner.advance(1)
    return learner


def first_agents_gradually(
    experiment: Experiment, looks: int
) -> Iterator[tuple[int, NDArray[np.bool_]]]:
    """Stop the first L and G about this many times: their episodes, and the pairs explored."""
    try_out(experiment)
    rounds = math.ceil(len(experiment.test_points) / looks)
    (by_l, l_rounds), (by_g, g_rounds) = (_agent(experiment, 0, side, rounds) for side in range(2))
    for _ in zip(l_rounds, g_rounds, strict=True):
        yield by_l.episodes, np.array([_explored(by_l), _explored(by_g)])


def _agent(
    experiment: Experiment, index: int, side: int, *most_rounds: int
) -> tuple[Learner, Iterator[Rounds]]:
    """The L (side 0) or G (side 1) of one index. Both are tested in that index's noisy world."""
    clean_train, clean_test = clean_environments(experiment)
    test_env = clean_test.with_noise(experiment.noise, index)
    train_env = clean_train.with_noise(experiment.train_noise, index) if side else test_env
    seed, (algorithm, settings) = Seed(experiment.seed, (index, side)), experiment.learner.recipe
    learner = algorithm.learner(train_env, settings, seed)
    protocol = experiment.episodes, experiment.test_every, experiment.test_episodes
    return learner, train_and_test(
        learner, test_env, seed.generator(Stream.TESTING), *protocol, *most_rounds
    )


def _run_batch(experiment: Experiment, indices: range, stop: threading.Event) -> _Batch:
    curves, explored, steps = [], [], 0
    for side in range(2):
        for index in indices:
            learner, rounds = _agent(experiment, index, side)
            for some in rounds:
                if stop.is_set():
                    raise CancelledError
                curves.append(some.tests)
                steps += some.steps
            explored.append(_explored(learner))
    taken = np.reshape(explored, (2, len(indices), -1))
    overlap = np.sum([*map(explored_shares, *taken)], axis=0)
    by_side = np.concatenate(curves).reshape(2, len(indices), -1)
    return _Batch(by_side, taken.sum(axis=1), taken[:, 0], overlap, steps)


def _explored(learner: Learner) -> NDArray[np.bool_]:
    visits = learner.visits()
    assert visits is not None  # an experiment's board is always enumerated
    return visits > 0


def explored_shares(by_l: NDArray[np.bool_], by_g: NDArray[np.bool_]) -> Overlap:
    both = np.count_nonzero(by_l & by_g)
    l_only, g_only = np.count_nonzero(by_l) - both, np.count_nonzero(by_g) - both
    either = both + l_only + g_only
    return Overlap(float(both / either), float(l_only / either), float(g_only / either))
