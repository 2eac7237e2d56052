"""The `race` command."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from lookaround_play.cli import completion, options
from lookaround_play.core.errors import InputError, printable
from lookaround_play.run.destination import Destination

if TYPE_CHECKING:
    from lookaround_play.experiments.race import Race
    from lookaround_play.experiments.race_results import RaceResult


@options.taking(*options.GAME, *options.LEARNER[1:], "preset", "generations", "batch", "seed")
def race(
    agent: Annotated[
        list[str] | None,
        options.option(
            options.LEARNING,
            "NAME|FILE",
            "Draw its learning curves. It may repeat. --set alpha=0.1,0.5 tries each value.",
            completion.agents,
        ),
    ] = None,
    target: Annotated[
        float | None,
        options.option(
            options.LEARNING,
            "SHARE",
            "The win rate to reach. Default 0.9; on a grid, 0.9 of the best possible.",
        ),
    ] = None,
    agents: Annotated[
        int | None,
        options.option(options.LEARNING, "COUNT", "Seeds of each. Default 5; with --agent, 20."),
    ] = None,
    jobs: options.Jobs = None,
    out: Annotated[
        list[Path] | None,
        options.option(
            options.RUNNING,
            "FILE",
            "Save a .png, .svg or .pdf figure, or a .csv table. It may repeat.",
        ),
    ] = None,
    force: options.Force = False,
    json: options.Json = False,
    **given: Any,
) -> None:
    """Set algorithms side by side: their learning curves, or what a win rate costs each."""
    from lookaround_play.cli.output import print_json, progress_bar
    from lookaround_play.experiments import export
    from lookaround_play.experiments.learning_curves import learning_curves, plan_curves
    from lookaround_play.experiments.race import plan_race, run_race
    from lookaround_play.run.options import Options

    asked = Options.among(given)
    inputs = [
        file for each in [None, *(agent or ())] for file in replace(asked, agent=each).files()
    ]
    destinations = []
    for path in dict.fromkeys(out) if out else (None,):
        if path:
            export.require_suffix(path, export.RACE_FILES if agent else export.FIGURE_FILES)
        spare = f"figures/race-{{}}{path and path.suffix}"
        destinations.append(Destination(path, spare, force=force, inputs=inputs))
    if agent:
        if target is not None:
            raise InputError("--target does not apply: with --agent, each trains for --episodes.")
        curves_plan = plan_curves(asked, agent, agents)
        with progress_bar("Agents", curves_plan.runs * len(curves_plan.entries)) as progress:
            curves = learning_curves(curves_plan, jobs, progress)
        print_json(curves.summary()) if json else _print_curves(curves)
        write = export.race_writer(curves)
    else:
        asked.refuse("episodes", because="without --agent, each trains until it reaches --target")
        plan = plan_race(asked, runs := 5 if agents is None else agents, target)
        with progress_bar("Agents", len(plan.entries)) as progress:
            result = run_race(plan, jobs, progress)
        print_json(result.summary()) if json else _print_table(result, runs)
        write = partial(_save_costs, result)

    saved = [destination.save(write) for destination in destinations if destination.path]
    for destination in destinations:
        destination.require_reached()
    for path in () if json else saved:
        print(f"Saved to {printable(str(path))}")


def _save_costs(result: "Race", path: Path, *, overwrite: bool) -> None:
    from lookaround_play.experiments.plots.race import race_figure
    from lookaround_play.experiments.plots.style import save_figure

    save_figure(race_figure(result), path, overwrite=overwrite)


def _print_curves(result: "RaceResult") -> None:
    import numpy as np

    from lookaround_play.cli.output import console, print_facts, print_plot
    from lookaround_play.experiments.race_results import MEASURES, Band
    from lookaround_play.experiments.statistics import points
    from lookaround_play.render.scene import RUN_TONES

    def last(band: Band) -> str:
        return f"{points(band.mean[-1]):>7} ± {points(band.margin[-1]):<4}"

    console().print(result.title, style="bold")
    console().print(result.shared_settings, style="dim")
    drawn = result.best_of_each()
    shown = " (the best of each)" * (drawn is not result)
    shown += f" (the first {len(RUN_TONES)})" * (len(drawn.entries) > len(RUN_TONES))
    for measure, name in MEASURES.items():
        print_plot(name + shown, drawn.series(measure))
    facts = {"": "".join(f"{name:>13} " for name in ("all training", "its last 20%", "last test"))}
    for each in result.entries:
        facts[each.label] = "".join(map(last, (each.overall, each.late, each.test)))
    if result.optimum is not None:
        facts["exact optimum"] = f"{points(result.optimum):>35}"
    print_facts("Mean reward, with 95% margins", facts)
    if any(np.add(*each.test)[-1] < np.subtract(*each.late)[0] for each in result.entries):
        why = "a policy that never explores can walk in circles"
        console().print(f"A test scored below training: {why}.", style="dim")


def _print_table(result: "Race", agents: int) -> None:
    from rich import box
    from rich.table import Table
    from rich.text import Text

    from lookaround_play.cli.output import console
    from lookaround_play.render.words import counted, number

    table = Table("Algorithm", box=box.SIMPLE_HEAD)
    for heading in ("Reached", "Seconds", "Episodes", "Generations", "Wins"):
        table.add_column(heading, justify="right")
    for name, reached, *costs, win_rate in result.standings():
        shown = [
            "–" if cost is None else number(cost, digits)
            for cost, digits in zip(costs, (3, 0, 0), strict=True)
        ]
        table.add_row(name, f"{reached} of {agents}", *shown, f"{win_rate:.1%}")
    notes = (
        f"Medians of {counted(agents, 'seed')}. Seconds: training on one core. Wins: a fresh test."
    )
    if result.optimum is not None:
        table.add_row("best possible", "", "", "", "", f"{result.optimum:.1%}")
        notes += "\nA table's policy changes at every step, so each step is a generation."
    console().print(
        Text(f"To {result.target:.0%} on {result.title}", "bold"), table, Text(notes, "dim")
    )
