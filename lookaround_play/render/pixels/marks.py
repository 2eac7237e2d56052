"""Draw what an overlay says about one cell: a wedge for each action, an arrow and numbers."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface

from lookaround_play.render import palette
from lookaround_play.render.layout import UNVISITED_GLYPH, wedge_map
from lookaround_play.render.palette import css
from lookaround_play.render.pixels.font import Font
from lookaround_play.render.pixels.shapes import blank, blit_centred, rounded_rect
from lookaround_play.render.pixels.sprites import drawing
from lookaround_play.render.scene import Direction, Mark, Reading

SIZE_FOR_ALL_VALUES = 84  # the pitch from which a cell has room for each action's value,
_SIZE_FOR_ONE_VALUE = 52  # for its best one,
_SIZE_FOR_ARROWS = 9  # and for an arrow
_SIDES_FOR_STAYING = (Direction.LEFT, Direction.DOWN, Direction.RIGHT, Direction.UP)

Place = tuple[float, float]
"""From a cell's middle, in cells. Sizes here are in cells too."""


def paint_mark(tile: Surface, mark: Mark, *, occupied: bool) -> None:
    """In an `occupied` cell the middle is left to a sprite."""
    cell_size = tile.width
    if mark.whole is None or not mark.actions or cell_size < _SIZE_FOR_ARROWS:
        tile.fill(css(_colour(mark.whole)))
    else:
        # This shows between the wedges. In a small cell, dark lines would be clutter.
        tile.fill(
            css(palette.BACKGROUND if cell_size >= _SIZE_FOR_ONE_VALUE else _colour(mark.whole))
        )
        actions = tuple(mark.actions)
        for action, reading in mark.actions.items():
            tile.blit(*_wedge(cell_size, actions, action, _colour(reading)))
    tile.blit(_cell_border(cell_size))
    if cell_size >= _SIZE_FOR_ARROWS:
        _label(tile, mark, occupied)


def _label(tile: Surface, mark: Mark, occupied: bool) -> None:
    cell_size, large = tile.width, tile.width >= SIZE_FOR_ALL_VALUES
    if mark.whole is None:
        if not occupied:
            _write(tile, None, (0, 0), 0.2 if large else 0.4)
        return
    if cell_size < _SIZE_FOR_ONE_VALUE:
        _arrows(tile, mark.arrows, (0, 0), 0.6)
        return
    if mark.footnote:
        _write(tile, Reading("*", 0), (0.38, -0.34), 0.17 if large else 0.26)

    choice = len(mark.actions) != 1 or Direction.STAY not in mark.actions
    arrows = mark.arrows if choice else ()
    wedges = large and choice and bool(mark.actions)
    if wedges:
        _write_actions(tile, mark)
    if not arrows and not occupied:
        _write(tile, mark.whole, (0, 0), 0.11 if wedges else 0.24)
    elif not wedges:
        _write(tile, mark.whole, (0, 0.31), 0.19 if large else 0.27)
    if occupied:
        _arrows(tile, arrows, (-0.33, -0.33), 0.17 if large else 0.24)
    else:
        _arrows(tile, arrows, (0, 0 if wedges else -0.1), 0.21 if wedges else 0.34)


def _write_actions(tile: Surface, mark: Mark) -> None:
    """Staying has no side of its own, so its number takes a free one, or else a corner."""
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
    """In the ink that suits what is there, and no further out than lets all of it be seen."""
    cell_size, text = tile.width, reading.text if reading else UNVISITED_GLYPH
    font = Font(round(size * cell_size), bold=bold and bool(reading))
    if place[0]:  # beside the arrow
        font = font.shrunk_to_fit([(text, "plain")], 0.33 * cell_size)
    reach = 0.455 * cell_size - font.width([(text, "plain")]) / 2
    x, y = (
        cell_size / 2 + max(min(place[0] * cell_size, reach), -reach),
        (0.5 + place[1]) * cell_size,
    )
    around = pygame.Rect(0, 0, font.size, font.size // 2).move_to(center=(x, y))
    red, green, blue, _ = pygame.transform.average_color(tile, around)
    fg = palette.text_colour_on(red << 16 | green << 8 | blue) if reading else palette.TONES["dim"]
    blit_centred(tile, font.text(text, fg), x, y)


def _arrows(tile: Surface, arrows: tuple[Direction, ...], place: Place, size: float) -> None:
    """Tied actions get smaller arrows, each moved a little its own way."""
    spread, size = (0.0, size) if len(arrows) == 1 else (0.45 * size, 0.6 * size)
    for action in arrows:
        name = "stay" if action == Direction.STAY else "arrow"
        picture = drawing(name, round(size * tile.width), palette.WHITE, action)
        (x, y), (dx, dy) = place, action.offset
        blit_centred(
            tile, picture, *((0.5 + at) * tile.width for at in (x + dx * spread, y + dy * spread))
        )


def _colour(reading: Reading | None) -> int:
    return palette.heat_colour(reading.heat) if reading else palette.UNVISITED


def _wedge(
    cell_size: int, actions: tuple[Direction, ...], action: Direction, colour: int
) -> tuple[Surface, pygame.Rect]:
    mask, place = _wedge_masks(cell_size, actions)[action]
    wedge = mask.copy()
    wedge.blit(_solid_square(cell_size, colour), special_flags=pygame.BLEND_RGB_ADD)
    return wedge, place


@lru_cache(maxsize=80)
def _solid_square(cell_size: int, colour: int) -> Surface:
    return blank((cell_size, cell_size), colour)


@lru_cache(maxsize=64)
def _wedge_masks(
    cell_size: int, actions: tuple[Direction, ...]
) -> dict[Direction, tuple[Surface, pygame.Rect]]:
    """Black shapes with a fine gap between them, each cropped, with its place in the cell."""
    # They are worked out at twice the size, and shrunk to smooth their edges.
    owners = wedge_map(2 * cell_size, actions).astype(np.int8)
    gap = max(cell_size // 100, 1)
    padded = np.pad(owners, gap, mode="edge")
    ends = (slice(None, -2 * gap), slice(2 * gap, None))
    inside = np.all([padded[rows, columns] == owners for rows in ends for columns in ends], axis=0)
    masks = {}
    for index, action in enumerate(actions):
        fine = ((owners == index) & inside) * np.uint16(255)
        quarters = (fine[y::2, x::2] for y in (0, 1) for x in (0, 1))
        mask = Surface((cell_size, cell_size), pygame.SRCALPHA, 32)
        pygame.surfarray.pixels_alpha(mask)[:] = np.transpose(sum(quarters) // 4)
        place = mask.get_bounding_rect()
        masks[action] = mask.subsurface(place), place
    return masks


@lru_cache(maxsize=4)
def _cell_border(cell_size: int) -> Surface:
    """Background with a rounded hole in it, to set a cell off from its neighbours."""
    border_mask = Surface((cell_size, cell_size), pygame.SRCALPHA, 32)
    if cell_size >= _SIZE_FOR_ARROWS:
        border = max(cell_size // 60, 1)
        border_mask.fill(css(palette.BACKGROUND))
        hole = rounded_rect((cell_size - 2 * border,) * 2, 0, cell_size / 16)
        border_mask.blit(hole, (border, border), special_flags=pygame.BLEND_RGBA_SUB)
    return border_mask
