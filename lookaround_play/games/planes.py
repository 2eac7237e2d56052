"""A grid game's state as a stack of maps of the board, for a network to look at."""

import math
from collections.abc import Callable
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lookaround_play.games.grid import GridGame
from lookaround_play.render.scene import Board, Cell, Direction, Sprite

if TYPE_CHECKING:
    from lookaround_play.games.pacman import PacMan, PacManState

Maps = NDArray[np.float32]  # [plane, row, column], each from 0 to 1


class Planes(NamedTuple):
    names: tuple[str, ...]
    observe: Callable[[Any], Maps]


def sprite_planes(game: GridGame[Any], more: tuple[str, ...] = ()) -> Planes:
    """One plane for each kind of piece, and then some empty ones."""
    roles = dict.fromkeys(sprite.role for sprite in game.sprites(game.start))
    names = ("wall", *roles, *more)
    walls = _only_walls(game.board, len(names))

    def observe(state: Any) -> Maps:
        maps = walls.copy()
        for sprite in game.sprites(state):
            for x, y in covered_cells(sprite, game.board):
                maps[names.index(sprite.role), y, x] = 1
        return maps

    return Planes(names, observe)


def ball_planes(game: GridGame[Any]) -> Planes:
    """Also a plane for each way that the ball can be heading."""
    names, pieces = sprite_planes(game, ("ball up", "ball down", "ball left", "ball right"))

    def observe(state: Any) -> Maps:
        maps, (x, y, dx, dy) = pieces(state), state.ball
        maps[-4:, y, x] = dy < 0, dy > 0, dx < 0, dx > 0
        return maps

    return Planes(names, observe)


def maze_planes(game: "PacMan", fright_moves: int) -> Planes:
    """Sprites would not tell how long a fright has to go, and a big maze has hundreds of them."""
    ghosts = (f"ghost {heading.name.lower()}" for heading in Direction)
    names = ("wall", "dot", "capsule", "pacman", "fright", *ghosts)
    walls = _only_walls(game.board, len(names))
    dots, capsules = _rows_and_columns(game.maze.dots), _rows_and_columns(game.maze.capsules)

    def observe(state: "PacManState") -> Maps:
        maps = walls.copy()
        _, dot, capsule, pacman, fright, *headings = maps
        dot[dots] = _bits(state.dots, len(game.maze.dots))
        capsule[capsules] = _bits(state.capsules, len(game.maze.capsules))
        pacman[state.pacman[::-1]] = 1
        for ghost in state.ghosts:
            # A ghost that is between two cells is half in each.
            for place in (ghost.cell[::-1], ((ghost.y2 + 1) // 2, (ghost.x2 + 1) // 2)):
                headings[ghost.heading][place] = min(headings[ghost.heading][place] + 0.5, 1)
                fright[place] = ghost.fright / fright_moves
        return maps

    return Planes(names, observe)


def _rows_and_columns(cells: tuple[Cell, ...]) -> tuple[NDArray[np.intp], ...]:
    return tuple(np.array(cells, np.intp).reshape(-1, 2).T[::-1])


def _bits(mask: int, count: int) -> NDArray[np.uint8]:
    packed = np.frombuffer(mask.to_bytes(count // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=count, bitorder="little")


def _only_walls(board: Board, planes: int) -> Maps:
    maps = np.zeros((planes, board.height, board.width), np.float32)
    for x, y in board.walls:
        maps[0, y, x] = 1
    return maps


def covered_cells(sprite: Sprite, board: Board) -> list[Cell]:
    def span(centre: float, length: float, cells: int) -> range:
        count = max(round(length), 1)
        first = math.floor(centre - (count - 1) / 2 + 0.5)
        return range(max(first, 0), min(first + count, cells))

    columns = span(sprite.x, sprite.width, board.width)
    return list(product(columns, span(sprite.y, sprite.height, board.height)))
