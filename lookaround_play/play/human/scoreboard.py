"""The net and the big figures on a Pong court, as blocks that any front end can paint."""

from functools import lru_cache
from itertools import groupby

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
    left_width = 4 * len(str(left)) - 1
    return [
        *net,
        *_written(left, middle - _NET_GAP - left_width),
        *_written(right, middle + _NET_GAP),
    ]


def _written(value: int, edge: float) -> list[Sprite]:
    blocks = []
    for y, figures in enumerate(_ROWS, 1):
        x = edge
        for ink, run in groupby(".".join(figures[int(digit)] for digit in str(value))):
            width = len(list(run))
            if ink == "#":
                blocks.append(Sprite("chalk", x + width / 2, y, width))
            x += width
    return blocks
