"""The part of a board that never moves: walls with a bright, rounded outline."""

from collections.abc import Iterator
from functools import lru_cache

from pygame import Surface

from lookaround_play.render import palette
from lookaround_play.render.palette import css
from lookaround_play.render.pixels.geometry import Geometry
from lookaround_play.render.pixels.shapes import blank, from_elements, svg_rect
from lookaround_play.render.scene import Board

# Points and headings are complex numbers, x + yi, so that multiplying by i is a right turn.
_HEADINGS = (1, 1j, -1, -1j)
Corner = tuple[complex, complex, complex]
"""A point, the heading that leads to it, and the heading that leaves it."""


@lru_cache(maxsize=2)
def walls(geometry: Geometry) -> Surface:
    size, cell_size = geometry.size, geometry.cell_size
    line = min(max(cell_size / 14, 1), max(size) / 220 + 0.5)
    edge = f'stroke="{css(palette.WALL_EDGE)}" stroke-width="{line}"'
    radius = _corner_radius(geometry) + geometry.margin - geometry.inset
    rim = svg_rect(size, radius, f'fill="{css(palette.WALL_FILL)}" {edge}', inset=line / 2)
    path = "".join(_path(outline, geometry) for outline in outlines(geometry.board))
    floor = f'<path d="{path}" fill-rule="evenodd" fill="{css(palette.BACKGROUND)}" {edge}/>'
    if geometry.has_overlay and geometry.board.style == "court":  # few of its cells have marks
        floor += _floor_dots(geometry)
    surface = blank(size)
    surface.blit(from_elements(size, rim + floor))
    return surface


def _corner_radius(geometry: Geometry) -> float:
    inset, cell_size = geometry.inset, geometry.cell_size
    return min(1.2 * inset + 0.04 * cell_size, cell_size / 2 - inset)


def _floor_dots(geometry: Geometry) -> str:
    board, pixel = geometry.board, geometry.pixel
    return "".join(
        f'<circle cx="{pixel(x)}" cy="{pixel(y)}" r="{geometry.cell_size / 40}" '
        f'fill="{css(palette.RULE)}"/>'
        for x in range(board.width)
        for y in range(board.height)
        if board.is_open(x, y)
    )


def outlines(board: Board) -> Iterator[list[Corner]]:
    """The closed loops between floor and wall. Each runs with the floor on its right."""
    cells = [complex(x, y) for y in range(board.height) for x in range(board.width)]
    floor = {cell for cell in cells if (int(cell.real), int(cell.imag)) not in board.walls}
    edges = {
        (cell - heading * (1 + 1j) / 2, heading)
        for cell in floor
        for heading in _HEADINGS
        if cell - heading * 1j not in floor
    }
    unwalked = set(edges)
    while unwalked:
        point, heading = next(iter(unwalked))
        corners = []
        while (point, heading) in unwalked:
            unwalked.remove((point, heading))
            point += heading
            # Left first, so that walls which touch only at a corner stay apart.
            onward = next(way for turn in (-1j, 1, 1j) if (point, way := heading * turn) in edges)
            if onward != heading:
                corners.append((point, heading, onward))
            heading = onward
        yield corners


def _path(corners: list[Corner], geometry: Geometry) -> str:
    def svg_point(point: complex) -> str:
        return f"{point.real:.2f} {point.imag:.2f}"

    radius = _corner_radius(geometry)
    steps = []
    for point, before, after in corners:
        tip = complex(geometry.pixel(point.real), geometry.pixel(point.imag))
        tip -= (before + after) * 1j * geometry.inset
        start, end = tip - before * radius, tip + after * radius
        steps.append(f"{svg_point(start)}Q{svg_point(tip)} {svg_point(end)}")
    return f"M{'L'.join(steps)}Z"
