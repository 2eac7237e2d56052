"""The net and the big digits on a Pong court, as blocks that any front end can paint."""

import re
from collections.abc import Iterator
from functools import lru_cache

from lookaround_play.render.scene import Board, Sprite

_DIGITS = """
### .#. ### ### #.# ### ### ### ### ###
#.# ##. ..# ..# #.# #.. #.. ..# #.# #.#
#.# .#. ### ### ### ### ### ..# ### ###
#.# .#. #.. ..# ..# ..# #.# ..# #.# ..#
### ### ### ### ..# ### ### ..# ### ###
"""
_ROWS = [row.split() for row in _DIGITS.strip().splitlines()]
_NET_GAP = 2  # cells between the net and a score


@lru_cache(maxsize=4)
def scoreboard(board: Board, left: int, right: int) -> list[Sprite]:
    middle = (board.width - 1) / 2
    net = [Sprite("chalk", middle, y + 0.5, 0.4) for y in range(0, board.height - 1, 2)]
    left_edge = middle - _NET_GAP - (4 * len(str(left)) - 1)
    return [*net, *_number(left, left_edge), *_number(right, middle + _NET_GAP)]


def _number(value: int, left_edge: float) -> Iterator[Sprite]:
    """One block for each run of # in each row of the digits."""
    for y, digits in enumerate(_ROWS, 1):
        for run in re.finditer("#+", ".".join(digits[int(digit)] for digit in str(value))):
            yield Sprite("chalk", left_edge + run.start() + len(run[0]) / 2, y, len(run[0]))
