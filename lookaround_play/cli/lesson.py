"""The `lesson` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lookaround_play.cli import options
from lookaround_play.core.errors import InputError, printable

if TYPE_CHECKING:
    from lookaround_play.course.lessons.checking import Report

FAILED = 1


def lesson(
    name: Annotated[
        str | None,
        typer.Argument(metavar="[NAME]", help="A lesson's number or name, or list, or check."),
    ] = None,
    only: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="After check: only this lesson.")
    ] = None,
    course: Annotated[
        Path | None, options.option(options.RUNNING, "DIR", "Add, replace or reorder lessons.")
    ] = None,
    json: options.Json = False,
) -> int:
    """Take the course. `lesson list` lists it, and `lesson check` runs and tests every step."""
    from lookaround_play.course.lessons.course import course_folders, find_lesson

    folders = course_folders(course)
    if name == "check":
        return _check([folders[find_lesson(only, folders)]] if only else folders, json)
    if only is not None:
        raise InputError(f"'{only}' is one word too many. Give one lesson, or check and a lesson.")
    if name == "list":
        _list(folders, json)
        return 0
    if json:
        raise InputError("--json does not apply: it is for `lesson list` and `lesson check`.")
    return _take(folders, None if name is None else find_lesson(name, folders))


def _take(folders: list[Path], index: int | None) -> int:
    from lookaround_play.cli.screens import has_terminal
    from lookaround_play.course.lessons.lesson import TEXT, read_lesson

    if index is not None:
        read_lesson(folders[index])  # a fault is told here, in full
    if not has_terminal():
        raise InputError(
            f"A lesson needs a terminal. Without one, read {folders[index or 0] / TEXT}"
        )
    from lookaround_play.terminal.app import run_screen
    from lookaround_play.terminal.lesson_screen import CourseScreen

    return run_screen(CourseScreen(folders, index))


def _list(folders: list[Path], json: bool) -> None:
    from lookaround_play.cli.output import print_facts, print_json
    from lookaround_play.course.lessons.contents import Entry

    entries = dict(enumerate(map(Entry, folders), 1))
    if json:
        listed = [
            {
                "number": number,
                "name": entry.name,
                "title": entry.title,
                "minutes": entry.lesson.minutes if entry.lesson else None,
                "steps": len(entry.lesson.steps) if entry.lesson else None,
                "step": entry.bookmark.progress.step or None,
                "finished": entry.bookmark.progress.finished,
                "fault": entry.fault or None,
            }
            for number, entry in entries.items()
        ]
        print_json({"lessons": listed})
        return
    rows = {
        f"{number} {entry.name}": entry.fault
        or f"{entry.title} ({', '.join(filter(None, [entry.length, entry.state[0]]))})"
        for number, entry in entries.items()
    }
    print_facts("The course", rows)


def _check(folders: list[Path], json: bool) -> int:
    from lookaround_play.cli.output import print_json, progress_bar
    from lookaround_play.course.lessons.checking import check_lesson

    reports: list[Report] = []
    for folder in folders:
        with progress_bar(printable(folder.name), None) as progress:
            reports.append(check_lesson(folder, progress))
        if not json:
            print("\n".join(reports[-1].faults) or _passed(reports[-1]), flush=True)
    faults = [fault for report in reports for fault in report.faults]
    if json:
        results = {report.name: report.finite_results() for report in reports}
        print_json({"passed": not faults, "faults": faults, "results": results})
    return FAILED if faults else 0


def _passed(report: "Report") -> str:
    steps = report.lesson.steps if report.lesson else []
    claims = sum(len(step.claims) for step in steps)
    return f"{printable(report.name)}: ok (steps: {len(steps)}, claims: {claims})"
