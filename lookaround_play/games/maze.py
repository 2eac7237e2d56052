"""PacMan's mazes, read from Berkeley's `.lay` files."""

from dataclasses import dataclass
from functools import cached_property

from lookaround_play.games.drawing import WALL, Drawing, parse_drawing
from lookaround_play.render.scene import Board, Cell, Direction

MAX_GHOSTS = 20
MOVES = (Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT)
_LEGEND = {".": "dot", "o": "capsule", "P": "PacMan", "G1234": "ghost"}


@dataclass(frozen=True, eq=False)
class Maze:
    drawing: Drawing
    board: Board
    pacman: Cell
    ghosts: tuple[Cell, ...]
    ghost_order: tuple[int, ...]  # in which they move
    dots: tuple[Cell, ...]
    capsules: tuple[Cell, ...]

    @cached_property
    def exits(self) -> dict[Cell, dict[Direction, Cell]]:
        """For each open cell, the moves that leave it and where they lead."""
        every_cell = ((x, y) for y in range(self.board.height) for x in range(self.board.width))
        exits: dict[Cell, dict[Direction, Cell]] = {
            cell: {} for cell in every_cell if cell not in self.board.walls
        }
        for (x, y), ways in exits.items():
            for move in MOVES:
                dx, dy = move.offset
                if (x + dx, y + dy) in exits:
                    ways[move] = (x + dx, y + dy)
        return exits

    def distances_from(self, origin: Cell) -> dict[Cell, int]:
        """The moves that it takes to reach each cell that can be reached, nearest first."""
        distances = {origin: 0}
        queue = [origin]
        for cell in queue:
            for neighbour in self.exits[cell].values():
                if neighbour not in distances:
                    distances[neighbour] = distances[cell] + 1
                    queue.append(neighbour)
        return distances


def parse_maze(text: str, source: str) -> Maze:
    drawing = parse_drawing(text, source, _LEGEND)
    starts = drawing.find("P")
    if not starts:
        raise drawing.error("there is no PacMan. Put one P in the maze.")
    if len(starts) > 1:
        raise drawing.error("this is a second PacMan. Keep one P.", starts[1])
    dots = drawing.find(".")
    if not dots:
        raise drawing.error("there are no dots, so no game can be won. Add at least one '.'.")
    by_digit = [drawing.find(symbols) for symbols in ("G1", "2", "3", "4")]
    ghosts = [cell for cells in by_digit for cell in cells]
    if len(ghosts) > MAX_GHOSTS:
        raise drawing.error(f"a maze holds at most {MAX_GHOSTS} ghosts.", ghosts[MAX_GHOSTS])

    board = Board(drawing.width, drawing.height, frozenset(drawing.find(WALL)))
    # As at Berkeley: by digit, then by column, then from the bottom row up.
    moving = [cell for cells in by_digit for cell in sorted(cells, key=lambda c: (c[0], -c[1]))]
    order, capsules = tuple(map(ghosts.index, moving)), tuple(drawing.find("o"))
    maze = Maze(drawing, board, starts[0], tuple(ghosts), order, tuple(dots), capsules)
    if not maze.exits[maze.pacman]:
        raise drawing.error("PacMan is walled in. Open a way out.", maze.pacman)
    return maze
