"""The window itself."""

import os

import pygame
from pygame import Surface

from lookaround_play.core.errors import InputError
from lookaround_play.render import palette
from lookaround_play.render.pixels.shapes import Size
from lookaround_play.render.pixels.sprites import drawing
from lookaround_play.window.quiet import silenced_stderr

SMALLEST = (480, 320)
_INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")
_FORWARDED_DRIVERS = ("x11", "wayland")
_KEY_REPEAT = (400, 60)  # milliseconds until the first, and between the rest


def require_display() -> None:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    try:
        with silenced_stderr():
            pygame.display.init()
        driver = pygame.display.get_driver()
    except pygame.error:
        driver = None
    if not driver or not _is_visible(driver):
        pygame.display.quit()
        raise InputError(
            "There is no display to open a window on, as happens over SSH. "
            "Leave out --ui window to use the terminal."
        )


def _is_visible(driver: str) -> bool:
    """With no screen, SDL draws to memory. Over SSH, it may use the remote machine's screen."""
    if driver == os.getenv("SDL_VIDEODRIVER"):  # the user chose it
        return True
    if os.getenv("SSH_CONNECTION"):
        return driver in _FORWARDED_DRIVERS
    return driver not in _INVISIBLE_DRIVERS


class Display:
    def __init__(self) -> None:
        require_display()
        if pygame.display.get_driver() == "x11":  # OpenGL is very slow with no graphics card
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        width, height = pygame.display.get_desktop_sizes()[0]
        width = max(round(0.85 * min(width, height * 16 / 9)), SMALLEST[0])
        size = width, max(width * 9 // 16, SMALLEST[1])
        self.window = pygame.Window("lookaround-play", size, resizable=True, allow_high_dpi=True)
        self.window.minimum_size = SMALLEST
        self.window.set_icon(drawing("pacman-4", 64, palette.YELLOW))
        self.full_screen = False
        pygame.key.set_repeat(*_KEY_REPEAT)

    @property
    def size(self) -> Size:
        """In real pixels. On a high-DPI screen these are smaller than the mouse's units."""
        width, height = self.window.get_surface().size
        return max(width, SMALLEST[0]), max(height, SMALLEST[1])  # a desktop may ignore our minimum

    def pixel(self, mouse: tuple[int, int]) -> tuple[float, float]:
        density = self.window.get_surface().width / self.window.size[0]
        return mouse[0] * density, mouse[1] * density

    def show(self, picture: Surface) -> None:
        self.window.get_surface().blit(picture)
        self.window.flip()

    def toggle_full_screen(self) -> None:
        self.full_screen = not self.full_screen
        if self.full_screen:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()

    def close(self) -> None:
        self.window.destroy()
        pygame.display.quit()
