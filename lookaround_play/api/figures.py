"""Figures of one game or one agent."""

import io
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray
from PIL import Image

from lookaround_play.experiments.plots.style import add_title, styled_figure
from lookaround_play.mdp.model import Floats
from lookaround_play.render.scene import Scene

if TYPE_CHECKING:
    from lookaround_play.render.pixels.frame import Painter

_PICTURE, _INLINE, _INLINE_BOARD = (1600, 900), (900, 500), (560, 360)  # pixels
_INLINE_TEXT = 14
_MOST_POINTS = 40


def scene_figure(scene: Scene) -> Figure:
    from lookaround_play.render.pixels.frame import Painter  # pygame is slow to import

    with styled_figure(layout="none") as figure:
        axes = figure.add_axes((0, 0, 1, 1))
        axes.imshow(Painter(_PICTURE).pixels(scene))
        axes.set_axis_off()
    return figure


def inline_painter(size: tuple[int, int] = _INLINE) -> "Painter":
    """Its pictures fit a notebook's cell."""
    from lookaround_play.render.pixels.frame import Painter

    return Painter(size, em=_INLINE_TEXT)


def inline_png(scene: Scene) -> bytes:
    file, painter = io.BytesIO(), inline_painter(_INLINE if scene.panels else _INLINE_BOARD)
    Image.fromarray(painter.pixels(scene)).save(file, "png")
    return file.getvalue()


def smoothed(episodes: NDArray[np.int64], rewards: Floats) -> tuple[NDArray[np.int64], Floats]:
    """A long curve as the means of its stretches, so that its trend shows through the luck."""
    stretches = min(len(rewards), _MOST_POINTS)
    starts = np.linspace(0, len(rewards), stretches, endpoint=False).astype(int)
    sizes = np.diff(starts, append=len(rewards))
    return episodes[starts + sizes - 1], np.add.reduceat(rewards, starts) / sizes


def curve_figure(title: str, label: str, episodes: NDArray[np.int64], rewards: Floats) -> Figure:
    with styled_figure() as figure:
        axes = figure.subplots()
        axes.plot(*smoothed(episodes, rewards), marker="o" if len(rewards) < 20 else "")
        axes.set(xlabel="Training episodes", ylabel=label, xlim=(0, None))
        axes.grid(axis="y")
        add_title(figure, title)
    return figure
