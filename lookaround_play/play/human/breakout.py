"""A game of arcade Breakout, with lives and levels. Each ball is one episode."""

from collections.abc import Sequence

from lookaround_play.games.arcade import breakout
from lookaround_play.games.arcade.breakout import BRICKS_LEFT, PADDLE
from lookaround_play.games.arcade.levels import Level
from lookaround_play.games.arcade.physics import LOST, VX, VY, WON, Player, X, Y, move_paddle
from lookaround_play.play.human.arcade_match import ArcadeMatch, Controller
from lookaround_play.play.human.paddle import Paddle
from lookaround_play.play.human.scored_match import lives_and_level
from lookaround_play.play.human.scores import ScoreTable
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import Span, Sprite

LIVES = 5
BRICK_SCORE, LEVEL_SCORE = 10, 500
_STEPS_A_SECOND = 3.5  # times the speed setting
_SPEED_UP = 0.06  # for each level cleared
_SERVE_PAUSE = 1.2
_NEAR_PADDLE = -0.9
_KEYS = {"left": -1, "right": 1, "up": 0, "down": 0, "a": -1, "d": 1, "w": 0, "s": 0}


class BreakoutMatch(ArcadeMatch):
    about = (
        f"Break every brick (+{BRICK_SCORE} each). The nearer the ball lands to an end of the "
        "paddle, the wider it leaves, and it gets faster as the bricks go. A cleared level gives "
        f"{LEVEL_SCORE} points and a life."
    )
    has_lives = True

    def __init__(
        self, levels: Sequence[Level], seed: int, player: Player | None = None, name: str = ""
    ) -> None:
        """With no `player`, a person moves the paddle."""
        self._levels, self._who = levels, f"{name} plays " if player else ""
        self._controller: Controller = player or Paddle(_KEYS)
        drawings = "\n".join(level.text for level in levels)
        super().__init__(
            [self._controller], None if player else ScoreTable("Breakout", drawings), seed
        )

    def new_game(self) -> None:
        self.lives, self.cleared = LIVES, 0
        self._next_level()

    def playing_controls(self) -> list[Control]:
        more = "Or A and D, or the mouse. Tap to nudge, and hold to run. ↑ or ↓ stops."
        return [self.paddle_control(paddle, "←→", "move", more) for paddle in self.paddles]

    def point(self, x: float, y: float) -> None:
        for paddle in self.paddles:
            paddle.follow(breakout.court_x(self.level, x))

    def progress(self) -> list[Span]:
        return lives_and_level(self.lives, min(self.cleared + 1, len(self._levels)))

    def sprites(self) -> list[Sprite]:
        return breakout.sprites(self.level, self.state)

    def step(self) -> None:
        pace = self.speed * _STEPS_A_SECOND * (1 + _SPEED_UP * self.cleared)
        push = self.push(self._controller, self.state, PADDLE)
        if self._until_serve > 0:  # the ball stays on the paddle
            self._until_serve -= 1 / pace
            move_paddle(self.state, PADDLE, push)
            self.state[X] = self.state[PADDLE]
            if self._until_serve <= 0:
                breakout.serve_again(self.state, self.rng)
        else:
            self._move_ball(push)
        self.show_step(pace)

    def _move_ball(self, push: float) -> None:
        state = self.state
        across, upward, bricks = state[[VX, VY, BRICKS_LEFT]].tolist()
        outcome = breakout.step(state, push)
        self._steps += 1
        if broken := bricks - float(state[BRICKS_LEFT]):
            self.score += BRICK_SCORE * broken
            self.sound("brick")
        elif (state[VX], state[VY]) != (across, upward):
            self.sound("paddle" if upward < 0 < state[VY] and state[Y] < _NEAR_PADDLE else "wall")

        stuck = not self.paddles and self._steps == breakout.step_limit(self.level)
        if outcome == WON:
            self._clear_level()
        elif outcome == LOST or stuck:
            self._lose_life()

    def _clear_level(self) -> None:
        self.score += LEVEL_SCORE
        self.cleared += 1
        if self.cleared == len(self._levels):
            self.finish("Every brick is gone!", won=True)
            return
        self.lives += 1
        self.sound("level")
        self.pause_with_message("Cleared! An extra life", 1.5)
        self.schedule(self._next_level)

    def _lose_life(self) -> None:
        self.lives -= 1
        if not self.lives:
            self.finish("Game over.", won=False)
            return
        self.sound("miss")
        self.pause_with_message("Missed", 0.8)
        self.schedule(self._serve)

    def _next_level(self) -> None:
        self.level = self._levels[self.cleared]
        self.title, self.board = f"{self._who}Breakout {self.level.name}", self.level.board
        self.state = breakout.serve(self.level, self.rng)[0]
        self._serve()

    def _serve(self) -> None:
        breakout.serve_again(self.state, self.rng)
        self._until_serve, self._steps = _SERVE_PAUSE, 0
        self.animation.rest(self.sprites())
