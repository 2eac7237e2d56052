"""A rectangle of coloured characters, held in arrays so that frames are cheap to compare."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from lookaround_play.render import layout, palette
from lookaround_play.render.palette import Colours
from lookaround_play.render.scene import Line

_BOLD = 1 << 24  # a flag stored above the 24 bits of the foreground colour
_UPPER_HALF = ord("▀")
_SPACE = ord(" ")
_WIDE_END = 0  # marks the second column of a wide character


class Canvas:
    def __init__(self, cells: NDArray[np.uint32]) -> None:
        self.cells = cells
        self.glyphs, self.fg, self.bg = cells
        self.height: int = cells.shape[1]
        self.width: int = cells.shape[2]

    @classmethod
    def blank(cls, width: int, height: int) -> "Canvas":
        canvas = cls(np.empty((3, height, width), np.uint32))
        canvas.fill(palette.BACKGROUND)
        return canvas

    def part(self, x: int, y: int, width: int, height: int) -> "Canvas":
        """A view of a rectangle of this canvas. Drawing on it changes this canvas."""
        return Canvas(self.cells[:, y : y + max(height, 0), x : x + max(width, 0)])

    def rows(self, y: int, height: int) -> "Canvas":
        return self.part(0, y, self.width, height)

    def box(self, x: int, y: int, width: int, height: int, colour: int) -> "Canvas":
        """Fill a rectangle with a colour, and return it as a `part`."""
        part = self.part(x, y, width, height)
        part.fill(colour)
        return part

    def fill(self, colour: int) -> None:
        self.glyphs[:], self.fg[:], self.bg[:] = _SPACE, colour, colour

    def write(self, x: int, y: int, text: str, fg: int, *, bold: bool = False) -> int:
        """Write text, keeping the background. Returns the column after it, even past the edge."""
        codes = _codes(text)
        shown = codes[: max(self.width - x, 0)]
        if 0 <= y < self.height and x >= 0 and len(shown):
            self.glyphs[y, x : x + len(shown)] = shown
            self.fg[y, x : x + len(shown)] = fg | (_BOLD if bold else 0)
            if len(shown) < len(codes) and codes[len(shown)] == _WIDE_END:
                self.glyphs[y, -1] = _SPACE
        return x + len(codes)

    def write_line(self, x: int, y: int, line: Line) -> None:
        for text, tone in line:
            x = self.write(x, y, text, palette.TONES[tone], bold=tone == "strong")

    def write_lines(self, x: int, y: int, lines: Sequence[Line]) -> None:
        for row, line in enumerate(lines, y):
            self.write_line(x, row, line)

    def label(self, x: int, y: int, text: str) -> None:
        """Write over pixels, in black or white. The background changes if neither is readable."""
        bgs = self.bg[y, x : x + len(text)]
        middle = int(bgs[len(bgs) // 2])
        fg = palette.text_colour_on(middle)
        if any(palette.text_colour_on(bg) != fg for bg in bgs.tolist()):
            bgs[:] = middle
        self.write(x, y, text, fg, bold=True)

    def paint(self, pixels: Colours) -> None:
        """Draw pixels from the top left. Each character shows two, one above the other."""
        if len(pixels) % 2:
            pixels = np.vstack([pixels, np.full_like(pixels[:1], palette.BACKGROUND)])
        top = pixels[0::2][: self.height, : self.width]
        bottom = pixels[1::2][: self.height, : self.width]
        area = self.part(0, 0, top.shape[1], top.shape[0])
        area.glyphs[:] = np.where(top == bottom, _SPACE, _UPPER_HALF)
        area.fg[:], area.bg[:] = top, bottom

    def segments(self, y: int) -> Iterator[Segment]:
        fg, bg = self.fg[y], self.bg[y]
        changes = np.flatnonzero((fg[1:] != fg[:-1]) | (bg[1:] != bg[:-1])) + 1
        text, fgs, bgs = self._row(y), fg.tolist(), bg.tolist()
        for start, end in pairwise([0, *changes.tolist(), self.width]):
            yield Segment(text[start:end].replace("\0", ""), _style(fgs[start], bgs[start]))

    def lines(self) -> list[str]:
        return [self._row(y).replace("\0", "") for y in range(self.height)]

    def _row(self, y: int) -> str:
        return str(self.glyphs[y].astype("<u4").tobytes(), "utf-32-le")


def line_width(line: Line) -> int:
    return sum(len(_codes(text)) for text, _ in line)


def wrap(lines: Sequence[Line], width: int) -> list[Line]:
    return layout.wrap(lines, width, line_width)


@lru_cache(maxsize=4096)
def _codes(text: str) -> NDArray[np.uint32]:
    """One code point for each column that the text fills."""
    characters = unicodedata.normalize("NFC", text)
    columns = [code for char in characters for code in (ord(char), _WIDE_END)[: cell_len(char)]]
    return np.array(columns, np.uint32)


@lru_cache(maxsize=16_384)
def _style(fg: int, bg: int) -> Style:
    colour = palette.css(fg & ~_BOLD)
    return Style(color=colour, bgcolor=palette.css(bg), bold=bool(fg & _BOLD))
