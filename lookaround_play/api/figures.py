"""Figures of one game or one agent."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from lookaround_play.experiments.plots.style import styled_figure
from lookaround_play.mdp.model import Floats
from lookaround_play.render.scene import Scene

_PICTURE = (1600, 900)  # pixels
_MOST_POINTS = 40


def scene_figure(scene: Scene) -> Figure:
    from lookaround_play.render.pixels.frame import Painter  # pygame is slow to import

    with styled_figure(layout="none") as figure:
        axes = figure.add_axes((0, 0, 1, 1))
        axes.imshow(Painter(_PICTURE).pixels(scene))
        axes.set_axis_off()
    return figure


def curve_figure(title: str, label: str, episodes: NDArray[np.int64], rewards: Floats) -> Figure:
    """A long curve is drawn as means of its stretches, so that its trend shows through the luck."""
    stretches = min(len(rewards), _MOST_POINTS) or 1
    starts = np.linspace(0, len(rewards), stretches, endpoint=False).astype(int)
    sizes = np.diff(starts, append=len(rewards))
    with styled_figure() as figure:
        axes = figure.subplots()
        if len(rewards):
            means = np.add.reduceat(rewards, starts) / sizes
            axes.plot(episodes[starts + sizes - 1], means, marker="o" if stretches < 20 else "")
        axes.set(xlabel="Training episodes", ylabel=label, xlim=(0, None))
        axes.grid(axis="y")
        figure.suptitle(title, fontsize="medium", wrap=True)
    return figure
