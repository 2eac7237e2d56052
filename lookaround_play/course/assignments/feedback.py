"""Put marks into words: the same ones at the terminal, in pytest, in a file and on Gradescope."""

import textwrap
from collections.abc import Sequence
from typing import Any

from lookaround_play.core.errors import printable
from lookaround_play.course.assignments.answers import DRAWS
from lookaround_play.course.assignments.child import Reply
from lookaround_play.course.assignments.format import Case, Manifest, Question
from lookaround_play.course.assignments.marking import Mark
from lookaround_play.course.assignments.values import (
    RECORD,
    difference,
    records_in,
    show,
    with_records,
)

WIDTH = 78
_CAUSES = {
    "NotImplementedError": "not written yet",
    "Timeout": "out of time",
    "MemoryError": "out of memory",
    "FloodError": "too much output",
    "TooLong": "too long an answer",
    "SystemExit": "called sys.exit()",
    "EOFError": "called input()",
    "BdbQuit": "called breakpoint()",
    "Exited": "Python exited",
    "Unreadable": "no file to mark",
    "InputError": "not a usable agent",
    "IllegalMoveError": "an illegal move",
    "Caught": "caught too often",
    "Unfinished": "does not finish the maze",
    "TooFewGhosts": "eats too few ghosts",
}


def cause(mark: Mark) -> str:
    """A few words, which are the same for everyone who went wrong in the same way."""
    if mark.failure is None:
        return ""
    if mark.diagnosis:
        return printable(mark.diagnosis.name)
    if mark.failure.error:
        return cause_of(mark.failure)
    return "wrong on a hidden case" if mark.hidden else "wrong answer"


def cause_of(failure: Reply) -> str:
    return _CAUSES.get(failure.error, printable(failure.error[:40]))


def heading(manifest: Manifest, question: Question) -> str:
    return f"{manifest.questions.index(question) + 1}. {question.function}"


def total(marks: Sequence[Mark]) -> str:
    return f"{sum(mark.score for mark in marks)}/{sum(mark.question.points for mark in marks)}"


def details(mark: Mark) -> str:
    """A small case that fails, then the diagnosis if there is one."""
    reply = mark.failure
    if reply is None:
        return mark.summary or "Correct."
    if reply.error == "NotImplementedError":
        return _safe(["Not written yet.", *_indented(reply.lines[-1:])])
    lines: list[str] = []
    if mark.case:
        call = {RECORD: mark.question.function, **mark.case.args}
        if mark.question.random:
            call["rng"] = {RECORD: "Random"}
        lines.append(
            "Every visible case passes, but this hidden one fails:"
            if mark.hidden
            else "A case that fails:"
        )
        lines += _indented([show(call, WIDTH - 2, digits=12)])
        lines += _comparison(mark.question, mark.case, reply)
    elif mark.summary:
        lines += _paragraph(mark.summary)
    elif reply.error != "Unreadable":
        lines.append("The file did not load, so nothing in it could be checked.")
    if reply.error:
        lines += [*_paragraph(reply.what), *_indented(reply.lines)]
    if reply.printed.strip():
        lines += ["It printed:", *_indented(reply.printed.splitlines()[:8])]
    if mark.diagnosis:  # last, where a long case cannot scroll it away
        lines += ["", *(line for text in mark.diagnosis.paragraphs for line in _paragraph(text))]
    return _safe(lines)


def _comparison(question: Question, case: Case, reply: Reply) -> list[str]:
    lines = [f"How often each answer came up, in {DRAWS:,} calls:"] if question.random else []
    records = records_in(case.args)
    lines += _labelled("expected ", with_records(case.answer, records))
    if reply.error:
        return lines
    lines += _labelled("yours    ", with_records(reply.value, records))
    if not question.random and not question.any_order:
        place, expected, actual = difference(case.answer, reply.value) or ("", None, None)
        if place:
            expected, actual = with_records(expected, records), with_records(actual, records)
            lines += _paragraph(
                f"First difference, at {place}: expected {show(expected)}, got {show(actual)}."
            )
    return lines


def _labelled(label: str, value: Any) -> list[str]:
    lines = show(value, WIDTH - 2, label=label).splitlines()
    return _indented(lines if len(lines) <= 20 else [*lines[:20], "..."])


def _paragraph(text: str) -> list[str]:
    return textwrap.wrap(text, WIDTH)


def _indented(texts: Sequence[str]) -> list[str]:
    return [f"  {line}" for text in texts for line in text.splitlines()]


def _safe(lines: Sequence[str]) -> str:
    return "\n".join(printable(line[:200]) for line in lines[:120])


def report(manifest: Manifest, marks: Sequence[Mark]) -> str:
    """Every question in full. A failure that several share is spelt out once."""
    parts, before = [f"{manifest.title}: {total(marks)}"], ""
    for mark in marks:
        text = details(mark)
        body = "The same as above." if mark.failure and text == before else text
        parts.append(f"{heading(manifest, mark.question)}: {total([mark])}\n{body}")
        before = text
    return "\n\n".join(parts) + "\n"


def results(manifest: Manifest, marks: Sequence[Mark], note: str = "") -> dict[str, Any]:
    """Gradescope's results.json."""
    return {
        "score": sum(mark.score for mark in marks),
        "output": f"{manifest.title}: {total(marks)}. {note}".strip(),
        "output_format": "text",
        "test_output_format": "text",
        "tests": [
            {
                "name": heading(manifest, mark.question),
                "score": mark.score,
                "max_score": mark.question.points,
                "status": "failed" if mark.failure else "passed",
                "output": details(mark),
                "visibility": "visible",
                "extra_data": {"cause": cause(mark)},
            }
            for mark in marks
        ],
    }
