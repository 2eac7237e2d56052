"""Sprites at any size: the drawings in `assets/sprites`, and plain blocks."""

import math
from functools import cache, lru_cache

import pygame
from pygame import Surface

from lookaround_play.core.resources import shipped
from lookaround_play.render import palette
from lookaround_play.render.layout import CHEWS_A_SECOND
from lookaround_play.render.palette import css
from lookaround_play.render.pixels.shapes import Size, from_elements, from_svg, svg_rect
from lookaround_play.render.scene import Direction, Sprite

_MOUTHS, _SKIRTS, _TRAITS = 6, 4, 4  # how many drawings there are of each
_PUPIL_SHIFT = 0.06  # how far pupils move, as a fraction of the ghost's size
_DEGREES = {Direction.UP: 90, Direction.DOWN: -90}


def sprite_picture(sprite: Sprite, size: int, clock: float) -> Surface:
    colour = palette.sprite_colour(sprite, clock)
    skirt = int(clock * 10) % _SKIRTS
    match sprite.role:
        case "pacman":
            opening = abs(math.cos(math.pi * clock * CHEWS_A_SECOND))
            return drawing(f"pacman-{round(opening * (_MOUTHS - 1))}", size, colour, sprite.facing)
        case "ghost":
            return _ghost(size, colour, skirt, sprite.variant % _TRAITS, sprite.facing)
        case "scared" | "flashing":
            return _scared(size, colour, skirt)
        case "capsule":
            return drawing("capsule", round(size * (1 + 0.1 * math.sin(6 * clock))), colour)
        case "dot" | "ball":
            return drawing("disc", size, colour)
        case _:
            return drawing(sprite.role, size, colour)


@lru_cache(maxsize=256)
def drawing(name: str, size: int, colour: int, facing: Direction = Direction.RIGHT) -> Surface:
    picture = from_svg(_source(name).replace("currentColor", css(colour)), (max(size, 1),) * 2)
    if facing == Direction.LEFT:
        return pygame.transform.flip(picture, True, False)
    return pygame.transform.rotate(picture, _DEGREES.get(facing, 0))


@lru_cache(maxsize=64)
def block(size: Size, colour: int, roundness: float) -> Surface:
    """A block that is lighter at the top. At a `roundness` of 0.5 its ends are half circles."""
    light = (
        '<linearGradient id="light" x1="0" y1="0" x2="0" y2="100%">'
        '<stop offset="0" stop-color="#ffffff" stop-opacity="0.3"/>'
        '<stop offset="0.5" stop-color="#ffffff" stop-opacity="0"/></linearGradient>'
    )
    fills = (css(colour), "url(#light)")
    layers = (svg_rect(size, roundness * min(size), f'fill="{fill}"') for fill in fills)
    return from_elements(size, light + "".join(layers))


@lru_cache(maxsize=8)
def outline(size: Size, colour: int) -> Surface:
    line = max(min(size) / 20, 1)
    style = f'fill="none" stroke="{css(colour)}" stroke-width="{line}"'
    return from_elements(size, svg_rect(size, line, style, inset=line / 2))


@lru_cache(maxsize=64)
def with_dark_edge(picture: Surface) -> Surface:
    """A dark edge makes a sprite easier to see on an overlay's bright colours."""
    rim = picture.width // 28 + 1
    shadow = picture.copy()
    shadow.fill("black", special_flags=pygame.BLEND_RGB_MULT)
    result = Surface((picture.width + 2 * rim, picture.height + 2 * rim), pygame.SRCALPHA, 32)
    for degrees in range(0, 360, 45):
        result.blit(shadow, round(pygame.Vector2(rim, 0).rotate(degrees) + pygame.Vector2(rim)))
    result.blit(picture, (rim, rim))
    return result


@cache
def _source(name: str) -> str:
    return (shipped("assets") / "sprites" / f"{name}.svg").read_text(encoding="utf-8")


@lru_cache(maxsize=128)
def _ghost(size: int, colour: int, skirt: int, trait: int, facing: Direction) -> Surface:
    picture = drawing(f"ghost-{skirt}", size, colour).copy()
    shift = [round(step * _PUPIL_SHIFT * size) for step in facing.offset]
    picture.blit(drawing("eyes", size, palette.WHITE))
    picture.blit(drawing("pupils", size, palette.PUPIL), shift)
    picture.blit(drawing(f"trait-{trait}", size, palette.PUPIL))
    return picture


@lru_cache(maxsize=16)
def _scared(size: int, colour: int, skirt: int) -> Surface:
    picture = drawing(f"ghost-{skirt}", size, colour).copy()
    picture.blit(drawing("fright", size, palette.scared_face(colour)))
    return picture
