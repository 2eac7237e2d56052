"""Point out code that is unusually alike. This changes no mark.

copydetect turns code into fingerprints that ignore names, comments and spacing.
"""

import ast
import io
import itertools
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from lookaround_play.course.assignments.child import Files

FINGERPRINT_LENGTH = 25  # in characters of code in which each name is one letter
MAX_CHARACTERS = 50_000  # of one submission
MIN_SHARED = 100  # fingerprints, or about five lines
MIN_SIMILARITY = 0.5
COMMON_SHARE, COMMON_COUNT = 0.2, 6


class Pair(NamedTuple):
    student: str
    other: str  # a student, or a solution's file
    similarity: float


def similar_pairs(
    work: Mapping[str, Files], starter: bytes, solutions: Mapping[str, bytes]
) -> list[Pair]:
    """Similar pairs, highest first, by the share of the shorter one's fingerprints in the other.

    The starter's fingerprints are ignored. Short correct answers are often alike, so between
    students the common fingerprints are ignored too, unless the two have exactly the same set.
    """
    given = _fingerprints({"": starter})
    prints = {student: _fingerprints(files) - given for student, files in work.items()}
    counts = Counter(each for own in prints.values() for each in own)
    most = max(COMMON_COUNT, COMMON_SHARE * len(prints))
    rare = {student: {n for n in own if counts[n] <= most} for student, own in prints.items()}
    pairs = []
    for one, other in itertools.combinations(prints, 2):
        compared = prints if prints[one] == prints[other] else rare
        pairs.append(Pair(one, other, _similarity(compared[one], compared[other])))
    for name, code in solutions.items():
        solution = _fingerprints({"": code}) - given
        pairs += [
            Pair(student, name, _similarity(own, solution)) for student, own in prints.items()
        ]
    alike = [pair for pair in pairs if pair.similarity >= MIN_SIMILARITY]
    return sorted(alike, key=lambda pair: -pair.similarity)


def _similarity(one: set[int], other: set[int]) -> float:
    shared = len(one & other)
    return shared / min(len(one), len(other)) if shared >= MIN_SHARED else 0.0


def _fingerprints(files: Files) -> set[int]:
    from copydetect import CodeFingerprint

    code = "\n".join(_bare(content[:MAX_CHARACTERS]) for content in files.values())
    text = io.StringIO(code[:MAX_CHARACTERS])
    return {*map(int, CodeFingerprint("work.py", FINGERPRINT_LENGTH, 1, fp=text).hashes)}


def _bare(content: bytes) -> str:
    """The code in a standard layout, without type hints and docstrings."""
    with suppress(SyntaxError, ValueError, RecursionError):
        tree = ast.parse(content)
        for node in ast.walk(tree):
            if isinstance(node, ast.arg):
                node.annotation = None
            elif isinstance(node, ast.FunctionDef):
                node.returns, node.body = None, node.body[bool(ast.get_docstring(node)) :]
        return ast.unparse(tree)
    return content.decode(errors="replace")
