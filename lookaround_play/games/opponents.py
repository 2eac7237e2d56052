"""Opponents as people write them: `random`, `following:0.6`."""

from collections.abc import Sequence
from typing import NamedTuple

from lookaround_play.core.errors import InputError
from lookaround_play.core.names import require_name


class Opponent(NamedTuple):
    kind: str = "random"
    p: float = 0.0

    def __str__(self) -> str:
        return self.kind if self.kind == "random" else f"{self.kind}:{self.p:.12g}"


def parse_opponent(text: str, kinds: Sequence[str]) -> Opponent:
    name, colon, number = text.partition(":")
    kind = require_name("opponent", name, kinds)
    if kind == "random":
        if colon:
            raise InputError(f"The random opponent takes no number. Write random, not '{text}'.")
        return Opponent()
    try:
        p = float(number)
    except ValueError:
        p = float("nan")
    if not 0 <= p <= 1:
        raise InputError(f"Opponent '{text}' needs a probability from 0 to 1, as in {kind}:0.6.")
    return Opponent(kind, p)
