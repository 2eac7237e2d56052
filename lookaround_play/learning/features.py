"""What a linear agent sees of a PacMan move: a few facts that mean the same in any maze."""

from functools import lru_cache

from lookaround_play.games.pacman import PacMan, PacManState
from lookaround_play.games.regions import Region, Regions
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
_REMEMBERED = 2_000


class FeatureExtractor:
    """Works out the features in one maze."""

    def __init__(self, game: PacMan) -> None:
        self._game, self._regions = game, Regions(game.board)
        self._known_dots: tuple[int, Region] = (0, 0)
        self._options = lru_cache(_REMEMBERED)(self._options_at)
        self._reach = lru_cache(_REMEMBERED)(self._reach_from)

    def features(self, state: PacManState) -> list[Features]:
        """For each of the legal actions."""
        options, landings, in_sight = self._options(state.pacman)
        prey = danger = threatened = 0
        for ghost in state.ghosts:
            here, next_move, later_moves = self._reach(ghost.cell)
            if ghost.fright > _WAKING:
                prey |= here
            else:
                danger |= next_move
                threatened |= later_moves
        dots = self._dots(state)
        to_dot = self._regions.nearest(landings, dots)
        to_prey = self._regions.nearest(landings, prey) if prey & in_sight else 0

        # The same for every move, so it changes no choice. Without it, "toward dot" would learn
        # that being far from the dots is poor, and in time turn negative.
        among = 1.0 if landings & dots else 0.0
        features: list[Features] = []
        for cell, onward in options:
            # No ghost can cut him off from a cell that he can reach before any of them.
            cornered = 1.0 if onward & threatened == onward else 0.0
            near = 1.0 if cell & danger else 0.0
            if near or cornered:  # else dots would take the blame when he is caught
                features.append((1.0, among, 0.0, 0.0, 0.0, near, cornered))
            else:
                eats = 1.0 if cell & dots else 0.0
                seeks = 1.0 if cell & to_dot else 0.0
                hunts = 1.0 if cell & to_prey else 0.0
                features.append((1.0, among, eats, seeks, hunts, 0.0, 0.0))
        return features

    def _options_at(self, here: Cell) -> tuple[list[tuple[Region, Region]], Region, Region]:
        """Each action's cell and the cells in reach from it; all actions' cells; those in sight."""
        regions, (x, y) = self._regions, here
        actions = self._game.actions(self._game.start._replace(pacman=here))
        cells = [(x + dx, y + dy) for dx, dy in (action.offset for action in actions)]
        options = [(regions.of(cell), regions.within(LOOKAHEAD, cell)) for cell in cells]
        return options, sum(cell for cell, _ in options), regions.within(LOOKAHEAD, here)

    def _reach_from(self, ghost: Cell) -> tuple[Region, Region, Region]:
        """Where a ghost is, where it can catch him this turn, and where it can soon."""
        regions = self._regions
        return regions.of(ghost), regions.within(1, ghost), regions.within(LOOKAHEAD + 1, ghost)

    def _dots(self, state: PacManState) -> Region:
        """Usually at most one dot has gone since the last call, so this mends that answer."""
        known, region = self._known_dots
        changed = known ^ state.dots
        while changed:
            dot = changed.bit_length() - 1
            region ^= self._regions.of(self._game.maze.dots[dot])
            changed ^= 1 << dot
        self._known_dots = state.dots, region
        return region
