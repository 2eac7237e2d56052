"""The pixel art of `assets/sprites.toml`, at the size and direction that a scene needs."""

import tomllib
from functools import cache

import numpy as np
from numpy.typing import NDArray

from lookaround_play.core.resources import shipped
from lookaround_play.render import palette
from lookaround_play.render.layout import CHEWS_A_SECOND
from lookaround_play.render.palette import Colours
from lookaround_play.render.scene import Direction, Sprite

_QUARTER_TURNS = {Direction.UP: 1, Direction.LEFT: 2, Direction.DOWN: 3}

Picture = tuple[Colours, NDArray[np.bool_]]
"""Pixels, and which of them are solid."""


def sprite_picture(sprite: Sprite, room: int, clock: float) -> Picture:
    """`room` is the width in pixels that PacMan would have. Dots and capsules are smaller."""
    colour = palette.sprite_colour(sprite, clock)
    match sprite.role:
        case "pacman":
            mouth = "shut" if clock * CHEWS_A_SECOND % 1 > 0.55 else "open"
            # In three pixels, a mouth that opens downward looks like a ghost.
            sideways = room < 5 and sprite.facing in (Direction.UP, Direction.DOWN)
            facing = Direction.RIGHT if sideways else sprite.facing
            return _picture(f"pacman-{mouth}", room, colour, facing)
        case "ghost":
            return _picture("ghost", room, colour, sprite.facing)
        case "scared" | "flashing":
            return _picture("scared", room, colour)
        case "walker":
            return _picture("walker", room, colour)
        case "dot":
            return _picture("disc", room // 5 | 1, colour)
        case "capsule":
            return _picture("capsule", room // 2 | 1, colour)
        case _:
            return _picture("disc", room, colour)


def arrow_picture(direction: Direction, colour: int) -> Picture:
    if direction == Direction.STAY:
        return _picture("disc", 2, colour)
    return _picture("arrow", 5, colour, direction)


@cache
def logo() -> Colours:
    art = np.array([list(row) for row in _sheet()["logo"]["7"].split()])
    colours = [palette.YELLOW, palette.WHITE, palette.WALL_EDGE]
    pixels = np.select([art == "#", art == "o", art == "@"], colours, palette.BACKGROUND)
    return pixels.astype(np.uint32)


@cache
def _sheet() -> dict[str, dict[str, str]]:
    return tomllib.loads((shipped("assets") / "sprites.toml").read_text(encoding="utf-8"))


@cache
def _picture(name: str, room: int, colour: int, facing: Direction = Direction.STAY) -> Picture:
    """The largest drawing that fits in `room`. In a much larger room it is also enlarged."""
    drawings = {int(size): text for size, text in _sheet()[name].items()}
    largest = max(drawings)
    zoom = max(round(room / largest), 1) if room >= 1.4 * largest else 1
    size = max((size for size in drawings if size * zoom <= room), default=min(drawings))
    art = np.array([list(row) for row in drawings[size].split()])
    if name != "ghost":
        art = np.rot90(art, _QUARTER_TURNS.get(facing, 0))
    elif facing == Direction.LEFT:
        art = np.fliplr(art)
    art = art.repeat(zoom, axis=0).repeat(zoom, axis=1)
    eyes = [palette.scared_face(colour), palette.PUPIL]
    pixels = np.select([art == "o", art == "@"], eyes, colour)
    return pixels.astype(np.uint32), art != "."
