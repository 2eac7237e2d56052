"""Figures of rewards: a comparison's curves, and the map of training noise by test noise."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, PowerNorm
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from lookaround_play.experiments.comparison import Comparison
from lookaround_play.experiments.noise_map import NoiseMap
from lookaround_play.experiments.plots.style import (
    GREY,
    INK,
    ORANGE,
    TEAL,
    add_title,
    styled_figure,
    wrapped,
)
from lookaround_play.experiments.statistics import CONFIDENCE, points

# G is dashed as well as orange, so that the two stay apart in black and white.
_LINES = {"generalization": (ORANGE, (0, (4, 1))), "learnability": (TEAL, "solid")}
_MOST_POINTS = 1_000


def curves_figure(comparison: Comparison) -> Figure:
    experiment = comparison.experiment
    with styled_figure() as figure:
        axes = figure.subplots()
        draw_curves(axes, comparison)
        by_g, by_l = (points(side.final_reward.mean) for side in comparison.sides.values())
        labels = [
            f"G, trained {experiment.training_note}: {by_g}",
            f"L, trained in the test world: {by_l}",
            f"Optimum: {points(comparison.baselines.optimum)}",
        ]
        figure.legend(axes.lines, labels, loc="outside lower center", ncols=3, fontsize="small")
        axes.set_xlabel("Training episodes")
        axes.set_ylabel(f"Mean test reward, with {CONFIDENCE:.0%} band")
        axes.set_title(
            f"{wrapped(comparison.verdict)}\n{comparison.agents:,} agents a side; "
            f"distance between the worlds {comparison.baselines.distance:.3f}",
        )
        add_title(figure, experiment.title)
    return figure


def draw_curves(axes: Axes, comparison: Comparison) -> None:
    """Draws three lines: G, L and the optimum."""
    episodes = np.array(comparison.experiment.test_points)
    shown = np.linspace(0, len(episodes) - 1, min(len(episodes), _MOST_POINTS)).astype(int)
    x, marker = episodes[shown], "o" if len(episodes) == 1 else ""
    for kind, side in comparison.sides.items():
        colour, dashes = _LINES[kind]
        y, margin = side.curve[shown], side.curve_margin[shown]
        axes.fill_between(x, y - margin, y + margin, color=colour, alpha=0.2, linewidth=0)
        axes.plot(x, y, color=colour, linestyle=dashes, marker=marker, clip_on=False)
    axes.plot([0, x[-1]], [comparison.baselines.optimum] * 2, color=GREY, linestyle="dotted")
    axes.set_xlim(0, x[-1])
    axes.grid(axis="y")


def noise_map_figure(noise_map: NoiseMap) -> Figure:
    with styled_figure() as figure:
        axes = figure.subplots()
        draw_noise_map(axes, noise_map)
        axes.set_title(wrapped(noise_map.title))
        figure.suptitle("Where should I train? Final reward; each test's best is framed")
    return figure


def draw_noise_map(axes: Axes, noise_map: NoiseMap) -> None:
    """Colour shows the distance from each column's best, since test noise lowers a whole column."""
    rewards = noise_map.rewards
    behind = rewards.max(axis=0) - rewards
    # A gap within the error of the measurement should not look large.
    worst = max(behind.max(), 2 * noise_map.margins.max(), 1e-9)
    colours = LinearSegmentedColormap.from_list("behind", ["#fff3c4", "#d9d2ee", "#9585d0"])
    # On a square-root scale, one far worse training noise does not flatten the others.
    image = axes.imshow(behind, cmap=colours, norm=PowerNorm(0.5, 0, worst), aspect="auto")
    axes.figure.colorbar(image, label="Points behind the column's best", pad=0.02)
    size = "medium" if max(rewards.shape) <= 6 else "xx-small"
    for (row, column), reward in np.ndenumerate(rewards):
        label = f"{points(reward)} ± {points(noise_map.margins.item(row, column))}"
        axes.text(column, row, label, ha="center", va="center", fontsize=size)
    for column, row in enumerate(rewards.argmax(axis=0)):
        frame = Rectangle((column - 0.49, row - 0.47), 0.98, 0.94, fill=False, color=INK, lw=1.5)
        axes.add_patch(frame)
    tests = zip(noise_map.test_noises, noise_map.optima, strict=True)
    columns = [f"{noise:g}\noptimum {points(optimum)}" for noise, optimum in tests]
    axes.set_xticks(range(len(columns)), columns)
    axes.set_yticks(range(len(rewards)), [f"{noise:g}" for noise in noise_map.train_noises])
    axes.set(xlabel="Test noise", ylabel="Training noise")
    axes.spines[:].set_visible(False)
