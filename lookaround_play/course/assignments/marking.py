"""Mark one student's work. The answers and the scores never leave this process."""

import math
import threading
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

from lookaround_play.course.assignments.answers import DRAWS, answer_of, is_right
from lookaround_play.course.assignments.child import Files, Reply, Runner, run_in_child
from lookaround_play.course.assignments.diagnosis import Diagnosis, Trial, diagnose
from lookaround_play.course.assignments.format import Assignment, Case, Manifest, Question
from lookaround_play.course.assignments.variants import hidden_cases
from lookaround_play.course.assignments.worker import Job


class Mark(NamedTuple):
    question: Question
    failure: Reply | None = None  # what the code did instead of answering correctly
    case: Case | None = None  # the one to show; none if the file did not load
    hidden: bool = False
    diagnosis: Diagnosis | None = None
    summary: str = ""  # of a question that is marked on play
    games: Sequence[Any] = ()  # a few of its games that went wrong

    @property
    def score(self) -> int:
        return 0 if self.failure else self.question.points


def mark_work(
    assignment: Assignment,
    files: Files,
    *,
    variant: str | None = None,
    questions: Sequence[Question] = (),
    run: Runner = run_in_child,
    seed: int | None = None,
    cancelled: threading.Event | None = None,
) -> list[Mark]:
    """A `variant` adds the hidden cases that it picks, and the teacher's `seed` picks the mazes."""
    questions = questions or assignment.manifest.questions
    called = [question for question in questions if not question.play]
    marks = _mark_calls(assignment, files, variant, called, run)
    if played := [question for question in questions if question.play]:
        from lookaround_play.course.assignments.play_questions import judge  # which needs NumPy

        verdicts = zip(
            played, judge(assignment.manifest, files, played, seed, cancelled), strict=True
        )
        for question, (summary, failure, games) in verdicts:
            marks.append(Mark(question, failure, summary=summary, games=games))
    return sorted(marks, key=lambda mark: questions.index(mark.question))


def _mark_calls(
    assignment: Assignment,
    files: Files,
    variant: str | None,
    questions: Sequence[Question],
    run: Runner,
) -> list[Mark]:
    """Each question has a process of its own."""
    marks: list[Mark] = []
    for question in questions:
        visible = assignment.key.cases[question.function].visible
        cases = visible + (hidden_cases(assignment, question, variant) if variant else [])
        seed = zlib.crc32(variant.encode()) if variant else 0
        loading, *replies = run(files, job_for(assignment.manifest, question, cases, seed))
        if loading.error:  # it would be the same for every question
            return marks + [Mark(each, loading) for each in questions[len(marks) :]]
        trials = [  # these end early if the code was stopped, and then the last has failed
            Trial(case, reply, is_right(question, case, answer_of(reply)))
            for case, reply in zip(cases, replies, strict=False)
        ]
        first = next((n for n, trial in enumerate(trials) if not trial.passed), None)
        if first is None:
            marks.append(Mark(question))
        elif first >= len(visible):
            marks.append(Mark(question, replies[first], cases[first], hidden=True))
        else:
            earlier = [mark.diagnosis.name for mark in marks if mark.diagnosis]
            shown, found = diagnose(
                question, trials[: len(visible)], assignment.key.mistakes, earlier
            )
            marks.append(Mark(question, shown.reply, shown.case, diagnosis=found))
    return marks


def unmarkable(questions: Sequence[Question], why: str) -> list[Mark]:
    return [Mark(question, Reply(error="Unreadable", what=why)) for question in questions]


def job_for(manifest: Manifest, question: Question, cases: Sequence[Case], seed: int = 0) -> Job:
    """For a random question the time limit is per five cases, as each is thousands of calls."""
    return Job(
        file=manifest.file,
        libraries=list(manifest.libraries),
        function=question.function,
        calls=[list(case.args.values()) for case in cases],
        draws=DRAWS if question.random else 0,
        seed=seed,
        seconds=question.seconds * (math.ceil(len(cases) / 5) if question.random else 1),
    )
