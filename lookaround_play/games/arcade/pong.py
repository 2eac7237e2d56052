"""Arcade Pong.

State: the ball's x, y, vx and vy, then the left paddle's y and vy, then the right paddle's.
Actions: a push of -1 (down), 0 or +1 (up). Every player believes that it has the right paddle,
so the left one is shown the `mirrored` state.
Ending: one point is an episode. The right paddle has WON or LOST, or it is a draw at STEP_LIMIT.
"""

import numpy as np

from lookaround_play.core.jit import jitable
from lookaround_play.games.arcade.physics import (
    HALF_PADDLE,
    LOST,
    NO_IMPACT,
    PADDLE_RANGE,
    PLAYING,
    VX,
    VY,
    WON,
    Player,
    State,
    X,
    Y,
    bounce,
    covers,
    fly,
    head_for,
    move_paddle,
    push_at_random,
    reflected,
)
from lookaround_play.render.scene import Board, Sprite

LEFT, LEFT_VY, RIGHT, RIGHT_VY = range(4, 8)
STATE_SIZE = 8
STEP_LIMIT = 1000
SERVE_VX = 0.03
SERVE_VY = (0.01, 0.05)
BOARD = Board(30, 20, style="court")

_MIRROR_ORDER = np.array([X, Y, VX, VY, RIGHT, RIGHT_VY, LEFT, LEFT_VY])
_MIRROR_SIGNS = np.array([-1, 1, -1, 1, 1, 1, 1, 1], dtype=np.int8)


def serve(rng: np.random.Generator, count: int = 1) -> State:
    """The first states of `count` points, one to a row."""
    states = np.zeros((count, STATE_SIZE))
    states[:, VX] = rng.choice((-1, 1), count) * SERVE_VX
    states[:, VY] = rng.choice((-1, 1), count) * rng.uniform(*SERVE_VY, count)
    states[:, [LEFT, RIGHT]] = rng.uniform(-PADDLE_RANGE, PADDLE_RANGE, (count, 2))
    return states


@jitable
def step(state: State, right_push: float, left_push: float) -> int:
    """Move the paddles, then the ball. Returns how the right paddle stands."""
    move_paddle(state, RIGHT, right_push)
    move_paddle(state, LEFT, left_push)
    time = 1.0
    while True:
        axis, time = fly(state, time, -1.0, 1.0, -1.0, 1.0)
        if axis == NO_IMPACT:
            return PLAYING
        if axis == X:
            paddle = RIGHT if state[VX] > 0 else LEFT
            if not covers(state[paddle], state[Y]):
                return LOST if paddle == RIGHT else WON
            state[VY] += state[paddle + 1]
        bounce(state, axis)


def mirrored(states: State) -> State:
    """A state, or rows of them, as the left paddle's player sees it."""
    return states.take(_MIRROR_ORDER, axis=-1) * _MIRROR_SIGNS


@jitable
def follow(state: State, luck: float) -> int:
    return head_for(state[Y], state[RIGHT])


@jitable
def predict(state: State, luck: float) -> int:
    """Head for where the ball will arrive, through at most two bounces, or else for the middle."""
    if state[VX] > 0:
        arrival = state[Y] + state[VY] * (1 - state[X]) / state[VX]
        if abs(arrival) <= 5:  # each bounce folds away a court's height, which is 2
            return head_for(reflected(arrival), state[RIGHT])
    return head_for(0.0, state[RIGHT])


PLAYERS: dict[str, Player] = {"follow": follow, "predict": predict, "random": push_at_random}


def sprites(state: State) -> list[Sprite]:
    """The ball is drawn a cell wide, so the court is drawn half a cell larger all round."""
    last_column, last_row = BOARD.width - 1, BOARD.height - 1
    length = HALF_PADDLE * last_row + 1

    def row(y: float) -> float:
        return float(1 - y) / 2 * last_row

    return [
        Sprite("rival", 0, row(state[LEFT]), height=length),
        Sprite("paddle", last_column, row(state[RIGHT]), height=length),
        Sprite("ball", 1 + float(state[X] + 1) / 2 * (last_column - 2), row(state[Y])),
    ]


def court_y(row: float) -> float:
    """The height in the court of a row of the board: where the mouse points."""
    return 1 - 2 * row / (BOARD.height - 1)
