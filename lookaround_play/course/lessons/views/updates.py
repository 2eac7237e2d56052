"""A learner's updates, one at a time, forward and back."""

import copy
from collections.abc import Sequence
from typing import Any

from lookaround_play.core.errors import InputError, require_between
from lookaround_play.course.lessons.claims import Facts
from lookaround_play.course.lessons.setup import RUN_OPTIONS, Setup
from lookaround_play.course.lessons.source import update_of
from lookaround_play.course.lessons.views.base import View, shown, step_learner, stepping, table
from lookaround_play.course.lessons.views.learner_board import LearnerBoard, learner_facts
from lookaround_play.course.lessons.views.row import named_moves
from lookaround_play.learning.learner import StepLearner
from lookaround_play.learning.linear import LinearPolicy
from lookaround_play.play.match import ARROW_KEYS, steering
from lookaround_play.play.watch.explain import about, tables_panel, weights_panel
from lookaround_play.play.watch.update_panel import update_panel
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import Direction, Panel, Scene, Tone
from lookaround_play.render.words import number

MOST_EPISODES = 2_000
_SHOWN = {"α": "alpha", "γ": "gamma"}
_FACTS = {"reward": "reward", "old": "Q", "ahead": "next_value", "target": "target", "new": "new_Q"}
_FIRST_PAUSE, _BETWEEN_UPDATES = 0.8, 0.25  # seconds


class Updates(View):
    """Learning is seeded, so going back is playing the same moves again, less the last."""

    options = (*RUN_OPTIONS, "moves", "overlay", "show")

    def __init__(self, setup: Setup) -> None:
        self._first, _ = step_learner(setup.options)
        linear = bool(self._first.policy().weights)
        self.code = (update_of(self._first.algorithm.name),)
        self.about = about(self._first.policy(), learning=True)
        self._show = shown(
            setup,
            [
                "update",
                *["weights", "features"] * linear,
                *["tables"] * bool(self._first.policy().tables),
            ],
            ["update"],
        )
        require_between("episodes", episodes := setup.options.episodes or 0, 0, MOST_EPISODES)
        while self._first.episodes < episodes - 1:
            self._first.advance(episodes - 1 - self._first.episodes, 10_000)
        while self._first.episodes < episodes:  # step by step, so that the last can be shown
            self._first.step()
        self._board = LearnerBoard(self._first, setup.overlay)
        self._running, self._until_move = False, _FIRST_PAUSE

        # The last move is made in view, after any prediction.
        self._script = moves = named_moves(setup)
        self._replay(moves)
        self._coming = moves[-1:]
        self._undone: list[Direction | None] = []  # the latest last, to be made again
        self._replay(moves[:-1])

    @property
    def controls(self) -> Sequence[Control]:
        steer = steering(self._steer, ARROW_KEYS | {".": Direction.STAY})
        return [
            *stepping(self._step, "update"),
            Control("←↑↓→", "steer", steer, "Choose its move; it learns from that."),
            Control("space", "stop" if self._running else "run", {"space": self._toggle}),
        ]

    @property
    def done(self) -> bool:
        return not self._coming

    def advance(self, seconds: float) -> None:
        self._board.animate(seconds)
        self._until_move -= seconds
        if self._until_move <= 0 and (self._coming or self._running):
            self._move_on()
            self._until_move = _BETWEEN_UPDATES

    def scene(self) -> Scene:
        learner = self._learner
        settings = learner.settings.values()
        return self._board.scene_with(
            ", ".join(
                f"{sign} = {settings[name]:g}" for sign, name in _SHOWN.items() if name in settings
            ),
            [("update ", "dim"), (f"{learner.steps:,}", "strong")],
            [self._panel(name) for name in self._show],
        )

    def facts(self) -> Facts:
        learner = self._learner
        facts = learner_facts(learner)
        facts["changed"] = learner.latest.changed if learner.latest else 0
        terms = learner.latest.terms if learner.latest else {}
        facts |= {fact: terms[name] for fact, name in _FACTS.items() if name in terms}
        return facts

    @property
    def _learner(self) -> StepLearner:
        return self._board.learner

    def _panel(self, name: str) -> Panel:
        learner = self._learner
        if name == "update":
            return self._update_panel()
        if name == "tables":
            return tables_panel(learner.env.game, learner.latest)
        if name == "weights":
            return weights_panel(
                learner.policy().weights, learner.latest, diverged=bool(learner.failure)
            )
        return _features_panel(learner.policy(), learner.state)

    def _update_panel(self) -> Panel:
        steered = bool(self._moves) and self._moves[-1] is not None
        panel = update_panel(self._learner, steered=steered)
        if not (steered and self._moves == self._script[: len(self._moves)]):
            return panel
        (action, *_), *sums = panel.lines
        return panel._replace(lines=[[action, ("was the lesson's choice", "plain")], *sums])

    def _toggle(self) -> None:
        self._running, self._until_move = not self._running, 0.0

    def _step(self, way: int) -> None:
        self._running = False
        if way > 0:
            self._move_on()
        else:
            self._undone += [*self._coming, *self._moves[-1:]]
            self._coming = []
            self._replay(self._moves[:-1])

    def _move_on(self) -> None:
        waiting = self._coming or self._undone
        self._move(waiting.pop() if waiting else None)

    def _steer(self, action: Direction) -> None:
        self._running = False
        if self._board.ending:
            self._board.begin_episode()
            return
        legal = self._learner.env.game.actions(self._learner.state)
        if action in legal or legal == (Direction.STAY,):
            self._coming, self._undone = [], []
            self._move(action)

    def _move(self, action: Direction | None) -> None:
        """With no action, the learner chooses."""
        self._board.learn_in_view(self._legal(action))
        self._moves.append(action)

    def _legal(self, action: Direction | None) -> Direction | None:
        legal = self._learner.env.game.actions(self._learner.state)
        if action is None or action in legal:
            return action
        if legal == (Direction.STAY,):  # any move takes an exit
            return Direction.STAY
        raise InputError(f"Move {len(self._moves) + 1}, {action.name.lower()}, is not legal there.")

    def _replay(self, moves: Sequence[Direction | None]) -> None:
        first = self._first
        shared = [first.env, first.env.game, first.algorithm]
        self._board.take_over(copy.deepcopy(first, {id(part): part for part in shared}))
        self._moves: list[Direction | None] = []
        for move in moves:
            self._move(move)
        self._board.animate(_FIRST_PAUSE)


def _features_panel(policy: LinearPolicy, state: Any) -> Panel:
    """Each legal move's features, and the Q-value that they add up to."""
    actions = policy.env.game.actions(state)
    by_feature = zip(*policy.features(state), strict=True)
    rows: list[tuple[Tone, Sequence[str]]] = [
        ("plain", [name, number(weight, 0), *("1" if on else "·" for on in values)])
        for (name, weight), values in zip(policy.weights.items(), by_feature, strict=True)
    ]
    values = policy.values(state)
    rows.append(("strong", ["Q", "", *(number(value, 0) for value in values)]))
    return table("Features of each move", ["", "weight", *(move.arrow for move in actions)], rows)
