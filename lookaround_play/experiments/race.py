"""`race` without `--agent`: the time, episodes and generations that a win rate costs."""

import threading
import time
from contextlib import closing
from dataclasses import replace
from statistics import median
from typing import NamedTuple

from lookaround_play.algorithms import RACERS
from lookaround_play.core.chance import Seed, Stream
from lookaround_play.core.errors import require_between
from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.experiments.parallel import in_parallel
from lookaround_play.learning.generations import without_checks
from lookaround_play.learning.snapshots import Check
from lookaround_play.run.agents import built_in
from lookaround_play.run.options import Options
from lookaround_play.run.training import Progress, evaluate, no_progress, train

DEFAULT_TARGET = 0.9
MAX_AGENTS = 100
_CHECK_EPISODES, _TEST_EPISODES = 1_000, 2_000
_FIRST_CHECK = 20  # episodes, for a learner that has no generations


class Entry(NamedTuple):
    options: Options  # with this run's algorithm
    seed: int  # of the learner. Every run meets the same noisy world
    target: float
    episodes: int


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
    optimum: float | None  # the highest win rate that is possible, on a grid board
    runs: list[Run]

    def standings(self) -> list[Standing]:
        names = dict.fromkeys(run.algorithm for run in self.runs)
        return [_standing([run for run in self.runs if run.algorithm == name]) for name in names]

    def summary(self) -> dict[str, object]:
        """As `race --json` prints it."""
        runs = [run._asdict() | {"checks": [c._asdict() for c in run.checks]} for run in self.runs]
        return self._asdict() | {"standings": [s._asdict() for s in self.standings()], "runs": runs}


class Plan(NamedTuple):
    race: Race  # with no runs yet
    entries: list[Entry]


def plan_race(options: Options, agents: int, target: float | None) -> Plan:
    from lookaround_play.mdp.solver import highest_win_rate  # SciPy is slow to import

    require_between("--agents", agents, 1, MAX_AGENTS)
    env = replace(options, agent=RACERS[0]).environment()
    optimum = highest_win_rate(env.mdp) if isinstance(env, GridEnvironment) else None
    target = DEFAULT_TARGET * (1 if optimum is None else optimum) if target is None else target
    require_between("--target", target, 0, 1)

    # The options are for the networks. The tables, on a grid, may play as many episodes as those.
    networks = [
        replace(options, agent=name) for name in RACERS if "arcade" in built_in(name).boards
    ]
    budgets = {each: each.learner_settings(env)[1] for each in networks}
    for name in RACERS[len(networks) :] if optimum is not None else ():
        budgets[replace(options, agent=name, preset=None, settings=())] = max(budgets.values())
    seeds = range(env.seed, env.seed + agents)
    entries = [
        Entry(each, seed, target, budget) for each, budget in budgets.items() for seed in seeds
    ]
    return Plan(Race(env.full_title, target, optimum, []), entries)


def run_race(plan: Plan, jobs: int | None = None, progress: Progress = no_progress) -> Race:
    finished = []
    with closing(in_parallel(_run, plan.entries, jobs, threads=False)) as runs:
        for run in runs:
            finished.append(run)
            progress(len(finished))
    return plan.race._replace(runs=finished)


def _run(entry: Entry, stop: threading.Event) -> Run:
    env, seed = entry.options.environment(), Seed(entry.seed)
    settings, _ = entry.options.learner_settings(env)
    between_checks = getattr(settings, "check_every", 0) * getattr(settings, "batch", 0)
    learner = entry.options.algorithm().learner(env, without_checks(settings), seed)
    learner.compile()  # before the clock starts

    seconds, checks = 0.0, list[Check]()
    while learner.episodes < entry.episodes and not (
        checks and checks[-1].win_rate >= entry.target
    ):
        more = between_checks or max(learner.episodes // 2, _FIRST_CHECK - learner.episodes)
        began = time.process_time()
        train(learner, min(learner.episodes + more, entry.episodes))
        seconds += time.process_time() - began
        # A table's policy changes with every step, so each step is a generation.
        generation = learner.summary().counts.get("generations", learner.steps)
        episodes = getattr(settings, "check_episodes", _CHECK_EPISODES)
        test = evaluate(learner.policy(), episodes, rng=seed.generator(Stream.TESTING, generation))
        checks.append(Check(generation, learner.episodes, seconds, test.win_rate, test.mean_reward))
    test = evaluate(learner.policy(), _TEST_EPISODES, rng=seed.generator(Stream.TESTING))
    return Run(
        learner.algorithm.name,
        entry.seed,
        checks,
        checks[-1].win_rate >= entry.target,
        test.win_rate,
    )


def _standing(own: list[Run]) -> Standing:
    reached = sum(run.reached for run in own)

    def cost(name: str) -> float | None:
        costs = [getattr(run.checks[-1], name) if run.reached else float("inf") for run in own]
        return float(median(costs)) if 2 * reached > len(own) else None

    costs = cost("seconds"), cost("episodes"), cost("generation")
    return Standing(own[0].algorithm, reached, *costs, median(run.win_rate for run in own))
