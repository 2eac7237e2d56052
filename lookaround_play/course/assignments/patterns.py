"""Ways in which wrong answers can differ from the right ones, whatever the question."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from lookaround_play.course.assignments.format import Mistake, Question
from lookaround_play.course.assignments.values import NOT_FINITE, difference, nested, show


class Comparison(NamedTuple):
    args: dict[str, Any]
    expected: Any
    actual: Any


_ADVICE = {
    "returning nothing": "It returns None. Does every path through your code reach a `return`?",
    "the wrong kind of answer": "Compare the type that you return with the one in the starter.",
    "infinity or nan": "An answer is not a number. Look for an overflow, or a start at infinity.",
    "returning an argument unchanged": "You return what you were given, not what you worked out.",
    "missing entries": "Your answer lacks some entries. Does your loop cover all of them?",
    "extra entries": "Your answer has entries that do not belong in it.",
    "the wrong order": "The entries are right, but their order is not.",
    "entries in the wrong place": "The entries are one place early or late. Check your indices.",
    "a wrong first entry": "Only the first entry is wrong. Look at how your loop starts.",
    "a wrong last entry": "Only the last entry is wrong. Look at how your loop ends.",
    "an impossible choice": "Your function sometimes gives an answer that should never come up.",
    "not choosing at random": "Your function gives the same answer at every call.",
    "some choices never come up": "Your function never gives one of the answers that it should.",
    "the wrong sign": "Your numbers have the right size and the wrong sign.",
    "1 minus the answer": "Your numbers are 1 minus the right ones.",
    "losing the sign": "Your numbers are positive where they should be negative.",
    "cutting off at 0": "You give 0 where the answer is negative. Does a maximum start at 0?",
    "rounding": "Your numbers are rounded. Keep every digit: look for round(), int() or //.",
    "wrongly scaled": "Your numbers are in the right proportions. Look at what you divide by.",
}
_CHANGES: list[tuple[str, Callable[[float], float]]] = [
    ("the wrong sign", lambda x: -x),
    ("1 minus the answer", lambda x: 1 - x),
    ("losing the sign", abs),
    ("cutting off at 0", lambda x: max(x, 0)),
    ("rounding", math.trunc),
    ("rounding", math.floor),
]


def find_pattern(question: Question, wrong: list[Comparison]) -> Mistake | None:
    """The first description that fits every one of the wrong answers."""
    describe = (
        _of_shares if question.random else partial(_of_answer, ordered=not question.any_order)
    )
    first, *rest = ([*describe(each)] for each in wrong)
    for mistake in first:
        # Any one number is some multiple of any other, so those patterns need several cases.
        if all(mistake in other for other in rest) and (mistake.name in _ADVICE or rest[1:]):
            return mistake
    return None


def _named(tests: dict[str, Any]) -> Iterator[Mistake]:
    return (Mistake(name, _ADVICE[name]) for name, holds in tests.items() if holds)


def _of_shares(each: Comparison) -> Iterator[Mistake]:
    possible = {answer for answer, share in each.expected.items() if share}
    return _named(
        {
            "returning nothing": "None" in each.actual,
            "an impossible choice": each.actual.keys() - possible,
            "not choosing at random": len(each.actual) == 1,
            "some choices never come up": possible - each.actual.keys(),
        }
    )


def _of_answer(each: Comparison, ordered: bool) -> Iterator[Mistake]:
    _, expected, actual = difference(each.expected, each.actual) or ("", *each[1:])
    if not ordered:
        expected, actual = each.expected, each.actual
    kinds = {float if isinstance(value, int) else type(value) for value in (expected, actual)}
    if kinds == {list} and expected and actual:  # such as a list of lists, or of numbers for names
        kinds = {list} if _nesting(expected) == _nesting(actual) else {list, object}
    tables = [value for value in each.args.values() if isinstance(value, list | dict) and value]
    yield from _named(
        {
            "returning nothing": each.actual is None,
            "infinity or nan": actual in NOT_FINITE and expected not in NOT_FINITE,
            "the wrong kind of answer": len(kinds) > 1 and expected not in NOT_FINITE,
            "returning an argument unchanged": each.actual in tables,
        }
    )
    if kinds in ({dict}, {list}):
        lacking, extra = Counter(map(repr, expected)), Counter(map(repr, actual))
        by_length = ordered and kinds == {list}
        yield from _named(
            {
                "missing entries": len(actual) < len(expected) and (by_length or extra < lacking),
                "extra entries": len(actual) > len(expected) and (by_length or extra > lacking),
            }
        )
        return
    right, given = _numbers(each.expected), _numbers(each.actual, like=each.expected)
    if right and len(right) == len(given):
        yield from _of_numbers(each, right, given)


def _of_numbers(each: Comparison, right: list[float], given: list[float]) -> Iterator[Mistake]:
    def same(one: list[float], other: list[float]) -> bool:
        return difference(one, other) is None

    for name, change in _CHANGES:
        yield from _named({name: same([*map(change, right)], given)})
    for digits in range(6):  # a half may have gone either way
        near = all(abs(a - b) <= 0.501 * 10**-digits for a, b in zip(right, given, strict=True))
        yield from _named({"rounding": near and given == [round(x, digits) for x in given]})
    largest = max(range(len(right)), key=lambda n: abs(right[n]))
    factor = given[largest] / right[largest] if right[largest] else 0
    scaled = factor and same([factor * x for x in right], given)
    if scaled:
        advice = f"Each of your numbers is {show(factor, digits=3)} times the right one."
        yield Mistake("off by a constant factor", advice)
        for name, value in each.args.items():
            is_table = isinstance(value, list | dict)
            words, size = (f"len({name})", len(value)) if is_table else (name, value)
            for verb, ratio in (("multiplied", factor), ("divided", 1 / factor)):
                if difference(size, ratio) is None:
                    advice = f"Your numbers are the right ones {verb} by `{words}`."
                    yield Mistake(f"off by a factor of {words}", advice)
    gap = given[0] - right[0]
    if same([x + gap for x in right], given):
        advice = f"Each of your numbers is the right one plus {show(float(gap), digits=3)}."
        yield Mistake("off by a constant", advice)
    if isinstance(each.expected, list | dict):
        in_order = isinstance(each.expected, list)
        moved = same(right[1:], given[:-1]) or same(right[:-1], given[1:])
        yield from _named(
            {
                "the wrong order": same(sorted(right), sorted(given)),
                "a wrong first entry": in_order and same(right[1:], given[1:]),
                "a wrong last entry": in_order and same(right[:-1], given[:-1]),
                "entries in the wrong place": in_order and moved,
                "wrongly scaled": scaled,
            }
        )


def _nesting(value: Any) -> tuple[int, bool]:
    """How deep the first item lies, and whether it is text."""
    depth = 0
    while isinstance(value, list) and value:
        depth, value = depth + 1, value[0]
    return depth, isinstance(value, str)


def _numbers(value: Any, like: Any = None) -> list[float]:
    """Every number in `value`. A dictionary is read in the order of the one that it is `like`."""
    if isinstance(value, dict) and isinstance(like, dict):
        return [n for key in like for n in _numbers(value.get(key), like[key])]
    return [item for item in nested(value) if isinstance(item, int | float)]
