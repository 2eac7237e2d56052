"""Arcade Breakout's levels: `.level` files, in which one character is one brick."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lookaround_play.core.names import find_name
from lookaround_play.core.resources import shipped
from lookaround_play.core.storage import read_text, user_path
from lookaround_play.games.drawing import WALL, Drawing, parse_drawing
from lookaround_play.render.scene import Board, Sprite

SUFFIX = ".level"
SHIPPED = ("arcade", "pyramid", "invader", "gates", "fortress")  # in the order they are played
BRICK_WIDTH = 2  # in the board's square cells
SOLID, EMPTY = -1, 0  # a brick is its colour, from 1
CLEAR_ROWS = 3
MAX_SIDE = 60

_COLOURS = "123456"
_PLAIN_BRICK = "#"
_LEGEND = {_PLAIN_BRICK: "brick", _COLOURS: "brick of that colour"}


@dataclass(frozen=True, eq=False)
class Level:
    name: str
    text: str  # the drawing, which `parse_level` turns back into this level
    grid: NDArray[np.int8]
    board: Board  # one row taller than the grid, for the paddle

    @property
    def bricks(self) -> int:
        return int((self.grid > EMPTY).sum())

    @cached_property
    def brick_sprites(self) -> NDArray[np.object_]:
        """One for each cell of the grid, row by row. Every frame shares them."""
        sprites = (
            Sprite("brick", (x + 0.5) * BRICK_WIDTH - 0.5, y, BRICK_WIDTH, variant=int(colour) - 1)
            for (y, x), colour in np.ndenumerate(self.grid)
        )
        return np.fromiter(sprites, object)


def find_level(layout: str) -> Level:
    """A shipped level by its name, or else a file."""
    name = find_name(layout, SHIPPED)
    return shipped_level(name) if name else read_level(user_path(layout))


def shipped_level(name: str) -> Level:
    return read_level(shipped("layouts") / "breakout" / f"{name}{SUFFIX}")


def read_level(path: Path) -> Level:
    return parse_level(read_text(path), str(path))


def parse_level(text: str, source: str) -> Level:
    drawing = parse_drawing(text, source, _LEGEND)
    _check(drawing)
    grid = np.full((drawing.height, drawing.width), EMPTY, dtype=np.int8)
    for x, y in drawing.find(WALL):
        grid[y, x] = SOLID
    for x, y in drawing.find(_PLAIN_BRICK):
        grid[y, x] = 1 + y % len(_COLOURS)
    for colour in _COLOURS:
        for x, y in drawing.find(colour):
            grid[y, x] = int(colour)
    walls = frozenset(
        (x * BRICK_WIDTH + part, y) for x, y in drawing.find(WALL) for part in range(BRICK_WIDTH)
    )
    board = Board(drawing.width * BRICK_WIDTH, drawing.height + 1, walls, "court")
    return Level(Path(source.removesuffix(".txt")).stem, drawing.text, grid, board)


def _check(drawing: Drawing) -> None:
    if max(drawing.width, drawing.height) > MAX_SIDE:
        raise drawing.error(
            f"the court is {drawing.width} by {drawing.height}; "
            f"the limit is {MAX_SIDE} by {MAX_SIDE}."
        )
    bricks = drawing.find(_PLAIN_BRICK + _COLOURS)
    if not bricks:
        raise drawing.error(f"there is no brick. Draw some with {_PLAIN_BRICK}.")
    for cell in drawing.find(WALL) + bricks:
        if cell[1] >= drawing.height - CLEAR_ROWS:
            raise drawing.error(
                f"the paddle needs the last {CLEAR_ROWS} rows clear. Add empty rows below.", cell
            )

    unreached = {*bricks, *drawing.find(" ")}
    frontier = [(0, drawing.height - 1)]
    while frontier:
        x, y = frontier.pop()
        beside = unreached & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
        unreached -= beside
        frontier += beside
    for cell in bricks:
        if cell in unreached:
            raise drawing.error("this brick is walled in. Open a way to it.", cell)
