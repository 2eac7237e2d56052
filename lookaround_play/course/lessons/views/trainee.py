"""A learner on a board, for a view that tells it when to learn and when to play."""

from collections.abc import Sequence

from lookaround_play.core.chance import Stream, generator
from lookaround_play.core.names import require_name
from lookaround_play.course.lessons.views.base import without_ties
from lookaround_play.learning.agents import GreedyGame
from lookaround_play.learning.features import FEATURES
from lookaround_play.learning.learner import Learner
from lookaround_play.learning.linear import LinearLearner
from lookaround_play.play.watch.history import History
from lookaround_play.play.watch.spectator import LearnerSpectator
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import Direction, Line, Mark, Panel, Scene

_SPEED, _BIG_BOARD_SPEED = 4, 15  # moves a second
_BIG_BOARD = 100  # cells


class Trainee(LearnerSpectator):
    """Left to `advance`, it plays its greedy policy over and over."""

    def __init__(self, learner: Learner, overlay: str | None) -> None:
        self.learner, board = learner, learner.env.game.board
        big = board.width * board.height > _BIG_BOARD
        super().__init__(learner.env, _BIG_BOARD_SPEED if big else _SPEED)
        self.view = require_name("overlay", overlay or self.view, self.views)
        self.history = History()
        self.games = 0
        self._rng = generator(self.env.seed, Stream.PLAY)
        self._game: GreedyGame | None = None

    @property
    def controls(self) -> Sequence[Control]:
        return []

    def move(self) -> None:
        self._game = self._game or GreedyGame(self.agent, self.env.game.start, self._rng)
        self.show(self._game.move(self.env), last=self._game.over)

    def begin_episode(self) -> None:
        super().begin_episode()
        self.games += self._game is not None
        self._game = None

    def animate(self, seconds: float) -> None:
        self.clock += seconds
        self.animation.advance(seconds)

    def take_over(self, learner: Learner) -> None:
        self.learner, self._laid_out = learner, (None, None)
        self.begin_episode()

    def learn_in_view(self, action: Direction | None) -> None:
        if action is not None:
            self.learner.steer(action)
        finished = self.learner.run(1, 1)
        if self.learner.latest:
            self.show(self.learner.latest.turn, last=len(finished.scores) > 0)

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


def weight_facts(learner: Learner) -> dict[str, float]:
    if not isinstance(learner, LinearLearner):
        return {}
    names = [name.replace(" ", "_") for name in FEATURES]
    return {"features": len(names), **dict(zip(names, learner.weights, strict=True))}
