"""Line plots in Braille dots, for panels and for printed output."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lookaround_play.render import palette
from lookaround_play.render.panel_layout import NO_RESULTS, Axes
from lookaround_play.render.scene import Series
from lookaround_play.render.words import axis_labels
from lookaround_play.terminal.canvas import Canvas

_BRAILLE = 0x2800
_DOT_BITS = np.array([[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]])
_LABEL_WIDTH = 5
_ROWS_FOR_AXIS = 6  # a lower plot has no x axis, and writes its last x in an empty corner


def plot(canvas: Canvas, series: Sequence[Series], x_label: str) -> None:
    series = [line for line in series if len(line.x)]
    if not series:
        canvas.write(0, canvas.height // 2, NO_RESULTS, palette.DIM)
        return
    axes = Axes.around(series)
    labels, end = axis_labels(axes, x_label)
    margin = max(_LABEL_WIDTH, *(len(label) + 1 for label in labels))

    has_axis = canvas.height >= _ROWS_FOR_AXIS
    area = canvas.part(margin, 0, canvas.width - margin, canvas.height - has_axis)
    for row in range(area.height):
        canvas.write(margin - 1, row, "│", palette.RULE)
    rows = (0, area.height // 2 if area.height >= 7 else None, area.height - 1)
    for label_row, label in zip(rows, labels, strict=True):
        if label_row is not None:
            canvas.write(margin - 1 - len(label), label_row, label, palette.DIM)
    if has_axis:
        canvas.write(margin, area.height, "0", palette.DIM)

    for line in series:
        x, y = axes.normalise(line)
        # Steps along the line, and not across the plot, leave no gap where it is steep.
        along = np.hypot(np.diff(x, prepend=x[0]), np.diff(y, prepend=y[0])).cumsum()
        fine = np.linspace(0, along[-1], 32 * (area.width + area.height))
        dots = np.interp(fine, along, x), np.interp(fine, along, y)
        paint_dots(area, *dots, palette.TONES[line.tone])
        if line.margin is not None:
            _shade_band(area, axes, line)
    _name_lines(area, axes, series)
    if has_axis or not _dotted(area)[-1, -len(end) :].any():
        canvas.write(canvas.width - len(end), canvas.height - 1, end, palette.DIM)


def _shade_band(area: Canvas, axes: Axes, line: Series) -> None:
    """Tint the characters whose middles are inside the band. A thin band hides behind its line."""
    across = np.linspace(0, 1, area.width)
    top, bottom = (
        np.interp(
            across, *axes.normalise(line._replace(y=line.y + side * line.margin)), np.nan, np.nan
        )
        for side in np.array([1, -1])
    )
    down = (np.arange(area.height)[:, np.newaxis] + 0.5) / area.height
    area.bg[(top <= down) & (down <= bottom)] = palette.faint(palette.TONES[line.tone])


def _name_lines(area: Canvas, axes: Axes, series: Sequence[Series]) -> None:
    """Write each name under its line's end, so that readers need not rely on colour."""
    free = list(range(area.height))
    for line in sorted(series, key=lambda line: -line.y[-1]):
        across, down = (float(values[-1]) for values in axes.normalise(line))
        row = round(down * (4 * area.height - 1)) // 4
        if line.label and free:
            # A flat line, such as the optimum, has its name on its middle, away from the others.
            flat = len(line.y) == 2 and line.y[0] == line.y[1]
            wanted = row if flat else row + 1 if row < area.height - 1 else row - 1
            row = min(free, key=lambda free_row: (abs(free_row - wanted), -free_row))
            free.remove(row)
            x = max(round(across * area.width) - len(line.label), 0) // (2 if flat else 1)
            area.write(x, row, line.label, palette.TONES[line.tone])


def paint_dots(area: Canvas, x: NDArray[Any], y: NDArray[Any], colour: int) -> None:
    """Add Braille dots to the area. `x` and `y` run from 0 to 1, from the top left."""
    column = np.rint(x * (2 * area.width - 1)).astype(int)
    row = np.rint(y * (4 * area.height - 1)).astype(int)
    bits = np.zeros((area.height, area.width), np.uint32)
    dots = _DOT_BITS[row % 4, column % 2].astype(np.uint32)
    np.bitwise_or.at(bits, (row // 4, column // 2), dots)
    area.glyphs[bits > 0] = (np.where(_dotted(area), area.glyphs, _BRAILLE) | bits)[bits > 0]
    area.fg[bits > 0] = colour


def _dotted(area: Canvas) -> NDArray[np.bool_]:
    return np.asarray(area.glyphs >> 8 == _BRAILLE >> 8)
