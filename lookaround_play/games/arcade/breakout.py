"""Arcade Breakout.

State: the ball's x, y, vx and vy, the paddle's x and vx, the bricks left and at the start, the
size of the level's grid, the ball's cell in it, and then the grid, row by row from the top.
Actions: a push of -1 (left), 0 or +1 (right). The ball leaves the paddle at an angle set by where
it lands, and faster as the bricks go.
Ending: one ball is an episode. It is WON with the last brick and LOST by a miss.
"""

import math

import numpy as np

from lookaround_play.core.jit import jitable
from lookaround_play.games.arcade.levels import EMPTY, SOLID, Level
from lookaround_play.games.arcade.physics import (
    HALF_PADDLE,
    LOST,
    NO_IMPACT,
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
    time_to_leave,
)
from lookaround_play.render.scene import Sprite

PADDLE, PADDLE_VX, BRICKS_LEFT, BRICKS_AT_START, COLUMNS, ROWS, COLUMN, ROW, GRID = range(4, 13)
FIRST_SPEED, LAST_SPEED = 0.04, 0.065
WIDEST_ANGLE = math.radians(55)
BALL_SIZE = 0.7


def step_limit(level: Level) -> int:
    """Where an agent's ball is cut off: several times what a steady player needs."""
    return 2000 + 200 * level.bricks


def serve(level: Level, rng: np.random.Generator, count: int = 1) -> State:
    """The first states of `count` games, one to a row."""
    states = np.zeros((count, GRID + level.grid.size))
    states[:, [BRICKS_LEFT, BRICKS_AT_START]] = level.bricks
    states[:, [ROWS, COLUMNS]] = level.grid.shape
    states[:, GRID:] = level.grid.ravel()
    for state in states:
        serve_again(state, rng)
    return states


def serve_again(state: State, rng: np.random.Generator) -> None:
    """Send a new ball up from the paddle. The bricks stay as they are."""
    state[X], state[Y], state[PADDLE_VX] = state[PADDLE], -1.0, 0.0
    state[COLUMN], state[ROW] = (state[X] + 1) / 2 * state[COLUMNS] // 1, state[ROWS] - 1
    launch(state, rng.uniform(-0.7, 0.7))


@jitable
def launch(state: State, aim: float) -> None:
    """Send the ball upward: `aim` runs from -1 at the paddle's left end to 1 at its right."""
    cleared = 1 - state[BRICKS_LEFT] / state[BRICKS_AT_START]
    speed = FIRST_SPEED + (LAST_SPEED - FIRST_SPEED) * cleared
    state[VX] = speed * math.sin(aim * WIDEST_ANGLE)
    state[VY] = speed * math.cos(aim * WIDEST_ANGLE)


@jitable
def step(state: State, push: float) -> int:
    """Move the paddle, then the ball, which is followed through each cell that it crosses."""
    move_paddle(state, PADDLE, push)
    columns, rows = int(state[COLUMNS]), int(state[ROWS])
    time = 1.0
    while True:
        column, row = int(state[COLUMN]), int(state[ROW])
        left, right = 2 * column / columns - 1, 2 * (column + 1) / columns - 1
        bottom, top = 1 - 2 * (row + 1) / rows, 1 - 2 * row / rows
        axis, time = fly(state, time, left, right, bottom, top)
        if axis == NO_IMPACT:
            return PLAYING
        if axis == X:
            column += 1 if state[VX] > 0 else -1
        else:
            row -= 1 if state[VY] > 0 else -1

        ahead = GRID + row * columns + column
        if row == rows:
            if not covers(state[PADDLE], state[X]):
                return LOST
            launch(state, (state[X] - state[PADDLE]) / HALF_PADDLE)
        elif row < 0 or not 0 <= column < columns or state[ahead] == SOLID:
            bounce(state, axis)
        elif state[ahead] == EMPTY:
            state[COLUMN], state[ROW] = column, row
        else:
            bounce(state, axis)
            state[ahead] = EMPTY
            state[BRICKS_LEFT] -= 1
            if state[BRICKS_LEFT] == 0:
                return WON


@jitable
def follow(state: State, luck: float) -> int:
    return head_for(state[X], state[PADDLE])


@jitable
def predict(state: State, luck: float) -> int:
    """Head for where a falling ball will land if it meets no brick, and follow a rising one."""
    if state[VY] >= 0:
        return follow(state, luck)
    landing = state[X] + state[VX] * time_to_leave(state[Y], state[VY], -1.0, 1.0)
    return head_for(reflected(landing), state[PADDLE])


PLAYERS: dict[str, Player] = {"follow": follow, "predict": predict, "random": push_at_random}


def sprites(level: Level, state: State) -> list[Sprite]:
    """The bricks, the paddle and the ball, on `level.board`."""
    rows, width = len(level.grid), level.board.width
    bricks = level.brick_sprites[state[GRID:] > EMPTY].tolist()

    def ball_within(share: float, cells: int) -> float:
        return min(max(float(share) * cells, BALL_SIZE / 2), cells - BALL_SIZE / 2) - 0.5

    ball = ball_within((state[X] + 1) / 2, width), ball_within((1 - state[Y]) / 2, rows)
    return [
        *bricks,
        Sprite("paddle", float(state[PADDLE] + 1) / 2 * width - 0.5, rows, HALF_PADDLE * width),
        Sprite("ball", *ball, BALL_SIZE, BALL_SIZE),
    ]


def court_x(level: Level, column: float) -> float:
    """The place across the court of a column of the board: where the mouse points."""
    return 2 * (column + 0.5) / level.board.width - 1
