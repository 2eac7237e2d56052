"""Arcade Pong and Breakout as vector environments."""

from collections.abc import Sequence

import numpy as np

from lookaround_play.environments.vector import Array, MapAxes, VectorEnvironment
from lookaround_play.games.arcade import batch, breakout, pong
from lookaround_play.games.arcade.levels import Level
from lookaround_play.games.arcade.physics import PADDLE_RANGE, VX, VY, WON, Player, State, X, Y
from lookaround_play.render.scene import Direction, Sprite

# Speeds are some twenty times smaller than positions, and a network would be slow to notice them.
_SPEED_SCALE = 20
_PONG_SCALES = np.array([1, 1, _SPEED_SCALE, _SPEED_SCALE, 1, _SPEED_SCALE, 1, _SPEED_SCALE])
_GAP_SCALE = 4
_BEST_SHARE = 0.2


def raw_pong(states: State) -> Array:
    return states.astype(np.float32)


def scaled_pong(states: State) -> Array:
    """The state in like units, and how far the ball is above each paddle."""
    seen = np.empty((len(states), pong.STATE_SIZE + 2), dtype=np.float32)
    np.multiply(states, _PONG_SCALES, out=seen[:, :-2])
    seen[:, -2] = _GAP_SCALE * (states[:, Y] - states[:, pong.LEFT])
    seen[:, -1] = _GAP_SCALE * (states[:, Y] - states[:, pong.RIGHT])
    return seen


def scaled_breakout(states: State) -> Array:
    """The ball and the paddle, and how far the ball is to the paddle's right."""
    seen = np.empty((len(states), 7), dtype=np.float32)
    seen[:, :-1] = states[:, : breakout.PADDLE_VX + 1]
    seen[:, [VX, VY, breakout.PADDLE_VX]] *= _SPEED_SCALE
    seen[:, -1] = _GAP_SCALE * (states[:, X] - states[:, breakout.PADDLE])
    return seen


class VectorPong(VectorEnvironment):
    """The learner has the right paddle, and the left too if there is no opponent.

    The only reward is the outcome: +1 for winning the point and -1 for losing it.
    """

    board = pong.BOARD
    moves = (Direction.DOWN, Direction.STAY, Direction.UP)
    step_limit = pong.STEP_LIMIT
    steps_a_second = 45
    map_axes = MapAxes(
        (pong.RIGHT, PADDLE_RANGE),
        (Y, 1),
        "y is the ball, x the paddle",
        ("ball above paddle", "ball below paddle"),
    )

    def __init__(self, opponent: Player | None, *, raw_state: bool = False) -> None:
        self.opponent = opponent
        self._encode = raw_pong if raw_state else scaled_pong
        self.seats = 2 if opponent is None else 1
        self.inputs = self._encode(np.zeros((1, pong.STATE_SIZE))).shape[1]

    def start(self, count: int, rng: np.random.Generator) -> Array:
        return pong.serve(rng, count)

    def observe(self, states: Array) -> Array:
        if self.opponent is None:
            states = np.concatenate([states, pong.mirrored(states)])
        return self._encode(states)

    def step(self, states: Array, actions: Array, rng: np.random.Generator) -> tuple[Array, Array]:
        if self.opponent is None:
            right, left = (actions - 1).reshape(2, -1)
            outcomes = batch.step_pong(states, right, left)
            outcomes = np.concatenate([outcomes, -outcomes])
        else:
            left = batch.pushes(self.opponent, pong.mirrored(states), rng)
            outcomes = batch.step_pong(states, actions - 1, left)
        return outcomes, outcomes

    def sprites(self, state: Array) -> Sequence[Sprite]:
        return pong.sprites(state)


class VectorBreakout(VectorEnvironment):
    """One ball on one level. Each brick is a reward of 1."""

    moves = (Direction.LEFT, Direction.STAY, Direction.RIGHT)
    inputs = 7
    steps_a_second = 45
    map_axes = MapAxes(
        (X, 1),
        (breakout.PADDLE, PADDLE_RANGE),
        "x is the ball, y the paddle",
        ("ball to its left", "ball to its right"),
    )

    def __init__(self, level: Level) -> None:
        self.level = level
        self.board = level.board
        self.step_limit = breakout.step_limit(level)

    def start(self, count: int, rng: np.random.Generator) -> Array:
        return breakout.serve(self.level, rng, count)

    def observe(self, states: Array) -> Array:
        return scaled_breakout(states)

    def step(self, states: Array, actions: Array, rng: np.random.Generator) -> tuple[Array, Array]:
        bricks = states[:, breakout.BRICKS_LEFT].copy()
        outcomes = batch.step_breakout(states, actions - 1)
        return bricks - states[:, breakout.BRICKS_LEFT], outcomes

    def sprites(self, state: Array) -> Sequence[Sprite]:
        return breakout.sprites(self.level, state)

    def successes(self, outcomes: Array, scores: Array) -> Array:
        """No beginner clears a level by luck, so the best fifth by bricks counts as well."""
        best = (scores >= np.quantile(scores, 1 - _BEST_SHARE)) & (scores > scores.min())
        return np.asarray((outcomes == WON) | best)
