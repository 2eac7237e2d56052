"""Policy learners train side by side, generation by generation."""

import itertools
import threading
import time
from collections.abc import Generator, Sequence
from dataclasses import replace
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

import numpy as np

from lookaround_play.algorithms import DEFAULT_IN_ARCADE
from lookaround_play.core.errors import InputError, require_between
from lookaround_play.core.names import require_name
from lookaround_play.course.lessons.claims import Facts
from lookaround_play.course.lessons.setup import LEARNER_OPTIONS, Setup
from lookaround_play.course.lessons.source import update_of
from lookaround_play.course.lessons.views.base import (
    NO_BOARD,
    SHOW_SECONDS,
    Job,
    View,
    by_run,
    progress_bar,
    shown,
    spinner,
    table,
)
from lookaround_play.learning.generations import GenerationLearner, without_checks
from lookaround_play.learning.network_policy import VectorPolicy
from lookaround_play.learning.snapshots import Check, Snapshot
from lookaround_play.play.watch.network import NetworkEvaluation
from lookaround_play.play.watch.network_panels import episode_grid
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import (
    RUN_TONES,
    CurvePanel,
    Line,
    Panel,
    Scene,
    Series,
    TextPanel,
    Tone,
)
from lookaround_play.run.opening import open_training
from lookaround_play.run.options import GAME_OPTIONS, Options
from lookaround_play.run.training import train

POLICY_VIEW_OPTIONS = (*GAME_OPTIONS, *LEARNER_OPTIONS)
AXES = ("generations", "episodes", "seconds")
MEASURES = {"test": "Greedy wins", "train": "Wins while training"}
_CHECKS, _CHECK_EPISODES = 20, 500


class Milestone(NamedTuple):
    snapshot: Snapshot
    check: Check  # its seconds are the processor time of training alone


def generation_learner(options: Options) -> tuple[GenerationLearner, int]:
    learner, episodes = open_training(replace(options, agent=options.agent or DEFAULT_IN_ARCADE))
    if not isinstance(learner, GenerationLearner):
        raise InputError(
            f"This view is for a network, and {learner.algorithm.name} has none. Use training."
        )
    return learner, episodes


class TrainingRun:
    """One network's training, kept so that steps which share a run do not repeat it."""

    def __init__(self, options: Options) -> None:
        self.learner, episodes = generation_learner(options)
        # The checks are made here, off the clock.
        settings = self.learner.settings = replace(
            without_checks(self.learner.settings), check_episodes=_CHECK_EPISODES
        )
        self.first, generations = (
            self.learner.now,
            (episodes - self.learner.episodes) // settings.batch,
        )
        self._stretches = np.diff(np.unique(np.linspace(0, generations, _CHECKS + 1).round()))
        self._reached: list[Milestone] = []
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._stretches) + 1

    def milestone(self, index: int) -> Milestone:
        with self._lock:
            while len(self._reached) <= index:
                self._reached.append(self._next())
            return self._reached[index]

    def _next(self) -> Milestone:
        learner, seconds = self.learner, 0.0
        if self._reached:
            more, began = int(self._stretches[len(self._reached) - 1]), time.thread_time()
            train(learner, learner.episodes + more * learner.settings.batch)
            seconds = self._reached[-1].check.seconds + time.thread_time() - began
        else:
            learner.compile()  # before the clock starts
        return Milestone(learner.now, learner.check(learner.now)._replace(seconds=seconds))


training_run = lru_cache(maxsize=16)(TrainingRun)


class Generations(View):
    options = (*POLICY_VIEW_OPTIONS, "runs", "show", "axis", "measure", "target")
    about = (
        "Each generation plays a batch of episodes and learns from them. The curve is the win "
        f"rate of the greedy policy on {_CHECK_EPISODES} new episodes. Seconds are the "
        "processor time that training took on this computer."
    )

    def __init__(self, setup: Setup) -> None:
        self._runs, self._target = setup.every_run, setup.target
        require_between("target", self._target or 0, 0, 1)
        self._show = shown(
            setup, ["game", "outputs", "curve", "kept", "results"], ["curve", "results"]
        )
        self._axis = require_name("axis", setup.axis or AXES[0], AXES)
        self._measure = require_name("measure", setup.measure or "test", MEASURES)
        self._trainings = [training_run(run.options) for run in self._runs]
        self._job, self._clock, self._elapsed = Job(self._train), 0.0, 0.0
        self._seen: list[list[Milestone]] = [[] for _ in self._runs]
        self.code = tuple(update_of(each.learner.algorithm.name) for each in self._trainings)
        in_view = "game" in self._show or "outputs" in self._show
        self._game = NetworkEvaluation(self._policy()) if in_view else None

    @property
    def controls(self) -> Sequence[Control]:
        axis = Control("x", "axis", {"x": self._next_axis}, f"Plot against {', '.join(AXES)}.")
        again = Control("r", "show again", {"r": self._rewind})
        return [axis, again] if "curve" in self._show else [again]

    @property
    def done(self) -> bool:
        return self._share == 1

    @property
    def busy(self) -> bool:
        return not self._job.finished

    def advance(self, seconds: float) -> None:
        self._job.poll()
        self._clock += seconds
        self._elapsed += seconds * bool(self._job.results)
        due = int(sum(map(len, self._trainings)) * self._elapsed / SHOW_SECONDS)
        for run, milestone in self._job.results[sum(map(len, self._seen)) : due]:
            self._seen[run].append(milestone)
        if self._game:
            self._game.policy = self._policy()
            self._game.advance(seconds)

    def scene(self) -> Scene:
        status: Line = progress_bar(self._share) if self._share else spinner(self._clock)
        panels = {
            "curve": self._curve,
            "kept": self._kept,
            "outputs": self._outputs,
            "results": self._results,
        }
        first = self._trainings[0]
        title = (
            first.learner.env.full_title
            if len(self._runs) == 1
            else first.learner.env.full_title.split(",")[0]
        )
        game = self._game.scene() if self._game else Scene("", [], NO_BOARD, [])
        return replace(
            game,
            title=title[0].upper() + title[1:],
            status=[] if self.done else status,
            panels=[panels[name]() for name in self._show if name in panels],
        )

    def facts(self) -> Facts:
        return by_run([run.name for run in self._runs], [*map(self._facts, self._seen)])

    def close(self) -> None:
        self._job.close()

    @property
    def _share(self) -> float:
        return sum(map(len, self._seen)) / sum(map(len, self._trainings))

    def _train(self) -> Generator[tuple[int, Milestone], None, None]:
        for index, run in itertools.product(range(_CHECKS + 1), range(len(self._runs))):
            if index < len(self._trainings[run]):
                yield run, self._trainings[run].milestone(index)

    def _rewind(self) -> None:
        self._elapsed, self._seen = 0.0, [[] for _ in self._runs]

    def _next_axis(self) -> None:
        self._axis = AXES[(AXES.index(self._axis) + 1) % len(AXES)]

    def _policy(self) -> VectorPolicy:
        first = self._trainings[0]
        snapshot = self._seen[0][-1].snapshot if self._seen[0] else first.first
        return first.learner.policy(first.learner.env, snapshot.network)

    def _measured(self, seen: list[Milestone]) -> list[Check]:
        if self._measure == "test":
            return [milestone.check for milestone in seen]
        return [
            check._replace(win_rate=float(snapshot.succeeded.mean()))
            for snapshot, check in seen
            if snapshot.succeeded is not None
        ]

    def _curve(self) -> Panel:
        series = []
        for run, seen, tone in zip(self._runs, self._seen, RUN_TONES, strict=False):
            checks = np.array(self._measured(seen)).reshape(-1, len(Check._fields))
            spent, wins = checks[:, AXES.index(self._axis)], checks[:, len(AXES)]
            series.append(Series(run.label, spent, 100 * wins, tone, percent=True))
        return CurvePanel(f"{MEASURES[self._measure]}, %", series, self._axis)

    def _outputs(self) -> Panel:
        assert self._game
        return self._game.panels()[0]

    def _kept(self) -> Panel:
        succeeded = self._seen[0][-1].snapshot.succeeded if self._seen[0] else None
        if succeeded is None:
            return TextPanel("Episodes", [], height=2)
        return episode_grid(succeeded, self._trainings[0].learner.settings)

    def _results(self) -> Panel:
        rows: list[tuple[Tone, Sequence[str]]] = []
        for run, seen, tone in zip(self._runs, self._seen, RUN_TONES, strict=False):
            if self._target is None:
                checks = self._measured(seen)
                ends = [f"{each.win_rate:.0%}" for each in (*checks[:1], *checks[-1:])]
                rows.append((tone, [run.label, *(ends or "??")]))
            elif cost := self._cost(seen):
                costs = f"{cost.generation:,}", f"{cost.episodes:,}", f"{cost.seconds:.1f}"
                rows.append((tone, [run.label, *costs]))
            else:
                rows.append((tone, [run.label, *("–––" if self.done else "???")]))
        if self._target is None:
            return table(MEASURES[self._measure], ["", "at first", "now"], rows)
        return table(f"The cost of winning {self._target:.0%}", ["", "gens", *AXES[1:]], rows)

    def _cost(self, seen: list[Milestone]) -> Check | None:
        checks = self._measured(seen)
        return next((each for each in checks if each.win_rate >= (self._target or 0)), None)

    def _facts(self, seen: list[Milestone]) -> Facts:
        wins = [milestone.check.win_rate for milestone in seen]
        kept = [float(now.succeeded.mean()) for now, _ in seen if now.succeeded is not None]
        facts = {"first": wins[0], "wins": wins[-1], "best": max(wins), "mean": fmean(wins)}
        facts |= {"first_kept": kept[0], "kept": kept[-1], "most_kept": max(kept)}
        if self._target is not None:
            cost = self._cost(seen)
            facts |= dict(zip(AXES, cost[: len(AXES)] if cost else [np.inf] * 3, strict=True))
        return facts
