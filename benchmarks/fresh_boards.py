"""Boards that nothing was tuned to, drawn at random from a seed."""

import numpy as np


def maze(width, height, *, dots, ghosts, seed):
    """Pillars on a lattice, a third of them stretched into walls that shut no cell in."""
    rng = np.random.default_rng(seed)
    cells = np.full((height, width), " ")
    cells[1:-1:2, 1:-1:2] = "%"
    for y in range(1, height - 1, 2):
        for x in range(1, width - 3, 4):
            if rng.random() < 0.66:
                cells[y, x + 1] = "%"
    free = rng.permutation(np.argwhere(cells == " "))
    symbols = "P" + "G" * ghosts + "." * (len(free) if dots == "all" else dots)
    for (y, x), symbol in zip(free, symbols, strict=False):
        cells[y, x] = symbol
    return "\n".join("".join(row) for row in np.pad(cells, 1, constant_values="%"))


def gridworld(side, seed):
    rng = np.random.default_rng(seed)
    cells = rng.choice(["_", "#", "-1"], (side, side), p=[0.87, 0.1, 0.03])
    cells[-2:, :2], cells[:2, -2:] = "_", "_"
    cells[-1, 0], cells[0, -1] = "S", "1"
    return "\n".join(" ".join(row) for row in cells)
