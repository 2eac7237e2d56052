"""A widget that shows a canvas, and one that runs a match on a canvas."""

import time
from abc import abstractmethod

import numpy as np
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from lookaround_play.play.match import CLICK, FOCUS_LOST, LONGEST_FRAME, Match
from lookaround_play.render.controls import Control, screen_keys
from lookaround_play.terminal.canvas import Canvas, wrap
from lookaround_play.terminal.frame import paint_frame
from lookaround_play.terminal.keyboard import MovementKeys
from lookaround_play.terminal.layout import Layout

FRAMES_A_SECOND = 40
MIN_WIDTH, MIN_HEIGHT = 36, 12


class CanvasView(Widget):
    """Sends the terminal only the parts of rows that differ from the last frame."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas.blank(0, 0)
        self._last_tick = time.monotonic()

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    def redraw(self) -> None:
        before, self.canvas = self.canvas, Canvas.blank(*self.size)
        self.draw(self.canvas)
        if before.cells.shape != self.canvas.cells.shape:
            self.refresh()
            return
        changed = (before.cells != self.canvas.cells).any(axis=0)
        rows = np.flatnonzero(changed.any(axis=1)).tolist()
        if rows:
            self.refresh(*(_span(changed[y].nonzero()[0].tolist(), y) for y in rows))

    def elapsed(self) -> float:
        """Seconds since the last call."""
        before, self._last_tick = self._last_tick, time.monotonic()
        return self._last_tick - before

    def on_resize(self) -> None:
        self.redraw()

    def render_line(self, y: int) -> Strip:
        if y >= self.canvas.height or not self.canvas.width:
            return Strip.blank(self.size.width, self.rich_style)
        return Strip(list(self.canvas.segments(y)), self.canvas.width)


def _span(columns: list[int], y: int) -> Region:
    return Region(columns[0], y, columns[-1] - columns[0] + 1, 1)


class MatchView(CanvasView, can_focus=True):
    def __init__(self, match: Match, leave: str = "quit") -> None:
        super().__init__()
        self.match, self._leave, self._movement_keys = match, leave, MovementKeys()
        self._layout: Layout | None = None
        self._fits = False

    @property
    def screen_keys(self) -> list[Control]:
        return screen_keys(self._leave, q_may_move=self._movement_keys.q_moves)

    @property
    def controls(self) -> list[Control]:
        return [*self.match.controls, *self.screen_keys]

    def on_mount(self) -> None:
        self.set_interval(1 / FRAMES_A_SECOND, self.tick)
        self.watch(self.app, "app_focus", self._focus_changed, init=False)

    def on_unmount(self) -> None:
        self.match.close()

    def draw(self, canvas: Canvas) -> None:
        self._fits = canvas.width >= MIN_WIDTH and canvas.height >= MIN_HEIGHT
        if self._fits:
            self.paint(canvas)
        else:
            note = f"Paused. Make this at least {MIN_WIDTH}x{MIN_HEIGHT}."
            canvas.write_lines(0, 0, wrap([[(note, "strong")]], canvas.width))

    def paint(self, canvas: Canvas) -> None:
        self._layout = paint_frame(canvas, self.match.scene(), self.controls)

    def on_key(self, event: events.Key) -> None:
        typed = event.character if event.is_printable and event.key != "space" else event.key
        if not typed:
            return
        key = self._movement_keys.as_qwerty(typed) if self.match.has_movement_keys else typed
        if self.match.press(key) or key != typed:  # a late "left" must not close the scores
            event.stop()
            event.prevent_default()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self._layout and Region(*self._layout.board).contains(event.x, event.y):
            self.match.press(CLICK)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._layout:
            geometry, board = self._layout.geometry, self._layout.board
            x, y = event.x - board.x, 2 * (event.y - board.y) + 0.5
            self.match.point(geometry.position(x), geometry.position(y))

    def tick(self) -> None:
        seconds = self.elapsed()
        if self._fits and self.screen.is_active:
            self.match.advance(min(seconds, LONGEST_FRAME))
            self.redraw()

    def _focus_changed(self, has_focus: bool) -> None:
        if not has_focus:
            self.match.press(FOCUS_LOST)
