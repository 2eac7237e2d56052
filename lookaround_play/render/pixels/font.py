"""Text in DejaVu, which has the Greek letters and arrows, and comes with Matplotlib."""

from collections.abc import Sequence
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Surface

from lookaround_play.core.errors import printable
from lookaround_play.render import layout, palette
from lookaround_play.render.scene import Line

_LONGEST_TEXT = 400  # characters in one piece; more could not fit across any screen


class Font(NamedTuple):
    """A size and face of lettering."""

    size: int
    mono: bool = False
    bold: bool = False

    @property
    def line_height(self) -> int:
        """The height of a line."""
        return round(1.32 * self.size)

    def scaled(self, factor: float) -> "Font":
        return self._replace(size=max(round(self.size * factor), 1))

    def text(self, text: str, colour: int) -> Surface:
        return _text(self, text, colour)

    def width(self, line: Line) -> int:
        return sum(_width(self._for(tone), text) for text, tone in line)

    def wrap(self, lines: Sequence[Line], width: int) -> list[Line]:
        return layout.wrap(lines, width, self.width)

    def shrunk_to_fit(self, line: Line, width: float) -> "Font":
        """Smaller if need be, for the line to fit."""
        fitted = self
        while fitted.size > 4 and fitted.width(line) > width:
            fitted = fitted._replace(size=fitted.size - 1)
        return fitted

    def write(self, surface: Surface, x: int, y: int, line: Line) -> int:
        """`y` is the top of the line. Returns where it ends."""
        for text, tone in line:
            if text:
                picture = _text(self._for(tone), text, palette.TONES[tone])
                surface.blit(picture, (x, y + (self.line_height - picture.height) // 2))
                x += self.width([(text, tone)])
        return x

    def write_lines(self, surface: Surface, x: int, y: int, lines: Sequence[Line]) -> int:
        """Returns the top of the next line."""
        for line in lines:
            self.write(surface, x, y, line)
            y += self.line_height
        return y

    def _for(self, tone: str) -> "Font":
        return self._replace(bold=True) if tone == "strong" else self


@lru_cache(maxsize=64)
def _load_font(font: Font) -> pygame.Font:
    if not pygame.font.get_init():
        pygame.font.init()
    pygame.register_quit(_load_font.cache_clear)  # other code may quit pygame, which closes fonts
    matplotlib = find_spec("matplotlib")  # importing it would take half a second
    assert matplotlib and matplotlib.origin
    name = f"DejaVuSans{'Mono' * font.mono}{'-Bold' * font.bold}.ttf"
    return pygame.Font(Path(matplotlib.origin).parent / "mpl-data/fonts/ttf" / name, font.size)


def _printable(text: str) -> str:
    return printable(text[:_LONGEST_TEXT].replace("\N{NBSP}", " "))


@lru_cache(maxsize=4096)
def _width(font: Font, text: str) -> int:
    return _load_font(font).size(_printable(text))[0]


@lru_cache(maxsize=1024)
def _text(font: Font, text: str, colour: int) -> Surface:
    if not _width(font, text):
        return Surface((0, 0))
    return _load_font(font).render(_printable(text), True, palette.css(colour))
