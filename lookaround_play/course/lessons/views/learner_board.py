"""A learner on a board, for a view that tells it when to learn and when to play."""

from collections.abc import Sequence

import numpy as np

from lookaround_play.core.chance import Stream, generator
from lookaround_play.core.names import require_name
from lookaround_play.course.lessons.views.base import without_ties
from lookaround_play.learning.learner import StepLearner
from lookaround_play.learning.policies import GreedyEpisode, TablePolicy
from lookaround_play.play.watch.values import LearnerSpectator
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import Direction, Line, Mark, Panel, Scene

_SPEED, _BIG_BOARD_SPEED = 4, 15  # moves a second
_BIG_BOARD = 100  # cells


class LearnerBoard(LearnerSpectator):
    """Left to `advance`, it plays its greedy policy over and over."""

    def __init__(self, learner: StepLearner, overlay: str | None) -> None:
        big = learner.env.board.width * learner.env.board.height > _BIG_BOARD
        super().__init__(learner, _BIG_BOARD_SPEED if big else _SPEED)
        self.view = require_name("overlay", overlay or self.view, self.views)
        self.games = 0
        self._rng = generator(self.env.seed, Stream.PLAY)
        self._game: GreedyEpisode | None = None

    @property
    def controls(self) -> Sequence[Control]:
        return []

    def move(self) -> None:
        self._game = self._game or GreedyEpisode(self.policy, self._rng)
        self.show(self._game.move(), last=self._game.over)

    def begin_episode(self) -> None:
        super().begin_episode()
        self.games += self._game is not None
        self._game = None

    def animate(self, seconds: float) -> None:
        self.clock += seconds
        self.animation.advance(seconds)

    def take_over(self, learner: StepLearner) -> None:
        self.learner = learner
        self.begin_episode()

    def learn_in_view(self, action: Direction | None) -> None:
        finished = self.learner.step(action)
        if self.learner.latest:
            self.show(self.learner.latest.transition, last=len(finished.scores) > 0)

    def scene(self) -> Scene:
        return self.scene_with(self.env.title, [], [])

    def scene_with(self, title: str, status: Line, panels: Sequence[Panel]) -> Scene:
        board, sprites = self.env.game.board, self.animation.sprites()
        overlay = self.overlay()
        overlay = without_ties(overlay) if overlay else None
        if overlay and self.view == "visits":  # one number reads best on one colour
            marks = {cell: Mark(mark.whole) for cell, mark in overlay.marks.items()}
            overlay = overlay._replace(marks=marks, caption="How often it has been on each cell.")
        return Scene(title, status, board, sprites, overlay, panels, clock=self.clock)


def learner_facts(learner: StepLearner) -> dict[str, float]:
    policy = learner.policy()
    facts = {"updates": learner.steps, "start": max(policy.values(learner.env.game.start))}
    if isinstance(policy, TablePolicy):
        facts["nonzero"] = int((np.isfinite(policy.Q) & (policy.Q != 0)).sum())
    weights = {name.replace(" ", "_"): weight for name, weight in policy.weights.items()}
    return facts | ({"features": len(weights), **weights} if weights else {})
