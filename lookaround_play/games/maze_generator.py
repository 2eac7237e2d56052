"""Mazes that nobody has seen, drawn from a seed. Each is symmetric, and has no dead end."""

import random

from lookaround_play.games.drawing import WALL
from lookaround_play.render.scene import Cell

_WIDTHS, _HEIGHT = (15, 19), 9  # inside the outer wall
_LOOPS = 0.12  # the share of spare walls that are opened too
_CLEAR_START = 8  # a ghost starts at least this many cells across and down from PacMan


def generate_maze(seed: str) -> str:
    """Junctions stand on even columns and rows. The left half is drawn, and then mirrored."""
    draw = random.Random(f"maze {seed}").random  # the one method that Python keeps the same

    def shuffled(cells: list[Cell]) -> list[Cell]:
        return sorted(cells, key=lambda _: draw())

    middle = _WIDTHS[int(draw() * len(_WIDTHS))] // 2
    half = [(x, y) for x in range(middle + 1) for y in range(_HEIGHT)]
    junctions = [(x, y) for x, y in half if x % 2 == y % 2 == 0]
    gaps = shuffled([(x, y) for x, y in half if x % 2 != y % 2])
    start = middle, _HEIGHT - 1
    cells = dict.fromkeys([*junctions, start, (middle, 0)], ".")

    # Kruskal's algorithm: open each gap that joins two parts.
    parts = {junction: {junction} for junction in junctions}
    for gap in gaps:
        one, *others = (parts[cell] for cell in _beside(gap) if cell in parts)
        if (others and others[0] is not one) or draw() < _LOOPS:
            cells[gap] = "."
            parts |= dict.fromkeys(joined := one.union(*others), joined)
    for junction in junctions:
        for gap in (gap for gap in gaps if gap in _beside(junction)):
            if sum(cell in cells for cell in _beside(junction)) < 2:
                cells[gap] = "."

    far = [(x, y) for x, y in junctions if start[0] - x + start[1] - y >= _CLEAR_START]
    ghost = shuffled(far)[0]
    upper, lower = ([c for c in junctions if c != ghost and (c[1] > 4) == low] for low in (0, 1))
    cells |= {shuffled(upper)[0]: "o", shuffled(lower)[0]: "o", ghost: "G", start: "P"}
    rows = (
        "".join(cells.get((middle - abs(x), y), WALL) for x in range(-middle - 1, middle + 2))
        for y in range(-1, _HEIGHT + 1)
    )
    return "\n".join(rows)


def _beside(cell: Cell) -> list[Cell]:
    x, y = cell
    return [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
