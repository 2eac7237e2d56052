"""Check a lesson: read it, run every step's view with no display, and test the claims."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from lookaround_play.core.errors import InputError, printable
from lookaround_play.course.lessons.claims import Facts
from lookaround_play.course.lessons.lesson import MANIFEST, Lesson, Step, lesson_name, read_lesson
from lookaround_play.course.lessons.setup import Setup
from lookaround_play.course.lessons.views import open_view

LONGEST_WAIT = 30  # seconds
_TICK = 0.25


class Report(NamedTuple):
    folder: Path
    lesson: Lesson | None  # if it could be read
    faults: list[str]
    results: dict[str, Facts]  # by step: what its claims can name

    @property
    def name(self) -> str:
        return lesson_name(self.folder)

    def finite_results(self) -> dict[str, dict[str, float | None]]:
        """A cost that was never met is infinite, which JSON cannot say."""
        return {
            step: {name: float(v) if math.isfinite(v) else None for name, v in facts.items()}
            for step, facts in self.results.items()
        }


def check_lesson(folder: Path, progress: Callable[[int], None] = lambda steps: None) -> Report:
    try:
        lesson = read_lesson(folder)
    except InputError as error:
        return Report(folder, None, [str(error)], {})
    report = Report(folder, lesson, [], {})
    ran: dict[Setup, Facts] = {}
    for done, step in enumerate(lesson.steps, 1):
        for line, fault in _faults(step, ran):
            report.faults.append(printable(f"{folder / MANIFEST}, line {line}: {fault}"))
        if step.setup in ran:
            report.results[step.passage.title] = ran[step.setup]
        progress(done)
    return report


def run_view(setup: Setup) -> Facts:
    """Supply time and ask for scenes, as a screen would, until the view has shown its result."""
    wall, processor = time.monotonic(), time.process_time()
    with closing(open_view(setup)) as view:
        view.scene()
        while True:
            view.advance(_TICK)
            view.scene()
            if view.done:
                return view.facts()
            # A busy machine inflates the one clock, and many cores the other.
            if min(time.monotonic() - wall, time.process_time() - processor) > LONGEST_WAIT:
                raise InputError(
                    f"This step makes a learner wait over {LONGEST_WAIT} seconds. "
                    "Ask for fewer episodes, generations or agents."
                )
            if view.busy:
                time.sleep(0.02)


def _faults(step: Step, ran: dict[Setup, Facts]) -> Iterator[tuple[int, str]]:
    if step.setup is None:
        return
    try:
        if step.setup not in ran:
            ran[step.setup] = run_view(step.setup)
    except InputError as error:
        yield step.line, str(error)
        return
    for claim in step.claims:
        try:
            if fault := claim.fault(ran[step.setup]):
                yield claim.line, fault
        except InputError as error:
            yield claim.line, str(error)
