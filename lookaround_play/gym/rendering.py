"""A scene as pixels, as coloured text, or in a window. pygame is imported only for pixels."""

import os
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from lookaround_play.core.errors import InputError
from lookaround_play.games.planes import covered_cells
from lookaround_play.render import palette
from lookaround_play.render.scene import Board, Cell, Scene

if TYPE_CHECKING:
    import pygame

    from lookaround_play.render.pixels.frame import Painter

Frame = NDArray[np.uint8] | str | None
RENDER_MODES = ["human", "rgb_array", "ansi"]

_SIDE = 640  # pixels
_BLOCK = 16  # video encoders want each side to be a multiple of this
_WALL = "%"
_SYMBOLS = {
    "pacman": "P", "ghost": "G", "scared": "g", "flashing": "g", "dot": ".", "capsule": "o",
    "ball": "O", "walker": "@", "paddle": "=", "rival": "=", "brick": "#",
}  # fmt: skip


class Renderer:
    def __init__(self, mode: str | None, frames_a_second: int) -> None:
        if mode not in (None, *RENDER_MODES):
            raise InputError(f"Unknown render_mode '{mode}'. Use {', '.join(RENDER_MODES)}.")
        self._mode, self._frames_a_second = mode, frames_a_second
        self._painter: Painter | None = None
        self._window: pygame.Window | None = None
        self._closed_by_user = False
        self._frames = 0

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy paints its own pictures, in its own window."""
        return Renderer, (self._mode, self._frames_a_second)

    def render(self, scene: Scene) -> Frame:
        if self._mode is None:
            gymnasium.logger.warn("There is nothing to render: give a render_mode when making.")
            return None
        if self._mode == "ansi":
            return as_text(scene)
        from lookaround_play.render.pixels.frame import Painter

        self._painter = self._painter or Painter(_size_for(scene.board), bars=False)
        if self._mode == "rgb_array":
            return self._painter.pixels(scene)
        if not self._closed_by_user:
            self._frames += 1
            clock = self._frames / self._frames_a_second
            self._show(self._painter.paint(replace(scene, clock=clock)), scene.title)
        return None

    def close(self) -> None:
        if self._window:
            self._window.destroy()
            self._window = None

    def _show(self, picture: "pygame.Surface", title: str) -> None:
        import pygame

        if not (self._window and pygame.display.get_init()):  # another package may have quit it
            pygame.display.init()
            if pygame.display.get_driver() == "offscreen" and not os.getenv("SDL_VIDEODRIVER"):
                gymnasium.logger.warn("There is no display for a window. Use rgb_array or ansi.")
            self._window, self._clock = pygame.Window(title, picture.size), pygame.Clock()
        self._window.get_surface().blit(picture)
        self._window.flip()
        self._clock.tick(self._frames_a_second)
        if any(event.type in (pygame.QUIT, pygame.WINDOWCLOSE) for event in pygame.event.get()):
            self._closed_by_user = True
            self.close()


def _size_for(board: Board) -> tuple[int, int]:
    blocks = _SIDE / _BLOCK / (max(board.width, board.height) + 1)
    width, height = (max(round(blocks * (side + 1)), 4) for side in (board.width, board.height))
    return _BLOCK * width, _BLOCK * height


def as_text(scene: Scene) -> str:
    board = scene.board
    cells: dict[Cell, tuple[str, int]] = {}
    for sprite in scene.sprites:
        symbol = sprite.label or _SYMBOLS.get(sprite.role, "?")
        look = symbol, palette.sprite_colour(sprite, 0.0)
        cells |= dict.fromkeys(covered_cells(sprite, board), look)
    width = 1 + max((len(sprite.label) or 1 for sprite in scene.sprites), default=1)

    def drawn(x: int, y: int) -> str:
        if (x, y) not in cells and board.is_open(x, y):
            return " " * width
        symbol, colour = cells.get((x, y), (_WALL, palette.WALL_EDGE))
        text = symbol.rjust(width)
        if os.getenv("NO_COLOR"):
            return text
        return "\x1b[38;2;{};{};{}m{}\x1b[0m".format(*colour.to_bytes(3), text)

    columns, rows = range(-1, board.width + 1), range(-1, board.height + 1)
    return "".join("".join(drawn(x, y) for x in columns) + "\n" for y in rows)
