"""The colours of every front end, as 0xRRGGBB.

Good is teal and bad is orange, because people with colour blindness can tell these apart.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lookaround_play.render.scene import Reading, Sprite, Tone

Colours = NDArray[np.uint32]

BACKGROUND = 0x0B0D17
BAR = 0x1B1F36
CARD = 0x14172A
RULE = 0x363C63
WALL_EDGE = 0x5661F2
WALL_FILL = 0x171B4A
UNVISITED = 0x181B29
WHITE = 0xFFFFFF
PUPIL = 0x14206E
YELLOW = 0xFFDD33
DIM = 0x8E95B3

TONES: dict[Tone, int] = {
    "plain": 0xD3D7E8,
    "dim": DIM,
    "strong": WHITE,
    "good": 0x3FDCCB,
    "bad": 0xFF9440,
    "old": 0xC3A6FF,
    "reward": YELLOW,
    "ahead": 0x62C8FF,
    "alert": 0xFF9BD2,
}

GHOSTS = (0xFF4A57, 0xFFA3E0, 0x45D9FF, 0xFFA53D)
BRICKS = (0xFF6B81, 0xFF9F45, 0xFFDD55, 0x4FD9B5, 0x55B4FF, 0xB591FF)
_ROLES = {
    "pacman": YELLOW,
    "scared": 0x8F9DFF,
    "dot": 0xFFE9C9,
    "capsule": WHITE,
    "ball": WHITE,
    "paddle": YELLOW,
    "walker": YELLOW,
    "chalk": RULE,
    "rival": GHOSTS[0],
}
FOREGROUNDS = (*TONES.values(), *GHOSTS, *BRICKS, *_ROLES.values())
# The colour scale, from heat -1 to heat 1.
_HEAT_STOPS = (0xFFA238, 0xD9662B, 0x7D3F33, 0x343A56, 0x1C6486, 0x17A5AB, 0x6BFFDD)
_GREY_STOPS = (0x161616, 0x4C4C4C, 0xE4E4E4)  # both ends of the other one are equally light


def sprite_colour(sprite: Sprite, clock: float) -> int:
    if sprite.role == "ghost":
        return GHOSTS[sprite.variant % len(GHOSTS)]
    if sprite.role == "brick":
        return BRICKS[sprite.variant % len(BRICKS)]
    if sprite.role == "exit":
        return TONES["good" if sprite.variant else "bad"]
    if sprite.role == "flashing":
        return TONES["plain"] if int(clock * 5) % 2 else _ROLES["scared"]
    return _ROLES[sprite.role]


def scared_face(body: int) -> int:
    """A scared ghost's eyes: white, but red while its body flashes pale."""
    return GHOSTS[0] if body == TONES["plain"] else WHITE


def channels(colours: ArrayLike) -> NDArray[np.int64]:
    """Split colours into red, green and blue, along a new last axis."""
    return np.asarray(np.asarray(colours, np.int64)[..., None] >> np.array([16, 8, 0]) & 0xFF)


def from_channels(rgb: NDArray[Any]) -> Colours:
    return np.asarray(np.rint(rgb) @ [0x10000, 0x100, 1], np.uint32)


def _gradient(stops: tuple[int, ...], count: int) -> Colours:
    places = np.linspace(0, len(stops) - 1, count)
    ramps = [np.interp(places, range(len(stops)), channel) for channel in channels(stops).T]
    return from_channels(np.stack(ramps, axis=-1))


_HEAT_LEVELS = 32  # on each side of neutral; few, so that the terminal can reuse its styles
_HEAT = _gradient(_HEAT_STOPS, 2 * _HEAT_LEVELS + 1)


def use_greys(wanted: bool) -> None:
    """For a screen with no colour: bad is dark and good is light."""
    _HEAT[:] = _gradient(_GREY_STOPS if wanted else _HEAT_STOPS, len(_HEAT))


def heat_colours(heats: ArrayLike) -> Colours:
    return np.asarray(_HEAT[np.rint((np.clip(heats, -1, 1) + 1) * _HEAT_LEVELS).astype(int)])


def heat_colour(heat: float) -> int:
    return int(_HEAT[round((min(max(heat, -1), 1) + 1) * _HEAT_LEVELS)])


def reading_colour(reading: Reading | None) -> int:
    return heat_colour(reading.heat) if reading else UNVISITED


@cache
def shaded(colour: int) -> int:
    return int(from_channels(0.55 * channels(colour)))


def faint(colour: int) -> int:
    return int(from_channels(0.16 * channels(colour) + 0.84 * channels(BACKGROUND)))


def text_colour_on(colour: int) -> int:
    """Black or white, whichever is easier to read on this colour."""
    brightness = 0.3 * (colour >> 16) + 0.59 * (colour >> 8 & 0xFF) + 0.11 * (colour & 0xFF)
    return BACKGROUND if brightness > 140 else WHITE


def css(colour: int) -> str:
    return f"#{colour:06x}"
