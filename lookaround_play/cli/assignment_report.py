"""What the `assignment` commands print."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from rich.table import Table
from rich.text import Text

from lookaround_play.cli.output import console, print_facts, print_json, shell_line
from lookaround_play.core.errors import printable
from lookaround_play.course.assignments.feedback import cause, details, heading, total
from lookaround_play.course.assignments.format import HANDOUT, Manifest, Question
from lookaround_play.course.assignments.marking import Mark
from lookaround_play.course.assignments.workspace import Workspace

_FRAME_ROWS = 8  # of a watched check, besides its questions and the failure's details
_TICKS = {True: Text("✓", "cyan"), False: Text("✗", "bold yellow")}


def print_list(manifests: Mapping[str, Manifest], json: bool) -> None:
    rows = [(name, each.title, each.lesson, each.points) for name, each in manifests.items()]
    if json:
        keys = ("name", "title", "lesson", "points")
        print_json({"assignments": [dict(zip(keys, row, strict=True)) for row in rows]})
        return
    table = Table("Name", "Title", "After lesson", box=None, pad_edge=False)
    for name, title, lesson, _ in rows:
        table.add_row(name, title, lesson)
    console().print(
        table, Text("\nBegin one with: lookaround-play assignment start NAME DIR", "dim")
    )


def _command(verb: str, workspace: Workspace) -> str:
    folder = [] if workspace.folder == Path() else [str(workspace.folder)]
    return shell_line("lookaround-play", "assignment", verb, *folder)


def print_start(workspace: Workspace, written: Sequence[str], kept: Sequence[str]) -> None:
    manifest = workspace.assignment.manifest
    facts = {
        "Wrote": ", ".join(written),
        "Left alone": ", ".join(kept),
        "Read": str(workspace.folder / HANDOUT),
        "Edit": str(workspace.folder / manifest.file),
        "Check": f"{_command('check', workspace)} --watch",
    }
    shown = {name: printable(text) for name, text in facts.items() if text}
    print_facts(printable(manifest.title), shown)


def print_check(workspace: Workspace, marks: Sequence[Mark], *, watching: bool) -> None:
    """A line for each question, and only the first failure in full: one thing at a time."""
    manifest, screen = workspace.assignment.manifest, console()
    table = Table.grid(padding=(0, 1))
    for mark in marks:
        name = heading(manifest, mark.question)
        table.add_row(
            _TICKS[not mark.failure],
            name,
            f" {total([mark])} ",
            Text(cause(mark) or mark.summary.partition(". ")[0]),
        )
    screen.print(Text(f"{printable(manifest.title)}: {total(marks)}", "bold"), table, "")
    if failed := next((mark for mark in marks if mark.failure), None):
        asked = failed.case or failed.summary
        if asked:
            screen.print(heading(manifest, failed.question), style="bold")
        number = manifest.questions.index(failed.question) + 1
        lines = details(failed).splitlines()
        if watching and screen.is_terminal:
            lines = _shortened(lines, screen.width, screen.height - len(marks) - _FRAME_ROWS)
        screen.print("\n".join(lines), soft_wrap=True)
        if failed.games:
            see = shell_line("lookaround-play", "replay", workspace.save_replay(failed))
            screen.print(f"\nSee what went wrong: {see}", soft_wrap=True)
        if asked and failed.question.hints:
            advice = f"Stuck? {_command('hint', workspace)} --question {number}"
            screen.print(f"\n{advice}", style="dim", soft_wrap=True)
    elif len(marks) == len(manifest.questions):
        screen.print(f"Every question passes. Next is the experiment, in {HANDOUT}.")
    if watching:
        screen.print("Waiting for your next save. Ctrl-C stops.", style="dim")


def _shortened(lines: list[str], width: int, height: int) -> list[str]:
    """Cut out the middle to fit the screen. The end has the answers and the diagnosis."""
    rows = [line[at : at + width] for line in lines for at in range(0, len(line) or 1, width)]
    tail = max(height - 3, 1)
    if len(rows) <= tail + 3:
        return rows
    gap = f"    ... {len(rows) - tail - 2} more lines: check without --watch to see them"
    return [*rows[:2], gap, *rows[-tail:]]


def print_hints(manifest: Manifest, question: Question, count: int) -> None:
    screen, hints = console(), question.hints
    screen.print(heading(manifest, question), style="bold")
    for number, hint in enumerate(hints[:count], 1):
        screen.print(f"Hint {number} of {len(hints)}: {printable(' '.join(hint.split()))}")
    if not hints:
        screen.print("This question has no hints.")
    elif count < len(hints):
        screen.print(f"For the next one, add --hints {count + 1}", style="dim")


def print_proof(holds: bool, claim: str) -> None:
    console().print(_TICKS[holds], printable(claim))


def print_mutants(trials: Sequence[tuple[str, str | None]]) -> None:
    """Each is a change to the solution, with a call that it gets wrong if it has full marks."""
    screen, survivors = console(), [(change, call) for change, call in trials if call]
    tried = f"{len(trials)} small changes to the solution"
    if not survivors:
        print_proof(True, f"Of {tried}, none found wrong gets full marks")
        return
    screen.print(
        f"\nAdvice: {len(survivors)} of {tried} are wrong yet get full marks.", style="bold"
    )
    screen.print("If a call below is fair, make cases.py give some like it, and build again.")
    for change, call in survivors:
        screen.print(f"\n{printable(change)}\n  is wrong on {printable(call)}", soft_wrap=True)
