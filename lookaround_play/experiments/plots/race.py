"""Races as figures."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

from lookaround_play.experiments.learning_curves import Curves
from lookaround_play.experiments.plots.style import BLUE, GREY, ORANGE, TEAL, VIOLET, styled_figure
from lookaround_play.experiments.race import Race

_COSTS = {"seconds": "Seconds of one core", "episodes": "Episodes", "generation": "Generations"}
_COLOURS = (ORANGE, TEAL, VIOLET, BLUE)
_MARKERS = "os^D"


def curves_figure(title: str, found: Sequence[Curves], optimum: float | None) -> Figure:
    """Each entry's training and test curves, with their 95% confidence bands."""
    styles = cycler(linestyle=["-", "--", ":", "-."]) * cycler(color=_COLOURS)
    with styled_figure() as figure:
        training, tests = figure.subplots(1, 2, sharey=True)
        for each, style in zip(found, styles(), strict=False):
            x = each.entry.test_points
            for axes, mean, margin in (
                (training, each.round_reward, each.round_margin),
                (tests, each.test_reward, each.test_margin),
            ):
                axes.plot(x, mean, linewidth=1.2, label=each.entry.label, **style)
                axes.fill_between(
                    x, mean - margin, mean + margin, color=style["color"], alpha=0.15, linewidth=0
                )
        for axes, name in (
            (training, "In training, exploring included"),
            (tests, "In greedy tests"),
        ):
            if optimum is not None:
                axes.axhline(optimum, color=GREY, linewidth=1, linestyle=":", label="exact optimum")
            axes.set(xlabel="Training episodes", title=name)
        training.set_ylabel("Mean reward")
        figure.suptitle(title)
        figure.legend(*tests.get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure


def race_figure(race: Race) -> Figure:
    """A line for each seed, which ends in a marker where it reached the target."""
    names = [standing.algorithm for standing in race.standings()]
    with styled_figure() as figure:
        panels = figure.subplots(1, len(_COSTS), sharey=True)
        legend = {}
        for axes, (cost, label) in zip(panels, _COSTS.items(), strict=True):
            for run in race.runs:
                kind = names.index(run.algorithm)
                (legend[run.algorithm],) = axes.plot(
                    [getattr(check, cost) for check in run.checks],
                    [100 * check.win_rate for check in run.checks],
                    color=_COLOURS[kind],
                    linewidth=1.3,
                    alpha=0.8,
                    marker=_MARKERS[kind],
                    markevery=[-1] if run.reached else [],
                )
            legend["target"] = axes.axhline(
                100 * race.target, color=GREY, linewidth=1, linestyle="--"
            )
            if race.optimum is not None:
                optimum = 100 * race.optimum
                legend["best possible"] = axes.axhline(
                    optimum, color=GREY, linewidth=1, linestyle=":"
                )
            axes.set(xlabel=label, ylim=(0, 102))
            if any(run.checks for run in race.runs):
                axes.set_xscale("log")
                low, high = np.log10(axes.dataLim.intervalx)
                axes.set_xlim(10 ** np.floor(low - 0.05), 10 ** np.ceil(high + 0.05))
                axes.xaxis.get_major_locator().set_params(numticks=4)
                axes.xaxis.set_major_formatter(lambda value, _: f"{value:,.10g}")
                axes.tick_params(which="minor", labelbottom=False)
        panels[0].set_ylabel("Greedy wins (%)")
        figure.suptitle(f"To {race.target:.0%} on {race.title}")
        figure.legend(
            legend.values(), legend, loc="outside lower center", ncols=3 if len(legend) > 4 else 4
        )
    return figure
