"""The characters on top of a board's pixels: an overlay's arrows and numbers, and labels."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from lookaround_play.render import palette
from lookaround_play.render.layout import HEAVY_ARROWS, UNVISITED_GLYPH
from lookaround_play.render.scene import Cell, Direction, Mark, Sprite
from lookaround_play.terminal.canvas import Canvas
from lookaround_play.terminal.geometry import Geometry

# The smallest cells, in pixels, that show their best value, and the value of each action.
_SIZE_FOR_ONE_VALUE, SIZE_FOR_ALL_VALUES = 6, 14


class BoardText:
    """A canvas of the whole board. It writes nothing on the pixels that sprites have `covered`."""

    def __init__(
        self, geometry: Geometry, pixels: palette.Colours, covered: NDArray[np.bool_]
    ) -> None:
        self._geometry, self._size = geometry, int(geometry.cell_size)
        self._covered = covered[0::2] | covered[1::2]
        self.canvas = Canvas.blank(geometry.columns, geometry.rows)
        self.canvas.paint(pixels)

    def draw_glyph(self, sprite: Sprite, glyph: str, dx: int) -> None:
        x, y = self._geometry.centre(sprite.x) + dx, self._geometry.text_row(sprite.y)
        if not self._covered[y, x]:
            self.canvas.write(x, y, glyph, palette.sprite_colour(sprite, 0.0))

    def label_sprite(self, sprite: Sprite, *, has_mark: bool) -> None:
        """The label goes in the middle of the cell, or above the overlay's text there."""
        has_row = not has_mark or self._size > _SIZE_FOR_ONE_VALUE
        if has_row and len(sprite.label) < self._geometry.cell_size:
            dy = -max((self._size - 6) // 4, 1) if has_mark else 0
            self._put((round(sprite.x), round(sprite.y)), 0, dy, sprite.label)

    def label_cell(self, cell: Cell, mark: Mark, *, has_arrow: bool) -> None:
        """`has_arrow` says that the arrow is already there, in pixels."""
        size, put = self._size, partial(self._put, cell)
        if size < 4:
            self._label_tiny_cell(cell, mark)
            return
        if mark.whole is None:
            put(0, 0, UNVISITED_GLYPH, dim=True)
            return
        arrows = "".join(HEAVY_ARROWS[action] for action in mark.arrows)[: size - 1]
        middle = arrows or mark.whole.text[: size - 1]
        if size >= SIZE_FOR_ALL_VALUES:
            edge = (size - 4) // 4  # rows from the middle to the top or the bottom
            if not has_arrow and not put(0, 0, middle):
                put(2 - size // 2 + len(arrows) // 2, -edge, arrows)
            put(size // 2 - 2, -edge, "*" if mark.footnote else "")
            if arrows and not mark.actions:
                put(0, edge, mark.whole.text)
            for action, reading in mark.actions.items():
                text = reading.text if reading else UNVISITED_GLYPH
                dx, dy = (-1, 1) if action == Direction.STAY else action.offset
                # Four characters cannot be centred, so move them toward the cell's edge.
                shift = int(dx > 0 and len(text) == 4)
                put(dx * (size // 2 - 3) + shift, dy * edge, text, dim=not reading)
            return

        if mark.footnote and len(middle) + 2 < size:
            middle = f" {middle}*"
        if not put(0, 0, middle):
            if size > _SIZE_FOR_ONE_VALUE:
                put(0, -1, middle)
            else:
                put(1 - size // 2, 0, arrows[:1])
        if arrows and size >= _SIZE_FOR_ONE_VALUE:
            put(0, 1, mark.whole.text)

    def _label_tiny_cell(self, cell: Cell, mark: Mark) -> None:
        """The cell is two characters in its colour: one for its arrow, and one for a dot."""
        x, y = self._geometry.centre(cell[0]), self._geometry.text_row(cell[1])
        colour = palette.reading_colour(mark.whole)
        for column in (x, x + 1):
            if not self._covered[y, column]:
                self.canvas.box(column, y, 1, 1, colour)
        if len(mark.arrows) == 1 and not self._covered[y, x]:
            self.canvas.write(x, y, mark.arrows[0].arrow, palette.text_colour_on(colour))

    def _put(self, cell: Cell, dx: int, dy: int, text: str, *, dim: bool = False) -> bool:
        """Centre text at an offset from a cell's middle. Returns False if a sprite is there."""
        canvas, middle = self.canvas, self._geometry.centre(cell[1])
        x, y = self._geometry.centre(cell[0]) + dx - len(text) // 2, middle // 2 + dy
        if self._covered[y, x : x + len(text)].any():
            return False
        x, text = x + len(text) - len(text.lstrip()), text.strip()
        # Text has one background colour for two pixels: use the one nearer the cell's middle.
        if 2 * y >= middle:
            canvas.bg[y, x : x + len(text)] = canvas.fg[y, x : x + len(text)] & palette.WHITE
        if dim:
            canvas.write(x, y, text, palette.DIM)
        elif text:
            canvas.label(x, y, text)
        return True
