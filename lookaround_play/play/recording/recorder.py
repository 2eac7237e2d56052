"""Recordings hold what was on the board, not the moves, so they need no rules or dice to open.

A frame is the game at rest after a step. Each sprite is stored once, with the frames that it lasts.
"""

from array import array
from collections.abc import Hashable
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from lookaround_play.core.archive import Format, read_archive, write_archive
from lookaround_play.core.errors import InputError, printable
from lookaround_play.core.numbering import Numbering
from lookaround_play.games.drawing import MAX_SIDE
from lookaround_play.play.animation import Animation, back_to_front
from lookaround_play.render.scene import Block, Board, Cell, Direction, Figure, Scene, Span, Sprite

FORMAT = Format("recording", 1)
MAX_FRAMES = 200_000  # an hour and a half of Pong
LONGEST_WAIT = 1.5  # seconds; a longer pause is cut to this
_LONGEST_GLIDE = 0.35
_MOVING = 2  # sprites at the end of a list: the paddle and the ball
_LAST_FRAME = 1.0  # seconds for which the end is shown

T = TypeVar("T", bound=Hashable)


class _Ground(msgspec.Struct, frozen=True):
    width: int
    height: int
    walls: frozenset[Cell]
    style: Literal["maze", "court"]


class _Caption(msgspec.Struct, frozen=True):
    title: str
    status: tuple[Span, ...]
    banner: str


class _Look(msgspec.Struct, frozen=True):
    role: Figure | Block
    width: float
    height: float
    facing: Direction
    variant: int
    label: str


class _Header(msgspec.Struct):
    grounds: list[_Ground]
    captions: list[_Caption]
    looks: list[_Look]


class Recording:
    """The arrays, with a row for each frame or for each sprite:

    `times` the second at which a frame begins    `frames` its ground and its caption
    `spans` a sprite's first frame, the first without it, and its look    `places` its x and y
    """

    def __init__(self, header: _Header, arrays: dict[str, NDArray[Any]]) -> None:
        self._header, self._arrays = header, arrays
        self.times = arrays["times"]
        self._first, self._end = np.ascontiguousarray(arrays["spans"][:, :2].T)
        self._boards = [Board(*msgspec.structs.astuple(ground)) for ground in header.grounds]

    def __len__(self) -> int:
        return len(self.times)

    @property
    def duration(self) -> float:
        return float(self.times[-1]) + _LAST_FRAME

    def frame(self, index: int) -> Scene:
        ground, caption = self._arrays["frames"][index].tolist()
        title, status, banner = msgspec.structs.astuple(self._header.captions[caption])
        rows = np.flatnonzero((self._first <= index) & (index < self._end))
        looks = (self._header.looks[look] for look in self._arrays["spans"][rows, 2].tolist())
        sprites = [
            Sprite(look.role, x, y, look.width, look.height, look.facing, look.variant, label)
            for look, (x, y) in zip(looks, self._arrays["places"][rows].tolist(), strict=True)
            for label in [printable(look.label)]
        ]
        return Scene(
            printable(title),
            [(printable(text), tone) for text, tone in status],
            self._boards[ground],
            back_to_front(sprites),
            banner=printable(banner),
            clock=float(self.times[index]),
        )

    def index_at(self, time: float) -> int:
        return max(int(np.searchsorted(self.times, time, "right")) - 1, 0)

    def scene_at(self, time: float) -> Scene:
        """The pieces glide from one frame to the next."""
        index = self.index_at(time)
        scene = self.frame(index)
        if index + 1 == len(self) or (after := self.frame(index + 1)).board != scene.board:
            return replace(scene, clock=time)
        arrival = float(self.times[index + 1])
        length = min(arrival - float(self.times[index]), _LONGEST_GLIDE)
        glide = Animation()
        glide.rest(scene.sprites)
        glide.glide_to(after.sprites, length, elapsed=max(time - (arrival - length), 0.0))
        return replace(scene, sprites=glide.sprites(), clock=time)

    def save(self, path: Path, *, overwrite: bool) -> None:
        write_archive(path, FORMAT, self._header, self._arrays, overwrite=overwrite)


def load_recording(path: Path) -> Recording:
    header, arrays = read_archive(path, FORMAT, _Header)
    if not _is_whole(header, dict(arrays)):
        raise InputError(f"{path} is damaged: its frames do not fit together. Record it again.")
    return Recording(header, dict(arrays))


def _is_whole(header: _Header, arrays: dict[str, NDArray[Any]]) -> bool:
    rows = {"times": ("f", ()), "frames": ("i", (2,)), "spans": ("i", (3,)), "places": ("f", (2,))}
    if {name: (a.dtype.kind, a.shape[1:]) for name, a in arrays.items() if a.ndim} != rows:
        return False
    times, frames, spans, places = (arrays[name] for name in rows)
    sides = [side for ground in header.grounds for side in (ground.width, ground.height)]
    return bool(
        0 < len(times) == len(frames)
        and len(spans) == len(places)
        and times[0] == 0
        and np.all((np.diff(times) > 0) & (np.diff(times) <= 2 * LONGEST_WAIT))
        and np.all((frames >= 0) & (frames < (len(header.grounds), len(header.captions))))
        and np.all((spans[:, 2] >= 0) & (spans[:, 2] < len(header.looks)))
        and np.all(np.abs(places) <= MAX_SIDE)
        and all(0 < side <= MAX_SIDE for look in header.looks for side in (look.width, look.height))
        and all(0 < side <= MAX_SIDE for side in sides)
    )


class Recorder:
    """Makes a recording from scenes. One that repeats the last is not a new frame."""

    def __init__(self) -> None:
        self._grounds, self._captions = Numbering[Board](), Numbering[_Caption]()
        self._looks = Numbering[_Look]()
        self._times, self._frames = array("d"), array("i")
        self._spans, self._places = array("i"), array("d")
        self._on_show: dict[Sprite, int] = {}  # and each one's row
        self._shown: list[Sprite] = []
        self._waited = 0.0

    @property
    def full(self) -> bool:
        return len(self._times) == MAX_FRAMES

    def add_frame(self, scene: Scene, seconds: float) -> None:
        """`seconds` have passed since the last scene."""
        if self.full:
            return
        self._waited += seconds
        caption = _Caption(scene.title, tuple(scene.status), scene.banner)
        frame = [self._grounds[scene.board], self._captions[caption]]
        # Most of a big board stays as it is, at the front of the list. Only the rest is compared.
        before, now = self._shown, list(scene.sprites)
        same = max(len(now) - _MOVING, 0)
        same = same if before[:same] == now[:same] else 0
        old, sprites, self._shown = set(before[same:]), dict.fromkeys(now[same:]), now
        if self._frames[-2:].tolist() == frame and sprites.keys() == old:
            return
        index = len(self._times)
        wait = min(max(self._waited, 0.001), LONGEST_WAIT)
        self._times.append(self._times[-1] + wait if index else 0.0)
        self._frames.extend(frame)
        self._waited = 0.0
        for gone in old - sprites.keys():
            self._spans[3 * self._on_show.pop(gone) + 1] = index
        for sprite in sprites:
            if sprite not in self._on_show:
                role, x, y, width, height, facing, variant, label = sprite
                look = _Look(role, float(width), float(height), facing, int(variant), label)
                self._on_show[sprite] = len(self._places) // 2
                self._spans.extend((index, MAX_FRAMES, self._looks[look]))
                self._places.extend((x, y))

    def recording(self) -> Recording:
        grounds = [_Ground(*board) for board in self._grounds]
        arrays: dict[str, NDArray[Any]] = {
            "times": np.array(self._times),
            "frames": np.array(self._frames).reshape(-1, 2),
            "spans": np.array(self._spans).reshape(-1, 3),
            "places": np.array(self._places, np.float32).reshape(-1, 2),
        }
        return Recording(_Header(grounds, list(self._captions), list(self._looks)), arrays)
