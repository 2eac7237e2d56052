"""Markdown as blocks of toned text, which a front end wraps to its own width."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from lookaround_play.core.errors import printable
from lookaround_play.core.storage import is_visitor
from lookaround_play.render.scene import Span, Tone

_PARSER = MarkdownIt().enable("table")
_TONES: dict[str, Tone] = {"strong": "reward", "em": "strong"}
_GLUE = "\N{NBSP}"


class Block(NamedTuple):
    spans: tuple[Span, ...]
    marker: Span = ("", "plain")  # a bullet or a number; later rows hang under the text
    kind: Literal["prose", "code"] = "prose"
    joined: bool = False  # no blank row before it

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.spans)


Page = tuple[Block, ...]


def parse(markdown: str) -> list[SyntaxTreeNode]:
    return SyntaxTreeNode(_PARSER.parse(markdown)).children


def line_of(node: SyntaxTreeNode) -> int:
    return node.map[0] + 1 if node.map else 1


def plain(blocks: Sequence[Block]) -> str:
    return " ".join(" ".join(block.text for block in blocks).split())


def blocks_of(nodes: Sequence[SyntaxTreeNode]) -> Page:
    shown = (node for node in nodes if not (is_visitor() and _needs_shell(node)))
    return tuple(block for node in shown for block in _blocks(node))


def _needs_shell(node: SyntaxTreeNode) -> bool:
    """A block of commands, or the paragraph that leads up to one."""
    block = node.next_sibling if node.type == "paragraph" else node
    return block is not None and block.type == "fence" and block.info == "sh"


def code_blocks(code: str) -> Page:
    rows = enumerate(code.expandtabs(4).splitlines())
    return tuple(Block(((_safe(row), "ahead"),), kind="code", joined=y > 0) for y, row in rows)


def _blocks(node: SyntaxTreeNode) -> Iterator[Block]:
    match node.type:
        case "paragraph" | "heading":
            yield Block(_knitted(_spans(node, "plain" if node.type == "paragraph" else "strong")))
        case "fence" | "code_block":
            yield from code_blocks(node.content)
        case "html_block":
            if not node.content.lstrip().startswith("<!--"):
                yield from code_blocks(node.content)
        case "bullet_list" | "ordered_list":
            for index, item in enumerate(node.children):
                mark = f"{index + 1}. " if node.type == "ordered_list" else "• "
                for place, block in enumerate(blocks_of(item.children)):
                    marker = (" " * len(mark) if place else mark) + block.marker[0]
                    yield block._replace(marker=(marker, "dim"), joined=bool(index or place))
        case "table":
            rows = [
                [plain([Block(tuple(_spans(cell, "plain")))]) for cell in row.children]
                for part in node.children
                for row in part.children
            ]
            widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
            yield from code_blocks(
                "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
            )
        case _:
            yield from blocks_of(node.children)


def _spans(node: SyntaxTreeNode, tone: Tone) -> Iterator[Span]:
    match node.type:
        case "text" | "html_inline":
            if node.content:
                yield _safe(node.content), tone
        case "code_inline":
            yield _safe(node.content), "ahead"
        case "softbreak" | "hardbreak":
            yield " ", tone
        case _:
            for child in node.children:
                yield from _spans(child, _TONES.get(node.type, tone))


def _knitted(spans: Iterator[Span]) -> tuple[Span, ...]:
    """So that no row begins with a comma, or breaks `γ = 0.9`."""
    knitted: list[Span] = []
    for text, tone in spans:
        rest = text.lstrip(".,:;?!)") if knitted and tone == "plain" else text
        if rest != text and not knitted[-1][0].endswith(" "):
            knitted[-1] = knitted[-1][0] + text.removesuffix(rest), knitted[-1][1]
            text = rest
        knitted.append((re.sub(" ([=×+]) ", rf"{_GLUE}\1{_GLUE}", text), tone))
    return tuple(knitted)


def _safe(text: str) -> str:
    return _GLUE.join(map(printable, text.replace("\t", " ").split(_GLUE)))
