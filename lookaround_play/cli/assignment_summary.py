"""What `assignment grade` prints."""

import statistics
from collections import Counter
from collections.abc import Sequence
from typing import Any

from rich.padding import Padding
from rich.text import Text

from lookaround_play.cli.output import console, print_facts, print_json
from lookaround_play.core.errors import printable
from lookaround_play.course.assignments.gradebook import Gradebook
from lookaround_play.course.assignments.sites import is_sortable

_MOST_SHOWN = 10


def print_summary(book: Gradebook, json: bool) -> None:
    rows = book.rows
    scores = [row.score for row in rows if row.score is not None]
    results = [row.result for row in rows if row.result]
    summary: dict[str, Any] = {
        "students": len(rows),
        "mean_score": statistics.fmean(scores) if scores else None,
        "max_score": book.manifest.points,
        "passed": {
            function: sum(bool(result.scores[index]) for result in results)
            for index, function in enumerate(book.manifest.functions)
        },
        # One slip that fails three questions counts once.
        "mistakes": dict(Counter(cause for each in results for cause in each.causes).most_common()),
        "write_ups_to_mark": sum(
            row.manual.write_up is None for row in rows if row.work.write_up.path
        ),
        "unmarked": [row.label for row in rows if row.score is None],
        "late": [row.label for row in rows if row.late],
        "absent": [student.label for student in book.matches.absent],
        "stray_files": book.strays,
        "notes": {row.label: row.note for row in rows if row.note},
        "unused_marks": book.manual.unused(book.labels),
        "similar": None if book.similar is None else [pair._asdict() for pair in book.similar],
    }
    if json:
        print_json(summary)
        return
    _print_overview(book, scores, summary["write_ups_to_mark"])
    if results:
        passed = summary["passed"].items()
        print_facts("Passed", {name: f"{n:>4} {n / len(results):>5.0%}" for name, n in passed})
    if mistakes := list(summary["mistakes"].items())[:_MOST_SHOWN]:
        print_facts("Commonest mistakes", {name: f"{n:>4}" for name, n in mistakes})
    pairs = [f"{share:4.0%}  {one} and {other}" for one, other, share in book.similar or ()]
    if more := pairs[_MOST_SHOWN:]:
        pairs[_MOST_SHOWN:] = [f"and {len(more):,} more in {book.folder.similar.name}"]
    notes = {name: f"{name}: {note}" for name, note in summary["notes"].items()}
    blank, manual = [notes.pop(name) for name in summary["unmarked"]], book.folder.manual_marks.name
    _print_list("Unusually alike (no mark is changed)", pairs)
    _print_list("Late (no mark is changed)", summary["late"])
    _print_list(f"In the roster, but {book.matches.absence}", summary["absent"])
    _print_list("Files that belong to no student", book.strays)
    _print_list(f"Marks in {manual} that match no student", summary["unused_marks"])
    _print_list("Look at these", list(notes.values()))
    _print_list(f"Left blank: mend the files, or give a code_mark in {manual}", blank)


def _print_overview(book: Gradebook, scores: list[float], write_ups_to_mark: int) -> None:
    facts = {}
    if scores:
        mean, median = statistics.fmean(scores), statistics.median(scores)
        facts["Score"] = f"mean {mean:.1f} and median {median:g}, out of {book.manifest.points}"
    facts |= {"Marks": str(book.settings.csv), "Feedback": str(book.folder.path)}
    if roster := book.roster:
        facts["Column"] = f"{roster.heading}: out of {book.out_of:g}"
        if roster.points not in (None, book.out_of):
            facts["Column"] += f", scaled to {roster.points:g}"
    if write_ups_to_mark:
        facts["Write-ups"] = (
            f"{write_ups_to_mark} to mark, and not yet in the totals. In the feedback folder, read "
            f"{book.folder.page.name} and fill in {book.folder.manual_marks.name}. "
            "Then run this again with --force."
        )
    if book.settings.due and not any(is_sortable(row.work.attempt) for row in book.rows):
        facts["Due"] = "--due was not used: the download has no times that can be read."
    if book.similar is None:
        facts["Copies"] = "Not looked for. Install the `copies` extra: see docs/grading.md."
    elif not (book.source / "teacher").is_dir():
        facts["Copies"] = "Not compared with the solution, which only a clone has."
    title = f"{book.manifest.title}: {len(scores):,} of {len(book.rows):,} marked"
    print_facts(printable(title), {name: printable(text) for name, text in facts.items()})


def _print_list(title: str, lines: Sequence[str]) -> None:
    if lines:
        items = (Padding(Text(printable(line)), (0, 0, 0, 2), expand=False) for line in lines)
        console().print(Text(title, "bold"), *items)
