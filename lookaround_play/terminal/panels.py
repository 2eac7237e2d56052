"""Paint the panels beside a board."""

import math
import re
from collections.abc import Sequence

import numpy as np

from lookaround_play.render import palette, panel_layout
from lookaround_play.render.panel_layout import Item, PanelLayout, SizeHint
from lookaround_play.render.scene import (
    BarsPanel,
    CurvePanel,
    GridPanel,
    HeatPanel,
    Overlay,
    Reading,
    TextPanel,
)
from lookaround_play.terminal.canvas import Canvas, line_width
from lookaround_play.terminal.plot import plot

_NARROW = 34  # columns
# To shorten a title, remove in turn: text in brackets, text after a comma, words before a number.
_SHORTENINGS = ((r" \(.*\)$", ""), (r", .*", ""), (r" .*(: [−\d])", r"\1"))


def _grid_heights(panel: GridPanel, width: int) -> tuple[int, int]:
    rows = math.ceil(len(panel.squares) / max(width, 1) / 2)
    return 2, min(4 * rows if rows < 4 else rows, 14) + 1


_LAYOUT = PanelLayout(
    measure=line_width,
    line_height=1,
    measure_small=line_width,
    small_line_height=1,
    gap=1,
    overhead=1,
    curve_heights=(4, 24),
    heat_map_heights=(7, 16),
    grid_heights=_grid_heights,
)


def paint_column(canvas: Canvas, items: Sequence[Item]) -> None:
    """Stack the panels that fit, and divide the spare rows among them."""
    hints = panel_layout.hints_that_fit(size_hints(items, canvas.width), canvas.height)
    gap = int(canvas.height - sum(hint.minimum for hint in hints) >= 3 * len(hints))
    heights = panel_layout.allocate_heights(hints, canvas.height - gap * (len(hints) - 1))

    y = 0
    for item, height in zip(items, heights, strict=False):
        area = canvas.rows(y, height)
        if area.height < height and isinstance(item, TextPanel):  # too low: leave out the title
            use_terse = item.terse and area.height < height - 1
            _paint_body(area, TextPanel("", item.terse) if use_terse else item)
        else:
            paint_panel(area, item)
        y += height + gap


def paint_panel(canvas: Canvas, item: Item) -> None:
    """Fill the canvas with one panel and its title."""
    end, body = _title(canvas, item), canvas.rows(1, canvas.height - 1)
    if isinstance(item, GridPanel) and canvas.height < 6:  # save a row: legend beside the title
        length = sum(len(label) + 3 for label, _ in item.legend)
        if end + length <= canvas.width:
            legend = canvas.box(canvas.width - length, 0, length, 1, palette.BACKGROUND)
            _grid_legend(legend, 1, 0, item, gap=1)
            _squares(body, item)
            return
    if body.height:
        _paint_body(body, item)


def size_hints(items: Sequence[Item], width: int) -> list[SizeHint]:
    return [_LAYOUT.size_hint(item, width) for item in items]


def minimum_rows(items: Sequence[Item], width: int) -> int:
    """The height that `paint_column` needs to show all of these."""
    return sum(hint.minimum for hint in size_hints(items, width))


def _title(canvas: Canvas, item: Item) -> int:
    """Returns the column after the title."""
    title = item.title
    for pattern, replacement in _SHORTENINGS:
        if len(title) > canvas.width:
            title = re.sub(pattern, replacement, title)
    end = canvas.write(0, 0, title, palette.TONES[panel_layout.title_tone(item)], bold=True)
    if end > canvas.width:
        canvas.write(canvas.width - 1, 0, "…", palette.DIM)
    canvas.write(end + 1, 0, "─" * canvas.width, palette.RULE)
    return end


def _paint_body(canvas: Canvas, item: Item) -> None:
    match item:
        case TextPanel():
            lines, more, y = _LAYOUT.text(item, canvas.width, canvas.height)
            canvas.write_lines(0, 0, lines)
            canvas.write_lines(0, y, more)
            if len(lines) > canvas.height > 0:  # or half of a sum would look like a false one
                end = min(line_width(lines[canvas.height - 1]), canvas.width - 1)
                canvas.write(end, canvas.height - 1, "…", palette.WHITE)
        case Overlay():
            _legend(canvas, item)
        case CurvePanel():
            plot(canvas, item.series, item.x_label)
        case GridPanel():
            rows = _squares(canvas.rows(0, canvas.height - 1), item)
            _grid_legend(canvas, 0, rows, item, gap=2)
        case BarsPanel():
            _bars(canvas, item)
        case HeatPanel():
            _heat_map(canvas, item)


def _legend(canvas: Canvas, overlay: Overlay) -> None:
    caption, y = _LAYOUT.legend(overlay, canvas.width, canvas.height)
    canvas.rows(0, y).write_lines(0, 0, caption)
    x, note = _colour_scale(canvas, y, *overlay.scale) + 2, panel_layout.unvisited_note(overlay)
    if x + len(note) <= canvas.width:
        canvas.write(x, y, note, palette.DIM)
    here = list(overlay.here)
    if here and canvas.width < _NARROW:
        here[0] = ("Here ", here[0][1])
    if line_width(here) > canvas.width + 1:
        here = [(text.replace("\N{NBSP}", "").lstrip(), tone) for text, tone in here]
    canvas.write_line(0, y + 1, here)


def _colour_scale(canvas: Canvas, y: int, low: Reading, high: Reading) -> int:
    """Returns the column after it."""
    x = canvas.write(0, y, f"{low.text} ", palette.DIM)
    ramp = canvas.part(x, y, min(max(canvas.width // 3, 8), 24), 1)
    ramp.bg[:] = palette.heat_colours(np.linspace(low.heat, high.heat, ramp.width))
    return canvas.write(x + ramp.width, y, f" {high.text}", palette.DIM)


def _squares(area: Canvas, panel: GridPanel) -> int:
    """Returns the number of rows used."""
    if not (len(panel.squares) and area.width and area.height):
        return area.height
    squares, size = panel_layout.grid_squares(
        panel, area.width, 2 * area.height, largest=6, background=palette.BACKGROUND
    )
    area.paint(squares.repeat(size, axis=0).repeat(size, axis=1))
    lines = math.ceil(len(panel.squares) / squares.shape[1])
    return min(math.ceil(lines * size / 2), area.height)


def _grid_legend(canvas: Canvas, x: int, y: int, panel: GridPanel, gap: int) -> None:
    for label, colour in panel_layout.grid_legend(panel):
        x = canvas.write(x, y, "■ ", colour)
        x = canvas.write(x, y, label, palette.DIM) + gap


def _bars(canvas: Canvas, panel: BarsPanel) -> None:
    value_width = max([5, *(len(reading.text) for reading in panel.bars.values())])
    name_width = min(max(map(len, panel.bars), default=0), max(canvas.width - value_width - 4, 0))
    left = name_width + value_width + 2
    for y, (name, reading) in enumerate(panel.bars.items()):
        canvas.write(0, y, name[:name_width], palette.TONES["plain"])
        canvas.write(left - 1 - len(reading.text), y, reading.text, palette.WHITE)
        length, colour = panel_layout.bar_shape(reading, canvas.width - left)
        canvas.write(left, y, "▆" * length, colour)


def _heat_map(canvas: Canvas, panel: HeatPanel) -> None:
    area = canvas.rows(0, canvas.height - 2)
    width, height = area.width, area.height
    if not height:
        return
    rows = np.arange(2 * height) * panel.heats.shape[0] // (2 * height)
    columns = np.arange(width) * panel.heats.shape[1] // width
    area.paint(palette.heat_colours(panel.heats[np.ix_(rows, columns)]))
    arrow_rows = height if height < 7 else height // 2
    for x, y, arrow in panel_layout.heat_map_arrows(panel, width // 4, arrow_rows):
        area.label(int(x * width), int(y * height), arrow)
    for row, text in zip((0, height - 1), panel.corners, strict=True):
        corner = area.box(max(width - len(text), 0) if row else 0, row, len(text), 1, palette.BAR)
        corner.write(0, 0, text, palette.WHITE)
    canvas.write(0, height, panel.caption, palette.DIM)
    _colour_scale(canvas, height + 1, *panel.scale)
