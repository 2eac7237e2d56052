"""A grid game's state as a stack of maps of the board, for a network to look at."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lookaround_play.games.court import BallGame
from lookaround_play.games.grid import GridGame
from lookaround_play.games.pacman import FRIGHT_MOVES, PacMan, PacManState
from lookaround_play.gym.rendering import covered_cells
from lookaround_play.render.scene import Cell, Direction

Maps = NDArray[np.float32]  # [plane, row, column], each from 0 to 1


class Planes(NamedTuple):
    names: tuple[str, ...]
    observe: Callable[[Any], Maps]


def planes_of(game: GridGame[Any]) -> Planes:
    return _pacman_planes(game) if isinstance(game, PacMan) else _sprite_planes(game)


def _only_walls(game: GridGame[Any], planes: int) -> Maps:
    maps = np.zeros((planes, game.board.height, game.board.width), np.float32)
    for x, y in game.board.walls:
        maps[0, y, x] = 1
    return maps


def _sprite_planes(game: GridGame[Any]) -> Planes:
    """One plane for each kind of piece, and one for each way that a ball can be heading."""
    roles = dict.fromkeys(sprite.role for sprite in game.sprites(game.start))
    headings = ("ball up", "ball down", "ball left", "ball right")
    has_ball = isinstance(game, BallGame)
    names = ("wall", *roles, *(headings if has_ball else ()))
    walls = _only_walls(game, len(names))

    def observe(state: Any) -> Maps:
        maps = walls.copy()
        for sprite in game.sprites(state):
            for x, y in covered_cells(sprite, game.board):
                maps[names.index(sprite.role), y, x] = 1
        if has_ball:
            x, y, dx, dy = state.ball
            maps[-len(headings) :, y, x] = dy < 0, dy > 0, dx < 0, dx > 0
        return maps

    return Planes(names, observe)


def _pacman_planes(game: PacMan) -> Planes:
    """Sprites would not tell how long a fright has to go, and a big maze has hundreds of them."""
    ghosts = (f"ghost {heading.name.lower()}" for heading in Direction)
    names = ("wall", "dot", "capsule", "pacman", "fright", *ghosts)
    walls = _only_walls(game, len(names))
    dots, capsules = _rows_and_columns(game.maze.dots), _rows_and_columns(game.maze.capsules)

    def observe(state: PacManState) -> Maps:
        maps = walls.copy()
        _, dot, capsule, pacman, fright, *headings = maps
        dot[dots] = _bits(state.dots, len(game.maze.dots))
        capsule[capsules] = _bits(state.capsules, len(game.maze.capsules))
        pacman[state.pacman[::-1]] = 1
        for ghost in state.ghosts:
            # A ghost that is between two cells is half in each.
            for place in (ghost.cell[::-1], ((ghost.y2 + 1) // 2, (ghost.x2 + 1) // 2)):
                headings[ghost.heading][place] = min(headings[ghost.heading][place] + 0.5, 1)
                fright[place] = ghost.fright / FRIGHT_MOVES
        return maps

    return Planes(names, observe)


def _rows_and_columns(cells: tuple[Cell, ...]) -> tuple[NDArray[np.intp], ...]:
    return tuple(np.array(cells, np.intp).reshape(-1, 2).T[::-1])


def _bits(mask: int, count: int) -> NDArray[np.uint8]:
    packed = np.frombuffer(mask.to_bytes(count // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=count, bitorder="little")
