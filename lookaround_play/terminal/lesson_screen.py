"""The screen that lists a course's lessons, and the screen of one lesson."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from textual import events

from lookaround_play.core.storage import is_visitor
from lookaround_play.course.lessons.contents import Contents
from lookaround_play.course.lessons.lesson_state import LessonState
from lookaround_play.render import palette
from lookaround_play.render.controls import Control
from lookaround_play.terminal.canvas import Canvas, line_width
from lookaround_play.terminal.frame import paint_button, paint_keys, paint_title_bar
from lookaround_play.terminal.lesson_frame import Button, paint_lesson
from lookaround_play.terminal.lesson_glossary import GLOSSARY_KEY, ScreenWithGlossary
from lookaround_play.terminal.lesson_layout import wrap_page
from lookaround_play.terminal.views import FRAMES_A_SECOND, MatchView

_PAGE_KEYS = {"pagedown": 1, "pageup": -1}
_SCROLL_ROWS = 8
_WIDEST_LIST, _WIDTH_FOR_LENGTH = 78, 66
_SUMMARY_ROWS = 6


class CourseView(MatchView):
    _still_frames = 0

    @property
    def controls(self) -> list[Control]:
        return [*self.match.controls, GLOSSARY_KEY, *self.screen_keys]

    def redraw(self) -> None:
        """A class that is only reading shares one server, so a still page skips most frames."""
        self._still_frames += 1
        if self._still_frames < FRAMES_A_SECOND or self._still_frames % 5 == 0 or not is_visitor():
            before = self.canvas.cells
            super().redraw()
            if not np.array_equal(before, self.canvas.cells):
                self._still_frames = 0


class LessonView(CourseView):
    match: LessonState
    hidden_rows = _scroll = 0
    _buttons: Sequence[Button] = ()
    _page: object = None  # the scroll position goes back to the top when this changes

    def paint(self, canvas: Canvas) -> None:
        state = self.match
        page = state.index, state.picked, state.showing_code
        if page != self._page:
            self._page, self._scroll = page, 0
        painted = paint_lesson(canvas, state, self.screen_keys, self._scroll)
        self.hidden_rows, self._layout, self._buttons = painted

    def on_click(self, event: events.Click) -> None:
        for (x, y, width, _), key in self._buttons:
            if event.y == y and x <= event.x < x + width and not self.match.press(key):
                self._scroll_page(key)

    def on_key(self, event: events.Key) -> None:
        """The page keys scroll, then change the step, so that a presentation remote is enough."""
        if event.key in _PAGE_KEYS:
            event.prevent_default()
            if not self._scroll_page(event.key):
                self.match.turn(_PAGE_KEYS[event.key])
        elif event.key == "escape" and self.match.showing_code:
            event.prevent_default()
            event.stop()
            self.match.showing_code = False

    def on_mouse_scroll_down(self) -> None:
        self._scroll_by(1)

    def on_mouse_scroll_up(self) -> None:
        self._scroll_by(-1)

    def tick(self) -> None:
        super().tick()
        if self.match.left and self.screen.is_active:
            self.screen.dismiss()

    def _scroll_page(self, key: str) -> bool:
        return self._scroll_by(_PAGE_KEYS.get(key, 0) * min(_SCROLL_ROWS, self.size.height // 4))

    def _scroll_by(self, rows: int) -> bool:
        before, self._scroll = self._scroll, min(max(self._scroll + rows, 0), self.hidden_rows)
        return self._scroll != before


class LessonScreen(ScreenWithGlossary):
    view_class = LessonView


class ContentsView(CourseView):
    match: Contents
    _entry_rows: Mapping[int, int] = {}  # the index of the entry on each row of the screen

    def paint(self, canvas: Canvas) -> None:
        contents, scene = self.match, self.match.scene()
        paint_title_bar(canvas, scene.title, scene.status)
        bottom = canvas.height - paint_keys(canvas, self.controls)
        width, count = min(canvas.width - 2, _WIDEST_LIST), len(contents.entries)
        room = max(bottom - 3 - _SUMMARY_ROWS, 3)
        spacing = 2 if room >= 2 * count else 1
        top = 2 + max(room - spacing * count, 0) // 3
        page = canvas.part((canvas.width - width) // 2, 0, width, bottom)

        first = min(max(contents.cursor - room // 2, 0), max(count - room, 0))
        listed = range(first, min(first + room, count))
        self._entry_rows = {top + spacing * (index - first): index for index in listed}
        for y, index in self._entry_rows.items():
            self._paint_entry(page.rows(y, 1), index)
        page.write_lines(2, max(self._entry_rows) + 2, wrap_page(contents.blurb(), width - 4))

    def on_click(self, event: events.Click) -> None:
        if event.y in self._entry_rows:
            self.match.open(self._entry_rows[event.y])

    def tick(self) -> None:
        super().tick()
        if state := self.match.take_opened():
            screen = LessonScreen(state, leave="list", name=state.lesson.name)
            self.app.push_screen(screen, lambda _: self.match.come_back(state))

    def _paint_entry(self, line: Canvas, index: int) -> None:
        entry, current = self.match.entries[index], index == self.match.cursor
        fg = paint_button(line, current=current)
        state, tone = entry.state
        if line.width >= _WIDTH_FOR_LENGTH:
            state = f"{entry.length}  {state:>17}"
        x = line.width - line_width([(state, tone)]) - 1
        label = f"{'▶' if current else ' '}{index + 1:>2}  {entry.title}"
        line.part(0, 0, x - 1, 1).write(0, 0, label, fg, bold=current)
        line.write(x, 0, state, fg if current else palette.TONES[tone])


class CourseScreen(ScreenWithGlossary):
    view_class = ContentsView

    def __init__(
        self, folders: Sequence[Path], lesson: int | None = None, leave: str = "quit"
    ) -> None:
        """If `lesson` is given, the lesson with that index opens at once."""
        contents = Contents(folders)
        if lesson is not None:
            contents.open(lesson)
        super().__init__(contents, leave=leave, name="lessons")
