"""Compare two answers to a question."""

from typing import Any

from lookaround_play.course.assignments.child import Reply
from lookaround_play.course.assignments.format import Case, Question
from lookaround_play.course.assignments.values import RECORD, difference

DRAWS = 2_000
TOLERANCE = 0.07
"""How far a share of the draws may be from its probability. This is over six standard errors,
so a correct function fails less than once in a billion shares, whatever order it draws in."""


def answer_of(reply: Reply) -> Any:
    """An error counts as an answer, because some mistakes are known by the one they raise."""
    return {RECORD: reply.error} if reply.error else reply.value


def alike(question: Question, one: Any, other: Any, tolerance: float = TOLERANCE) -> bool:
    if question.random and _are_shares(one) and _are_shares(other):
        return all(abs(one.get(key, 0) - other.get(key, 0)) <= tolerance for key in one | other)
    if question.any_order and isinstance(one, list) and isinstance(other, list):
        one, other = sorted(one, key=repr), sorted(other, key=repr)
    return difference(one, other) is None


def plainly_differ(question: Question, one: Any, other: Any) -> bool:
    """Whether a reader would see the gap at a glance, and not take it for rounding."""
    return not alike(question, one, other) and difference(one, other, 0.1) is not None


def is_right(question: Question, case: Case, answer: Any) -> bool:
    if not alike(question, case.answer, answer):
        return False
    # What should never happen may not happen even once.
    return not question.random or all(case.answer.get(key) for key in answer)


def _are_shares(answer: Any) -> bool:
    return isinstance(answer, dict) and all(isinstance(n, int | float) for n in answer.values())
