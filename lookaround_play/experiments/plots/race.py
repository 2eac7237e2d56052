"""Races as figures."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

from lookaround_play.experiments.plots.style import (
    BLUE,
    GREY,
    INK,
    ORANGE,
    SLIDE,
    TEAL,
    VIOLET,
    add_title,
    styled_figure,
)
from lookaround_play.experiments.race import Race
from lookaround_play.experiments.race_results import MEASURES, RaceResult

_COSTS = {"seconds": "Seconds of one core", "episodes": "Episodes", "generation": "Generations"}
_COLOURS = (ORANGE, TEAL, VIOLET, BLUE)
_MARKERS = "os^D"
_STYLES = cycler(linestyle=["-", "--", "-."]) * cycler(color=[*_COLOURS, "#c2378a", "#8a7500", INK])


def curves_figure(result: RaceResult) -> Figure:
    """Training and test curves with their 95% bands. A parameter study has a second row."""
    drawn = result.best_of_each()
    rows, legend_rows = 2 if result.studied else 1, len(drawn.entries) // 4
    with styled_figure((SLIDE[0], 1.3 + 4.1 * rows + 0.25 * legend_rows)) as figure:
        parts = figure.subfigures(rows, squeeze=False)[:, 0]
        for axes, (measure, name) in zip(parts[0].subplots(1, 2), MEASURES.items(), strict=True):
            for each, style in zip(drawn.entries, _STYLES(), strict=False):
                mean, margin = getattr(each, measure)
                _draw_band(axes, each.test_points, mean, margin, each.label, style)
            _finish(axes, result, name, "Training episodes")
            low, high = drawn.limits(measure)
            room = (high - low) / 15 or 1
            axes.set_ylim(low - room, high + room)
        if result.studied:
            _draw_study(parts[1].subplots(1, 2), result, result.studied)
        for part in parts:
            part.axes[0].set_ylabel("Mean reward")
            named = part.axes[0].get_legend_handles_labels()
            columns = max(min(100 // (8 + max(map(len, named[1]))), 4), 1)
            part.legend(*named, loc="outside lower center", ncols=columns, fontsize="small")
        add_title(figure, result.title + f" ({result.shared_settings})".removesuffix(" ()"))
    return figure


def _draw_study(panels: Any, result: RaceResult, name: str) -> None:
    """Reward against one setting, with a line for each agent and combination of the others."""
    lines = result.study_lines
    titles = {"overall": "Over all the training episodes", "test": "In the last test"}
    for axes, (measure, title) in zip(panels, titles.items(), strict=True):
        styles = _STYLES() if len(lines) > 1 else [{"color": GREY}]  # as in the row above
        for (label, own), style in zip(lines.items(), styles, strict=False):
            if name not in own[0].varied:
                continue
            points = ((each.varied[name], *np.array(getattr(each, measure))[:, -1]) for each in own)
            x, mean, margin = np.array(sorted(points)).T
            _draw_band(axes, x, mean, margin, label, style | {"marker": "o", "markersize": 4})
        if x[0] > 0 and x[-1] > 15 * x[0]:
            axes.set_xscale("log")
            axes.minorticks_off()
        axes.set_xticks(x, [f"{value:g}" for value in x])
        _finish(axes, result, title, name)


def _draw_band(axes: Axes, x: Any, mean: Any, margin: Any, label: str, style: Any) -> None:
    axes.plot(x, mean, linewidth=1.4, label=label, **style)
    axes.fill_between(
        x, mean - margin, mean + margin, color=style["color"], alpha=0.15, linewidth=0
    )


def _finish(axes: Axes, result: RaceResult, title: str, x_label: str) -> None:
    if result.optimum is not None:
        axes.axhline(result.optimum, color=GREY, linewidth=1, linestyle=":", label="exact optimum")
    axes.set(xlabel=x_label, title=title)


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
        add_title(figure, f"To {race.target:.0%} on {race.title}")
        figure.legend(
            legend.values(), legend, loc="outside lower center", ncols=3 if len(legend) > 4 else 4
        )
    return figure
