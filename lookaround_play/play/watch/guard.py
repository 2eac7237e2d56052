"""Keep the screen answering, whatever a user's own code does."""

import io
import queue
import sys
import time
import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from dataclasses import replace
from functools import partial
from typing import Any, NoReturn

from lookaround_play.core.threads import in_background
from lookaround_play.learning.own_code import UserCode
from lookaround_play.play.human.arcade_match import ArcadeMatch
from lookaround_play.play.match import MatchWrapper
from lookaround_play.play.watch.spectator import Spectator
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import Scene, TextPanel

_FRAME_WAIT = 0.05  # seconds for which the screen waits for the match
_STUCK_AFTER = 1.5


class _NoKeyboard(io.TextIOBase):
    def readline(self, *_: Any) -> NoReturn:
        raise RuntimeError(
            "input() and breakpoint() cannot work while the screen has the keyboard. Use `train`"
        )

    read = readline


class Guarded(MatchWrapper):
    """Runs a match on another thread. If that is stuck, it shows the last scene, and where."""

    inner: Spectator | ArcadeMatch

    def __init__(self, match: Spectator | ArcadeMatch, code: UserCode) -> None:
        self.inner, self._code = match, code
        self._keys: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._scene = Scene(code.path.name, [], match.board, match.animation.goal)
        self._still = match.animation.goal
        self._controls = match.controls
        self._frame: Future[None] | None = None
        self._seen: tuple[object, float] = None, 0.0  # a call of the user's code, and since when
        self._usual = sys.stdin, sys.breakpointhook, sys.getswitchinterval()
        self._started = False

    @property
    def controls(self) -> Sequence[Control]:
        return self._controls

    def press(self, key: str) -> bool:
        known = any(key in each.actions or key.lower() in each.actions for each in self._controls)
        if known:
            self._keys.put(partial(self.inner.press, key))
        return known

    def release(self, key: str) -> None:
        self._keys.put(partial(self.inner.release, key))

    def advance(self, seconds: float) -> None:
        if not self._started:
            self._started, sys.stdin = True, _NoKeyboard()
            sys.breakpointhook = sys.stdin.readline
            sys.setswitchinterval(0.0005)  # or a busy loop would leave the screen few turns
        if self._frame is None:
            self._frame = in_background(partial(self._next_frame, seconds))
            wait([self._frame], _FRAME_WAIT)
        if self._frame.done():
            frame, self._frame = self._frame, None
            frame.result()

    def scene(self) -> Scene:
        if not (stuck := self._stuck()):
            return self._scene
        place, seconds = stuck
        lines = [[(place, "strong")], [("Is it in an endless loop? Press q to leave.", "plain")]]
        panel = TextPanel(f"Your code has run for {seconds:.0f} s", lines, alert=True)  # type: ignore[arg-type]
        return replace(
            self._scene, panels=[panel._replace(terse=panel.lines), *self._scene.panels[1:]]
        )

    def still(self) -> Scene:
        return replace(self._scene, sprites=self._still)

    def summary(self) -> str:
        stuck = self._stuck()
        return f"Your code was still running, in {stuck[0]}" if stuck else self.inner.summary()

    def close(self) -> None:
        sys.stdin, sys.breakpointhook, interval = self._usual
        sys.setswitchinterval(interval)
        self.inner.close()

    def _next_frame(self, seconds: float) -> None:
        while not self._keys.empty():
            self._keys.get()()
        self.inner.advance(seconds)
        self._scene, self._controls = self.inner.scene(), self.inner.controls
        self._still = self.inner.animation.goal

    def _stuck(self) -> tuple[str, float] | None:
        """Where the user's code is, and for how long, if it has stayed in one call for long."""
        stacks = ([*traceback.walk_stack(frame)][::-1] for frame in sys._current_frames().values())
        stack = next((stack for stack in stacks if self._code.innermost(stack)), [])
        own = (frame for frame, _ in stack if frame.f_code.co_filename in self._code.sources)
        # Compiled code has no frames, so there a frame of the screen that never ends has to do.
        call = next(own, None) or self._frame
        if call is None or call is not self._seen[0]:
            self._seen = call, time.monotonic()
        seconds = time.monotonic() - self._seen[1]
        if seconds < _STUCK_AFTER:
            return None
        return self._code.innermost(stack) or self._code.path.name, seconds
