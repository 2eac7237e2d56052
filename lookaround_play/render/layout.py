"""What painters have in common, whether they count in characters or in pixels."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lookaround_play.render import palette
from lookaround_play.render.scene import (
    PIECES,
    Direction,
    GridPanel,
    HeatPanel,
    Line,
    Overlay,
    Panel,
    Scene,
    Series,
    Span,
    Sprite,
    TextPanel,
)

Item = Panel | Overlay
"""Something in the column beside a board. An overlay stands for its own legend."""

Measure = Callable[[Line], int]
"""How wide some text is."""

UNVISITED_GLYPH = "?"
NO_RESULTS = "(no results yet)"
HEAVY_ARROWS = "▲▼◀▶●"  # by direction


def wrap(lines: Sequence[Line], width: int, measure: Measure) -> list[Line]:
    wrapped: list[Line] = []
    for line in lines:
        row: list[Span] = []
        used = 0
        for text, tone in line:
            fits = used + measure([(text, tone)]) <= width
            for word in [text] if fits else re.findall("[^ ]+ *| +", text):
                if used and used + measure([(word.rstrip(), tone)]) > width:
                    wrapped.append(row)
                    row, used = [], 0
                row.append((word, tone))
                used += measure(row[-1:])
        wrapped.append(row)
    return wrapped


def flow(entries: Sequence[Line], width: int, measure: Measure) -> list[Line]:
    """Fill rows with whole entries."""
    rows: list[list[Span]] = [[]]
    for entry in entries:
        if rows[-1] and measure([*rows[-1], *entry]) > width:
            rows.append([])
        rows[-1] += entry
    return list(rows)


def floating_panel(scene: Scene) -> TextPanel | None:
    """The panel to lay over the board, in place of any beside it."""
    cards = (panel for panel in scene.panels if isinstance(panel, TextPanel) and panel.floats)
    return next(cards, None)


def captions(overlay: Overlay) -> tuple[Sequence[Line], Sequence[Line]]:
    """The short one, and the one for where there is room."""
    short: Line = [(overlay.caption, "plain")]
    if overlay.footnote:
        note = f" (if starred, {overlay.footnote})."
        short = [(overlay.caption.removesuffix("."), "plain"), (note, "dim")]
    return [short], overlay.fuller or [short]


def heat_map_arrows(
    panel: HeatPanel, columns: int, rows: int
) -> Iterator[tuple[float, float, str]]:
    """A lattice of arrows over a heat map, from 0 to 1 across and down, where it leans one way."""
    height, width = panel.heats.shape
    for row, column in np.ndindex(rows, columns) if panel.ways else ():
        across, down = (column + 0.5) / columns, (row + 0.5) / rows
        heat = float(panel.heats[int(down * height), int(across * width)])
        if abs(heat) > 0.25:
            yield across, down, HEAVY_ARROWS[panel.ways[heat > 0]]


class SizeHint(NamedTuple):
    """The height that a panel asks for. If it does not stretch, it is one or the other."""

    minimum: int
    preferred: int
    stretches: bool = False


def hints_that_fit(hints: Sequence[SizeHint], room: int) -> list[SizeHint]:
    """Drop the last, until the rest fit or only one is left."""
    kept = list(hints)
    while len(kept) > 1 and sum(hint.minimum for hint in kept) > room:
        kept.pop()
    return kept


def allocate_heights(hints: Sequence[SizeHint], room: int) -> list[int]:
    """Text may take up to half of what is spare; the rest goes to whichever picture is lowest."""
    heights = [hint.minimum for hint in hints]
    spare = room - sum(heights)
    for index, hint in enumerate(hints):
        if not hint.stretches and 0 < 2 * (hint.preferred - hint.minimum) <= spare:
            heights[index], spare = hint.preferred, spare - (hint.preferred - hint.minimum)
    while spare > 0 and (
        growing := [
            i for i, hint in enumerate(hints) if hint.stretches and heights[i] < hint.preferred
        ]
    ):
        heights[min(growing, key=heights.__getitem__)] += 1
        spare -= 1
    return heights


def players(scene: Scene) -> list[Sprite]:
    return [sprite for sprite in scene.sprites if sprite.role in PIECES]


def banner_row(rows: Sequence[float], height: int, clearance: float) -> int:
    """Where a banner goes: across the middle, unless it would hide a player on one of `rows`."""
    y = height // 2
    for row in rows:
        if abs(row - y) <= clearance:
            y = height // 4 if row > y + clearance / 2 else 3 * height // 4
    return y


def wedge_map(size: int, actions: Sequence[Direction]) -> NDArray[np.intp]:
    """Each pixel of a cell goes to the action that leads most nearly its way."""
    y, x = np.indices((size, size)) - size // 2
    reach = [
        np.full_like(x, size // 5) if action == Direction.STAY else x * dx + y * dy
        for action in actions
        for dx, dy in [action.offset]
    ]
    return np.asarray(np.argmax(reach, axis=0))


def legend_colours(panel: GridPanel) -> list[int]:
    """The tones of what needs no attention are darker than in text, since they fill large areas."""
    tones = palette.TONES | {"dim": palette.RULE, "old": palette.shaded(palette.TONES["old"])}
    return [tones[tone] for _, tone in panel.legend]


def grid_squares(
    panel: GridPanel, width: int, height: int, *, largest: int, background: int
) -> tuple[palette.Colours, int]:
    """Rows of squares and their size, the largest that fits.

    Where a pixel stands for several, two kinds blend. More would blend into colours that are in no
    legend, so they are sampled.
    """
    count, colours = len(panel.squares), legend_colours(panel)
    size = next((n for n in range(largest, 1, -1) if (width // n) * (height // n) >= count), 1)
    columns, rows = width // size, height // size
    each = max(count / (columns * rows), 1)
    starts = (np.arange(min(count, columns * rows)) * each).astype(int)
    kinds = range(len(colours))
    tallies = np.stack(
        [np.add.reduceat(panel.squares == kind, starts, dtype=int) for kind in kinds], 1
    )
    shares = np.rint(8 * tallies / tallies.sum(axis=1, keepdims=True))
    blends = shares @ palette.channels(colours) / shares.sum(axis=1, keepdims=True)
    squares = np.full(columns * rows, background, np.uint32)
    samples = np.take(colours, panel.squares[starts].astype(int))
    squares[: len(starts)] = samples if len(colours) > 2 else palette.from_channels(blends)
    return squares.reshape(rows, columns), size


class Axes(NamedTuple):
    """The range that holds some curves. The x axis starts at 0."""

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
        high = max(float(line.y.max()) for line in series)
        if high - low < 1e-9:
            low, high = low - 1, high + 1
        return cls(low, high, last_x)

    def normalise(self, line: Series) -> tuple[NDArray[Any], NDArray[Any]]:
        """A curve's points, from 0 to 1 across and down."""
        return line.x / (self.last_x or 1), (self.high - line.y) / (self.high - self.low)
