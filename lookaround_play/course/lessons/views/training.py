"""Learners train side by side, and then each plays its best."""

import math
from collections.abc import Generator, Sequence

import numpy as np

from lookaround_play.core.errors import InputError
from lookaround_play.course.lessons.claims import Facts
from lookaround_play.course.lessons.setup import RUN_OPTIONS, Setup
from lookaround_play.course.lessons.source import update_of
from lookaround_play.course.lessons.views.base import (
    SHOW_SECONDS,
    Job,
    View,
    by_run,
    progress_bar,
    shown,
    step_learner,
    table,
)
from lookaround_play.course.lessons.views.learner_board import LearnerBoard, learner_facts
from lookaround_play.games.grid import Outcome
from lookaround_play.play.watch.explain import tried_panel, weights_panel
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import RUN_TONES, CurvePanel, Line, Panel, Scene, Tone
from lookaround_play.render.words import number
from lookaround_play.run.training import Report, evaluate

_STEPS_A_SECOND = 30_000  # in all; more would leave no time to draw
_TESTS, _LINEAR_TESTS = 200, 40
_PANELS = ("curve", "results", "tried", "weights")


class Training(View):
    options = (*RUN_OPTIONS, "runs", "overlay", "show")
    about = (
        "First it trains, and the board shows its values growing. Then it plays greedily. In the "
        "results, 'train' is the mean score of its last 100 training episodes, in which it "
        "explores, and 'lost' is the share of those that it lost. 'test' and 'won' are for greedy "
        "play on new episodes."
    )
    _on_board: int
    _taking_turns: bool
    _tests: Job[Report]

    def __init__(self, setup: Setup) -> None:
        self._setup, self._runs = setup, setup.every_run
        self._show = shown(setup, _PANELS, ["curve"])
        self._restart()
        self.code = tuple(update_of(board.learner.algorithm.name) for board in self._boards)

    @property
    def controls(self) -> Sequence[Control]:
        other = Control("v", "other run", {"v": self._pick_next}, "Put the next run on the board.")
        again = Control("r", "run again", {"r": self._restart})
        return [other, again] if len(self._runs) > 1 else [again]

    @property
    def done(self) -> bool:
        return self._tests.finished

    @property
    def busy(self) -> bool:
        return self._trained and not self.done

    def advance(self, seconds: float) -> None:
        if not self._trained:
            self._train(seconds)
            return
        self._tests.poll()
        board = self._boards[self._on_board]
        games = board.games
        board.advance(seconds)
        if board.games > games and self._taking_turns:
            self._on_board = (self._on_board + 1) % len(self._runs)

    def scene(self) -> Scene:
        board, run = self._boards[self._on_board], self._runs[self._on_board]
        status: Line = [("greedy play", "dim")]
        if not self._trained:
            played = sum(each.learner.episodes for each in self._boards)
            status = progress_bar(played / sum(self._episodes))
        title = f"On the board: {run.label}" if run.label else board.learner.algorithm.title
        panels = [panel for name in self._show if (panel := self._panel(name, board))]
        return board.scene_with(title, status, panels)

    def facts(self) -> Facts:
        facts = list(map(_facts, self._boards, self._tests.results))
        return by_run([run.name for run in self._runs], facts)

    def close(self) -> None:
        self._tests.close()

    @property
    def _trained(self) -> bool:
        goals = zip(self._boards, self._episodes, strict=True)
        return all(board.learner.episodes == goal for board, goal in goals)

    def _restart(self) -> None:
        learners, self._episodes = zip(
            *(step_learner(run.options) for run in self._runs), strict=True
        )
        self._boards = [LearnerBoard(learner, self._setup.overlay) for learner in learners]
        self._elapsed, self._on_board, self._taking_turns = 0.0, 0, True
        self._tests = Job(self._test)

    def _pick_next(self) -> None:
        self._on_board, self._taking_turns = (self._on_board + 1) % len(self._runs), False

    def _train(self, seconds: float) -> None:
        """Slowly at first, when there is most to see."""
        self._elapsed += seconds
        steps = max(int(_STEPS_A_SECOND * seconds / len(self._runs)), 1)
        for board, episodes in zip(self._boards, self._episodes, strict=True):
            learner = board.learner
            due = math.ceil(episodes * min(self._elapsed / SHOW_SECONDS, 1) ** 2) - learner.episodes
            if due > 0:
                board.history.add(learner.advance(due, steps))
            if learner.failure:
                raise InputError(learner.failure)

    def _test(self) -> Generator[Report, None, None]:
        for board in self._boards:
            yield evaluate(board.policy, _TESTS if board.policy.tabular else _LINEAR_TESTS)

    def _panel(self, name: str, on_board: LearnerBoard) -> Panel | None:
        visits, weights = on_board.learner.visits(), on_board.policy.weights
        if name == "tried":
            return None if visits is None else tried_panel(visits)
        if name == "weights":
            return weights_panel(weights) if weights else None
        if name == "results":
            return self._results()
        curves = [board.history.panel() for board in self._boards]
        if len(curves) == 1:
            return curves[0]
        series = [
            line._replace(label=run.label, tone=tone)
            for curve, run, tone in zip(curves, self._runs, RUN_TONES, strict=False)
            for line in curve.series
        ]
        return CurvePanel("Score per episode", series, "episodes")

    def _results(self) -> Panel:
        rows: list[tuple[Tone, Sequence[str]]] = []
        for index, (run, board) in enumerate(zip(self._runs, self._boards, strict=True)):
            cells = [run.label, "", "", "", ""]
            if board.history.count:
                score, losses = _in_training(board)
                cells[1:3] = _points(score), f"{losses:.0%}"
            for test in self._tests.results[index : index + 1]:
                cells[3:] = _points(test.mean_reward), f"{test.win_rate:.0%}"
            rows.append((RUN_TONES[index], cells))
        return table("Results", ["", "train", "lost", "test", " won"], rows)


def _points(score: float) -> str:
    return number(score, 0 if abs(score) >= 20 else 1)


def _in_training(board: LearnerBoard) -> tuple[float, float]:
    recent = board.history.recent
    return float(recent.scores.mean()), float(np.mean(recent.outcomes == Outcome.LOST))


def _facts(board: LearnerBoard, test: Report) -> Facts:
    from lookaround_play.mdp.solver import solve  # SciPy is slow to import

    score, losses = _in_training(board)
    facts = {
        "train": score,
        "lost": losses,
        "test": test.mean_reward,
        "won": test.win_rate,
        "test_steps": test.steps / test.episodes,
    }
    if (visits := board.learner.visits()) is not None:
        facts |= {"tried": float(np.mean(visits > 0)), "state_actions": len(visits)}
        facts["optimum"] = board.env.mdp.at_start(solve(board.env.mdp, 1.0, mean=True).values)
    return facts | learner_facts(board.learner)
