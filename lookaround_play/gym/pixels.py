"""Any game, observed as a small picture."""

from functools import cached_property
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box
from numpy.typing import NDArray

from lookaround_play.gym.base import GameEnv
from lookaround_play.render.pixels.frame import Painter

_USUAL_SIDE = 84  # pixels, as in the Atari papers
_SMALLEST_CELL = 5  # pixels; in a smaller one, a dot looks like a ghost


class PixelObservation(gymnasium.ObservationWrapper[NDArray[np.uint8], Any, Any]):
    env: GameEnv

    def __init__(self, env: GameEnv) -> None:
        super().__init__(env)
        board = env.scene().board
        cells = (board.width, board.height) if board.style == "maze" else (0, 0)
        width, height = (max(_USUAL_SIDE, _SMALLEST_CELL * (count + 2)) for count in cells)
        self._size = width, height
        self.observation_space = Box(0, 255, (height, width, 3), np.uint8)

    def observation(self, observation: Any) -> NDArray[np.uint8]:
        return self._painter.pixels(self.env.scene())

    @cached_property
    def _painter(self) -> Painter:
        return Painter(self._size, bars=False, em=1)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_painter"}
