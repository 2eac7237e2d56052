"""Scenes as an animated GIF, written a frame at a time so that memory does not grow."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from typing import BinaryIO

import numpy as np
import pygame
from PIL import GifImagePlugin, Image

from lookaround_play.render import palette
from lookaround_play.render.pixels.frame import Painter
from lookaround_play.render.pixels.shapes import Size
from lookaround_play.render.scene import Board, Scene

FRAMES_A_SECOND = 25  # a GIF counts in hundredths of a second
_WIDTH, _TEXT = 720, 17  # pixels
_UNCHANGED = 255  # the transparent colour: the previous frame shows through it
_KEEP_FRAME = 1  # the format's code for not clearing a frame before the next


def write_gif(file: BinaryIO, scenes: Iterable[Scene], painter: Painter | None = None) -> None:
    """`scenes` must not be empty. By default the GIF has the shape of the first board."""
    scenes = iter(scenes)
    first = next(scenes)
    painter = painter or Painter(_size_for(first.board), em=_TEXT)
    frames = (painter.paint(scene) for scene in chain([first], scenes))
    for index, (patch, corner) in enumerate(_changes(frames)):
        if not index:
            header, _ = GifImagePlugin.getheader(patch, info={"loop": 0, "optimize": False})
            file.writelines(header)
        chunks = GifImagePlugin.getdata(
            patch,
            corner,
            duration=1000 // FRAMES_A_SECOND,
            transparency=_UNCHANGED,
            disposal=_KEEP_FRAME,
        )
        file.writelines(chunks)
    file.write(b";")


def _size_for(board: Board) -> Size:
    shape = min(max((board.height + 1) / (board.width + 1), 0.3), 0.85)
    return _WIDTH, round(shape * _WIDTH) + 2 * _TEXT


def _changes(frames: Iterator[pygame.Surface]) -> Iterator[tuple[Image.Image, tuple[int, int]]]:
    """The first frame, then the changed part of each later frame, each with its position."""
    yield _indexed(frame := next(frames)), (0, 0)
    before = pygame.surfarray.pixels2d(frame).T.copy()
    for frame in frames:
        changed = before != pygame.surfarray.pixels2d(frame).T
        rows, columns = (np.flatnonzero(changed.any(axis)).tolist() or [0] for axis in (1, 0))
        box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        before[box] = pygame.surfarray.pixels2d(frame).T[box]
        corner = columns[0], rows[0]
        patch = np.asarray(_indexed(frame.subsurface(corner, changed[box].shape[::-1]).copy()))
        yield Image.fromarray(np.where(changed[box], patch, np.uint8(_UNCHANGED))), corner


def to_image(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.size, surface.get_buffer().raw, "raw", "BGRX")


def _indexed(surface: pygame.Surface) -> Image.Image:
    frame = to_image(surface).quantize(palette=_colour_table(), dither=Image.Dither.NONE)
    frame.putpalette([*(_colour_table().getpalette() or ()), 0, 0, 0])
    return frame


@cache
def _colour_table() -> Image.Image:
    """Our colours and their blends. All frames use this one table, so that nothing flickers."""
    backgrounds = [palette.BACKGROUND, palette.BAR, palette.CARD, palette.UNVISITED, palette.RULE]
    backgrounds += [palette.WALL_FILL, palette.PUPIL]
    fgs = palette.channels(sorted({*palette.FOREGROUNDS, palette.WALL_EDGE}))
    dark, light = palette.channels([palette.BACKGROUND, palette.WHITE])
    edges = [dark + share * (fgs - dark) for share in (1, 0.8, 0.6, 0.4, 0.2)]
    highlights = [fgs + share * (light - fgs) for share in (0.1, 0.2, 0.3)]
    heats = palette.channels(palette.heat_colours(np.linspace(-1, 1, 65)))
    colours = np.concatenate([palette.channels(backgrounds), heats, *edges, *highlights])
    table = Image.new("P", (1, 1))
    table.putpalette(np.resize(colours, (_UNCHANGED, 3)).astype(np.uint8).tobytes())
    return table
