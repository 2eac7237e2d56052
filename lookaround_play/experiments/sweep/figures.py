"""The figures that show many cells at once."""

import math
import textwrap
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from lookaround_play.experiments.noise_map import NoiseMap
from lookaround_play.experiments.plots.curves import draw_curves, draw_noise_map
from lookaround_play.experiments.plots.style import GREY, INK, ORANGE, PALE, TEAL, styled_figure
from lookaround_play.experiments.statistics import estimate
from lookaround_play.experiments.sweep.correlation import Correlation
from lookaround_play.experiments.sweep.findings import Cell, Findings, grouped

_WIDTH, _PHONE_WIDTH = 11.0, 5.5  # inches
_MARKS = {
    "generalization": ("G wins", ORANGE, "<"),
    "neither": ("neither", GREY, "o"),
    "learnability": ("L wins", TEAL, ">"),
}


def overview_figure(findings: Findings) -> Figure:
    """A mark for each comparison's gap, in a row for each board of each study."""
    rows: list[tuple[str, Sequence[Cell]]] = []  # one with no cells is a study's heading
    for study in findings.compared:
        rows += [(study.name, ()), *grouped(study.shifted, study.board).items()]
    with styled_figure((_PHONE_WIDTH, min(1.5 + 0.28 * len(rows), 60)), font_size=11) as figure:
        axes = figure.subplots()
        for verdict, (label, colour, marker) in _MARKS.items():
            marks = [
                (cell.comparison.reward_gap.mean, y + 0.5 * ((index + 0.5) / len(cells) - 0.5))
                for y, (_, cells) in enumerate(rows)
                for index, cell in enumerate(cells)
                if cell.verdict == verdict
            ]
            x, y = np.reshape(marks, (-1, 2)).T
            axes.scatter(x, y, 30, colour, marker=marker, label=label, alpha=0.8, linewidths=0)
        for row, (name, cells) in enumerate(rows):
            if not cells:
                axes.axhspan(row - 0.4, row + 0.4, color=PALE, zorder=2.5)
                place = axes.get_yaxis_transform()
                axes.text(
                    0.01, row, name, transform=place, va="center", weight="bold", clip_on=True
                )
        axes.axvline(0, color=INK, linewidth=0.8)
        axes.set_yticks(range(len(rows)), [board if cells else "" for board, cells in rows])
        axes.tick_params(axis="y", length=0, labelcolor=INK)
        axes.set_ylim(len(rows) - 0.5, -0.5)
        axes.set_xlabel("Gap in final reward, L − G.\nEach mark is one variation with one learner.")
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, markerscale=1.5)
    return figure


def panels_figure(cells: Mapping[str, Cell], columns: int) -> Figure:
    """A grid of small reward curves. Margins are fixed: automatic layout is three times slower."""
    rows = math.ceil(len(cells) / columns)
    width, height = min(_WIDTH, 3.6 * columns), 0.75 + (1.85 if columns > 4 else 2.2) * rows
    with styled_figure((width, height), font_size=8.5, layout=None) as figure:
        margins = {"left": 0.6 / width, "right": 1 - 0.2 / width, "wspace": 0.36, "hspace": 0.5}
        margins |= {"bottom": 0.8 / height, "top": 1 - 0.42 / height}
        grid = figure.add_gridspec(rows, columns, **margins)
        scales: dict[str, Axes] = {}  # one for each game, since their scores are not alike
        for index, (label, cell) in enumerate(cells.items()):
            game = cell.experiment.game.game
            axes = figure.add_subplot(grid[index], sharey=scales.get(game))
            scales.setdefault(game, axes)
            draw_curves(axes, cell.comparison)
            # Fixed positions for the title and labels save Matplotlib from measuring the ticks.
            axes.set_title(textwrap.fill(label, int(13 * width / columns)), y=1, pad=4)
            axes.set_xticks([0, cell.experiment.episodes])
            axes.xaxis.majorTicks[-1].label1.set_horizontalalignment("right")
            axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]))
            axes.xaxis.set_label_coords(0, 0)
            axes.yaxis.set_label_coords(0, 0)
        names = ["G, Generalization", "L, Learnability", "Optimum"]
        figure.legend(axes.lines, names, loc="lower center", ncols=3)
        figure.supxlabel("Training episodes", fontsize="medium", y=0.38 / height)
        figure.supylabel("Mean test reward", fontsize="medium", x=0.05 / width)
    return figure


def noise_maps_figure(maps: Mapping[str, NoiseMap]) -> Figure:
    columns = min(len(maps), 2 if max(len(one.test_noises) for one in maps.values()) <= 4 else 1)
    rows = math.ceil(len(maps) / columns)
    with styled_figure((_WIDTH, 3.1 * rows), font_size=9.5) as figure:
        for index, (label, noise_map) in enumerate(maps.items(), 1):
            axes = figure.add_subplot(rows, columns, index)
            draw_noise_map(axes, noise_map)
            axes.set_title(textwrap.fill(label, 130 // columns), weight="bold")
    return figure


def correlations_figure(correlations: Sequence[Correlation]) -> Figure:
    with styled_figure((min(_WIDTH, 4.5 * len(correlations)), 5), font_size=9.5) as figure:
        grid = figure.subplots(2, len(correlations), squeeze=False, height_ratios=[3, 1])
        for found, (scatter, bars) in zip(correlations, grid.T, strict=True):
            bars.sharex(scatter)
            for verdict, chosen in (
                ("generalization", found.gaps <= 0),
                ("learnability", found.gaps > 0),
            ):
                _, colour, marker = _MARKS[verdict]
                scatter.scatter(found.d_lg[chosen], found.gaps[chosen], 36, colour, marker=marker)
            scatter.axhline(0, color=GREY, linewidth=0.8)
            scatter.set_title(textwrap.fill(found.study, 30), weight="bold")
            _draw_means(bars, found)
        grid[0, 0].set_ylabel("R_LG, the gap L − G")
    return figure


def _draw_means(axes: Axes, found: Correlation) -> None:
    for y, (colour, values) in enumerate(
        [(ORANGE, found.where_g_leads), (TEAL, found.where_l_leads)]
    ):
        if len(values):
            error = estimate(values).stderr if len(values) > 1 else None
            axes.barh(y, values.mean(), 0.7, xerr=error, color=colour, ecolor=INK)
    axes.set_yticks([0, 1], ["G ahead", "L ahead"])
    axes.set(xlabel="D_LG", xlim=(0, 1.1 * found.d_lg.max()), ylim=(-0.6, 1.6))
