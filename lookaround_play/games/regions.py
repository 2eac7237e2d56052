"""Sets of a board's cells, each held in the bits of one number.

`|` and `&` are then union and intersection, and a few shifts move a whole set one step in every
direction. That makes a breadth-first search one line for each step of distance.
"""

from lookaround_play.render.scene import Board, Cell

Region = int


class Regions:
    def __init__(self, board: Board) -> None:
        self._row = board.width + 1  # the spare bit keeps one row from running into the next
        rows = (
            "".join("01"[board.is_open(x, y)] for x in range(self._row))
            for y in range(board.height)
        )
        self._floor = int("".join(rows)[::-1], 2)

    def of(self, cell: Cell) -> Region:
        return 1 << cell[1] * self._row + cell[0]

    def spread(self, region: Region) -> Region:
        """The region, and every open cell that is one move from it."""
        row = self._row
        return (region | region << 1 | region >> 1 | region << row | region >> row) & self._floor

    def within(self, moves: int, cell: Cell) -> Region:
        region = self.of(cell)
        for _ in range(moves):
            region = self.spread(region)
        return region

    def nearest(self, among: Region, goal: Region) -> Region:
        """Those `among` these cells that are fewest moves from `goal`; none if there is no way."""
        while not among & goal:
            wider = self.spread(goal)
            if wider == goal:
                return 0
            goal = wider
        return among & goal
