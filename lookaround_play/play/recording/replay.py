"""Record any match as it runs, and play a recording back."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from lookaround_play.play.dial import next_notch
from lookaround_play.play.match import Match, MatchWrapper, speed_control
from lookaround_play.play.recording.recorder import Recorder, Recording
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import Scene

_SPEEDS = (0.125, 0.25, 0.5, 1, 2, 4, 8)
_LEAP = 5  # seconds


class Recorded(MatchWrapper):
    """A match with a camera on it."""

    def __init__(self, match: Match) -> None:
        self.inner = match
        self.recorder = Recorder()
        self.recorder.add_frame(match.still(), 0.0)

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        self.recorder.add_frame(self.still(), seconds)

    def press(self, key: str) -> bool:
        meant = super().press(key)
        self.recorder.add_frame(self.still(), 0.0)  # a key can make a step of its own
        return meant


class Replay(Match):
    about = "A recording of a game. Each frame is one step of it, or one announcement."

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.time, self.paused = 0.0, False
        self.speed: float = 1

    @property
    def index(self) -> int:
        return self.recording.index_at(self.time)

    @property
    def controls(self) -> Sequence[Control]:
        steps = {"left": partial(self._step, -1), "right": partial(self._step, 1)}
        leaps = {"down": partial(self._leap, -_LEAP), "up": partial(self._leap, _LEAP)}
        return [
            Control("space", "play" if self.paused else "pause", {"space": self._toggle_pause}),
            Control("←→", "step", steps, "Pause, and go one frame back or on."),
            Control("↓↑", f"{_LEAP} s", leaps, f"Go {_LEAP} seconds back or on."),
            Control("r", "rewind", {"r": partial(self._leap, -self.recording.duration)}),
            speed_control(f"speed ×{self.speed:g}", self._change_speed),
        ]

    def advance(self, seconds: float) -> None:
        if not self.paused:
            self._leap(seconds * self.speed)
            self.paused = self.time == self.recording.duration

    def scene(self) -> Scene:
        scene = self.recording.scene_at(self.time)
        place = f"  frame {self.index + 1:,}/{len(self.recording):,}"
        return replace(scene, status=[*scene.status, (place, "ahead")])

    def _toggle_pause(self) -> None:
        if self.time == self.recording.duration:
            self.time = 0.0
        self.paused = not self.paused

    def _step(self, way: int) -> None:
        index = min(max(self.index + way, 0), len(self.recording) - 1)
        self.time, self.paused = float(self.recording.times[index]), True

    def _leap(self, seconds: float) -> None:
        self.time = min(max(self.time + seconds, 0.0), self.recording.duration)

    def _change_speed(self, way: int) -> None:
        self.speed = next_notch(self.speed, _SPEEDS, way)
