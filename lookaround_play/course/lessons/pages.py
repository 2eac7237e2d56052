"""A step's words as they stand before and after its question is answered."""

from collections.abc import Sequence

from lookaround_play.course.lessons.lesson import Step
from lookaround_play.course.lessons.prose import Block, Page, code_blocks
from lookaround_play.course.lessons.script import Answer
from lookaround_play.course.lessons.source import excerpts
from lookaround_play.render.scene import Span, Tone

_RIGHT: Tone = "good"
_WRONG: Tone = "bad"


def code_page(functions: Sequence[str]) -> Page:
    rows = code_blocks("\n".join(excerpts(functions)))
    return tuple(row._replace(spans=_coloured(row.text)) for row in rows)


def _coloured(row: str) -> tuple[Span, ...]:
    code, mark, comment = row.partition("# ")
    return (code, "old" if code.startswith("def ") else "ahead"), (mark + comment, "dim")


def step_pages(step: Step, picked: int | None, *, waiting: bool) -> list[Page]:
    """The fullest first. Once there is an explanation to read, it may crowd out the rest."""
    passage = step.passage
    prose = passage.prose + code_page(step.code)
    judged = picked is not None and not waiting
    told = judged and step.predict
    answers = [
        _listed(answer, index, picked=index == picked or (told and answer.right), judged=judged)
        for index, answer in enumerate(passage.answers)
    ]
    asked = passage.question + tuple(block for answer in answers for block in answer)
    if picked is None:
        hint = (Block((("Press a number to answer.", "dim"),)),) if asked else ()
        return [prose + asked + hint, prose + asked]
    if waiting:
        return [(*page, Block((("Now watch…", "alert"),))) for page in (prose + asked, asked)]

    answer = passage.answers[picked]
    why = _led_by(answer.why[0].spans[0][0], answer) if answer.right else _put_right(step, answer)
    own = (answers[picked][0]._replace(joined=False), *answers[picked][1:])
    return [prose + asked + why, asked + why, passage.question + own + why, own + why]


def _listed(answer: Answer, index: int, *, picked: bool, judged: bool) -> Page:
    marker: Span = (f"{index + 1}) ", "reward")
    if picked:
        sign, tone = ("✓", _RIGHT) if answer.right else ("✗", _WRONG)
        marker = (f"{index + 1}{sign} ", tone) if judged else (f"{index + 1}▶ ", "alert")
    return tuple(
        block._replace(marker=("   ", "plain") if place else marker, joined=bool(index or place))
        for place, block in enumerate(answer.text)
    )


def _put_right(step: Step, wrong: Answer) -> Page:
    """A question can be tried again. A prediction cannot, so it is told what happened."""
    if not step.predict:
        return (*wrong.why, Block((("Try another answer.", _WRONG),), joined=True))
    right = next(answer for answer in step.passage.answers if answer.right)
    return wrong.why + _led_by(f"✓ {right.words.rstrip('.')}.", right)


def _led_by(words: str, right: Answer) -> Page:
    """The right answer's explanation, with these words in place of its first, bold ones."""
    first, *rest = right.why
    return (first._replace(spans=((words, _RIGHT), *first.spans[1:])), *rest)
