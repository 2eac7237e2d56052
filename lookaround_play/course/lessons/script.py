"""A lesson's README.md: a title, a summary, and a step under each second-level heading."""

import re
from pathlib import Path
from typing import NamedTuple

from markdown_it.tree import SyntaxTreeNode

from lookaround_play.core.errors import InputError
from lookaround_play.core.storage import read_text
from lookaround_play.course.lessons.prose import Page, blocks_of, line_of, parse, plain

MOST_ANSWERS = 9
_FOLD = re.compile(r"\s*</?details\b", re.IGNORECASE)


class Answer(NamedTuple):
    text: Page
    why: Page
    right: bool

    @property
    def words(self) -> str:
        return plain(self.text)


class Passage(NamedTuple):
    """The words of one step."""

    title: str
    line: int
    prose: Page
    question: Page = ()
    answers: tuple[Answer, ...] = ()

    @property
    def text(self) -> str:
        answers = [block for answer in self.answers for block in answer.text + answer.why]
        return plain([*self.prose, *self.question, *answers])


class Script(NamedTuple):
    title: str
    summary: Page
    passages: list[Passage]


def read_script(path: Path) -> Script:
    nodes = parse(read_text(path))
    if not nodes or not _is_heading(nodes[0], "h1"):
        raise InputError(f"{path}, line 1: begin with the lesson's title, such as: # Bandits")
    starts = [index for index, node in enumerate(nodes) if _is_heading(node, "h2")]
    if not starts:
        raise InputError(f"{path}: there is no step. Begin each with a heading: ## Its title")
    passages: dict[str, Passage] = {}
    for start, end in zip(starts, [*starts[1:], len(nodes)], strict=True):
        passage = _passage(nodes[start], nodes[start + 1 : end], path)
        if not passage.title or passage.title in passages:
            raise InputError(f"{path}, line {passage.line}: give this step a title of its own.")
        passages[passage.title] = passage
    title = plain(blocks_of(nodes[:1]))
    return Script(title, blocks_of(nodes[1 : starts[0]]), list(passages.values()))


def _is_heading(node: SyntaxTreeNode, level: str) -> bool:
    return node.type == "heading" and node.tag == level


def _passage(heading: SyntaxTreeNode, nodes: list[SyntaxTreeNode], path: Path) -> Passage:
    """A question is a paragraph, its numbered answers, and their explanations in a fold."""
    title, line = plain(blocks_of([heading])), line_of(heading)
    folds = [
        index
        for index, node in enumerate(nodes)
        if node.type == "html_block" and _FOLD.match(node.content)
    ]
    if not folds:
        return Passage(title, line, blocks_of(nodes))

    def fault(node: SyntaxTreeNode, mend: str) -> InputError:
        return InputError(f"{path}, line {line_of(node)}: {mend}.")

    fold = nodes[folds[0]]
    before, after = nodes[: folds[0]], nodes[folds[0] + 1 :]
    if [node.type for node in before[-2:]] != ["paragraph", "ordered_list"]:
        raise fault(fold, "put a question and a numbered list of answers just before <details>")
    if [node.type for node in after[:2]] != ["ordered_list", "html_block"]:
        raise fault(
            fold, "after this line put a blank one, the numbered explanations and </details>"
        )
    if after[2:]:
        raise fault(after[2], "a question ends its step. Give what follows a heading of its own")
    texts, whys = before[-1].children, after[0].children
    if not 2 <= len(texts) <= MOST_ANSWERS:
        raise fault(before[-1], f"give from 2 to {MOST_ANSWERS} answers")
    answers = tuple(
        Answer(blocks_of(text.children), blocks_of(why.children), _begins_in_bold(why))
        for text, why in zip(texts, whys, strict=False)
    )
    if len(whys) != len(texts) or not all(answer.text and answer.why for answer in answers):
        raise fault(after[0], f"explain each of the {len(texts)} answers, in the same order")
    if len({answer.words for answer in answers}) < len(answers):
        raise fault(before[-1], "two of these answers are the same. Change one")
    if sum(answer.right for answer in answers) != 1:
        raise fault(after[0], "begin the right answer's explanation, and no other, in **bold**")
    return Passage(title, line, blocks_of(before[:-2]), blocks_of(before[-2:-1]), answers)


def _begins_in_bold(item: SyntaxTreeNode) -> bool:
    written = (n for n in item.walk() if n.type == "strong" or (n.type == "text" and n.content))
    return next(written, item).type == "strong"
