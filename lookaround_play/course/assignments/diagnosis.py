"""Say what is wrong with a function, from its answers alone."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from lookaround_play.course.assignments.answers import alike, answer_of, plainly_differ
from lookaround_play.course.assignments.child import Reply
from lookaround_play.course.assignments.format import Case, Mistake, Question
from lookaround_play.course.assignments.patterns import Comparison, find_pattern
from lookaround_play.course.assignments.values import nested, records_in

LARGE = 100


class Trial(NamedTuple):
    case: Case
    reply: Reply
    passed: bool


class Diagnosis(NamedTuple):
    name: str  # the same for everyone who went wrong in this way
    paragraphs: list[str]


_ENDLESS = Diagnosis("out of time", ["Is there an endless loop?"])
_TOO_SLOW = Diagnosis(
    "too slow",
    [
        "The smaller cases are right, so your code may be right but too slow. Does it work out "
        "the same thing many times, as a recursion can? Keep each result and use it again. "
        "If not, look for a loop that never ends on this case."
    ],
)


def diagnose(
    question: Question, trials: list[Trial], mistakes: Sequence[Mistake], earlier: Collection[str]
) -> tuple[Trial, Diagnosis | None]:
    """The failure to show, and its likeliest cause. `earlier` names the causes found so far."""
    failed = [trial for trial in trials if not trial.passed]
    if failed[0].reply.error == "Timeout":
        return failed[0], _TOO_SLOW if trials[0].passed else _ENDLESS

    if all(trial.reply.error == "NotImplementedError" for trial in failed):
        return failed[0], None

    def explains(mistake: int, trial: Trial) -> bool:
        expected = trial.case.wrong.get(mistake, trial.case.answer)
        return alike(question, expected, answer_of(trial.reply))

    # A question's own mistakes come after those that it inherits through earlier functions.
    known = sorted({n for trial in trials for n in trial.case.wrong}, reverse=True)
    shown = _clearest(question, failed)
    if matches := [mistakes[n] for n in known if all(explains(n, trial) for trial in trials)]:
        match = max(matches, key=lambda match: match.name in earlier)
        verdict = f"Your answers match a known mistake: {match.name}."
        return shown, Diagnosis(match.name, [verdict, match.advice])

    def fitting(mistake: int) -> list[Trial]:
        return [trial for trial in failed if not trial.reply.error and explains(mistake, trial)]

    def overlap(mistake: int) -> float:
        either = sum(not trial.passed or mistake in trial.case.wrong for trial in trials)
        return len(fitting(mistake)) / either

    # With two faults at once no known mistake fits every case, but one may fit most of them.
    general, best = _general(question, trials, failed), max(known[::-1], key=overlap, default=None)
    if best is not None and len(fitting(best)) > 1 and overlap(best) >= (0.8 if general else 0.5):
        name, advice = mistakes[best].name, mistakes[best].advice
        verdict = f"This answer and some others match a known mistake: {name}."
        paragraphs = [*(general.paragraphs if general else []), verdict, advice]
        return _clearest(question, fitting(best)), Diagnosis(f"perhaps {name}", paragraphs)
    return shown, general


def _clearest(question: Question, failed: list[Trial]) -> Trial:
    plain = (t for t in failed if plainly_differ(question, t.case.answer, answer_of(t.reply)))
    return next(plain, failed[0])


def _general(question: Question, trials: list[Trial], failed: list[Trial]) -> Diagnosis | None:
    """How the wrong answers differ from the right ones, and when they do."""
    pattern = None
    if not any(trial.reply.error for trial in failed):
        wrong = [Comparison(t.case.args, t.case.answer, t.reply.value) for t in failed]
        pattern = find_pattern(question, wrong)
    situation = _failing_situation(trials, failed)
    paragraphs = [f"Your code is right, except when {situation}."] if situation else []
    if pattern:
        return Diagnosis(pattern.name, [pattern.advice, *paragraphs])
    return Diagnosis(f"wrong when {situation}", paragraphs) if situation else None


def _failing_situation(trials: list[Trial], failed: list[Trial]) -> str | None:
    """What is true of every case that fails, and of the fewest that pass."""
    passing = [situations(trial.case) for trial in trials if trial.passed]
    first, *rest = (situations(trial.case) for trial in failed)
    shared = [each for each in first if all(each in other for other in rest)]
    passes = {each: sum(each in other for other in passing) for each in shared}
    best = min(passes, key=passes.__getitem__, default=None)
    # It is likely to be chance if most such cases pass, or if few cases are of another kind.
    if best and passes[best] <= 2 * len(failed) and len(passing) - passes[best] >= 3:
        return best
    return None


def situations(case: Case) -> list[str]:
    """What is special about a case: first in its author's words, then in general ones."""
    found = list(case.situations)
    for fields in (case.args, *records_in(case.args)):
        for name, value in fields.items():
            if isinstance(value, bool):
                found.append(f"`{name}` is {value}")
            elif value in ([], {}):
                found.append(f"`{name}` is empty")
            elif fields is case.args and value in (0, 1):
                found.append(f"`{name}` is {value:g}")
    numbers = _floats([value for value in case.args.values() if isinstance(value, list | dict)])
    general = {
        "the numbers are far below 0": any(number < -LARGE for number in numbers),
        "the numbers are very large": any(number > LARGE for number in numbers),
        "a number is exactly 0": 0 in numbers,
        "a number is negative": any(number < 0 for number in numbers),
    }
    return found + [words for words, holds in general.items() if holds]


def _floats(value: Any) -> list[float]:
    return [item for item in nested(value) if isinstance(item, float)]
