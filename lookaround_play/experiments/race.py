"""Algorithms side by side: the time, episodes and generations that a win rate costs each."""

import dataclasses
import multiprocessing
import os
import signal
import time
from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

import numpy as np
from msgspec import structs

from lookaround_play.core.chance import Stream, generator
from lookaround_play.core.errors import require_between
from lookaround_play.learning.policy.boards import VectorGrid
from lookaround_play.learning.policy.network import Array, sample_actions
from lookaround_play.learning.policy.rollouts import evaluate
from lookaround_play.learning.policy.settings import ALGORITHMS
from lookaround_play.learning.policy.training import TEST_EPISODES, Check, check, final_test, train
from lookaround_play.learning.policy.venues import GridVenue, Venue
from lookaround_play.learning.settings import LearnerSpec
from lookaround_play.learning.table_learner import TableLearner
from lookaround_play.run import runs
from lookaround_play.run.facts import board_facts
from lookaround_play.run.policy_request import open_session
from lookaround_play.run.request import Request

DEFAULT_TARGET = 0.9
MAX_AGENTS = 100
_TABULAR = ("q-learning", "sarsa")
_CHECK_EPISODES = 1000
_FIRST_TABULAR_CHECK = 20  # episodes


class Entry(NamedTuple):
    request: Request  # with this run's algorithm and seed
    venue: Venue
    target: float
    episodes: int  # a tabular learner's budget: as many as the policy learners may play


class Run(NamedTuple):
    """One seed of one algorithm. Seconds are the processor time of training alone."""

    algorithm: str
    seed: int
    checks: list[Check]
    reached: bool
    win_rate: float  # where it stopped, on episodes that played no part in stopping it


class Standing(NamedTuple):
    """Medians over seeds. A cost is None unless most of the seeds reached the target."""

    algorithm: str
    reached: int
    seconds: float | None
    episodes: float | None
    generations: float | None
    win_rate: float


class Race(NamedTuple):
    title: str
    target: float
    optimum: float | None  # the exact optimum's win rate, on a grid board
    runs: list[Run]

    def standings(self) -> list[Standing]:
        names = dict.fromkeys(run.algorithm for run in self.runs)
        return [_standing([run for run in self.runs if run.algorithm == name]) for name in names]


class Plan(NamedTuple):
    race: Race  # with no runs yet
    entries: list[Entry]


def plan_race(request: Request, agents: int, target: float | None) -> Plan:
    require_between("--agents", agents, 1, MAX_AGENTS)
    sessions = [open_session(dataclasses.replace(request, agent=name)) for name in ALGORITHMS]
    venue, optimum = sessions[0].venue, None
    names: list[str] = [*ALGORITHMS]
    if isinstance(venue, GridVenue):
        names += _TABULAR
        optimum = board_facts(venue.env, LearnerSpec().gamma).optimal_win_rate
    if target is None:
        target = DEFAULT_TARGET * (1 if optimum is None else optimum)
    require_between("--target", target, 0, 1)
    budget = max(session.generations * session.learner.settings.episodes for session in sessions)
    first = request.seed or 0
    entries = [
        Entry(dataclasses.replace(request, agent=name, seed=seed), venue, target, budget)
        for name in names
        for seed in range(first, first + agents)
    ]
    return Plan(Race(venue.title, target, optimum, []), entries)


def run_race(
    plan: Plan, jobs: int | None = None, progress: runs.Progress = runs.no_progress
) -> Race:
    jobs = (os.cpu_count() or 1) if jobs is None else jobs
    require_between("--jobs", jobs, 1, 1024)
    finished = []
    for run in _run_all(plan.entries, min(jobs, len(plan.entries))):
        finished.append(run)
        progress(len(finished))
    return plan.race._replace(runs=finished)


def _run_all(entries: list[Entry], jobs: int) -> Iterator[Run]:
    if jobs == 1:
        yield from map(_run, entries)
        return
    # Ctrl-C is for the parent, which then ends the workers.
    context = multiprocessing.get_context("spawn")
    with context.Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(_run, entries)


def _run(entry: Entry) -> Run:
    return _run_tabular(entry) if entry.request.agent in _TABULAR else _run_policy(entry)


def _run_policy(entry: Entry) -> Run:
    # Every seed meets the same noisy world, so the venue is the race's and not the seed's.
    _, _, learner, generations = open_session(entry.request)
    settings, simulators = learner.settings, entry.venue.simulators(learner.settings.raw_state)
    # The race makes its own checks, off the clock.
    unchecked = structs.replace(settings, check_every=generations + 1, generations=generations + 1)
    learner = dataclasses.replace(learner, settings=unchecked)
    next(train(learner, simulators, 1))  # compile before the clock starts

    seconds, checks = 0.0, []
    while learner.generation < generations:
        began = time.process_time()
        stretch = min(settings.check_every, generations - learner.generation)
        *_, last = train(learner, simulators, stretch)
        learner, seconds = last.learner, seconds + time.process_time() - began
        checks.append(check(learner, simulators.testing)._replace(seconds=seconds))
        if checks[-1].win_rate >= entry.target:
            break
    return _finished(entry, checks, final_test(learner, simulators.testing).win_rate)


def _run_tabular(entry: Entry) -> Run:
    assert isinstance(entry.venue, GridVenue)
    env, seed = entry.venue.env, entry.request.seed or 0
    spec = LearnerSpec(str(entry.request.agent))
    TableLearner(env, spec).run(1, 1, fast=True)  # compile before the clock starts
    learner = TableLearner(env, spec)
    learner.rng = generator(seed, Stream.TRAINING)
    simulator = VectorGrid(env.table, env.mdp, features=())

    def best_moves(
        states: Array, seen: Array, legal: Array | None, rng: np.random.Generator
    ) -> Array:
        pairs = simulator.pairs[states]
        values = np.where(pairs >= 0, learner.knowledge.q[pairs], -np.inf)
        return sample_actions(values == values.max(axis=1, keepdims=True), rng)

    seconds, checks = 0.0, []
    while learner.episodes < entry.episodes:
        began = time.process_time()
        goal = min(max(learner.episodes * 3 // 2, _FIRST_TABULAR_CHECK), entry.episodes)
        while learner.episodes < goal:
            learner.run(1_000_000, goal - learner.episodes, fast=True)
        seconds += time.process_time() - began
        test = evaluate(
            simulator, best_moves, _CHECK_EPISODES, generator(seed, Stream.TESTING, goal)
        )
        # Its policy changes with every step, so each step is a generation.
        checks.append(Check(learner.steps, goal, seconds, test.win_rate, test.mean_reward))
        if test.win_rate >= entry.target:
            break
    test = evaluate(simulator, best_moves, TEST_EPISODES, generator(seed, Stream.TESTING))
    return _finished(entry, checks, test.win_rate)


def _finished(entry: Entry, checks: list[Check], win_rate: float) -> Run:
    reached = bool(checks) and checks[-1].win_rate >= entry.target
    return Run(str(entry.request.agent), entry.request.seed or 0, checks, reached, win_rate)


def _standing(own: list[Run]) -> Standing:
    reached = sum(run.reached for run in own)

    def cost(name: str) -> float | None:
        costs = [getattr(run.checks[-1], name) if run.reached else float("inf") for run in own]
        return float(median(costs)) if 2 * reached > len(own) else None

    costs = cost("seconds"), cost("episodes"), cost("generation")
    return Standing(own[0].algorithm, reached, *costs, median(run.win_rate for run in own))
