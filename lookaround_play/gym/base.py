"""What every environment shares: its render modes, and how it refuses a step."""

from abc import ABC, abstractmethod
from typing import Any

import gymnasium
from gymnasium.error import ResetNeeded

from lookaround_play.core.errors import InputError
from lookaround_play.gym.rendering import RENDER_MODES, Frame, Renderer
from lookaround_play.render.scene import Scene

Info = dict[str, Any]


class GameEnv(gymnasium.Env[Any, Any], ABC):
    metadata = {"render_modes": RENDER_MODES, "render_fps": 6}  # noqa: RUF012

    def __init__(self, render_mode: str | None) -> None:
        self._renderer = Renderer(render_mode, self.metadata["render_fps"])
        self.render_mode = render_mode
        self._playing = False

    @abstractmethod
    def scene(self) -> Scene: ...

    def render(self) -> Frame:
        return self._renderer.render(self.scene())

    def close(self) -> None:
        self._renderer.close()

    def _refusal(self, action: object) -> Exception:
        if not self._playing:
            return ResetNeeded("No game is going on. Call reset() to start one.")
        return InputError(f"The action must be in {self.action_space}, not {action}.")
