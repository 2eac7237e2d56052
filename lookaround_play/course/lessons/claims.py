"""Claims about a run, such as `g > l` or `0.6 < d_lg < 0.7`. They are compared, never run."""

import operator
import re
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from lookaround_play.core.errors import InputError
from lookaround_play.core.names import require_name
from lookaround_play.render.scene import Direction

Facts = Mapping[str, float]

_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_NUMBER = re.compile(r"[-+]?(\d+(\.\d+)?|\.\d+)", re.ASCII)
_NAME = re.compile(r"[^\W\d][\w.-]*")
_MOVES = {move.name.lower(): float(move) for move in Direction}


class Comparison(NamedTuple):
    left: str
    sign: str
    right: str

    def holds(self, facts: Facts) -> bool:
        left, right = _value(self.left, facts), _value(self.right, facts)
        if self.sign != "=":
            return bool(_ORDERS[self.sign](left, right))
        # A number stands for all that round to it: `start = 0.49` holds for 0.4907.
        written = [term for term in (self.left, self.right) if _NUMBER.fullmatch(term)]
        decimals = len(written[0].partition(".")[2]) if written else 9
        return abs(left - right) <= 0.5 * 0.1**decimals + 1e-12


class Claim(NamedTuple):
    words: str  # as they stand in the step's text
    comparisons: tuple[Comparison, ...]
    line: int  # in the manifest

    def fault(self, facts: Facts) -> str:
        """Why the run contradicts it, or nothing."""
        for comparison in self.comparisons:
            if not comparison.holds(facts):
                terms = [term for term in comparison[::2] if _NAME.fullmatch(term)]
                found = ", ".join(
                    f"{term} is {_value(term, facts):.4g}" for term in terms if term not in _MOVES
                )
                return f'"{self.words}" claims {" ".join(comparison)}, but {found}.'
        return ""


def parse_claim(words: str, test: str, line: int) -> Claim:
    comparisons = []
    for part in test.replace("−", "-").split(" and "):
        pieces = [piece.strip() for piece in re.split(r"(<=|>=|==|[<>=])", part)]
        terms, signs = pieces[::2], pieces[1::2]
        if not signs or not all(_NUMBER.fullmatch(t) or _NAME.fullmatch(t) for t in terms):
            raise InputError(
                f"Cannot read '{part}'. Compare names and plain numbers, as in: 0 < gap < 100"
            )
        for (left, right), sign in zip(pairwise(terms), signs, strict=True):
            if _NUMBER.fullmatch(left) and _NUMBER.fullmatch(right):
                raise InputError(f"'{part}' compares two numbers. Name a result of the run.")
            comparisons.append(Comparison(left, sign.replace("==", "="), right))
    return Claim(" ".join(words.split()), tuple(comparisons), line)


def _value(term: str, facts: Facts) -> float:
    if _NUMBER.fullmatch(term):
        return float(term)
    return _MOVES[term] if term in _MOVES else facts[require_name("result", term, facts)]
