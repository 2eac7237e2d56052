"""The `sweep` command."""

import sys
import time
from pathlib import Path
from typing import Annotated, Any

import typer

from lookaround_play.cli import options
from lookaround_play.core.errors import printable
from lookaround_play.core.storage import user_path


@options.taking("agents", "episodes", "seed")
def sweep(
    spec: Annotated[
        str, typer.Argument(metavar="SPEC", help="paper, textbook, or a TOML file of your own.")
    ],
    out: Annotated[
        Path, options.option(options.RUNNING, "DIR", "For the results. Run again to resume.")
    ],
    jobs: options.Jobs = None,
    scheduler: Annotated[
        str | None, options.option(options.RUNNING, "ADDRESS", "Run on this Dask scheduler.")
    ] = None,
    force: options.Force = False,
    json: options.Json = False,
    **given: Any,
) -> None:
    """Run many comparisons, or the whole "Look Around!" paper, and write a report."""
    from lookaround_play.cli.output import print_facts, print_json, progress_bar
    from lookaround_play.experiments.sweep.folder import REPORT, SweepFolder
    from lookaround_play.experiments.sweep.plan import read_sweep
    from lookaround_play.experiments.sweep.runner import run_sweep
    from lookaround_play.render.words import counted

    began = time.perf_counter()
    plan = read_sweep(spec, given)
    folder, cells = SweepFolder(user_path(out), plan), len(plan.cells)
    folder.check(force=force)
    outdated = folder.outdated()
    for reason, count in outdated.items():
        print(f"Running {counted(count, 'finished comparison')} again: {reason}.", file=sys.stderr)
    if outdated:
        print(f"The old results stay in {printable(str(folder.path / 'cells'))}.", file=sys.stderr)
    try:
        with progress_bar("Comparisons", cells) as progress:
            ran = run_sweep(folder, jobs=jobs, scheduler=scheduler, progress=progress)
    except KeyboardInterrupt:
        saved = cells - len(folder.unfinished())
        print(f"{saved:,} of {cells:,} are saved. The same command resumes.", file=sys.stderr)
        raise

    from lookaround_play.experiments.sweep.findings import Findings
    from lookaround_play.experiments.sweep.report import write_report

    reporting = time.perf_counter()
    findings = Findings(folder)
    with progress_bar("Report", len(plan.studies)) as progress:
        write_report(findings, progress)
    ended, report = time.perf_counter(), str(folder.path / REPORT)
    if json:
        times = {"seconds": ended - began, "report_seconds": ended - reporting}
        counts = {"cells": cells, "ran": ran, "outdated": outdated.total()}
        print_json({**counts, "report": report, **times, **findings.summary()})
        return
    facts = {printable(study.name): study.outcome for study in findings.studies}
    work = f"Comparisons: {ran:,} run, {cells - ran:,} already done, {ended - began:.0f} s"
    print_facts(f"{printable(plan.title)}\n{findings.precision}", facts)
    print(f"{work}. The report is {printable(report)}")
