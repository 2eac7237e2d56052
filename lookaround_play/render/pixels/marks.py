"""Draw what an overlay says about one cell: a wedge for each action, an arrow and numbers."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface

from lookaround_play.render import palette
from lookaround_play.render.layout import UNVISITED_GLYPH, wedge_map
from lookaround_play.render.pixels.font import Font
from lookaround_play.render.pixels.shapes import blank, blit_centred, rounded_rect
from lookaround_play.render.pixels.sprites import drawing
from lookaround_play.render.scene import Direction, Mark, Reading

# The smallest cells, in pixels, that show an arrow, their best value, and each action's value.
_SIZE_FOR_ARROWS, _SIZE_FOR_ONE_VALUE, SIZE_FOR_ALL_VALUES = 9, 52, 84
_SIDES_FOR_STAYING = (Direction.LEFT, Direction.DOWN, Direction.RIGHT, Direction.UP)

Place = tuple[float, float]
"""An offset from a cell's middle. Offsets and sizes in this file are fractions of a cell."""


def paint_mark(tile: Surface, mark: Mark, *, occupied: bool) -> None:
    """Fill a tile with one cell's mark. In an `occupied` cell the middle is left for a sprite."""
    tile.fill(palette.reading_colour(mark.whole))
    if tile.width < _SIZE_FOR_ARROWS:
        return
    if mark.whole and mark.actions:
        if tile.width >= _SIZE_FOR_ONE_VALUE:  # only large cells have dark lines between wedges
            tile.fill(palette.BACKGROUND)
        masks = _wedge_masks(tile.width, tuple(mark.actions))
        for reading, (mask, place) in zip(mark.actions.values(), masks, strict=True):
            wedge, colour = mask.copy(), _solid_square(tile.width, palette.reading_colour(reading))
            wedge.blit(colour, special_flags=pygame.BLEND_RGB_ADD)
            tile.blit(wedge, place)
    tile.blit(_cell_border(tile.width))
    _label(tile, mark, occupied)


def _label(tile: Surface, mark: Mark, occupied: bool) -> None:
    large = tile.width >= SIZE_FOR_ALL_VALUES
    if mark.whole is None:
        if not occupied:
            _write(tile, None, (0, 0), 0.2 if large else 0.4)
        return
    if tile.width < _SIZE_FOR_ONE_VALUE:
        _arrows(tile, mark.arrows, (0, 0), 0.6)
        return
    if mark.footnote:
        _write(tile, Reading("*", 0), (0.38, -0.34), 0.17 if large else 0.26)

    has_choice = len(mark.actions) != 1 or Direction.STAY not in mark.actions
    arrows = mark.arrows if has_choice else ()
    wedges = large and has_choice and bool(mark.actions)
    if wedges:
        _write_actions(tile, mark)
    if not arrows and not occupied:
        _write(tile, mark.whole, (0, 0), 0.11 if wedges else 0.24)
    elif not wedges:
        if mark.actions:  # the number would lie across wedges, of which some may be light
            size = round(0.84 * tile.width), round(0.28 * tile.width)
            plate = rounded_rect(size, palette.reading_colour(mark.whole), tile.width / 16)
            blit_centred(tile, plate, tile.width / 2, 0.81 * tile.width)
        _write(tile, mark.whole, (0, 0.31), 0.19 if large else 0.27)
    if occupied:
        _arrows(tile, arrows, (-0.33, -0.33), 0.17 if large else 0.24)
    else:
        _arrows(tile, arrows, (0, 0 if wedges else -0.1), 0.21 if wedges else 0.34)


def _write_actions(tile: Surface, mark: Mark) -> None:
    """Write each action's value on its side. STAY takes a free side, or else a corner."""
    free = [way for way in _SIDES_FOR_STAYING if way not in mark.actions]
    size = 0.135 if mark.actions.keys() & {Direction.LEFT, Direction.RIGHT} else 0.17
    for action, reading in mark.actions.items():
        bold = action in mark.arrows
        if action == Direction.STAY and not free:
            _write(tile, reading, (-0.5, 0.39), 0.1, bold=bold)
        else:
            dx, dy = (free[0] if action == Direction.STAY else action).offset
            fitted = min(size, 0.135) if dx else size
            _write(tile, reading, (0.5 * dx, 0.34 * dy), fitted, bold=bold)


def _write(
    tile: Surface, reading: Reading | None, place: Place, size: float, *, bold: bool = True
) -> None:
    """Write a reading in a colour that shows on the tile, moved inward if it would be cut off."""
    cell_size, text = tile.width, reading.text if reading else UNVISITED_GLYPH
    font = Font(round(size * cell_size), bold=bold and bool(reading))
    if place[0]:  # beside the arrow
        font = font.shrunk_to_fit(text, 0.33 * cell_size)
    reach = 0.455 * cell_size - font.width(text) / 2
    x = cell_size / 2 + max(min(place[0] * cell_size, reach), -reach)
    y = (0.5 + place[1]) * cell_size
    around = Rect(0, 0, font.size, font.size // 2).move_to(center=(x, y))
    red, green, blue, _ = pygame.transform.average_color(tile, around)
    fg = palette.text_colour_on(red << 16 | green << 8 | blue) if reading else palette.DIM
    font.write_centred(tile, x, y, text, fg)


def _arrows(tile: Surface, arrows: tuple[Direction, ...], place: Place, size: float) -> None:
    """Tied actions get smaller arrows, each moved a little in its own direction."""
    spread, size = (0.0, size) if len(arrows) == 1 else (0.45 * size, 0.6 * size)
    for action in arrows:
        name = "stay" if action == Direction.STAY else "arrow"
        picture = drawing(name, round(size * tile.width), palette.WHITE, action)
        x, y = place[0] + action.offset[0] * spread, place[1] + action.offset[1] * spread
        blit_centred(tile, picture, (0.5 + x) * tile.width, (0.5 + y) * tile.width)


@lru_cache(maxsize=80)
def _solid_square(cell_size: int, colour: int) -> Surface:
    return blank((cell_size, cell_size), colour)


@lru_cache(maxsize=64)
def _wedge_masks(cell_size: int, actions: tuple[Direction, ...]) -> list[tuple[Surface, Rect]]:
    """A black wedge for each action, with its place in the cell. Thin gaps separate them."""
    # They are made at twice the size, then shrunk to smooth their edges.
    owners = wedge_map(2 * cell_size, actions).astype(np.int8)
    gap = max(cell_size // 100, 1)
    padded = np.pad(owners, gap, mode="edge")
    ends = (slice(None, -2 * gap), slice(2 * gap, None))
    inside = np.all([padded[rows, columns] == owners for rows in ends for columns in ends], axis=0)
    masks = []
    for index in range(len(actions)):
        fine = ((owners == index) & inside) * np.uint16(255)
        quarters = (fine[y::2, x::2] for y in (0, 1) for x in (0, 1))
        mask = Surface((cell_size, cell_size), pygame.SRCALPHA, 32)
        pygame.surfarray.pixels_alpha(mask)[:] = np.transpose(sum(quarters) // 4)
        place = mask.get_bounding_rect()
        masks.append((mask.subsurface(place), place))
    return masks


@lru_cache(maxsize=4)
def _cell_border(cell_size: int) -> Surface:
    """A square of background with a rounded hole. It separates a cell from its neighbours."""
    border, width = Surface((cell_size, cell_size), pygame.SRCALPHA, 32), max(cell_size // 60, 1)
    border.fill(palette.css(palette.BACKGROUND))
    hole = rounded_rect((cell_size - 2 * width,) * 2, 0, cell_size / 16)
    border.blit(hole, (width, width), special_flags=pygame.BLEND_RGBA_SUB)
    return border
