"""What the single and the vector environment need to know of an arcade game."""

from abc import ABC, abstractmethod

import numpy as np
from gymnasium.spaces import Box

from lookaround_play.environments.vector import Array, VectorEnvironment
from lookaround_play.environments.vector_arcade import VectorBreakout, VectorPong
from lookaround_play.games.arcade import breakout, pong
from lookaround_play.games.arcade.physics import VX, VY, State
from lookaround_play.render.scene import Scene

FRAMES_A_SECOND = 30
_TOP_SPEED = 2.0  # each return in Pong can add 0.075, and 1,000 steps hold 15 returns


class Court(ABC):
    """`features` shows what our own tuned learners see, in place of the state."""

    def __init__(self, title: str, vector: VectorEnvironment, *, features: bool) -> None:
        self.title, self.vector, self._features = title, vector, features

    @abstractmethod
    def step(self, state: State, push: int, rng: np.random.Generator) -> tuple[float, int]:
        """The reward and the outcome. For one game, plain Python beats a call to compiled code."""

    @abstractmethod
    def _visible(self, states: State) -> Array: ...

    def observe(self, states: State) -> Array:
        return self.vector.observe(states) if self._features else self._visible(states)

    def observation_space(self) -> Box:
        """Every observed number is largest with the ball and the paddles in opposite corners."""
        corner = -np.ones_like(self.vector.start(1, np.random.default_rng(0)))
        corner[:, :VX], corner[:, [VX, VY]] = 1, _TOP_SPEED
        limits = np.abs(self.observe(corner)[0]).clip(min=1)
        return Box(-limits, limits, dtype=np.float32)

    def scene(self, state: State) -> Scene:
        return Scene(self.title, [], self.vector.board, self.vector.sprites(state))


class PongCourt(Court):
    vector: VectorPong

    def step(self, state: State, push: int, rng: np.random.Generator) -> tuple[float, int]:
        assert self.vector.opponent
        outcome = pong.step(state, push, self.vector.opponent(pong.mirrored(state), rng.random()))
        return float(outcome), outcome

    def _visible(self, states: State) -> Array:
        return states.astype(np.float32)


class BreakoutCourt(Court):
    vector: VectorBreakout

    def step(self, state: State, push: int, rng: np.random.Generator) -> tuple[float, int]:
        bricks = state[breakout.BRICKS_LEFT]
        outcome = breakout.step(state, push)
        return float(bricks - state[breakout.BRICKS_LEFT]), outcome

    def _visible(self, states: State) -> Array:
        """The ball and the paddle, then each cell: 1 for a brick, -1 for a wall, 0 if empty."""
        moving, cells = states[:, : breakout.PADDLE_VX + 1], np.sign(states[:, breakout.GRID :])
        return np.concatenate([moving, cells], axis=1, dtype=np.float32)


COURTS: dict[str, type[Court]] = {"pong": PongCourt, "breakout": BreakoutCourt}
