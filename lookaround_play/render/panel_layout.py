"""The size of each panel and the places of its parts, for both painters."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lookaround_play.render import palette
from lookaround_play.render.layout import HEAVY_ARROWS, UNVISITED_GLYPH, Measure, wrap
from lookaround_play.render.scene import (
    BarsPanel,
    CurvePanel,
    GridPanel,
    HeatPanel,
    Line,
    Overlay,
    Panel,
    Reading,
    Series,
    TextPanel,
    Tone,
)

Item = Panel | Overlay
"""Something in the column beside a board. For an overlay, the column shows its legend."""

NO_RESULTS = "(no results yet)"


class SizeHint(NamedTuple):
    """A panel's height is one of these two, or anything between them if it stretches."""

    minimum: int
    preferred: int
    stretches: bool = False


class PanelLayout(NamedTuple):
    """Lays out panels from one painter's measurements. Lengths are in that painter's units."""

    measure: Measure
    line_height: int
    measure_small: Measure  # the smaller text of captions
    small_line_height: int
    gap: int  # between a panel's lines and its `more`
    overhead: int  # the height of a panel's title and margins
    curve_heights: tuple[int, int]  # minimum and preferred, as are the next two
    heat_map_heights: tuple[int, int]
    grid_heights: Callable[[GridPanel, int], tuple[int, int]]  # for a given width

    def size_hint(self, item: Item, width: int) -> SizeHint:
        match item:
            case TextPanel():
                minimum = self._text_height(item, wrap(item.lines, width, self.measure))
                more = self.small_line_height * len(wrap(item.more, width, self.measure_small))
                preferred = minimum + self.gap + more if more else minimum
            case Overlay():
                short, full = (len(lines) for lines in self._captions(item, width))
                under = self._scale_height(item) + self.gap // 2
                minimum = under + self.small_line_height * short
                preferred = under + self.small_line_height * max(short, full)
            case BarsPanel():
                minimum = preferred = self.line_height * len(item.bars)
            case CurvePanel():
                minimum, preferred = self.curve_heights
            case HeatPanel():
                minimum, preferred = self.heat_map_heights
            case GridPanel():
                minimum, preferred = self.grid_heights(item, width)
        stretches = isinstance(item, CurvePanel | HeatPanel | GridPanel)
        return SizeHint(minimum + self.overhead, preferred + self.overhead, stretches)

    def text(self, panel: TextPanel, width: int, height: int) -> tuple[list[Line], list[Line], int]:
        """The wrapped lines, the wrapped `more` if all of it fits, and the y of `more`."""
        lines = wrap(panel.lines, width, self.measure)
        more = wrap(panel.more, width, self.measure_small)
        y = self._text_height(panel, lines) + self.gap
        return lines, more if y + len(more) * self.small_line_height <= height else [], y

    def legend(self, overlay: Overlay, width: int, height: int) -> tuple[list[Line], int]:
        """The longest caption that fits, and the y of the colour scale below it."""
        y = height - self._scale_height(overlay)
        short, full = self._captions(overlay, width)
        return full if len(full) * self.small_line_height <= y else short, y

    def _text_height(self, panel: TextPanel, lines: Sequence[Line]) -> int:
        return self.line_height * max(len(lines), panel.height)

    def _scale_height(self, overlay: Overlay) -> int:
        """The colour scale takes one line, and `here` takes another below it."""
        return self.small_line_height * (2 if overlay.here else 1)

    def _captions(self, overlay: Overlay, width: int) -> list[list[Line]]:
        """The short caption and the full one, wrapped."""
        short: Line = [(overlay.caption, "plain")]
        if overlay.footnote:
            note = f" (if starred, {overlay.footnote})."
            short = [(overlay.caption.removesuffix("."), "plain"), (note, "dim")]
        captions = [short], overlay.fuller or [short]
        return [wrap(caption, width, self.measure_small) for caption in captions]


def hints_that_fit(hints: Sequence[SizeHint], height: int) -> tuple[SizeHint, ...]:
    """Drop panels from the end until the others fit. The first is always kept."""
    kept = tuple(hints)
    while len(kept) > 1 and sum(hint.minimum for hint in kept) > height:
        kept = kept[:-1]
    return kept


@lru_cache(maxsize=16)
def allocate_heights(hints: tuple[SizeHint, ...], height: int) -> list[int]:
    """Give each panel its minimum height, then divide the spare height among them.

    Text grows if it needs at most half of what is spare. Then the shortest picture grows first.
    """
    heights = [hint.minimum for hint in hints]
    spare = height - sum(heights)
    for index, hint in enumerate(hints):
        extra = hint.preferred - hint.minimum
        if not hint.stretches and 0 < 2 * extra <= spare:
            heights[index], spare = hint.preferred, spare - extra
    for _ in range(spare):
        growing = [i for i, h in enumerate(hints) if h.stretches and heights[i] < h.preferred]
        if not growing:
            break
        heights[min(growing, key=heights.__getitem__)] += 1
    return heights


def title_tone(item: Item) -> Tone:
    return "alert" if isinstance(item, TextPanel) and item.alert else "strong"


def unvisited_note(overlay: Overlay) -> str:
    """The legend's entry for unvisited cells. It is empty if there are none."""
    unvisited = any(mark.whole is None for mark in overlay.marks.values())
    return f"{UNVISITED_GLYPH} unvisited" if unvisited else ""


def bar_shape(reading: Reading, longest: int) -> tuple[int, int]:
    """The length and the colour of a bar."""
    colour = palette.TONES["good" if reading.heat >= 0 else "bad"]
    return round(min(abs(reading.heat), 1) * longest), colour


def heat_map_arrows(panel: HeatPanel, across: int, down: int) -> Iterator[tuple[float, float, str]]:
    """A grid of arrows, as (x, y, arrow) with x and y from 0 to 1. Heat near zero gets none."""
    height, width = panel.heats.shape
    for row, column in np.ndindex(down, across) if panel.ways else ():
        x, y = (column + 0.5) / across, (row + 0.5) / down
        heat = float(panel.heats[int(y * height), int(x * width)])
        if abs(heat) > 0.25:
            yield x, y, HEAVY_ARROWS[panel.ways[heat > 0]]


def grid_legend(panel: GridPanel) -> list[tuple[str, int]]:
    """Each label with its colour. Two tones are darker than in text, as they fill large areas."""
    tones = palette.TONES | {"dim": palette.RULE, "old": palette.shaded(palette.TONES["old"])}
    tones["bad"] = palette.heat_colour(-0.7)  # so that it differs from "good" with no colour, too
    return [(label, tones[tone]) for label, tone in panel.legend]


def grid_squares(
    panel: GridPanel, width: int, height: int, *, largest: int, background: int
) -> tuple[palette.Colours, int]:
    """The colours of the squares, in rows, and the largest square size that fits.

    With more squares than pixels, one pixel shows several. Two colours are then blended. Three or
    more would blend into colours that are not in the legend, so the pixel shows its first square.
    """
    count, colours = len(panel.squares), [colour for _, colour in grid_legend(panel)]
    size = next((n for n in range(largest, 1, -1) if (width // n) * (height // n) >= count), 1)
    columns, rows = width // size, height // size
    per_pixel = max(count / (columns * rows), 1)
    starts = (np.arange(min(count, columns * rows)) * per_pixel).astype(int)
    squares = np.full(columns * rows, background, np.uint32)
    if len(colours) > 2:
        squares[: len(starts)] = np.take(colours, panel.squares[starts].astype(int))
    else:
        kinds = panel.squares[:, None] == np.arange(len(colours))
        counts = np.add.reduceat(kinds, starts, dtype=int)
        eighths = np.rint(8 * counts / counts.sum(axis=1, keepdims=True))
        blends = eighths @ palette.channels(colours) / eighths.sum(axis=1, keepdims=True)
        squares[: len(starts)] = palette.from_channels(blends)
    return squares.reshape(rows, columns), size


class Axes(NamedTuple):
    """The ranges of a plot's axes. The x axis starts at 0."""

    low: float
    high: float
    last_x: float
    percent: bool = False

    @classmethod
    def around(cls, series: Sequence[Series]) -> "Axes":
        last_x = max(float(line.x[-1]) for line in series)
        if all(line.percent for line in series):
            return cls(0, 100, last_x, percent=True)
        low = min(float(line.y.min()) for line in series)
        high = max(float(line.y.max()) + line.headroom for line in series)
        if high - low < 1e-9:
            low, high = low - 1, high + 1
        return cls(low, high, last_x)

    def normalise(self, line: Series) -> tuple[NDArray[Any], NDArray[Any]]:
        """A curve's x and y from 0 to 1, with (0, 0) at the top left."""
        return line.x / (self.last_x or 1), (self.high - line.y) / (self.high - self.low)
