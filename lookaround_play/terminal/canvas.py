"""A rectangle of coloured characters, held in arrays so that frames are cheap to compare."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from lookaround_play.render import palette
from lookaround_play.render.palette import Colours
from lookaround_play.render.scene import Line

_BOLD = 1 << 24  # rides above the ink's colour
_UPPER_HALF = ord("▀")
_SPACE = ord(" ")
_COVERED = 0  # the right half of a wide character


class Canvas:
    def __init__(self, cells: NDArray[np.uint32]) -> None:
        self.cells = cells
        self.glyphs, self.ink, self.paper = cells
        self.height, self.width = self.glyphs.shape

    @classmethod
    def blank(cls, width: int, height: int) -> "Canvas":
        canvas = cls(np.empty((3, height, width), np.uint32))
        canvas.fill(palette.BACKGROUND)
        return canvas

    def part(self, x: int, y: int, width: int, height: int) -> "Canvas":
        """A window onto this canvas: what is drawn there appears here."""
        return Canvas(self.cells[:, y : y + max(height, 0), x : x + max(width, 0)])

    def fill(self, colour: int) -> None:
        self.glyphs[:], self.ink[:], self.paper[:] = _SPACE, colour, colour

    def write(self, x: int, y: int, text: str, ink: int, *, bold: bool = False) -> int:
        """Write on the colours that are there, cut off at the edge. Returns the next column."""
        codes = _codes(text)
        shown = codes[: max(self.width - x, 0)]
        if 0 <= y < self.height and x >= 0 and len(shown):
            self.glyphs[y, x : x + len(shown)] = shown
            self.ink[y, x : x + len(shown)] = ink | (_BOLD if bold else 0)
            if len(shown) < len(codes) and codes[len(shown)] == _COVERED:
                self.glyphs[y, -1] = _SPACE
        return x + len(codes)

    def write_line(self, x: int, y: int, line: Line) -> int:
        for text, tone in line:
            x = self.write(x, y, text, palette.TONES[tone], bold=tone == "strong")
        return x

    def label(self, x: int, y: int, text: str) -> None:
        """Write over pixels, in one ink that reads on them."""
        papers = self.paper[y, x : x + len(text)]
        middle = int(papers[len(papers) // 2])
        ink = palette.ink_on(middle)
        if any(palette.ink_on(paper) != ink for paper in papers.tolist()):
            papers[:] = middle
        self.write(x, y, text, ink, bold=True)

    def paint(self, pixels: Colours) -> None:
        """Fill from the top left with pixels, two to a character. They are about square."""
        if len(pixels) % 2:
            pixels = np.vstack([pixels, np.full_like(pixels[:1], palette.BACKGROUND)])
        top = pixels[0::2][: self.height, : self.width]
        bottom = pixels[1::2][: self.height, : self.width]
        area = self.part(0, 0, top.shape[1], top.shape[0])
        area.glyphs[:] = np.where(top == bottom, _SPACE, _UPPER_HALF)
        area.ink[:], area.paper[:] = top, bottom

    def segments(self, y: int) -> Iterator[Segment]:
        ink, paper = self.ink[y], self.paper[y]
        changes = np.flatnonzero((ink[1:] != ink[:-1]) | (paper[1:] != paper[:-1])) + 1
        text, inks, papers = self._row(y), ink.tolist(), paper.tolist()
        for start, end in pairwise([0, *changes.tolist(), self.width]):
            yield Segment(text[start:end].replace("\0", ""), _style(inks[start], papers[start]))

    def lines(self) -> list[str]:
        return [self._row(y).replace("\0", "") for y in range(self.height)]

    def _row(self, y: int) -> str:
        return str(self.glyphs[y].astype("<u4").tobytes(), "utf-32-le")


def line_width(line: Line) -> int:
    return sum(len(_codes(text)) for text, _ in line)


@lru_cache(maxsize=4096)
def _codes(text: str) -> NDArray[np.uint32]:
    """One code for each column."""
    characters = unicodedata.normalize("NFC", text)
    columns = [code for char in characters for code in (ord(char), _COVERED)[: cell_len(char)]]
    return np.array(columns, np.uint32)


@lru_cache(maxsize=16_384)
def _style(ink: int, paper: int) -> Style:
    colour = palette.css(ink & ~_BOLD)
    return Style(color=colour, bgcolor=palette.css(paper), bold=bool(ink & _BOLD))
