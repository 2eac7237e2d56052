"""Paint the panels beside a board."""

import math
import re
from collections.abc import Sequence

import numpy as np

from lookaround_play.render import layout, palette
from lookaround_play.render.layout import UNVISITED_GLYPH, Item, SizeHint
from lookaround_play.render.scene import (
    BarsPanel,
    CurvePanel,
    GridPanel,
    HeatPanel,
    Line,
    Overlay,
    Reading,
    TextPanel,
)
from lookaround_play.terminal.canvas import Canvas, line_width
from lookaround_play.terminal.plot import plot

_NARROW = 34
# What a title that is too long gives up: an aside, a last clause, the words before its figure.
_SHORTENINGS = ((r" \(.*\)$", ""), (r", .*", ""), (r" .*(: [−\d])", r"\1"))


def paint_column(canvas: Canvas, items: Sequence[Item]) -> None:
    """Stack the panels that fit, and share out the rows that are left."""
    bodies = (_heights(item, canvas.width) for item in items)
    titled = [
        SizeHint(minimum + 1, preferred + 1, stretches) for minimum, preferred, stretches in bodies
    ]
    hints = layout.hints_that_fit(titled, canvas.height)
    gap = int(canvas.height - sum(hint.minimum for hint in hints) >= 3 * len(hints))
    heights = layout.allocate_heights(hints, canvas.height - gap * (len(hints) - 1))

    y = 0
    for item, height in zip(items, heights, strict=False):
        area = canvas.part(0, y, canvas.width, height)
        if area.height < height and isinstance(item, TextPanel):  # text needs its title's row more
            squeezed = item.terse and area.height < height - 1
            _paint(area, TextPanel("", item.terse) if squeezed else item)
        else:
            paint_panel(area, item)
        y += height + gap


def paint_panel(canvas: Canvas, item: Item) -> None:
    """One panel under its title, filling the canvas."""
    end = _title(canvas, item.title, alert=isinstance(item, TextPanel) and item.alert)
    if isinstance(item, GridPanel) and canvas.height < 6:  # its key moves up, if there is room
        length = sum(len(label) + 3 for label, _ in item.legend)
        if end + length <= canvas.width:
            key = canvas.part(canvas.width - length, 0, length, 1)
            key.fill(palette.BACKGROUND)
            _key(key.part(1, 0, length, 1), item, gap=1)
            _squares(canvas.part(0, 1, canvas.width, canvas.height - 1), item)
            return
    if canvas.height > 1:
        _paint(canvas.part(0, 1, canvas.width, canvas.height - 1), item)


def minimum_rows(items: Sequence[Item], width: int) -> int:
    """What `paint_column` needs in order to drop none of them."""
    return sum(_heights(item, width).minimum + 1 for item in items)


def wrap(lines: Sequence[Line], width: int) -> list[Line]:
    return layout.wrap(lines, width, line_width)


def _heights(item: Item, width: int) -> SizeHint:
    match item:
        case TextPanel():
            minimum = max(len(wrap(item.lines, width)), item.height)
            return SizeHint(minimum, minimum + len(wrap(item.more, width)) + bool(item.more))
        case Overlay():
            short, fuller = (len(lines) + 1 + bool(item.here) for lines in _captions(item, width))
            return SizeHint(short, max(short, fuller))
        case CurvePanel():
            return SizeHint(4, 24, stretches=True)
        case GridPanel():
            rows = math.ceil(len(item.squares) / max(width, 1) / 2)
            return SizeHint(2, min(4 * rows if rows < 4 else rows, 14) + 1, stretches=True)
        case BarsPanel():
            return SizeHint(len(item.bars), len(item.bars))
        case HeatPanel():
            return SizeHint(7, 16, stretches=True)


def _title(canvas: Canvas, title: str, *, alert: bool) -> int:
    """Returns the column after it."""
    for surplus, replacement in _SHORTENINGS:
        if len(title) > canvas.width:
            title = re.sub(surplus, replacement, title)
    end = canvas.write(0, 0, title, palette.TONES["alert" if alert else "strong"], bold=True)
    if end > canvas.width:
        canvas.write(canvas.width - 1, 0, "…", palette.TONES["dim"])
    canvas.write(end + 1, 0, "─" * canvas.width, palette.RULE)
    return end


def _paint(canvas: Canvas, item: Item) -> None:
    match item:
        case TextPanel():
            lines = wrap(item.lines, canvas.width)
            more = [*[[]] * max(item.height - len(lines), 0), [], *wrap(item.more, canvas.width)]
            _text(canvas, lines + more if len(lines + more) <= canvas.height else lines)
        case Overlay():
            _legend(canvas, item)
        case CurvePanel():
            plot(canvas, item.series, item.x_label)
        case GridPanel():
            _grid(canvas, item)
        case BarsPanel():
            _bars(canvas, item)
        case HeatPanel():
            _heat_map(canvas, item)


def _text(canvas: Canvas, lines: Sequence[Line]) -> None:
    for y, line in enumerate(lines):
        canvas.write_line(0, y, line)


def _captions(overlay: Overlay, width: int) -> list[list[Line]]:
    return [wrap(caption, width) for caption in layout.captions(overlay)]


def _legend(canvas: Canvas, overlay: Overlay) -> None:
    y = canvas.height - 1 - bool(overlay.here)
    short, fuller = _captions(overlay, canvas.width)
    _text(canvas.part(0, 0, canvas.width, y), fuller if len(fuller) <= y else short)
    end = _scale(canvas, y, overlay.scale)
    if end + 13 <= canvas.width and any(mark.whole is None for mark in overlay.marks.values()):
        canvas.write_line(end + 2, y, [(f"{UNVISITED_GLYPH} unvisited", "dim")])
    here = list(overlay.here)
    if here and canvas.width < _NARROW:
        here[0] = ("Here ", here[0][1])
    if line_width(here) > canvas.width + 1:
        here = [(text.replace("\N{NBSP}", "").lstrip(), tone) for text, tone in here]
    canvas.write_line(0, y + 1, here)


def _scale(canvas: Canvas, y: int, ends: tuple[Reading, Reading]) -> int:
    low, high = ends
    x = canvas.write(0, y, f"{low.text} ", palette.TONES["dim"])
    ramp = canvas.part(x, y, min(max(canvas.width // 3, 8), 24), 1)
    ramp.bg[:] = palette.heat_colours(np.linspace(low.heat, high.heat, ramp.width))
    return canvas.write(x + ramp.width, y, f" {high.text}", palette.TONES["dim"])


def _grid(canvas: Canvas, panel: GridPanel) -> None:
    rows = _squares(canvas.part(0, 0, canvas.width, canvas.height - 1), panel)
    _key(canvas.part(0, rows, canvas.width, 1), panel, gap=2)


def _squares(area: Canvas, panel: GridPanel) -> int:
    """Returns the rows that they take."""
    if not (len(panel.squares) and area.width and area.height):
        return int(area.height)
    squares, size = layout.grid_squares(
        panel, area.width, 2 * area.height, largest=6, background=palette.BACKGROUND
    )
    area.paint(squares.repeat(size, axis=0).repeat(size, axis=1))
    lines = math.ceil(len(panel.squares) / squares.shape[1])
    return min(math.ceil(lines * size / 2), int(area.height))


def _key(row: Canvas, panel: GridPanel, gap: int) -> None:
    x = 0
    for (label, _), colour in zip(panel.legend, layout.legend_colours(panel), strict=True):
        x = row.write(x, 0, "■ ", colour)
        x = row.write(x, 0, label, palette.TONES["dim"]) + gap


def _bars(canvas: Canvas, panel: BarsPanel) -> None:
    values = max([5, *(len(reading.text) for reading in panel.bars.values())])
    names = min(max(map(len, panel.bars), default=0), max(canvas.width - values - 4, 0))
    left = names + values + 2
    for y, (name, reading) in enumerate(panel.bars.items()):
        canvas.write(0, y, name[:names], palette.TONES["plain"])
        canvas.write(left - 1 - len(reading.text), y, reading.text, palette.WHITE)
        bar = "▆" * round(min(abs(reading.heat), 1) * (canvas.width - left))
        canvas.write(left, y, bar, palette.TONES["good" if reading.heat >= 0 else "bad"])


def _heat_map(canvas: Canvas, panel: HeatPanel) -> None:
    picture = canvas.part(0, 0, canvas.width, canvas.height - 2)
    rows = np.arange(2 * picture.height) * panel.heats.shape[0] // (2 * picture.height or 1)
    columns = np.arange(picture.width) * panel.heats.shape[1] // picture.width
    picture.paint(palette.heat_colours(panel.heats[np.ix_(rows, columns)]))
    if not picture.height:
        return
    lattice = picture.width // 4, picture.height if picture.height < 7 else picture.height // 2
    for across, down, arrow in layout.heat_map_arrows(panel, *lattice):
        picture.label(int(across * picture.width), int(down * picture.height), arrow)
    for y, text in zip((0, picture.height - 1), panel.corners, strict=True):
        corner = picture.part(max(picture.width - len(text), 0) if y else 0, y, len(text), 1)
        corner.fill(palette.BAR)
        corner.write(0, 0, text, palette.WHITE)
    canvas.write(0, canvas.height - 2, panel.caption, palette.TONES["dim"])
    _scale(canvas, canvas.height - 1, panel.scale)
