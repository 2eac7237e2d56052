"""A match of arcade Pong, to a number of points."""

from typing import NamedTuple

from lookaround_play.games.arcade import pong
from lookaround_play.games.arcade.physics import PLAYING, VX, VY, WON, Player, move_paddle
from lookaround_play.play.human.arcade_match import ArcadeMatch, Controller
from lookaround_play.play.human.paddle import Paddle
from lookaround_play.play.human.scoreboard import scoreboard
from lookaround_play.play.human.scores import ScoreTable
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import Span, Sprite

POINTS, MOST_POINTS = 5, 99
RETURN_SCORE, POINT_SCORE, MATCH_SCORE = 10, 100, 500
_STEPS_A_SECOND = 6  # times the speed setting
# The rules never speed up the ball, so each return makes the steps come faster.
_SPEED_UP, _MAX_SPEED_UP = 0.05, 1.8
_SERVE_PAUSE = 0.9
_ARROWS = {"up": 1, "down": -1, "left": 0, "right": 0}
_LETTERS = {"w": 1, "s": -1, "a": 0, "d": 0}


class Side(NamedTuple):
    name: str
    player: Player | None = None  # None for a person


class PongMatch(ArcadeMatch):
    board = pong.BOARD

    def __init__(self, right: Side, left: Side, seed: int, points: int = POINTS) -> None:
        self._names, self._points_to_win = (left.name, right.name), points
        self.title = f"Pong: {left.name} against {right.name}"
        self.about = (
            f"The first to {points} points wins. A moving paddle puts its own speed on the ball, "
            "and a long rally gets faster. Against the computer you score "
            f"{RETURN_SCORE} for a return, {POINT_SCORE} for a point and {MATCH_SCORE} for a win."
        )
        # A keyboard repeats only the last key pressed, so two people need keys that stay on.
        shared = right.player is None and left.player is None
        right_keys, left_keys = (_ARROWS, _LETTERS) if shared else (_ARROWS | _LETTERS,) * 2
        self._right: Controller = right.player or Paddle(right_keys, latched=shared)
        self._left: Controller = left.player or Paddle(left_keys, latched=shared)
        alone = (right.player is None) != (left.player is None)
        scores = ScoreTable(self.title, f"to {points}") if alone else None
        self._your_side = int(right.player is None)  # if one person plays: 0 left, 1 right
        super().__init__([self._right, self._left], scores, seed)

    def new_game(self) -> None:
        self.points_won = [0, 0]  # left, right
        self.state = pong.serve(self.rng)[0]
        self.state[[pong.LEFT, pong.RIGHT]] = 0.0
        self._serve()

    def playing_controls(self) -> list[Control]:
        if len(self.paddles) < 2:
            more = "Or W and S, or the mouse. Tap to nudge, and hold to run. ← or → stops."
            return [self.paddle_control(paddle, "↑↓", "move", more) for paddle in self.paddles]
        more = "In a terminal the paddle keeps going until any other of its four keys."
        return [
            self.paddle_control(self.paddles[1], "w s", "left", more),
            self.paddle_control(self.paddles[0], "↑↓", "right", more),
        ]

    def point(self, x: float, y: float) -> None:
        if self.paddles:
            self.paddles[0].follow(pong.court_y(y))

    def step(self) -> None:
        state = self.state
        right = self.push(self._right, state, pong.RIGHT)
        left = self.push(self._left, pong.mirrored(state), pong.RIGHT)
        if self._until_serve > 0:
            self._until_serve -= 1 / self._pace()
            move_paddle(state, pong.RIGHT, right)
            move_paddle(state, pong.LEFT, left)
            self.show_step(self._pace())
            return

        self.message = ""
        across, upward = state[VX], state[VY]
        outcome = pong.step(state, right, left)
        self._steps += 1
        if state[VX] != across:
            self._returns += 1
            self.score += RETURN_SCORE * (int(across > 0) == self._your_side)
            self.sound("paddle")
        elif state[VY] != upward:
            self.sound("wall")
        if outcome != PLAYING:
            self._award(int(outcome == WON))
        elif self._steps == pong.STEP_LIMIT and not self.paddles:
            self.pause_with_message("A draw", 1.0)
            self.schedule(self._serve)
        self.show_step(self._pace())

    def sprites(self) -> list[Sprite]:
        return [*scoreboard(self.board, *self.points_won), *pong.sprites(self.state)]

    def status(self) -> list[Span]:
        left, right = self.points_won
        spans: list[Span] = [(f"{left} : {right}", "strong"), (f" to {self._points_to_win}", "dim")]
        return [*spans, ("  ", "dim"), *super().status()] if self.scores else spans

    def summary(self) -> str:
        (left, right), (left_points, right_points) = self._names, self.points_won
        return f"{left} {left_points}, {right} {right_points}. {super().summary()}".rstrip()

    def _pace(self) -> float:
        return self.speed * _STEPS_A_SECOND * min(1 + _SPEED_UP * self._returns, _MAX_SPEED_UP)

    def _serve(self) -> None:
        self.state[: pong.LEFT] = pong.serve(self.rng)[0, : pong.LEFT]
        self._steps = self._returns = 0
        self._until_serve = _SERVE_PAUSE
        self.message = "Match point" if max(self.points_won) == self._points_to_win - 1 > 0 else ""
        self.animation.rest(self.sprites())

    def _award(self, side: int) -> None:
        self.points_won[side] += 1
        good_news = side == self._your_side or not self.scores
        self.score += POINT_SCORE * good_news
        if self.points_won[side] < self._points_to_win:
            self.sound("point" if good_news else "miss")
            self.pause_with_message("", 0.4)
            self.schedule(self._serve)
            return
        self.score += MATCH_SCORE * good_news
        winner = "You win" if self.scores and good_news else f"{self._names[side]} wins"
        self.finish(f"{winner}, {max(self.points_won)} to {min(self.points_won)}.", won=good_news)
