"""Arcade Pong, a point at a time, in the form that a user's own class plays."""

from typing import Any, NamedTuple, NoReturn

import numpy as np

from lookaround_play.core.chance import Chance
from lookaround_play.games.arcade import pong
from lookaround_play.games.arcade.physics import LOST, WON, Player
from lookaround_play.games.grid import GridGame, Outcome
from lookaround_play.games.view import View
from lookaround_play.render.scene import Direction, Sprite

PUSHES = {Direction.UP: 1, Direction.DOWN: -1, Direction.STAY: 0}
_OUTCOMES = {0: Outcome.PLAYING, WON: Outcome.WON, LOST: Outcome.LOST}
_LUCK = [(1 / 6, 1 / 3), (1 / 2, 1 / 3), (5 / 6, 1 / 3)]  # a player needs no finer draw


class Court(NamedTuple):
    """As the player sees it: its own paddle is on the right, at x = 1, and y is upward."""

    ball_x: float
    ball_y: float
    ball_vx: float
    ball_vy: float
    rival_y: float
    rival_vy: float
    paddle_y: float
    paddle_vy: float
    result: int = 0  # 1 once the point is won, and -1 once it is lost

    def mirrored(self) -> "Court":
        x, y, vx, vy, rival, rival_vy, paddle, paddle_vy, result = self
        return Court(-x, y, -vx, vy, paddle, paddle_vy, rival, rival_vy, -result)

    def after(self, push: int, rival_push: int) -> "Court":
        state: Any = list(self)
        state[-1] = pong.step(state, push, rival_push)
        return Court._make(state)


def serve(rng: np.random.Generator) -> Court:
    return Court(*pong.serve(rng)[0].tolist())


class CourtView(View):
    """For looking ahead, the rival follows the ball."""

    __slots__ = ()

    @property
    def ball(self) -> tuple[float, float]:
        return self.state.ball_x, self.state.ball_y

    @property
    def heading(self) -> tuple[float, float]:
        """How far the ball moves in a step, to the right and upward."""
        return self.state.ball_vx, self.state.ball_vy

    @property
    def paddle(self) -> float:
        """The height of its centre."""
        return float(self.state.paddle_y)

    @property
    def rival(self) -> float:
        return float(self.state.rival_y)


class ArcadePong(GridGame[Court]):
    """The only reward is the outcome: +1 or -1."""

    board, start, step_limit = (
        pong.BOARD,
        Court(0, 0, pong.SERVE_VX, 0, 0, 0, 0, 0),
        pong.STEP_LIMIT,
    )
    piece, reward_scale, has_cells = "the ball", 1.0, False

    def __init__(self, rival: Player = pong.follow) -> None:
        self._rival: Any = rival

    def actions(self, state: Court) -> tuple[Direction, ...]:
        return (*PUSHES,)

    def step(self, state: Court, action: Direction, chance: Chance) -> tuple[Court, float]:
        after = state.after(PUSHES[action], self._rival(state.mirrored()[:-1], chance.pick(_LUCK)))
        return after, float(after.result)

    def outcome(self, state: Court) -> Outcome:
        return _OUTCOMES[state.result]

    def view(self, state: Court) -> CourtView:
        return CourtView(_AGAINST_FOLLOW, state)

    def sprites(self, state: Any) -> list[Sprite]:
        return pong.sprites(state)

    def place(self, *_: Any) -> NoReturn:
        raise NotImplementedError("The court has no cells")


_AGAINST_FOLLOW = ArcadePong()
