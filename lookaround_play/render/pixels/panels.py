"""Paint the panels beside a board, each on a card. Lengths are in `em`, the size of the text."""

import math
from collections.abc import Sequence
from functools import lru_cache

import msgspec
import numpy as np
import pygame
from pygame import Surface

from lookaround_play.render import layout, palette
from lookaround_play.render.layout import UNVISITED_GLYPH, Item, SizeHint
from lookaround_play.render.palette import css
from lookaround_play.render.pixels.font import Font
from lookaround_play.render.pixels.plot import plot
from lookaround_play.render.pixels.shapes import blit_centred, card, from_colours, rounded_rect
from lookaround_play.render.scene import (
    BarsPanel,
    CurvePanel,
    GridPanel,
    HeatPanel,
    Line,
    Overlay,
    Reading,
    TextPanel,
)

_SMALL = 0.82  # captions and legends, against other text
_allocate_heights = lru_cache(maxsize=16)(layout.allocate_heights)


class Column:
    """Stacks the panels that fit. A card is painted again only when what it says has changed."""

    def __init__(self, em: int) -> None:
        self._face, self._mono, self._small = Font(em), Font(em, mono=True), Font(em).scaled(_SMALL)
        self._pad, self._gap = round(0.7 * em), round(0.45 * em)
        self._title_height = self._face.line_height + round(0.55 * em)
        self._overhead = self._title_height + 2 * self._gap
        self._hints: dict[bytes, SizeHint] = {}
        self._cards: dict[tuple[bytes, int], Surface] = {}

    def paint(self, surface: Surface, items: Sequence[Item]) -> None:
        keys = [_fingerprint(item) for item in items]
        self._hints = {
            key: self._hints.get(key) or self._size_hint(item, surface.width - 2 * self._pad)
            for key, item in zip(keys, items, strict=True)
        }
        room = surface.height + self._gap
        hints = layout.hints_that_fit([self._hints[key] for key in keys], room)
        earlier, self._cards, y = self._cards, {}, 0
        for key, item, height in zip(
            keys, items, _allocate_heights(tuple(hints), room), strict=False
        ):
            picture = earlier.get((key, height)) or self._card(item, surface.width, height)
            self._cards[key, height] = picture
            surface.blit(picture, (0, y))
            y += height

    def _size_hint(self, item: Item, width: int) -> SizeHint:
        row, small_row = self._face.line_height, self._small.line_height
        match item:
            case TextPanel():
                minimum = row * max(len(self._mono.wrap(item.lines, width)), item.height)
                more = small_row * len(self._small.wrap(item.more, width))
                body = SizeHint(minimum, minimum + (more and more + self._gap))
            case Overlay():
                short, fuller = (
                    small_row * (len(lines) + 1 + bool(item.here)) + self._gap // 2
                    for lines in self._captions(item, width)
                )
                body = SizeHint(short, max(short, fuller))
            case CurvePanel():
                body = SizeHint(3 * row, 16 * row, stretches=True)
            case GridPanel():
                preferred = math.ceil(len(item.squares) / max(width // small_row, 1)) * small_row
                body = SizeHint(2 * row, min(preferred + row, 7 * row), stretches=True)
            case BarsPanel():
                body = SizeHint(row * len(item.bars), row * len(item.bars))
            case HeatPanel():
                body = SizeHint(4 * row, 12 * row, stretches=True)
        return SizeHint(
            body.minimum + self._overhead, body.preferred + self._overhead, body.stretches
        )

    def _card(self, item: Item, width: int, height: int) -> Surface:
        surface = card((width, height - self._gap), self._gap).copy()
        width -= 2 * self._pad
        alert = isinstance(item, TextPanel) and item.alert
        title: Line = [(item.title, "alert" if alert else "strong")]
        heading = self._face._replace(bold=True).shrunk_to_fit(title, width)
        heading.write(surface, self._pad, self._gap, title)
        body = surface.subsurface(self._pad, self._title_height, width, height - self._overhead)
        match item:
            case TextPanel():
                self._text(body, item)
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

    def _text(self, body: Surface, panel: TextPanel) -> None:
        y = self._mono.write_lines(body, 0, 0, self._mono.wrap(panel.lines, body.width))
        y = max(y, panel.height * self._mono.line_height) + self._gap
        more = self._small.wrap(panel.more, body.width)
        if y + len(more) * self._small.line_height <= body.height:
            self._small.write_lines(body, 0, y, more)

    def _captions(self, overlay: Overlay, width: int) -> list[list[Line]]:
        return [self._small.wrap(caption, width) for caption in layout.captions(overlay)]

    def _legend(self, body: Surface, overlay: Overlay) -> None:
        font = self._small
        if overlay.here:
            font.write(body, 0, body.height - font.line_height, overlay.here)
            body = body.subsurface(0, 0, body.width, max(body.height - font.line_height, 0))
        short, fuller = self._captions(overlay, body.width)
        fits = (len(fuller) + 1) * font.line_height <= body.height
        font.write_lines(body, 0, 0, fuller if fits else short)
        end = self._scale(body, overlay.scale)
        if any(mark.whole is None for mark in overlay.marks.values()):
            note: Line = [(f"     {UNVISITED_GLYPH} unvisited", "dim")]
            font.write(body, end, body.height - font.line_height, note)

    def _scale(self, body: Surface, ends: tuple[Reading, Reading]) -> int:
        (low, high), font = ends, self._small
        y = body.height - font.line_height
        x = font.write(body, 0, y, [(f"{low.text} ", "dim")])
        heats = np.linspace(low.heat, high.heat, 2 * body.width // 5)
        ramp = from_colours(palette.heat_colours(np.tile(heats, (font.line_height // 2, 1))))
        body.blit(ramp, (x, y + font.line_height // 4))
        return font.write(body, x + ramp.width, y, [(f" {high.text}", "dim")])

    def _grid(self, body: Surface, panel: GridPanel) -> None:
        font, x = self._small, 0
        y = body.height - font.line_height
        for (label, _), colour in zip(panel.legend, layout.legend_colours(panel), strict=True):
            body.blit(font.text("■", colour), (x, y))
            x = font.write(body, x + font.line_height, y, [(f"{label}    ", "dim")])
        squares, size = layout.grid_squares(
            panel, body.width, y - self._gap // 2, largest=font.line_height, background=palette.CARD
        )
        picture = pygame.transform.scale_by(from_colours(squares), size)
        if size >= 4:
            for edge in range(size - 1, max(picture.size), size):
                picture.fill(css(palette.CARD), (edge, 0, 1, picture.height))
                picture.fill(css(palette.CARD), (0, edge, picture.width, 1))
        body.blit(picture)

    def _bars(self, body: Surface, panel: BarsPanel) -> None:
        font = self._face
        longest = max(panel.bars, key=lambda name: font.width([(name, "plain")]), default="")
        names = font.shrunk_to_fit([(longest, "plain")], body.width // 2)
        widths = [self._mono.width([(reading.text, "plain")]) for reading in panel.bars.values()]
        left = names.width([(longest, "plain")]) + max([4 * font.size, *widths]) + font.size
        for index, (name, reading) in enumerate(panel.bars.items()):
            y, thickness = index * font.line_height, round(0.6 * font.line_height)
            names.write(body, 0, y + (font.line_height - names.line_height) // 2, [(name, "plain")])
            self._mono.write(body, left - self._gap - widths[index], y, [(reading.text, "strong")])
            length = max(round(min(abs(reading.heat), 1) * (body.width - left)), 2)
            colour = palette.TONES["good" if reading.heat >= 0 else "bad"]
            bar = rounded_rect((length, thickness), colour, thickness / 5)
            body.blit(bar, (left, y + (font.line_height - thickness) // 2))

    def _heat_map(self, body: Surface, panel: HeatPanel) -> None:
        caption: Line = [(panel.caption, "dim")]
        y = body.height - 2 * self._small.line_height
        picture = from_colours(palette.heat_colours(panel.heats))
        area = body.blit(pygame.transform.smoothscale(picture, (body.width, y - self._gap // 2)))
        rows = max(area.height // (2 * self._small.line_height), 2)
        for across, down, arrow in layout.heat_map_arrows(panel, 9, rows):
            glyph = self._small.text(arrow, palette.BACKGROUND)
            blit_centred(body, glyph, across * area.width, down * area.height)
        for corner, text in zip(("topleft", "bottomright"), panel.corners, strict=True):
            if text:
                label = self._small.text(f" {text} ", palette.WHITE)
                place = label.get_rect(**{corner: getattr(area, corner)})
                body.blit(label, body.fill(css(palette.BAR), place))
        self._small.shrunk_to_fit(caption, body.width).write(body, 0, y, caption)
        self._scale(body, panel.scale)


def _fingerprint(item: Item) -> bytes:
    """What a card shows, in a form that can be compared: arrays cannot."""
    if isinstance(item, Overlay):
        unvisited = any(mark.whole is None for mark in item.marks.values())
        return repr((item._replace(marks={}), unvisited)).encode()
    return msgspec.msgpack.encode(item, enc_hook=lambda array: np.asarray(array).tobytes())
