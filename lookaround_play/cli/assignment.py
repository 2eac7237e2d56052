"""The `assignment` commands."""

import sys
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from lookaround_play.cli import options
from lookaround_play.core.errors import InputError, printable, require_between

FAILED = 1
STUDENTS, TEACHERS = "For students", "For teachers"

app = typer.Typer(help="Do the course's programming assignments, or hand them out and grade them.")
_option = partial(options.option, options.RUNNING)

Name = Annotated[
    str, typer.Argument(metavar="NAME", help="One that `assignment list` shows, or a folder.")
]
Folder = Annotated[
    Path, typer.Argument(metavar="DIR", help="The folder with your work, or a file in it.")
]
Question = Annotated[str | None, _option("NUMBER|NAME", "Only this question.")]
PrivateSeed = Annotated[int, _option("INTEGER", "Picks the hidden cases. Keep it from students.")]


@app.command("list", rich_help_panel=STUDENTS)
def list_assignments(json: options.Json = False) -> None:
    """The assignments, and the lessons that they follow."""
    from lookaround_play.cli.assignment_report import print_list
    from lookaround_play.course.assignments.format import read_manifest, shipped_assignments

    print_list({name: read_manifest(at) for name, at in shipped_assignments().items()}, json)


@app.command(rich_help_panel=STUDENTS)
def start(name: Name, folder: Folder) -> None:
    """Put an assignment's handout and starter code in a folder. Never overwrites a file."""
    from lookaround_play.cli.assignment_report import print_start
    from lookaround_play.course.assignments import workspace
    from lookaround_play.course.assignments.format import find_assignment

    written, kept = workspace.start(find_assignment(name), folder)
    print_start(workspace.Workspace(folder), written, kept)


@app.command(rich_help_panel=STUDENTS)
def check(
    folder: Folder = Path(),
    question: Question = None,
    watch: Annotated[
        bool, options.flag(options.RUNNING, "--watch", "Check again at every save.")
    ] = False,
    json: options.Json = False,
) -> int:
    """Check your work, and name what is wrong with it."""
    from lookaround_play.cli.assignment_report import print_check
    from lookaround_play.cli.output import console, print_json
    from lookaround_play.course.assignments.feedback import results
    from lookaround_play.course.assignments.workspace import Workspace

    if watch and json:
        raise InputError("--json does not apply: --watch prints a result at every save.")
    workspace = Workspace(folder)
    for _ in workspace.saves() if watch else [None]:
        marks = workspace.check(question)
        if json:
            print_json(results(workspace.assignment.manifest, marks))
            break
        if watch:
            console().clear()
        print_check(workspace, marks, watching=watch)
    return FAILED if any(mark.failure for mark in marks) else 0


@app.command(rich_help_panel=STUDENTS)
def hint(
    folder: Folder = Path(),
    question: Question = None,
    hints: Annotated[int, _option("COUNT", "How many hints to see. Default 1.")] = 1,
) -> None:
    """A hint for the first question that fails. Each further hint gives more away."""
    from lookaround_play.cli.assignment_report import print_hints
    from lookaround_play.course.assignments.workspace import Workspace

    require_between("hints", hints, 1, 100)
    workspace = Workspace(folder)
    manifest = workspace.assignment.manifest
    if question:
        print_hints(manifest, manifest.question(question), hints)
    elif failed := [mark.question for mark in workspace.check() if mark.failure]:
        print_hints(manifest, failed[0], hints)
    else:
        print("Every question passes. Add --question NUMBER to read its hints anyway.")


@app.command(rich_help_panel=TEACHERS)
def grade(
    name: Name,
    submissions: Annotated[
        Path, typer.Argument(metavar="SUBMISSIONS", help="The course site's zip, or a folder.")
    ],
    csv: Annotated[Path, _option("FILE", "Write the marks here.")],
    feedback: Annotated[
        Path | None, _option("DIR", "A file for each student. Default: beside the CSV.")
    ] = None,
    roster: Annotated[
        Path | None, _option("FILE", "The site's gradebook export, for --csv to fill in.")
    ] = None,
    column: Annotated[
        str | None, _option("TITLE", "The roster's column for this assignment.")
    ] = None,
    encoding: Annotated[
        str, _option("NAME", "The roster's, such as cp1252. Default UTF-8.")
    ] = "utf-8",
    due: Annotated[
        str | None, _option("TIME", "Later attempts are late: '2027-01-31 23:59'.")
    ] = None,
    seed: PrivateSeed = 0,
    jobs: options.Jobs = None,
    force: options.Force = False,
    json: options.Json = False,
) -> None:
    """Mark a class. This runs the students' code, and is no sandbox: see docs/grading.md."""
    from lookaround_play.cli.assignment_summary import print_summary
    from lookaround_play.cli.output import progress_bar
    from lookaround_play.course.assignments.format import find_assignment
    from lookaround_play.course.assignments.gradebook import Gradebook, Settings

    if jobs is not None:
        require_between("jobs", jobs, 1, 1_024)
    try:
        deadline = datetime.strptime(due, "%Y-%m-%d %H:%M") if due else None
    except ValueError:
        raise InputError(f"--due needs a time such as '2027-01-31 23:59', not '{due}'.") from None
    try:
        "a".encode(encoding)
    except (LookupError, UnicodeError):
        raise InputError(f"--encoding needs a name such as cp1252, not '{encoding}'.") from None
    feedback = feedback or csv.parent / f"{csv.stem}-feedback"
    settings = Settings(csv, feedback, roster, column, encoding, deadline, seed, jobs, force)
    book = Gradebook(find_assignment(name), submissions, settings)
    try:
        with progress_bar("Marking", len(book.markable)) as progress:
            book.grade(progress)
    except KeyboardInterrupt:
        print("Stopped. The finished marks are kept: run this again to go on.", file=sys.stderr)
        raise
    print_summary(book, json)


@app.command(rich_help_panel=TEACHERS)
def export(
    name: Name,
    gradescope: Annotated[Path, _option("ZIP", "Write the autograder here.")],
    seed: PrivateSeed = 0,
    force: options.Force = False,
) -> None:
    """Build an autograder to upload to Gradescope."""
    from lookaround_play.course.assignments import gradescope as autograder
    from lookaround_play.course.assignments.format import find_assignment, load_assignment

    source = find_assignment(name)
    autograder.export(source, gradescope, seed, force=force)
    points = load_assignment(source).manifest.points
    print(f"Wrote {printable(str(gradescope))}. Upload it as an autograder worth {points} points.")


@app.command(rich_help_panel=TEACHERS)
def build(name: Name, seed: PrivateSeed = 0) -> int:
    """Make the answer key of your own assignment from its solution, then verify it."""
    from lookaround_play.course.assignments import authoring
    from lookaround_play.course.assignments.format import find_assignment

    authoring.build(find_assignment(name), seed)
    return verify(name)


@app.command(rich_help_panel=TEACHERS)
def verify(name: Name) -> int:
    """Prove that an assignment marks as it should, and look for wrong code that it passes."""
    from lookaround_play.cli.assignment_report import print_mutants, print_proof
    from lookaround_play.cli.output import progress_bar
    from lookaround_play.course.assignments.format import find_assignment
    from lookaround_play.course.assignments.verification import proofs, try_mutants

    folder, status = find_assignment(name), 0
    for holds, claim in proofs(folder):
        print_proof(holds, claim)
        status = status if holds else FAILED
    trials = []
    with progress_bar("Trying small changes to the solution", None) as progress:
        for trial in try_mutants(folder):
            trials.append(trial)
            progress(len(trials))
    print_mutants(trials)
    return status
