"""Mark a class's code, saving each result as it comes so that a stopped run can go on."""

import hashlib
import os
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec

from lookaround_play.core.threads import results_as_finished
from lookaround_play.course.assignments.child import run_in_child
from lookaround_play.course.assignments.feedback import cause, report
from lookaround_play.course.assignments.format import Assignment, as_json
from lookaround_play.course.assignments.marking import mark_work
from lookaround_play.course.assignments.submissions import Submission
from lookaround_play.course.assignments.variants import variant_of

PROGRESS_VERSION = 1


class Result(msgspec.Struct, frozen=True):
    """One line of the progress file."""

    version: int
    made_from: str  # a digest of the assignment, the seed, the student and their code
    scores: list[int]
    causes: list[str]
    feedback: str


def read_progress(path: Path) -> dict[str, Result]:
    """Saved results by digest. Damaged lines, and those of other versions, are skipped."""
    results = []
    for line in path.read_bytes().splitlines() if path.exists() else ():
        with suppress(msgspec.DecodeError, UnicodeError):
            results.append(msgspec.json.decode(line, type=Result))
    return {result.made_from: result for result in results if result.version == PROGRESS_VERSION}


def mark_class(
    assignment: Assignment,
    seed: int,
    submissions: Sequence[Submission],
    jobs: int | None,
    progress: Path,
) -> Generator[tuple[Submission, Result], None, None]:
    """Yield results as they finish. Threads are enough, since each waits for a child process."""
    cancelled, saved = threading.Event(), read_progress(progress)
    run, key = partial(run_in_child, cancelled=cancelled), as_json(assignment)

    def mark(work: Submission) -> tuple[Submission, Result]:
        variant = variant_of(seed, work.student.label, work.files)
        digest = hashlib.sha256(key + variant.encode()).hexdigest()
        if digest in saved:
            return work, saved[digest]
        marks = mark_work(
            assignment, work.files, variant=variant, run=run, seed=seed, cancelled=cancelled
        )
        causes = list(dict.fromkeys(cause(mark) for mark in marks if mark.failure))
        scores, text = [mark.score for mark in marks], report(assignment.manifest, marks)
        return work, Result(PROGRESS_VERSION, digest, scores, causes, text)

    progress.parent.mkdir(parents=True, exist_ok=True)
    pool = ThreadPoolExecutor(jobs or os.cpu_count())
    try:
        with progress.open("ab", buffering=0) as file:
            futures = [pool.submit(mark, work) for work in submissions]
            for work, result in results_as_finished(futures):
                if result.made_from not in saved:
                    file.write(b"\n" + msgspec.json.encode(result))
                yield work, result
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)
