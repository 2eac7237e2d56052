"""Mark a whole class, and write the marks, each student's feedback and a summary."""

import csv
import io
import os
import re
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from lookaround_play.core.errors import printable, spreadsheet_text
from lookaround_play.core.storage import atomic_write
from lookaround_play.course.assignments.child import Runner, run_in_child
from lookaround_play.course.assignments.feedback import cause, report
from lookaround_play.course.assignments.format import Assignment, Manifest
from lookaround_play.course.assignments.marking import Mark, mark_work, unmarkable
from lookaround_play.course.assignments.submissions import Submission
from lookaround_play.course.assignments.variants import variant_of

WRITE_UPS = "_write-ups.txt"


class Result(NamedTuple):
    submission: Submission
    marks: list[Mark]

    @property
    def score(self) -> int:
        return sum(mark.score for mark in self.marks)

    @property
    def causes(self) -> list[str]:
        return list(dict.fromkeys(cause(mark) for mark in self.marks if mark.failure))


def grade(
    assignment: Assignment, seed: int, submission: Submission, run: Runner = run_in_child
) -> Result:
    if not submission.files:
        return Result(submission, unmarkable(assignment.manifest.questions, submission.note))
    variant = variant_of(seed, submission.student, submission.files)
    return Result(submission, mark_work(assignment, submission.files, variant=variant, run=run))


def grade_class(
    assignment: Assignment,
    seed: int,
    submissions: Sequence[Submission],
    jobs: int | None,
    progress: Callable[[int], None],
) -> list[Result]:
    """Threads are enough: each spends its time waiting for a child process."""
    cancelled, results = threading.Event(), []
    grade_one = partial(grade, assignment, seed, run=partial(run_in_child, cancelled=cancelled))
    pool = ThreadPoolExecutor(jobs or os.cpu_count())
    try:
        for result in pool.map(grade_one, submissions):
            results.append(result)
            progress(len(results))
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)
    return results


def commonest_mistakes(results: Sequence[Result]) -> list[tuple[str, int]]:
    """How many students made each. One slip that fails three questions counts once."""
    return Counter(cause for result in results for cause in result.causes).most_common()


def write_marks(path: Path, manifest: Manifest, results: Sequence[Result], *, force: bool) -> None:
    functions = [question.function for question in manifest.questions]
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(["student", "score", "max_score", *functions, "mistakes", "write_up", "note"])
    for result in results:
        work = result.submission
        scores = [result.score, manifest.points, *(mark.score for mark in result.marks)]
        remarks = ["; ".join(result.causes), "yes" if work.write_up.handed_in else "no", work.notes]
        table.writerow(map(spreadsheet_text, [printable(work.student), *scores, *remarks]))
    with atomic_write(path, overwrite=force) as file:
        file.write(text.getvalue().encode("utf-8-sig"))  # Excel needs the mark to show accents


def write_feedback(folder: Path, manifest: Manifest, results: Sequence[Result]) -> None:
    """A file for each student, and one with all of the write-ups for the teacher to read."""
    texts, taken, write_ups = {}, {WRITE_UPS}, []
    for submission, marks in results:
        student = printable(submission.student)
        stem = re.sub(r"[^\w ,'-]", "_", student)[:60]
        while f"{stem}.txt".casefold() in taken:
            stem += "_"
        taken.add(f"{stem}.txt".casefold())
        texts[f"{stem}.txt"] = f"{student}\n{report(manifest, marks)}"
        text, note, _ = submission.write_up
        lines = text.expandtabs(4).splitlines() or [f"({note or 'none'})"]
        write_ups.append("\n".join([f"======== {student}", *map(printable, lines)]))
    texts[WRITE_UPS] = "\n\n".join(write_ups) + "\n"
    for name, text in texts.items():
        with atomic_write(folder / name, overwrite=True) as file:
            file.write(text.encode())
