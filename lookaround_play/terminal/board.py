"""Paint a scene's board: first its pixels (walls, overlay colours, sprites), then its text."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from lookaround_play.render import palette
from lookaround_play.render.layout import HEAVY_ARROWS, wedge_map
from lookaround_play.render.scene import Cell, Mark, Scene, Sprite
from lookaround_play.terminal.board_text import SIZE_FOR_ALL_VALUES, BoardText
from lookaround_play.terminal.canvas import Canvas
from lookaround_play.terminal.geometry import Geometry
from lookaround_play.terminal.sprites import arrow_picture, sprite_picture

_BLOCKS = ("paddle", "rival", "brick", "chalk")
_TINY_GLYPHS = {"dot": "·", "capsule": "●"}  # on the smallest boards, even one pixel is too big
_wedge_map = cache(wedge_map)


def paint_board(canvas: Canvas, scene: Scene, geometry: Geometry) -> None:
    marks = scene.overlay.marks if scene.overlay else {}
    glyphs = _TINY_GLYPHS if geometry.cell_size == 2 else {}
    large = geometry.cell_size >= SIZE_FOR_ALL_VALUES
    show_all_values = large and any(mark.actions for mark in marks.values())

    board = _BoardPixels(geometry, scene.clock)
    for cell, mark in marks.items() if geometry.cell_size > 2 else ():
        board.colour_cell(cell, mark)
    for sprite in scene.sprites:
        if sprite.role == "exit":
            board.draw_exit(sprite, filled=(sprite.x, sprite.y) not in marks)
        elif sprite.role in _BLOCKS:
            board.draw_block(sprite)
        elif sprite.role not in glyphs:
            board.draw_figure(sprite, shrink=show_all_values)
    with_arrow = {cell for cell, mark in marks.items() if board.draw_arrow(cell, mark)}

    text = BoardText(geometry, board.pixels, board.covered)
    for cell, mark in marks.items():
        text.label_cell(cell, mark, has_arrow=cell in with_arrow)
    for sprite in scene.sprites:
        if sprite.role in glyphs:  # with an overlay, it goes to the right of the cell's arrow
            text.draw_glyph(sprite, glyphs[sprite.role], dx=int(bool(marks)))
        elif sprite.label:
            text.label_sprite(sprite, has_mark=(sprite.x, sprite.y) in marks)

    players = ((s.x, s.y) for s in scene.sprites if s.role in ("pacman", "walker"))
    x, y = next(players, (0, 0))
    _copy_visible(canvas, text.canvas, geometry.centre(x), geometry.text_row(y))


def _copy_visible(canvas: Canvas, board: Canvas, focus_x: int, focus_y: int) -> None:
    """Show the part of the board around a point, with an arrow on each side that has more."""
    x = max(min(focus_x - canvas.width // 2, board.width - canvas.width), 0)
    y = max(min(focus_y - canvas.height // 2, board.height - canvas.height), 0)
    visible = board.part(x, y, canvas.width, canvas.height)
    canvas.part(0, 0, visible.width, visible.height).cells[:] = visible.cells

    right, bottom = canvas.width - 1, canvas.height - 1
    hidden = y, board.height - y - visible.height, x, board.width - x - visible.width
    places = (right // 2, 0), (right // 2, bottom), (0, bottom // 2), (right, bottom // 2)
    for place, arrow, count in zip(places, HEAVY_ARROWS, hidden, strict=False):
        if count:
            canvas.box(*place, 1, 1, palette.TONES["alert"]).write(0, 0, arrow, palette.BACKGROUND)


class _BoardPixels:
    def __init__(self, geometry: Geometry, clock: float) -> None:
        self._geometry, self._clock = geometry, clock
        self.pixels = _walls(geometry).copy()
        self.covered = np.zeros((2 * geometry.rows, geometry.columns), np.bool_)  # by sprites

    def colour_cell(self, cell: Cell, mark: Mark) -> None:
        area = self._inside(*cell)
        if mark.whole is None or not mark.actions or len(area) < 5:
            area[:] = palette.reading_colour(mark.whole)
        else:
            # The greedy actions come first, so they get the pixels between two wedges.
            actions = tuple(sorted(mark.actions, key=lambda action: action not in mark.arrows))
            colours = [palette.reading_colour(mark.actions[action]) for action in actions]
            area[:] = np.array(colours)[_wedge_map(len(area), actions)]

    def draw_exit(self, sprite: Sprite, *, filled: bool) -> None:
        area, colour = self._inside(sprite.x, sprite.y), palette.sprite_colour(sprite, self._clock)
        if filled:
            area[:] = colour
        else:
            area[[0, -1]] = area[:, [0, -1]] = colour

    def draw_block(self, sprite: Sprite) -> None:
        geometry = self._geometry

        def span(middle: float, size: float, limit: int) -> slice:
            start = min(max(geometry.line(middle + 0.5 - size / 2) + 1, 1), limit - 2)
            end = geometry.line(middle + 0.5 + size / 2)
            if sprite.role == "chalk":  # no gap between its blocks
                end += 1
            elif sprite.role != "brick":  # a paddle keeps its size in pixels as it moves
                length = max(round(size * geometry.cell_size) - 1, 2)
                start = max(min(start, limit - 1 - length), 1)
                end = start + length
            return slice(start, min(max(end, start + 1), limit - 1))

        rows = span(sprite.y, sprite.height, geometry.pixel_rows)
        columns = span(sprite.x, sprite.width, geometry.columns)
        colour = palette.sprite_colour(sprite, self._clock)
        self.pixels[rows, columns], self.covered[rows, columns] = colour, True
        if sprite.role == "brick" and geometry.cell_size < 3:  # a gap would be half of the brick
            self.pixels[rows.stop, columns] = palette.shaded(colour)

    def draw_figure(self, sprite: Sprite, *, shrink: bool) -> None:
        """With `shrink`, PacMan and the ghosts leave room for the numbers around them."""
        geometry, cell_size = self._geometry, self._geometry.cell_size
        size = geometry.sprite_size
        if sprite.role == "ball":
            size = max(round(min(sprite.width, 0.7) * cell_size), 2)
        elif sprite.role == "walker":  # small, so that its cell's colours show
            size = min(max(int(cell_size) - 3, 3), 7)
        elif shrink and sprite.role in ("pacman", "ghost"):
            size = int(cell_size) - (9 if sprite.role == "pacman" else 7)
        picture, solid = sprite_picture(sprite, size, self._clock)
        size = len(picture)
        top, left = (
            max(min(geometry.line(middle + 0.5 - (size - 1) / 2 / cell_size), limit - size), 0)
            for middle, limit in zip((sprite.y, sprite.x), self.pixels.shape, strict=True)
        )
        area = np.s_[top : top + size, left : left + size]
        np.copyto(self.pixels[area], picture, where=solid)
        self.covered[area] = True  # the whole square, so that no text goes in PacMan's mouth

    def draw_arrow(self, cell: Cell, mark: Mark) -> bool:
        """Draw the greedy action in a large cell with no sprite in it. Returns whether it did."""
        large = self._geometry.cell_size >= SIZE_FOR_ALL_VALUES
        if not large or len(mark.arrows) != 1 or mark.whole is None:
            return False
        colour = palette.text_colour_on(palette.reading_colour(mark.whole))
        picture, solid = arrow_picture(mark.arrows[0], colour)
        left, top = (self._geometry.centre(index) - len(solid) // 2 for index in cell)
        area = np.s_[top : top + len(solid), left : left + len(solid)]
        if self.covered[area].any():
            return False
        np.copyto(self.pixels[area], picture, where=solid)
        return True

    def _inside(self, x: float, y: float) -> palette.Colours:
        """A view of a cell's pixels, without its grid lines."""
        left, top = self._geometry.line(x) + 1, self._geometry.line(y) + 1
        size = int(self._geometry.cell_size) - 1
        return self.pixels[top : top + size, left : left + size]


@lru_cache(maxsize=8)
def _walls(geometry: Geometry) -> palette.Colours:
    """The empty board. Each wall is made thinner by the inset, and gets a bright edge."""
    board = geometry.board
    floor = np.zeros((geometry.pixel_rows, geometry.columns), np.bool_)
    floor[1:-1, 1:-1] = True
    solid = np.zeros_like(floor)
    for x, y in board.walls:
        # A wall that touches the outer one runs on to the edge, so that the two stay joined.
        left, top = (geometry.line(index) if index else 0 for index in (x, y))
        right = geometry.line(x + 1) + 1 if x + 1 < board.width else None
        bottom = geometry.line(y + 1) + 1 if y + 1 < board.height else None
        solid[top:bottom, left:right] = True
    for _ in range(geometry.inset):
        solid = ~_dilate(~solid)
    floor &= ~solid
    edge = _dilate(floor) & ~floor
    pixels = np.select([floor, edge], [palette.BACKGROUND, palette.WALL_EDGE], palette.WALL_FILL)
    return pixels.astype(np.uint32)


def _dilate(mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Grow the true area by one pixel in every direction."""
    padded = np.pad(mask, 1)
    across = padded[:, :-2] | padded[:, 1:-1] | padded[:, 2:]
    return across[:-2] | across[1:-1] | across[2:]
