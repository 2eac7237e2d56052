"""Surfaces and smooth shapes. pygame's own curves are jagged, so we draw them as SVG."""

import io
from functools import lru_cache

import pygame
from pygame import Surface

from lookaround_play.render import palette
from lookaround_play.render.palette import Colours, css

Size = tuple[int, int]


def blank(size: Size, colour: int = palette.BACKGROUND) -> Surface:
    surface = Surface(size, 0, 32)
    surface.fill(colour)
    return surface


def from_colours(rows: Colours) -> Surface:
    surface = blank((rows.shape[1], rows.shape[0]))
    pygame.surfarray.blit_array(surface, rows.T)
    return surface


def from_svg(document: str, size: Size) -> Surface:
    drawn = pygame.image.load_sized_svg(io.BytesIO(document.encode()), size)
    # SDL blends many times faster between surfaces whose channels are in the same order.
    return drawn.convert(Surface((1, 1), pygame.SRCALPHA, 32))


def from_elements(size: Size, elements: str) -> Surface:
    """Draw SVG elements, measured in pixels, on a transparent background."""
    return from_svg(f'<svg width="{size[0]}" height="{size[1]}">{elements}</svg>', size)


def svg_rect(size: Size, radius: float, style: str, inset: float = 0) -> str:
    width, height = (side - 2 * inset for side in size)
    return (
        f'<rect x="{inset}" y="{inset}" width="{width}" height="{height}" rx="{radius}" {style}/>'
    )


@lru_cache(maxsize=128)
def rounded_rect(size: Size, colour: int, radius: float) -> Surface:
    return from_elements(size, svg_rect(size, radius, f'fill="{css(colour)}"'))


@lru_cache(maxsize=16)
def card(size: Size, radius: float) -> Surface:
    """The background of a panel. It is cached, so copy it before painting on it."""
    surface = blank(size)
    surface.blit(rounded_rect(size, palette.CARD, radius))
    return surface


def blit_centred(surface: Surface, picture: Surface, x: float, y: float) -> None:
    """Draw a picture with its centre at (x, y)."""
    surface.blit(picture, ((2 * x - picture.width + 1) // 2, (2 * y - picture.height + 1) // 2))
