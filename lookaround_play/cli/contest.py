"""The `contest` command."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lookaround_play.cli import options
from lookaround_play.core.errors import InputError, printable

if TYPE_CHECKING:
    from lookaround_play.course.contest.contest import Contest
    from lookaround_play.course.contest.standings import Standing

PAGE, FINALS, TABLE = "contest.html", "finals.replay", "standings.csv"
_option = partial(options.option, options.RUNNING)


def contest(
    submissions: Annotated[
        Path,
        typer.Argument(
            metavar="SUBMISSIONS", help="The course site's zip, a folder, or your own my_agent.py."
        ),
    ],
    out: Annotated[
        Path | None, _option("DIR", "Write the page, the finals and a table here.")
    ] = None,
    game: Annotated[
        str, _option("NAME", "pacman (the default), or pong for a round robin.")
    ] = "pacman",
    games: Annotated[
        int | None, _option("COUNT", "Mazes (default 100), or points for each pair.")
    ] = None,
    pseudonyms: Annotated[
        bool, options.flag(options.RUNNING, "--pseudonyms", "Show no real names.")
    ] = False,
    seed: Annotated[
        int, _option("INTEGER", "Picks the mazes and the luck. Keep it from students.")
    ] = 0,
    jobs: options.Jobs = None,
    force: options.Force = False,
    json: options.Json = False,
) -> None:
    """Set a class's agents against each other. This runs their code, and is no sandbox."""
    from lookaround_play.cli.output import print_json, progress_bar, shell_line
    from lookaround_play.core.names import require_name
    from lookaround_play.course.contest.contest import TITLES, field_of, run_contest
    from lookaround_play.course.contest.entrants import read_entrants, with_pseudonyms
    from lookaround_play.course.contest.page import write_page
    from lookaround_play.experiments.export import write_csv
    from lookaround_play.run.destination import Destination

    game = require_name("game for a contest", game, TITLES)
    page, finals, table = (
        Destination(out and out / name, f"contests/{{}}-{name}", force=force)
        for name in (PAGE, FINALS, TABLE)
    )
    entries, strays = read_entrants(submissions, [out] if out else [])
    if not out and len(entries) > 1:
        raise InputError("Say where the results are to go, with --out DIR.")
    entrants = field_of(game, with_pseudonyms(entries, seed) if pseudonyms else entries)
    with progress_bar("Playing", len(entrants)) as progress:
        result = run_contest(game, entrants, seed, games, jobs, progress)
    print_json(result.summary() | {"strays": strays}) if json else _print_table(result, strays)
    if out:
        page.save(partial(write_page, result))
        finals.save(result.recorded_finals().save)
        table.save(partial(write_csv, rows=[*map(_as_row, result.rows)]))
        for destination in (page, finals, table):
            destination.require_reached()
        if not json:
            print(f"\nThe page is {printable(str(out / PAGE))}")
            print(f"For the projector: {shell_line('lookaround-play', 'replay', out / FINALS)}")


def _as_row(standing: "Standing") -> dict[str, object]:
    unscored = dict.fromkeys(("mean_reward", "margin", "win_rate") if standing.problem else (), "")
    return {"student": "", "agent": ""} | standing.summary() | unscored


def _print_table(result: "Contest", strays: list[str]) -> None:
    from rich.table import Table
    from rich.text import Text

    from lookaround_play.cli.output import console
    from lookaround_play.experiments.statistics import points

    table, notes = Table(box=None, pad_edge=False), []
    for heading in ("Place", "Entry", "Mean score", "", "Wins", ""):
        table.add_column(heading, justify="left" if heading in ("Entry", "") else "right")
    for row in result.rows:
        scores = points(row.mean_reward), f"± {points(row.margin)}", f"{row.win_rate:.0%}"
        remark = "built in: try to beat it" if row.entrant.ours else row.problem
        cells = row.rank, row.entrant.shown, *(("", "", "") if row.problem else scores), remark
        table.add_row(*map(Text, cells), style="dim" if row.entrant.ours else None)
        if row.details and not row.entrant.pseudonym:
            notes.append(f"{row.entrant.shown}: {row.details}")
    if strays:
        notes.append(f"Files that belong to no student: {len(strays)}. --json lists them.")
    console().print(Text(result.title, "bold"), Text(result.rules, "dim"), table, sep="\n")
    for note in notes:
        console().print(printable(note))
