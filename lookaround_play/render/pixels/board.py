"""Paint a scene's board: walls, then the overlay, then sprites."""

import math

from pygame import Surface

from lookaround_play.render import palette
from lookaround_play.render.pixels.font import Font
from lookaround_play.render.pixels.geometry import Geometry
from lookaround_play.render.pixels.marks import SIZE_FOR_ALL_VALUES, paint_mark
from lookaround_play.render.pixels.shapes import blank, blit_centred, rounded_rect
from lookaround_play.render.pixels.sprites import block, outline, sprite_picture, with_dark_edge
from lookaround_play.render.pixels.walls import walls
from lookaround_play.render.scene import Cell, Mark, Scene, Sprite

_ROUNDNESS = {"paddle": 0.5, "rival": 0.5, "brick": 0.18, "exit": 0.08}
_SIZES = {"dot": 0.22, "capsule": 0.75}  # fractions of a cell


class BoardPainter:
    """Keeps the walls and the overlay from frame to frame, and repaints the cells that change."""

    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        self._background = walls(geometry).copy()
        self._painted: dict[Cell, tuple[Mark, bool]] = {}

    def paint(self, surface: Surface, scene: Scene) -> None:
        self._update_marks(scene)
        surface.blit(self._background)
        pixel, pictures = self.geometry.pixel, dict[object, Surface]()
        for sprite in scene.sprites:
            hollow = sprite.role == "exit" and (sprite.x, sprite.y) in self._painted
            look = sprite.role, hollow, *sprite[3:]  # without x and y, so all dots share a picture
            if look not in pictures:
                pictures[look] = self._picture(sprite, scene.clock, hollow=hollow)
            blit_centred(surface, pictures[look], pixel(sprite.x), pixel(sprite.y))

    def _update_marks(self, scene: Scene) -> None:
        if not scene.overlay:
            return
        occupied = {
            (round(sprite.x), round(sprite.y)) for sprite in scene.sprites if sprite.role != "exit"
        }
        wanted = {cell: (mark, cell in occupied) for cell, mark in scene.overlay.marks.items()}
        for cell in self._painted.keys() - wanted.keys():
            square = self.geometry.square(cell)
            self._background.blit(walls(self.geometry), square, square)
        tiles: dict[object, Surface] = {}  # in a big maze, many cells look the same
        for cell, (mark, taken) in wanted.items():
            if self._painted.get(cell) != (mark, taken):
                tile = self._background.subsurface(self.geometry.square(cell))
                look = mark.whole, mark.arrows, mark.footnote, *mark.actions.items(), taken
                if look in tiles:
                    tile.blit(tiles[look])
                else:
                    paint_mark(tile, mark, occupied=taken)
                    tiles[look] = tile.copy()
        self._painted = wanted

    def _picture(self, sprite: Sprite, clock: float, *, hollow: bool) -> Surface:
        """A `hollow` block lets its cell's mark show through."""
        board, cell_size, has_overlay, *_ = self.geometry
        sprite = sprite._replace(  # a recording may hold any size
            width=min(sprite.width, board.width), height=min(sprite.height, board.height)
        )
        colour = palette.sprite_colour(sprite, clock)
        if sprite.role == "chalk":  # no gap between its blocks
            size = math.ceil(sprite.width * cell_size), math.ceil(sprite.height * cell_size)
            return blank(size, colour)
        if sprite.role in _ROUNDNESS:
            return self._block(sprite, colour, hollow=hollow)
        if not has_overlay:
            cells = sprite.width if sprite.role == "ball" else _SIZES.get(sprite.role, 1.08)
        else:  # smaller, so that the overlay's numbers show
            largest = 0.36 if cell_size >= SIZE_FOR_ALL_VALUES else 0.7
            cells = min(0.75 * _SIZES.get(sprite.role, 2), largest, sprite.width)
        picture = sprite_picture(sprite, max(round(cells * cell_size), 2), clock)
        return with_dark_edge(picture) if has_overlay else picture

    def _block(self, sprite: Sprite, colour: int, *, hollow: bool) -> Surface:
        cell_size = self.geometry.cell_size
        gap = max(cell_size // 14, 1)
        width, height = (max(round(n * cell_size) - gap, 1) for n in (sprite.width, sprite.height))
        size = width, height
        picture = outline(size, colour) if hollow else block(size, colour, _ROUNDNESS[sprite.role])
        if sprite.label:
            picture, font = picture.copy(), Font(cell_size // (7 if hollow else 3) + 1, bold=True)
            font = font.shrunk_to_fit(sprite.label, 0.85 * width)
            x, y = width / 2, (font.line_height if hollow else height) / 2
            if hollow:  # the label goes on a tab at the top
                tab = font.width(f" {sprite.label} "), font.line_height
                blit_centred(picture, rounded_rect(tab, colour, font.size / 4), x, y)
            font.write_centred(picture, x, y, sprite.label, palette.text_colour_on(colour))
        return picture
