"""Mark one student's work. The answers and the scores never leave this process."""

import zlib
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from lookaround_play.course.assignments.child import Files, Reply, Runner, run_in_child
from lookaround_play.course.assignments.format import Assignment, Case, Manifest, Mistake, Question
from lookaround_play.course.assignments.values import RECORD, difference
from lookaround_play.course.assignments.variants import hidden_cases
from lookaround_play.course.assignments.worker import Job

DRAWS = 2_000
TOLERANCE = 0.07
"""How far a share of the draws may be from its probability. This is over six standard errors,
so a correct function fails less than once in a billion shares, whatever order it draws in."""


class Mark(NamedTuple):
    question: Question
    failure: Reply | None = None  # what the code did instead of answering correctly
    case: Case | None = None  # the smallest that failed; none if the file did not load
    hidden: bool = False
    mistake: Mistake | None = None  # gives the same answer on every visible case
    suspect: Mistake | None = None  # gives the same answer on this case and on some others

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
) -> list[Mark]:
    """Each question has a process of its own. A `variant` adds the hidden cases that it picks."""
    questions = questions or assignment.manifest.questions
    file = assignment.manifest.file
    if file not in files:
        return unmarkable(questions, f"{file} is missing.")
    marks: list[Mark] = []
    for question in questions:
        visible = assignment.key.cases[question.function].visible
        cases = visible + (hidden_cases(assignment, question, variant) if variant else [])
        seed = zlib.crc32(variant.encode()) if variant else 0
        loading, *replies = run(files, job_for(assignment.manifest, question, cases, seed))
        if loading.error:  # it would be the same for every question
            return marks + [Mark(each, loading) for each in questions[len(marks) :]]
        seen = [mark.mistake for mark in marks]
        marks.append(_mark_question(assignment, question, cases, replies, seen))
    return marks


def unmarkable(questions: Sequence[Question], why: str) -> list[Mark]:
    return [Mark(question, Reply(error="Unreadable", what=why)) for question in questions]


def job_for(manifest: Manifest, question: Question, cases: Sequence[Case], seed: int = 0) -> Job:
    return Job(
        file=manifest.file,
        libraries=list(manifest.libraries),
        function=question.function,
        calls=[list(case.args.values()) for case in cases],
        draws=DRAWS if question.random else 0,
        seed=seed,
        seconds=question.seconds,
    )


def answer_of(reply: Reply) -> Any:
    """An error counts as an answer, because some mistakes are known by the one they raise."""
    return {RECORD: reply.error} if reply.error else reply.value


def alike(question: Question, one: Any, other: Any, tolerance: float = TOLERANCE) -> bool:
    if question.random and _are_shares(one) and _are_shares(other):
        return all(abs(one.get(key, 0) - other.get(key, 0)) <= tolerance for key in one | other)
    if question.any_order and isinstance(one, list) and isinstance(other, list):
        one, other = sorted(one, key=repr), sorted(other, key=repr)
    return difference(one, other) is None


def is_right(question: Question, case: Case, answer: Any) -> bool:
    if not alike(question, case.answer, answer):
        return False
    # What should never happen may not happen even once.
    return not question.random or all(case.answer.get(key) for key in answer)


def _are_shares(answer: Any) -> bool:
    return isinstance(answer, dict) and all(isinstance(n, int | float) for n in answer.values())


def _mark_question(
    assignment: Assignment,
    question: Question,
    cases: list[Case],
    replies: list[Reply],
    seen: Collection[Mistake | None],
) -> Mark:
    replies = replies + replies[-1:] * (len(cases) - len(replies))  # a stop fails all the rest
    answers = [answer_of(reply) for reply in replies]
    failed = [n for n, case in enumerate(cases) if not is_right(question, case, answers[n])]
    if not failed:
        return Mark(question)
    visible = assignment.key.cases[question.function].visible
    reply, case = replies[failed[0]], cases[failed[0]]
    if failed[0] >= len(visible):
        return Mark(question, reply, case, hidden=True)

    def explains(mistake: int, n: int) -> bool:
        return alike(question, cases[n].wrong.get(mistake, cases[n].answer), answers[n])

    # A question's own mistakes come after those that it inherits through earlier functions.
    known = sorted({mistake for each in visible for mistake in each.wrong}, reverse=True)
    mistakes, shown = assignment.key.mistakes, range(len(visible))
    if matches := [mistakes[each] for each in known if all(explains(each, n) for n in shown)]:
        return Mark(question, reply, case, mistake=max(matches, key=lambda match: match in seen))

    # With two faults at once no mistake fits every case, but one may fit many.
    answered = [n for n in failed if n in shown and not replies[n].error]
    fits = {each: [n for n in answered if explains(each, n)] for each in known}
    for best in sorted(fits, key=lambda each: -len(fits[each]))[:1]:
        if len(fits[best]) >= max(2, len(answered) / 3):
            n = fits[best][0]
            return Mark(question, replies[n], cases[n], suspect=mistakes[best])
    return Mark(question, reply, case)
