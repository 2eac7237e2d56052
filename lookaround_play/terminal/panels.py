"""Paint the panels beside a board."""

import math
from collections.abc import Sequence

import numpy as np

from lookaround_play import drafting, palette
from lookaround_play.drafting import UNVISITED_GLYPH, Item, Wish
from lookaround_play.scene import (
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


def paint_column(canvas: Canvas, items: Sequence[Item]) -> None:
    """Stack the panels that fit, and share out the rows that are left."""
    bodies = (_heights(item, canvas.width) for item in items)
    titled = [Wish(least + 1, liked + 1, stretches) for least, liked, stretches in bodies]
    wishes = drafting.fitting(titled, canvas.height)
    gap = int(canvas.height - sum(wish.least for wish in wishes) >= 3 * len(wishes))
    heights = drafting.share_out(wishes, canvas.height - gap * (len(wishes) - 1))

    y = 0
    for item, height in zip(items, heights, strict=False):
        area = canvas.part(0, y, canvas.width, height)
        if area.height < height and isinstance(item, TextPanel):  # text needs its title's row more
            _paint(area, item)
        else:
            paint_panel(area, item)
        y += height + gap


def paint_panel(canvas: Canvas, item: Item) -> None:
    """One panel under its title, filling the canvas."""
    _title(canvas, item.title, alert=isinstance(item, TextPanel) and item.alert)
    if canvas.height > 1:
        _paint(canvas.part(0, 1, canvas.width, canvas.height - 1), item)


def least_rows(items: Sequence[Item], width: int) -> int:
    """What `paint_column` needs in order to drop none of them."""
    return sum(_heights(item, width).least + 1 for item in items)


def wrap(lines: Sequence[Line], width: int) -> list[Line]:
    return drafting.wrap(lines, width, line_width)


def _heights(item: Item, width: int) -> Wish:
    match item:
        case TextPanel():
            least = max(len(wrap(item.lines, width)), item.height)
            return Wish(least, least + len(wrap(item.more, width)) + bool(item.more))
        case Overlay():
            rows = len(_caption(item, width)) + 1
            return Wish(rows, rows)
        case CurvePanel():
            return Wish(4, 24, stretches=True)
        case GridPanel():
            rows = math.ceil(len(item.squares) / max(width, 1) / 2)
            return Wish(2, min(4 * rows if rows < 4 else rows, 14) + 1, stretches=True)
        case BarsPanel():
            return Wish(len(item.bars), len(item.bars))
        case HeatPanel():
            return Wish(5, 16, stretches=True)


def _title(canvas: Canvas, title: str, *, alert: bool) -> None:
    end = canvas.write(0, 0, title, palette.TONES["alert" if alert else "strong"], bold=True)
    canvas.write(end + 1, 0, "─" * canvas.width, palette.RULE)


def _paint(canvas: Canvas, item: Item) -> None:
    match item:
        case TextPanel():
            lines = wrap(item.lines, canvas.width)
            more = [*[[]] * max(item.height - len(lines), 0), [], *wrap(item.more, canvas.width)]
            _text(canvas, lines + more if len(lines + more) <= canvas.height else lines)
        case Overlay():
            _text(canvas, _caption(item, canvas.width))
            end = _scale(canvas, canvas.height - 1, item.scale)
            if end + 11 <= canvas.width and any(mark.whole is None for mark in item.marks.values()):
                canvas.write_line(
                    end + 2, canvas.height - 1, [(f"{UNVISITED_GLYPH} unvisited", "dim")]
                )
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


def _caption(overlay: Overlay, width: int) -> list[Line]:
    return wrap([drafting.caption(overlay)], width)


def _scale(canvas: Canvas, y: int, ends: tuple[Reading, Reading]) -> int:
    low, high = ends
    x = canvas.write(0, y, f"{low.text} ", palette.TONES["dim"])
    ramp = canvas.part(x, y, min(max(canvas.width // 3, 8), 24), 1)
    ramp.paper[:] = palette.heat_colours(np.linspace(low.heat, high.heat, ramp.width))
    return canvas.write(x + ramp.width, y, f" {high.text}", palette.TONES["dim"])


def _grid(canvas: Canvas, panel: GridPanel) -> None:
    has_legend = canvas.height > 4 or len(panel.legend) > 2
    area = canvas.part(0, 0, canvas.width, canvas.height - has_legend)
    rows = area.height
    if len(panel.squares) and area.width and area.height:
        squares, size = drafting.grid_squares(
            panel, area.width, 2 * area.height, largest=6, paper=palette.BACKGROUND
        )
        area.paint(squares.repeat(size, axis=0).repeat(size, axis=1))
        rows = min(math.ceil(math.ceil(len(panel.squares) / squares.shape[1]) * size / 2), rows)
    if has_legend:
        x = 0
        for (label, _), colour in zip(panel.legend, drafting.legend_colours(panel), strict=True):
            x = canvas.write(x, rows, "■ ", colour)
            x = canvas.write(x, rows, f"{label}  ", palette.TONES["dim"])


def _bars(canvas: Canvas, panel: BarsPanel) -> None:
    names = min(max(map(len, panel.bars), default=0), canvas.width // 2)
    values = max((len(reading.text) for reading in panel.bars.values()), default=0)
    left = names + max(values, 6) + 2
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
    canvas.write(0, canvas.height - 2, panel.caption, palette.TONES["dim"])
    _scale(canvas, canvas.height - 1, panel.scale)
