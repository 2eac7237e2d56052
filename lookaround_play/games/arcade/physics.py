"""The ball and the paddles, as Pong and Breakout share them.

The court is [-1, 1] on both axes, with y upward. Time is counted in steps. The ball is a point
that flies straight from one impact to the next, so no speed can carry it through anything.
"""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from lookaround_play.core.jit import jitable

State = NDArray[np.float64]
"""One game, as a row that `step` changes in place. Many games are the rows of a matrix."""

Player = Callable[[State, float], int]
"""Given the state from its own side and a uniform draw in [0, 1), a push: -1, 0 or +1."""

# Every state begins with the ball. A velocity is two places after its position.
X, Y, VX, VY = range(4)
NO_IMPACT = -1
LOST, PLAYING, WON = -1, 0, 1

HALF_PADDLE = 0.2
PADDLE_RANGE = 1 - HALF_PADDLE
THRUST = 0.05
DRAG = 0.6
NEAR_ENOUGH = 0.1


@jitable
def move_paddle(state: State, paddle: int, push: float) -> None:
    """`paddle` is the index of its position; its velocity comes next. A wall stops it dead."""
    velocity = (state[paddle + 1] + THRUST * push) * DRAG
    position = state[paddle] + velocity
    if abs(position) > PADDLE_RANGE:
        position, velocity = math.copysign(PADDLE_RANGE, position), 0.0
    state[paddle], state[paddle + 1] = position, velocity


@jitable
def covers(paddle: float, ball: float) -> bool:
    # Written as two ends so that rounding opens no gap between a paddle and the wall.
    return paddle - HALF_PADDLE <= ball <= paddle + HALF_PADDLE


@jitable
def time_to_leave(position: float, velocity: float, low: float, high: float) -> float:
    if velocity == 0:
        return math.inf
    gap = high - position if velocity > 0 else position - low
    return max(gap, 0.0) / abs(velocity)


@jitable
def fly(
    state: State, time: float, left: float, right: float, bottom: float, top: float
) -> tuple[int, float]:
    """Move the ball until it meets a side of this box, or `time` is up.

    Returns the axis on which it was stopped (X, Y or NO_IMPACT) and the time that is left.
    """
    until_x = time_to_leave(state[X], state[VX], left, right)
    until_y = time_to_leave(state[Y], state[VY], bottom, top)
    flight = min(time, until_x, until_y)
    state[X] = min(max(state[X] + state[VX] * flight, left), right)
    state[Y] = min(max(state[Y] + state[VY] * flight, bottom), top)
    if flight == until_x:
        return X, time - flight
    if flight == until_y:
        return Y, time - flight
    return NO_IMPACT, 0.0


@jitable
def bounce(state: State, axis: int) -> None:
    state[axis + 2] = -state[axis + 2]


@jitable
def reflected(position: float) -> float:
    """Where a ball that would reach `position` in the open is, between walls at -1 and 1."""
    return abs((position - 1) % 4 - 2) - 1


@jitable
def head_for(target: float, paddle: float) -> int:
    """The push that takes a paddle toward `target`, resting once it is near enough."""
    if abs(target - paddle) <= NEAR_ENOUGH:
        return 0
    return 1 if target > paddle else -1


@jitable
def push_at_random(state: State, luck: float) -> int:
    return int(3 * luck) - 1
