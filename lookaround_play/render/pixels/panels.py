"""Paint the panels beside a board, each on a rounded card. `em` is the size of the text."""

import math
from collections.abc import Sequence

import msgspec
import numpy as np
import pygame
from pygame import Surface

from lookaround_play.render import palette, panel_layout
from lookaround_play.render.panel_layout import Item, PanelLayout, SizeHint
from lookaround_play.render.pixels.font import Font
from lookaround_play.render.pixels.plot import plot
from lookaround_play.render.pixels.shapes import card, from_colours, rounded_rect
from lookaround_play.render.scene import (
    BarsPanel,
    CurvePanel,
    GridPanel,
    HeatPanel,
    Overlay,
    Reading,
    TextPanel,
)


class Column:
    """Stacks the panels that fit. A card is painted again only when its content has changed."""

    def __init__(self, em: int) -> None:
        self._font, self._mono, self._small = Font(em), Font(em, mono=True), Font(em).scaled(0.82)
        self._pad, self._gap = round(0.7 * em), round(0.45 * em)
        line = self._font.line_height
        self._title_height = line + round(0.55 * em)
        self._layout = PanelLayout(
            measure=self._mono.width,
            line_height=line,
            measure_small=self._small.width,
            small_line_height=self._small.line_height,
            gap=self._gap,
            overhead=self._title_height + 2 * self._gap,
            curve_heights=(3 * line, 16 * line),
            heat_map_heights=(4 * line, 12 * line),
            grid_heights=self._grid_heights,
        )
        self._hints: dict[bytes, SizeHint] = {}
        self._cards: dict[tuple[bytes, int], Surface] = {}

    def paint(self, surface: Surface, items: Sequence[Item]) -> None:
        keys = [_cache_key(item) for item in items]
        self._hints = {
            key: self._hints.get(key) or self._layout.size_hint(item, surface.width - 2 * self._pad)
            for key, item in zip(keys, items, strict=True)
        }
        room = surface.height + self._gap  # the last card needs no gap below it
        hints = panel_layout.hints_that_fit([self._hints[key] for key in keys], room)
        heights = panel_layout.allocate_heights(hints, room)
        earlier, self._cards, y = self._cards, {}, 0
        for key, item, height in zip(keys, items, heights, strict=False):
            picture = earlier.get((key, height)) or self._card(item, surface.width, height)
            self._cards[key, height] = picture
            surface.blit(picture, (0, y))
            y += height

    def _grid_heights(self, panel: GridPanel, width: int) -> tuple[int, int]:
        line, square = self._font.line_height, self._small.line_height
        rows = math.ceil(len(panel.squares) / max(width // square, 1))
        return 2 * line, min(rows * square + line, 7 * line)

    def _card(self, item: Item, width: int, height: int) -> Surface:
        surface = card((width, height - self._gap), self._gap).copy()
        width, height = width - 2 * self._pad, height - self._layout.overhead
        heading = self._font._replace(bold=True).shrunk_to_fit(item.title, width)
        heading.write(surface, self._pad, self._gap, [(item.title, panel_layout.title_tone(item))])
        body = surface.subsurface(self._pad, self._title_height, width, height)
        match item:
            case TextPanel():
                lines, more, y = self._layout.text(item, width, height)
                self._mono.write_lines(body, 0, 0, lines)
                self._small.write_lines(body, 0, y, more)
            case Overlay():
                self._legend(body, item)
            case CurvePanel():
                plot(body, item.series, item.x_label, self._small)
            case GridPanel():
                self._grid(body, item)
            case BarsPanel():
                self._bars(body, item)
            case HeatPanel():
                self._heat_map(body, item)
        return surface

    def _legend(self, body: Surface, overlay: Overlay) -> None:
        caption, y = self._layout.legend(overlay, *body.size)
        self._small.write_lines(body, 0, 0, caption)
        x = self._colour_scale(body, y, *overlay.scale)
        self._small.write(body, x, y, [(f"     {panel_layout.unvisited_note(overlay)}", "dim")])
        self._small.write(body, 0, y + self._small.line_height, overlay.here)

    def _colour_scale(self, body: Surface, y: int, low: Reading, high: Reading) -> int:
        """Returns the x after it."""
        font = self._small
        x = font.write(body, 0, y, [(f"{low.text} ", "dim")])
        heats = np.linspace(low.heat, high.heat, 2 * body.width // 5)
        ramp = from_colours(palette.heat_colours(np.tile(heats, (font.line_height // 2, 1))))
        body.blit(ramp, (x, y + font.line_height // 4))
        return font.write(body, x + ramp.width, y, [(f" {high.text}", "dim")])

    def _grid(self, body: Surface, panel: GridPanel) -> None:
        font = self._small
        x, y = 0, body.height - font.line_height
        for label, colour in panel_layout.grid_legend(panel):
            body.blit(font.render("■", colour), (x, y))
            x = font.write(body, x + font.line_height, y, [(f"{label}    ", "dim")])
        squares, size = panel_layout.grid_squares(
            panel, body.width, y - self._gap // 2, largest=font.line_height, background=palette.CARD
        )
        picture = pygame.transform.scale_by(from_colours(squares), size)
        if size >= 4:  # there is room for lines between the squares
            for edge in range(size - 1, max(picture.size), size):
                picture.fill(palette.CARD, (edge, 0, 1, picture.height))
                picture.fill(palette.CARD, (0, edge, picture.width, 1))
        body.blit(picture)

    def _bars(self, body: Surface, panel: BarsPanel) -> None:
        em, line = self._font.size, self._font.line_height
        longest = max(panel.bars, key=self._font.width, default="")
        name_font = self._font.shrunk_to_fit(longest, body.width // 2)
        widths = [self._mono.width(reading.text) for reading in panel.bars.values()]
        left = name_font.width(longest) + max([4 * em, *widths]) + em
        for index, (name, reading) in enumerate(panel.bars.items()):
            y, thickness = index * line, round(0.6 * line)
            name_font.write(body, 0, y + (line - name_font.line_height) // 2, [(name, "plain")])
            self._mono.write(body, left - self._gap - widths[index], y, [(reading.text, "strong")])
            length, colour = panel_layout.bar_shape(reading, body.width - left)
            bar = rounded_rect((max(length, 2), thickness), colour, thickness / 5)
            body.blit(bar, (left, y + (line - thickness) // 2))

    def _heat_map(self, body: Surface, panel: HeatPanel) -> None:
        font = self._small
        y = body.height - 2 * font.line_height
        picture = from_colours(palette.heat_colours(panel.heats))
        area = body.blit(pygame.transform.smoothscale(picture, (body.width, y - self._gap // 2)))
        rows = max(area.height // (2 * font.line_height), 2)
        for across, down, arrow in panel_layout.heat_map_arrows(panel, 9, rows):
            font.write_centred(body, across * area.w, down * area.h, arrow, palette.BACKGROUND)
        for corner, text in zip(("topleft", "bottomright"), panel.corners, strict=True):
            if text:
                label = font.render(f" {text} ", palette.WHITE)
                place = label.get_rect(**{corner: getattr(area, corner)})
                body.blit(label, body.fill(palette.BAR, place))
        font.shrunk_to_fit(panel.caption, body.width).write(body, 0, y, [(panel.caption, "dim")])
        self._colour_scale(body, y + font.line_height, *panel.scale)


def _cache_key(item: Item) -> bytes:
    """A card's content as bytes, because a panel that holds arrays cannot be hashed."""
    if isinstance(item, Overlay):  # its marks are on the board, not on the card
        return repr((item._replace(marks={}), panel_layout.unvisited_note(item))).encode()
    return msgspec.msgpack.encode(item, enc_hook=lambda array: np.asarray(array).tobytes())
