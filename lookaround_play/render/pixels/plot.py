"""Smooth line plots."""

from collections.abc import Sequence

import numpy as np
from pygame import Surface

from lookaround_play.render import palette
from lookaround_play.render.palette import css
from lookaround_play.render.panel_layout import NO_RESULTS, Axes
from lookaround_play.render.pixels.font import Font
from lookaround_play.render.pixels.shapes import Size, from_elements
from lookaround_play.render.scene import Series
from lookaround_play.render.words import axis_labels

_MAX_POINTS = 200


def plot(surface: Surface, series: Sequence[Series], x_label: str, font: Font) -> None:
    series = [line for line in series if len(line.x)]
    if not series:
        font.write_centred(surface, surface.width / 2, surface.height / 2, NO_RESULTS, palette.DIM)
        return
    axes = Axes.around(series)
    labels, end = axis_labels(axes, x_label)
    left = max(3 * font.size, *(font.width(f"{label} ") for label in labels))
    pad = font.line_height // 2  # room for half a label, and for the dot on a curve's end
    bottom = surface.height - font.line_height
    names = [(f"━ {line.label}   ", line.tone) for line in series if line.label]
    names_x = left + font.width("0    ")
    names_y, room = bottom, surface.width - names_x - font.width(end)
    if font.width(names) > room and surface.height >= 5 * font.line_height:  # give them a row
        names_x, room, bottom = 0, surface.width, bottom - font.line_height
    font.shrunk_to_fit(names, room).write(surface, names_x, names_y, names)
    width, height = surface.width - left - pad, bottom - 2 * pad
    for index, label in enumerate(labels):
        if index != 1 or height > 3 * font.line_height:
            y = index * height // 2
            font.write(surface, left - font.width(f"{label} "), y, [(label, "dim")])
            surface.fill(palette.RULE, (left, y + pad, width, 1))
    font.write(surface, left, bottom, [("0", "dim")])
    font.write(surface, surface.width - font.width(end), bottom, [(end, "dim")])
    curves = "".join(_curve(line, axes, (width, height), pad) for line in series)
    surface.blit(from_elements((width + 2 * pad, height + 2 * pad), curves), (left - pad, 0))


def _curve(line: Series, axes: Axes, size: Size, pad: int) -> str:
    kept = np.linspace(0, len(line.x) - 1, min(len(line.x), _MAX_POINTS)).round().astype(int)
    points = np.stack(axes.normalise(line), axis=1)[kept] * size + pad
    path = "L".join(f"{x:.1f} {y:.1f}" for x, y in points.tolist())
    colour, (x, y) = css(palette.TONES[line.tone]), points[-1]
    return (
        f'<path d="M{path}" fill="none" stroke="{colour}" stroke-width="{pad / 4.5}" '
        f'stroke-linejoin="bevel"/><circle cx="{x}" cy="{y}" r="{pad / 2.6}" fill="{colour}"/>'
    )
