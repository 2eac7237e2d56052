"""The `race` command."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from lookaround_play.cli import completion, options
from lookaround_play.core.errors import InputError, printable
from lookaround_play.run.destination import Destination

if TYPE_CHECKING:
    from lookaround_play.experiments.learning_curves import Curves
    from lookaround_play.experiments.race import Race

_FIGURES = (".png", ".svg", ".pdf")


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
        Path | None, options.option(options.RUNNING, "FILE", "Save the figure: .png, .svg or .pdf.")
    ] = None,
    force: options.Force = False,
    json: options.Json = False,
    **given: Any,
) -> None:
    """Set algorithms side by side: their learning curves, or what a win rate costs each."""
    from lookaround_play.cli.output import print_json, progress_bar
    from lookaround_play.experiments import learning_curves as curves
    from lookaround_play.experiments.race import plan_race, run_race
    from lookaround_play.run.options import Options

    if out and out.suffix.lower() not in _FIGURES:
        raise InputError(f"--out names the figure, so end it in one of {', '.join(_FIGURES)}.")
    asked = Options.among(given)
    destination = Destination(
        out, f"figures/race-{{}}{out and out.suffix}", force=force, inputs=asked.files()
    )
    if agent:
        if target is not None:
            raise InputError("--target does not apply: with --agent, each trains for --episodes.")
        runs, (env, entries) = 20 if agents is None else agents, curves.plan_entries(asked, agent)
        with progress_bar("Agents", runs * len(entries)) as progress:
            found = curves.learning_curves(env, entries, runs, jobs, progress)
        title, optimum = f"{env.full_title}: means of {runs:,} runs", curves.optimum_of(env)
        totals = {name: sum(getattr(each, name) for each in found) for name in ("steps", "seconds")}
        summary = {
            "title": title,
            "optimum": optimum,
            "entries": [each.summary() for each in found],
            **totals,
        }
        show = partial(_print_curves, title, found, optimum)
    else:
        asked.refuse("episodes", because="without --agent, each trains until it reaches --target")
        plan = plan_race(asked, runs := 5 if agents is None else agents, target)
        with progress_bar("Agents", len(plan.entries)) as progress:
            result = run_race(plan, jobs, progress)
        summary, show = result.summary(), partial(_print_table, result, runs)

    print_json(summary) if json else show()
    if out:
        from lookaround_play.experiments.plots.race import curves_figure, race_figure
        from lookaround_play.experiments.plots.style import save_figure

        figure = curves_figure(title, found, optimum) if agent else race_figure(result)
        destination.save(partial(save_figure, figure))
        destination.require_reached()
        if not json:
            print(f"Saved the figure to {printable(str(out))}")


def _print_curves(title: str, found: "list[Curves]", optimum: float | None) -> None:
    import numpy as np

    from lookaround_play.cli.output import print_facts, print_plot
    from lookaround_play.experiments.statistics import points
    from lookaround_play.render.scene import RUN_TONES, Series

    series = [
        Series(each.entry.label, np.array(each.entry.test_points), each.test_reward, tone)
        for each, tone in zip(found, RUN_TONES, strict=False)
    ]
    shown = f" of the first {len(series)}" * (len(series) < len(found))
    print_plot(f"{title}\nGreedy tests{shown}", series)
    facts = {
        each.entry.label: f"{points(each.training_reward.mean()):>8}  "
        f"{points(each.test_reward[-1]):>9} ± {points(each.test_margin[-1])}"
        for each in found
    }
    best = {} if optimum is None else {"exact optimum": f"{points(optimum):>19}"}
    print_facts("Mean reward", {"": "training  last test"} | facts | best)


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
