"""Text in the DejaVu font, which has Greek letters and arrows, and comes with Matplotlib."""

from collections.abc import Sequence
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Surface

from lookaround_play.core.errors import printable
from lookaround_play.render import layout, palette
from lookaround_play.render.pixels.shapes import blit_centred
from lookaround_play.render.scene import Line, Tone

_LONGEST_TEXT = 400  # characters; more could not fit across any screen


class Font(NamedTuple):
    size: int
    mono: bool = False
    bold: bool = False

    @property
    def line_height(self) -> int:
        return round(1.32 * self.size)

    def scaled(self, factor: float) -> "Font":
        return self._replace(size=max(round(self.size * factor), 1))

    def width(self, line: Line | str) -> int:
        if isinstance(line, str):
            return _width(self, line)
        return sum(_width(self._for_tone(tone), text) for text, tone in line)

    def wrap(self, lines: Sequence[Line], width: int) -> list[Line]:
        return layout.wrap(lines, width, self.width)

    def shrunk_to_fit(self, line: Line | str, width: float) -> "Font":
        font = self
        while font.size > 4 and font.width(line) > width:
            font = font._replace(size=font.size - 1)
        return font

    def render(self, text: str, colour: int) -> Surface:
        return _render(self, text, colour)

    def write(self, surface: Surface, x: int, y: int, line: Line) -> int:
        """Write a line with its top left corner at (x, y). Returns the x after it."""
        for text, tone in line:
            font = self._for_tone(tone)
            picture = font.render(text, palette.TONES[tone])
            surface.blit(picture, (x, y + (self.line_height - picture.height) // 2))
            x += font.width(text)
        return x

    def write_lines(self, surface: Surface, x: int, y: int, lines: Sequence[Line]) -> None:
        for index, line in enumerate(lines):
            self.write(surface, x, y + index * self.line_height, line)

    def write_centred(self, surface: Surface, x: float, y: float, text: str, colour: int) -> None:
        blit_centred(surface, self.render(text, colour), x, y)

    def _for_tone(self, tone: Tone) -> "Font":
        return self._replace(bold=True) if tone == "strong" else self


@lru_cache(maxsize=64)
def _load(font: Font) -> pygame.Font:
    if not pygame.font.get_init():
        pygame.font.init()
    pygame.register_quit(_load.cache_clear)  # other code may quit pygame, which closes fonts
    matplotlib = find_spec("matplotlib")  # importing it would take half a second
    assert matplotlib and matplotlib.origin
    name = f"DejaVuSans{'Mono' * font.mono}{'-Bold' * font.bold}.ttf"
    return pygame.Font(Path(matplotlib.origin).parent / "mpl-data/fonts/ttf" / name, font.size)


def _printable(text: str) -> str:
    return printable(text[:_LONGEST_TEXT].replace("\N{NBSP}", " "))


@lru_cache(maxsize=4096)
def _width(font: Font, text: str) -> int:
    return _load(font).size(_printable(text))[0]


@lru_cache(maxsize=1024)
def _render(font: Font, text: str, colour: int) -> Surface:
    if not _width(font, text):  # pygame refuses text with no width
        return Surface((0, 0))
    return _load(font).render(_printable(text), True, palette.css(colour))
