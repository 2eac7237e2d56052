"""Paint one whole frame: the title bar, the board, the panels and the list of keys."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from lookaround_play.render import palette
from lookaround_play.render.controls import Control
from lookaround_play.render.layout import (
    banner_y,
    floating_panel,
    key_entries,
    pack_rows,
    side_panels,
)
from lookaround_play.render.panel_layout import Item
from lookaround_play.render.pixels.board import BoardPainter
from lookaround_play.render.pixels.font import Font
from lookaround_play.render.pixels.layout import Layout, lay_out, text_size
from lookaround_play.render.pixels.panels import Column
from lookaround_play.render.pixels.shapes import Size, blank, blit_centred, rounded_rect
from lookaround_play.render.scene import Line, Scene, Span, TextPanel


class Painter:
    """Paints scenes on its own surface, and reuses the parts that have not changed."""

    def __init__(self, size: Size, *, bars: bool = True, em: int | None = None) -> None:
        """Without `bars` there is no title and no list of keys. `em` is the text's size."""
        self.surface = blank(size)
        self._bars, self.em = bars, em or text_size(size)
        self._layout: Layout | None = None

    def paint(self, scene: Scene, controls: Sequence[Control] = ()) -> Surface:
        surface, em = self.surface, self.em
        surface.fill(palette.BACKGROUND)
        space = surface.get_rect()
        if self._bars:
            space.y = surface.blit(_title_bar(space.w, em, scene.title, tuple(scene.status))).bottom
            space.height -= space.y + paint_keys(surface, em, controls)
        items: list[Item] = [scene.overlay] if scene.overlay else []
        items += side_panels(scene)
        layout = lay_out(scene.board, space, em, bool(scene.overlay), has_panels=bool(items))
        if layout != self._layout:
            self._layout, self._board = layout, BoardPainter(layout.geometry)
            self._columns = [Column(em) for _ in layout.columns]
        self._board.paint(surface.subsurface(layout.board), scene)
        if scene.ribbon:
            ribbon = _ribbon(scene.ribbon, em, layout.board.width)
            surface.blit(ribbon, ribbon.get_rect(midtop=layout.board.midtop).move(0, -em // 2))
        if panel := floating_panel(scene):
            self._floating_panel(scene.banner, panel, space)
        elif scene.banner:
            self._banner(scene, layout)
        groups = np.array_split(np.arange(len(items)), len(layout.columns) or 1)
        for column, area, group in zip(self._columns, layout.columns, groups, strict=False):
            column.paint(surface.subsurface(area), [items[index] for index in group])
        return surface

    def pixels(self, scene: Scene) -> NDArray[np.uint8]:
        """Paint a scene, and return it as a new (height, width, 3) RGB array."""
        surface = self.paint(scene)
        rgb = np.frombuffer(pygame.image.tobytes(surface, "RGB"), np.uint8)
        return rgb.reshape(surface.height, surface.width, 3).copy()

    def position(self, x: float, y: float) -> tuple[float, float] | None:
        """Convert a pixel of the last frame to a position on its board, in cells."""
        if not self._layout:
            return None
        geometry, board = self._layout.geometry, self._layout.board
        return geometry.position(x - board.x), geometry.position(y - board.y)

    def _banner(self, scene: Scene, layout: Layout) -> None:
        geometry, board = layout.geometry, layout.board
        banner = _banner(scene.banner, self.em, max(board.width, 12 * self.em))
        y = banner_y(scene, geometry.pixel, board.height, (banner.height + geometry.cell_size) / 2)
        blit_centred(self.surface, banner, board.centerx, board.y + y)

    def _floating_panel(self, headline: str, panel: TextPanel, space: Rect) -> None:
        em, font = self.em, Font(self.em, mono=True).scaled(1.15)
        lines: list[Line] = [[(panel.title, "strong")], *panel.lines]
        size = max(map(font.width, lines)) + 4 * em, len(lines) * font.line_height + 4 * em
        place = Rect((0, 0), size).move_to(center=space.center)
        for colour, area in ((palette.YELLOW, place.inflate(4, 4)), (palette.BAR, place)):
            self.surface.blit(rounded_rect(area.size, colour, em), area)
        font.write_lines(self.surface, place.x + 2 * em, place.y + 5 * em // 2, lines)
        if headline:
            blit_centred(self.surface, _banner(headline, em, space.width), *place.midtop)


@lru_cache(maxsize=4)
def _banner(text: str, em: int, max_width: int) -> Surface:
    font = Font(round(1.5 * em), bold=True).shrunk_to_fit(f"  {text}  ", 0.95 * max_width)
    height, edge = round(1.5 * font.line_height), max(em // 5, 1)
    label = _label(text, font, height, palette.YELLOW, height / 4)
    size = label.width + 2 * edge, height + 2 * edge
    banner = rounded_rect(size, palette.BACKGROUND, height / 4 + edge).copy()
    banner.blit(label, (edge, edge))
    return banner


@lru_cache(maxsize=2)
def _ribbon(text: str, em: int, max_width: int) -> Surface:
    font = Font(em, bold=True).shrunk_to_fit(f"  {text}  ", max_width)
    return _label(text, font, font.line_height, palette.TONES["alert"], em / 3)


def _label(text: str, font: Font, height: int, colour: int, radius: float) -> Surface:
    """Dark text on a rounded rectangle."""
    label = rounded_rect((font.width(f"  {text}  "), height), colour, radius).copy()
    font.write_centred(label, *label.get_rect().center, text, palette.BACKGROUND)
    return label


def paint_keys(surface: Surface, em: int, controls: Sequence[Control]) -> int:
    """List the keys along the bottom. Returns the height used."""
    bar = _key_bar(surface.width, em, key_entries(controls, spaces=4))
    surface.blit(bar, (0, surface.height - bar.height))
    return bar.height


@lru_cache(maxsize=2)
def _title_bar(width: int, em: int, title: str, status: tuple[Span, ...]) -> Surface:
    bar = blank((width, round(2.1 * em)), palette.BAR)
    font = Font(em).scaled(1.1).shrunk_to_fit(status, 0.62 * width)
    x = width - em - font.width(status)
    font.write(bar, x, (bar.height - font.line_height) // 2, status)
    font = Font(em, bold=True).scaled(1.15).shrunk_to_fit(title, x - 2 * em)
    font.write(bar, em, (bar.height - font.line_height) // 2, [(title, "reward")])
    return bar


@lru_cache(maxsize=2)
def _key_bar(width: int, em: int, entries: tuple[Line, ...]) -> Surface:
    if not entries:
        return blank((width, 0))
    font = Font(em).scaled(0.82)
    rows = pack_rows(entries, width - em, font.width)
    bar = blank((width, len(rows) * font.line_height + 2 * (em // 3)), palette.BAR)
    font.write_lines(bar, em, em // 3, rows)
    return bar
