"""What a linear agent sees of a PacMan move: a few facts that mean the same in any maze."""

from lookaround_play.games.pacman_view import PacManView
from lookaround_play.render.scene import Cell

FEATURES = {
    "bias": "always on",
    "among dots": "there is a dot next to him before the move",
    "eats dot": "the move eats a dot, safely",
    "toward dot": "it heads safely for the nearest dot",
    "toward prey": "it heads safely for a scared ghost nearby",
    "ghost near": "unsafe: on a ghost, or one move from one",
    "cornered": "unsafe: the ghosts could close every way on",
}
Features = tuple[float, ...]
"""1 or 0 for each of `FEATURES`, in that order."""

LOOKAHEAD = 6  # moves: how far he sees prey, and how long he must be able to stay out of reach
_WAKING = 2  # a ghost with no more scared moves left than this counts as dangerous


def features(view: PacManView) -> list[Features]:
    """For each of the legal actions."""
    dots, next_cells, within = view.dots, view.next_cells(), view.within
    prey: list[Cell] = []
    hunters: list[Cell] = []
    for ghost in view.ghosts:
        (prey if ghost.scared_moves > _WAKING else hunters).append(ghost.cell)
    threatened = within(LOOKAHEAD + 1, *hunters)
    to_dot = view.toward(dots)
    in_sight = prey and not within(LOOKAHEAD, view.pacman).isdisjoint(prey)
    to_prey = view.toward(prey) if in_sight else ()

    # The same for every move, so it changes no choice. Without it, "toward dot" would learn
    # that being far from the dots is poor, and in time turn negative.
    among = 1.0 if to_dot and next_cells[to_dot[0]] in dots else 0.0
    rows: list[Features] = []
    for action, cell in next_cells.items():
        near = cornered = 0.0
        if cell in threatened:
            near = 1.0 if cell in within(1, *hunters) else 0.0
            # No ghost can cut him off from a cell that he can reach before any of them.
            cornered = 1.0 if within(LOOKAHEAD, cell) <= threatened else 0.0
        if near or cornered:  # else dots would take the blame when he is caught
            rows.append((1.0, among, 0.0, 0.0, 0.0, near, cornered))
        else:
            seeks = 1.0 if action in to_dot else 0.0
            eats = seeks * among
            hunts = 1.0 if action in to_prey else 0.0
            rows.append((1.0, among, eats, seeks, hunts, 0.0, 0.0))
    return rows
