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
_SIZES = {"dot": 0.22, "capsule": 0.75}  # of a cell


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
            look = sprite.role, *sprite[3:]  # a maze's hundreds of dots share one
            if look not in pictures:
                pictures[look] = self._picture(sprite, scene.clock)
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
        tiles: dict[object, Surface] = {}  # in a big maze, many cells say the same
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

    def _picture(self, sprite: Sprite, clock: float) -> Surface:
        board, cell_size, _ = self.geometry
        sprite = sprite._replace(  # a recording may claim any size
            width=min(sprite.width, board.width), height=min(sprite.height, board.height)
        )
        if sprite.role == "chalk":  # its blocks join up
            size = math.ceil(sprite.width * cell_size), math.ceil(sprite.height * cell_size)
            return blank(size, palette.sprite_colour(sprite, clock))
        if sprite.role not in _ROUNDNESS:
            picture = sprite_picture(
                sprite, max(round(self._size_in_cells(sprite) * cell_size), 2), clock
            )
            return with_dark_edge(picture) if self.geometry.has_overlay else picture
        gap = max(cell_size // 14, 1)
        width, height = (max(round(side * cell_size) - gap, 1) for side in sprite[3:5])
        colour = palette.sprite_colour(sprite, clock)
        framed = sprite.role == "exit" and self.geometry.has_overlay  # the overlay shows through it
        size = width, height
        picture = outline(size, colour) if framed else block(size, colour, _ROUNDNESS[sprite.role])
        if sprite.label:
            picture = picture.copy()
            font = Font(cell_size // (7 if framed else 3) + 1, bold=True)
            font = font.shrunk_to_fit([(sprite.label, "plain")], 0.85 * width)
            if framed:  # on a tab at the top
                tab = font.width([(f" {sprite.label} ", "plain")]), font.line_height
                blit_centred(
                    picture,
                    rounded_rect(tab, colour, font.size / 4),
                    width / 2,
                    font.line_height / 2,
                )
            label = font.text(sprite.label, palette.text_colour_on(colour))
            blit_centred(picture, label, width / 2, (font.line_height if framed else height) / 2)
        return picture

    def _size_in_cells(self, sprite: Sprite) -> float:
        """Among an overlay's numbers, figures shrink so as not to hide them."""
        geometry = self.geometry
        if not geometry.has_overlay:
            return sprite.width if sprite.role == "ball" else _SIZES.get(sprite.role, 1.08)
        largest = 0.36 if geometry.cell_size >= SIZE_FOR_ALL_VALUES else 0.7
        return min(0.75 * _SIZES.get(sprite.role, 2), largest, sprite.width)
