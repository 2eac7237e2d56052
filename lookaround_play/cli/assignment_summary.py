"""What `assignment grade` prints."""

import statistics
from collections import Counter
from collections.abc import Sequence

from rich.padding import Padding
from rich.text import Text

from lookaround_play.cli.output import console, print_facts, print_json
from lookaround_play.core.errors import printable
from lookaround_play.course.assignments.gradebook import Gradebook
from lookaround_play.course.assignments.sites import is_sortable

_MOST_PAIRS = 10


def print_summary(book: Gradebook, json: bool) -> None:
    manifest, rows = book.manifest, book.rows
    scores = [row.score for row in rows if row.score is not None]
    results = [row.result for row in rows if row.result]
    # One slip that fails three questions counts once.
    mistakes = Counter(cause for result in results for cause in result.causes).most_common()
    passes = {
        question.function: sum(bool(result.scores[index]) for result in results)
        for index, question in enumerate(manifest.questions)
    }
    notes = {row.work.student.label: row.note for row in rows if row.note}
    blank = [row.work.student.label for row in rows if row.score is None]
    late = [row.work.student.label for row in rows if row.late]
    absent = [student.label for student in book.matches.absent]
    unused = book.manual.unused(book.labels)
    to_mark = sum(bool(row.work.write_up.path) and row.manual.write_up is None for row in rows)
    mean = statistics.fmean(scores) if scores else None
    if json:
        summary = {"students": len(rows), "mean_score": mean, "max_score": manifest.points}
        counts = {"passed": passes, "mistakes": dict(mistakes), "write_ups_to_mark": to_mark}
        lists = {"unmarked": blank, "late": late, "absent": absent, "stray_files": book.strays}
        similar = None if book.similar is None else [pair._asdict() for pair in book.similar]
        print_json(
            summary | counts | lists | {"notes": notes, "unused_marks": unused, "similar": similar}
        )
        return
    facts = {"Marks": str(book.settings.csv), "Feedback": str(book.folder.path)}
    if scores:
        median = statistics.median(scores)
        facts = {
            "Score": f"mean {mean:.1f} and median {median:g}, out of {manifest.points}"
        } | facts
    if roster := book.roster:
        scaled = (
            f", scaled to {roster.points:g}" if roster.points not in (None, book.out_of) else ""
        )
        facts["Column"] = f"{roster.heading}: out of {book.out_of:g}{scaled}"
    if to_mark:
        facts["Write-ups"] = (
            f"{to_mark} to mark, and not yet in the totals. In the feedback folder, read "
            f"{book.folder.page.name} and fill in {book.folder.manual_marks.name}. "
            "Then run this again with --force."
        )
    if book.settings.due and not any(is_sortable(row.work.attempt) for row in rows):
        facts["Due"] = "--due was not used: the download has no times that can be read."
    if book.similar is None:
        facts["Copies"] = "Not looked for. Install the `copies` extra: see docs/grading.md."
    elif not (book.source / "teacher").is_dir():
        facts["Copies"] = "Not compared with the solution, which only a clone has."
    title = f"{manifest.title}: {len(scores):,} of {len(rows):,} marked"
    print_facts(printable(title), {name: printable(text) for name, text in facts.items()})
    if results:
        print_facts(
            "Passed", {name: f"{n:>4} {n / len(results):>5.0%}" for name, n in passes.items()}
        )
    if mistakes:
        print_facts("Commonest mistakes", {name: f"{n:>4}" for name, n in mistakes[:10]})
    pairs = [
        f"{each.similarity:4.0%}  {each.student} and {each.other}" for each in book.similar or ()
    ]
    if more := pairs[_MOST_PAIRS:]:
        pairs[_MOST_PAIRS:] = [f"and {len(more):,} more in {book.folder.similar.name}"]
    _print_list("Unusually alike (no mark is changed)", pairs)
    _print_list("Late (no mark is changed)", late)
    _print_list(f"In the roster, but {book.matches.absence}", absent)
    _print_list("Files that belong to no student", book.strays)
    _print_list(f"Marks in {book.folder.manual_marks.name} that match no student", unused)
    _print_list("Look at these", [f"{name}: {notes[name]}" for name in notes if name not in blank])
    left = f"Left blank: mend the files, or give a code_mark in {book.folder.manual_marks.name}"
    _print_list(left, [f"{name}: {notes[name]}" for name in blank])


def _print_list(title: str, lines: Sequence[str]) -> None:
    if lines:
        items = (Padding(Text(printable(line)), (0, 0, 0, 2), expand=False) for line in lines)
        console().print(Text(title, "bold"), *items)
