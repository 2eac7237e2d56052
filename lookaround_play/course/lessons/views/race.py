"""Learning curves that are means over many seeds, under the exact optimum."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from lookaround_play.core.errors import InputError
from lookaround_play.course.lessons.claims import Facts
from lookaround_play.course.lessons.setup import RUN_OPTIONS, Setup
from lookaround_play.course.lessons.source import update_of
from lookaround_play.course.lessons.views.base import (
    Job,
    JobView,
    by_run,
    progress_bar,
    shown,
    spinner,
    step_learner,
    table,
    without_board,
)
from lookaround_play.render.scene import RUN_TONES, CurvePanel, Panel, Scene, Tone

if TYPE_CHECKING:
    from lookaround_play.experiments.race_results import Measure, RaceResult

_CURVES: "dict[str, tuple[Measure, str]]" = {
    "training": ("rounds", "Score while training"),
    "test": ("test", "Score in greedy tests"),
    "estimate": ("estimate", "Its value of the start"),
}


class Race(JobView):
    options = (*RUN_OPTIONS, "runs", "agents", "show")
    about = (
        "Each curve is the mean of many runs, each with its own luck. A shaded band is its 95% "
        "confidence interval. The optimum is worked out from the rules. In the results, 'train' is "
        "the mean score of all its training episodes, and 'test' that of its last greedy test."
    )

    def __init__(self, setup: Setup) -> None:
        # SciPy is slow to import.
        from lookaround_play.experiments import learning_curves as curves
        from lookaround_play.mdp.solver import solve

        self._runs = runs = setup.every_run
        self._show = shown(setup, [*_CURVES, "results"], ["training", "results"])
        plans = [curves.plan_curves(r.options, [r.options.player], setup.agents) for r in runs]
        if len({(plan.env.spec, plan.env.noise, plan.env.seed) for plan in plans}) > 1:
            raise InputError("The runs of a race share one world. Vary only the agent's settings.")
        entries = [
            plan.entries[0]._replace(label=run.label or plan.entries[0].algorithm.title)
            for plan, run in zip(plans, runs, strict=True)
        ]
        self._plan = replace(plans[0], entries=entries, estimates="estimate" in self._show)
        self._true_value: float | None = None
        if self._plan.estimates:
            for run in runs:  # each must have Q-values
                mdp = step_learner(run.options)[0].env.mdp
            self._true_value = mdp.at_start(solve(mdp, entries[0].settings.gamma).values)
        self.code = tuple(update_of(entry.algorithm.name) for entry in entries)
        self._job = Job(partial(curves.curves_gradually, self._plan))

    def scene(self) -> Scene:
        plan, found = self._plan, self._job.results[-1] if self._job.results else None
        share = sum(each.runs for each in found.entries) / plan.runs if found else 0
        status = progress_bar(share / len(plan.entries)) if share else spinner(self._clock)
        panels = [self._panel(name, found) for name in self._show]
        return without_board(f"Means of {plan.runs:,} runs", [] if self.done else status, panels)

    def facts(self) -> Facts:
        found, facts = self._job.results[-1], []
        for each in found.entries:
            own = {"train": each.overall.mean[0], "train_margin": each.overall.margin[0]}
            own |= {"first_train": each.rounds.mean[0], "last_train": each.rounds.mean[-1]}
            own |= {"test": each.test.mean[-1], "mean_test": each.test.mean.mean()}
            if self._plan.estimates:
                own |= {"estimate": each.estimate.mean[-1], "peak": each.estimate.mean.max()}
                own["mean_estimate"] = each.estimate.mean.mean()
            facts.append({name: float(value) for name, value in own.items()})
        exact = {"optimum": found.optimum, "true_value": self._true_value}
        known = {name: value for name, value in exact.items() if value is not None}
        return {**by_run([run.name for run in self._runs], facts), **known}

    def _panel(self, name: str, found: "RaceResult | None") -> Panel:
        from lookaround_play.experiments.statistics import points

        if name in _CURVES:
            measure, title = _CURVES[name]
            if found and measure == "estimate":  # a Q-value is discounted, and a score is not
                exact_line, *lines = replace(found, optimum=self._true_value).series(measure)
                lines.insert(0, exact_line._replace(label="true value"))
            else:
                lines = found.series(measure) if found else []
            return CurvePanel(title, lines, "episodes")
        last = ["value"] * self._plan.estimates
        rows: list[tuple[Tone, Sequence[str]]] = []
        for index, entry in enumerate(self._plan.entries):
            cells = ["?"] * (2 + len(last))
            for each in found.entries[index : index + 1] if found else ():
                bands = (each.overall, each.test, each.estimate)[: len(cells)]
                cells = [points(band.mean[-1]) for band in bands]
            rows.append((RUN_TONES[index], [entry.label, *cells]))
        if found and found.optimum is not None:
            exact = [found.optimum, *([] if self._true_value is None else [self._true_value])]
            rows.append(("dim", ["optimum", "", *map(points, exact)]))
        return table("Results", ["", "train", "test", *last], rows)
