"""Arcade Pong and Breakout, one game or many. Actions: 0 down or left, 1 stay, 2 up or right."""

from operator import index
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from lookaround_play.core.errors import InputError
from lookaround_play.environments.vector import Array
from lookaround_play.games.arcade.physics import PLAYING, WON
from lookaround_play.gym.base import GameEnv, Info
from lookaround_play.gym.courts import FRAMES_A_SECOND, Court
from lookaround_play.gym.rendering import Frame, Renderer
from lookaround_play.render.scene import Scene

_ACTIONS = 3


class ArcadeEnv(GameEnv):
    metadata = GameEnv.metadata | {"render_fps": FRAMES_A_SECOND}

    def __init__(self, court: Court, render_mode: str | None) -> None:
        super().__init__(render_mode)
        self.court = court
        self.action_space = Discrete(_ACTIONS)
        self.observation_space = court.observation_space()
        self.state = court.vector.start(1, self.np_random)[0]

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        self.state, self._playing = self.court.vector.start(1, self.np_random)[0], True
        return self._observe(), {"action_mask": self.action_masks().view(np.int8)}

    def step(self, action: Any) -> tuple[Array, float, bool, bool, Info]:
        if not (self._playing and 0 <= (number := index(action)) < _ACTIONS):
            raise self._refusal(action)
        reward, outcome = self.court.step(self.state, number - 1, self.np_random)
        self._playing = outcome == PLAYING
        info = {"action_mask": self.action_masks().view(np.int8), "is_success": outcome == WON}
        return self._observe(), reward, not self._playing, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        return np.array([True] * _ACTIONS)

    def scene(self) -> Scene:
        return self.court.scene(self.state)

    def _observe(self) -> Array:
        if self.render_mode == "human":
            self.render()
        return self.court.observe(self.state[np.newaxis])[0]  # type: ignore[no-any-return]


class ArcadeVectorEnv(VectorEnv[Array, Array, Array]):
    """Compiled code steps every game at once. One that has ended starts again on the next step."""

    metadata = ArcadeEnv.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, court: Court, count: int, step_limit: float, render_mode: str | None):
        self._renderer = Renderer(render_mode, FRAMES_A_SECOND)
        self.court, self.num_envs, self.render_mode = court, count, render_mode
        self.single_action_space = Discrete(_ACTIONS)
        self.single_observation_space = court.observation_space()
        self.action_space = batch_space(self.single_action_space, count)
        self.observation_space = batch_space(self.single_observation_space, count)
        self._step_limit = step_limit
        self._states: Array = np.empty(0)
        self._steps, self._ended = np.zeros(count, int), np.zeros(count, bool)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        if len(self._states) and options and "reset_mask" in options:
            self._serve(options["reset_mask"])
        else:
            self._states = self.court.vector.start(self.num_envs, self.np_random)
            self._steps[:], self._ended[:] = 0, False
        return self._observe(), self._info()

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        if not len(self._states):
            raise ResetNeeded("No game is going on. Call reset() to start them.")
        actions = np.asarray(actions)
        fitting = actions.shape == (self.num_envs,) and actions.dtype.kind in "iu"
        if not (fitting and actions.min() >= 0 and actions.max() < _ACTIONS):
            raise InputError(f"Give {self.num_envs:,} actions, each of them 0, 1 or 2.")
        rewards, outcomes = self.court.vector.step(
            self._states, actions.astype(int), self.np_random
        )
        rewards = rewards.astype(float)
        self._steps += 1
        if self._ended.any():
            rewards[self._ended], outcomes[self._ended] = 0, PLAYING
            self._serve(self._ended)
        terminated, truncated = outcomes != PLAYING, self._steps >= self._step_limit
        self._ended = terminated | truncated
        info = self._info(is_success=outcomes == WON)
        return self._observe(), rewards, terminated, truncated, info

    def render(self) -> tuple[Frame, ...] | None:  # type: ignore[override]
        """A frame of each game. A window shows the first."""
        if self.render_mode in ("human", None):
            self._renderer.render(self.court.scene(self._states[0]))
            return None
        return tuple(self._renderer.render(self.court.scene(state)) for state in self._states)

    def close_extras(self, **kwargs: Any) -> None:
        self._renderer.close()

    def _serve(self, games: Array) -> None:
        self._states[games] = self.court.vector.start(int(games.sum()), self.np_random)
        self._steps[games] = 0
        self._ended = self._ended & ~games

    def _observe(self) -> Array:
        if self.render_mode == "human":
            self.render()
        return self.court.observe(self._states)

    def _info(self, **more: Array) -> Info:
        """Gymnasium wants `_key` beside each key, to say which games have it."""
        info = {"action_mask": np.ones((self.num_envs, _ACTIONS), np.int8), **more}
        return info | {f"_{key}": np.ones(self.num_envs, bool) for key in info}
