"""Somebody takes a lesson: the step that they are on, their answers, and the view beside it."""

from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from lookaround_play.core.errors import InputError
from lookaround_play.core.threads import in_background
from lookaround_play.course.lessons.lesson import Lesson, Step
from lookaround_play.course.lessons.pages import code_page, step_pages
from lookaround_play.course.lessons.progress import Bookmark
from lookaround_play.course.lessons.prose import Page
from lookaround_play.course.lessons.views import open_view
from lookaround_play.course.lessons.views.base import View, spinner, without_board
from lookaround_play.play.match import Match
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import Scene, TextPanel


class LessonState(Match):
    """Its scene is the view's. The front end shows the first of `pages` that fits beside it."""

    def __init__(self, lesson: Lesson, bookmark: Bookmark) -> None:
        self.lesson, self.bookmark = lesson, bookmark
        self.view: View | None = None
        self.left = False  # by the far end
        self.showing_code = False
        self._moved_on = False  # the learner has used the view's keys
        self._opening: Future[View] | None = None
        self._error, self._clock = "", 0.0
        titles = [step.passage.title for step in lesson.steps]
        self.index = titles.index(bookmark.progress.step) if bookmark.progress.step in titles else 0
        self._open()

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def about(self) -> str:  # type: ignore[override]
        lesson = (
            "Read, predict, then see. Your place and your answers are saved as you go. You can "
            "click an answer, next or back. In the lesson, g opens the glossary."
        )
        return f"{self.view.about}\n\n{lesson}" if self.view else lesson

    @property
    def picked(self) -> int | None:
        passage = self.step.passage
        words = self.bookmark.progress.answers.get(passage.title)
        matching = (i for i, answer in enumerate(passage.answers) if answer.words == words)
        return next(matching, None)

    @property
    def held(self) -> bool:
        """The view waits until the learner has said what they expect of it."""
        return self.step.predict and self.picked is None

    @property
    def settled(self) -> bool:
        """Whether the view has shown all that it shows by itself."""
        return self._opening is None and (self.view is None or self.view.done)

    @property
    def lesson_controls(self) -> list[Control]:
        last = self.index == len(self.lesson.steps) - 1
        skips = self.step.passage.answers and self.picked is None
        label = "skip" if skips else "finish" if last else "next"
        on, back = partial(self.turn, 1), partial(self.turn, -1)
        return [
            Control("enter", label, {"enter": on}, "The next step. Page Down does this too."),
            Control("bksp", "back", {"backspace": back}, "The step before. Or Page Up."),
        ]

    @property
    def view_controls(self) -> list[Control]:
        if self.held or self.view is None:
            return []
        label, meaning = "text" if self.showing_code else "code", "See the source that does this."
        code = [Control("c", label, {"c": self._toggle_code}, meaning)]
        return [*self.view.controls, *(code if self.view.code and not self.step.code else [])]

    @property
    def controls(self) -> Sequence[Control]:
        count = len(self.step.passage.answers)
        keys = {str(index + 1): partial(self.answer, index) for index in range(count)}
        answers = [Control(f"1-{count}", "answer", keys, "Answer, or see why another is wrong.")]
        return [*self.lesson_controls, *(answers if count else []), *self.view_controls]

    def pages(self) -> list[Page]:
        """Ways to show the step, the fullest first."""
        if self.showing_code and self.view:
            return [code_page(self.view.code)]
        waiting = self.step.predict and not self._revealed
        return step_pages(self.step, self.picked, waiting=waiting)

    def turn(self, way: int) -> None:
        progress, before = self.bookmark.progress, self.step.setup
        if self.index + way == len(self.lesson.steps):
            progress.step = next(iter(self.lesson.unanswered(progress.answers)), "")
            progress.reached_end = self.left = True
        elif self.index + way >= 0:
            self.index += way
            progress.step, self.showing_code = self.step.passage.title, False
            # Claims and questions are about the view as it opens, not as the learner left it.
            stale = self._moved_on and (self.step.claims or self.step.passage.answers)
            if self.step.setup != before or self.held or stale:
                self._open()
            self._revealed = self.settled and not self.held
        self._save()

    def press(self, key: str) -> bool:
        if self.view and not self.held:
            self._moved_on |= any(key.lower() in each.actions for each in self.view.controls)
        return super().press(key)

    def answer(self, index: int) -> None:
        passage, progress = self.step.passage, self.bookmark.progress
        progress.step, progress.answers[passage.title] = passage.title, passage.answers[index].words
        self.showing_code = False
        self._save()

    def advance(self, seconds: float) -> None:
        self._clock += seconds
        try:
            if self._opening and self._opening.done():
                opening, self._opening = self._opening, None
                self.view = opening.result()
            if self.view and not self.held:
                self.view.advance(seconds)
        except InputError as error:
            self.close()
            self._error = str(error)
        self._revealed |= self.settled and not self.held

    def scene(self) -> Scene:
        if self.view is None:
            if not self._error:
                return without_board("", spinner(self._clock), [])
            fault = TextPanel("This view cannot run", [[(self._error, "plain")]], alert=True)
            return without_board("", [], [fault])
        scene = self.view.scene()
        return replace(scene, status=[("predict first", "alert")]) if self.held else scene

    def point(self, x: float, y: float) -> None:
        if self.view and not self.held:
            self.view.point(x, y)

    def close(self) -> None:
        if self._opening:
            self._opening.add_done_callback(_close_unseen)
        if self.view:
            self.view.close()
        self.view = self._opening = None

    def _save(self) -> None:
        progress = self.bookmark.progress
        progress.finished |= progress.reached_end and not self.lesson.unanswered(progress.answers)
        self.bookmark.save()

    def _open(self) -> None:
        self.close()
        self._error, self._revealed, self._moved_on = "", False, False
        if setup := self.step.setup:
            self._opening = in_background(partial(open_view, setup))

    def _toggle_code(self) -> None:
        self.showing_code = not self.showing_code


def _close_unseen(opening: Future[View]) -> None:
    if not opening.exception():
        opening.result().close()
