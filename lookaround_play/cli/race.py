"""The `race` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lookaround_play.cli import options
from lookaround_play.cli.saving import check_destination
from lookaround_play.core.errors import InputError, printable

if TYPE_CHECKING:
    from lookaround_play.experiments.race import Race

_FIGURES = (".png", ".svg", ".pdf")


def race(
    context: typer.Context,
    game: options.Game = None,
    layout: options.Layout = None,
    rules: options.Rules = None,
    opponent: options.Opponent = None,
    slip: options.Slip = None,
    noise: options.Noise = None,
    preset: options.Preset = None,
    generations: options.Generations = None,
    batch: options.Batch = None,
    target: Annotated[
        float | None,
        options.option(
            options.LEARNING,
            "SHARE",
            "The win rate to reach. Default 0.9; on a grid, 0.9 of the optimum's.",
        ),
    ] = None,
    agents: Annotated[
        int, options.option(options.LEARNING, "COUNT", "Seeds of each algorithm. Default 5.")
    ] = 5,
    seed: options.Seed = None,
    jobs: options.Jobs = None,
    out: Annotated[
        Path | None, options.option(options.RUNNING, "FILE", "Save the figure: .png, .svg or .pdf.")
    ] = None,
    force: options.Force = False,
    json: options.Json = False,
) -> None:
    """Set the algorithms side by side on run time, episodes and generations."""
    from lookaround_play.cli.output import print_json, progress_bar
    from lookaround_play.experiments.race import plan_race, run_race
    from lookaround_play.run.request import Request

    if out and out.suffix.lower() not in _FIGURES:
        raise InputError(f"--out names the figure, so end it in one of {', '.join(_FIGURES)}.")
    request = Request.among(context.params)
    check_destination(out, request.files(), force=force)
    plan = plan_race(request, agents, target)
    with progress_bar("Agents", len(plan.entries)) as progress:
        result = run_race(plan, jobs, progress)

    if json:
        standings = [standing._asdict() for standing in result.standings()]
        runs = [
            run._asdict() | {"checks": [c._asdict() for c in run.checks]} for run in result.runs
        ]
        print_json(result._asdict() | {"standings": standings, "runs": runs})
    else:
        _print_table(result, agents)
    if out:
        from lookaround_play.experiments.plots.race import race_figure
        from lookaround_play.experiments.plots.style import save_figure

        save_figure(race_figure(result), out, overwrite=force)
        if not json:
            print(f"Saved the figure to {printable(str(out))}")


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
        table.add_row("exact optimum", "", "", "", "", f"{result.optimum:.1%}")
        notes += "\nA table's policy changes at every step, so each step is a generation."
    console().print(
        Text(f"To {result.target:.0%} on {result.title}", "bold"), table, Text(notes, "dim")
    )
