"""The list of a course's lessons, with the learner's place in each."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from lookaround_play.core.errors import InputError, printable
from lookaround_play.course.lessons.lesson import Lesson, lesson_name, read_lesson
from lookaround_play.course.lessons.lesson_state import LessonState
from lookaround_play.course.lessons.progress import Bookmark
from lookaround_play.course.lessons.prose import Block, Page
from lookaround_play.course.lessons.views.base import without_board
from lookaround_play.play.match import Match
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import Line, Scene, Span
from lookaround_play.render.words import counted


class Entry:
    """A lesson that cannot be read is listed with its fault, and the others can still be taken."""

    def __init__(self, folder: Path) -> None:
        self.name, self.fault = printable(lesson_name(folder)), ""
        self.bookmark = Bookmark(lesson_name(folder))
        self.lesson: Lesson | None = None
        try:
            self.lesson = read_lesson(folder)
        except InputError as error:
            self.fault = str(error)

    @property
    def title(self) -> str:
        return self.lesson.title if self.lesson else self.name

    @property
    def length(self) -> str:
        return f"{self.lesson.minutes} min" if self.lesson and self.lesson.minutes else ""

    @property
    def state(self) -> Span:
        if self.lesson is None:
            return "has a fault", "bad"
        progress, titles = self.bookmark.progress, [s.passage.title for s in self.lesson.steps]
        if progress.finished:
            return "✓ done", "good"
        if progress.reached_end and (skipped := self.lesson.unanswered(progress.answers)):
            return f"{counted(len(skipped), 'question')} left", "alert"
        if progress.step in titles:
            return f"step {titles.index(progress.step) + 1}/{len(titles)}", "plain"
        return f"{len(titles)} steps", "dim"


class Contents(Match):
    """After each `advance`, the front end calls `take_opened` and shows any lesson that it gets."""

    about = (
        "Each lesson is a few short steps, with the real games and learners running beside the "
        "text. Your place is saved, so stop when you like. You need some Python and probability."
    )

    def __init__(self, folders: Sequence[Path]) -> None:
        self.entries = [Entry(folder) for folder in folders]
        unfinished = (
            i for i, each in enumerate(self.entries) if not each.bookmark.progress.finished
        )
        self.cursor = next(unfinished, 0)
        self._opened: LessonState | None = None
        self._forgetting = False

    @property
    def controls(self) -> Sequence[Control]:
        moves = {"up": partial(self._move, -1), "down": partial(self._move, 1)}
        forget = "again, to forget your answers" if self._forgetting else "start over"
        return [
            Control("↑↓", "pick", moves, "Pick a lesson."),
            Control("enter", "open", {"enter": partial(self.open, None)}),
            Control("r", forget, {"r": self._forget}, "Twice: forget your place and your answers."),
        ]

    def advance(self, seconds: float) -> None:
        """Nothing here moves."""

    def scene(self) -> Scene:
        return without_board("The course", self.tally(), [])

    def tally(self) -> Line:
        done = sum(entry.bookmark.progress.finished for entry in self.entries)
        return [(f"{done} of {len(self.entries)} done", "dim")]

    def blurb(self) -> Page:
        entry = self.entries[self.cursor]
        trouble = entry.fault or entry.bookmark.trouble
        summary = entry.lesson.summary[:1] if entry.lesson else ()
        return (Block(((trouble, "bad"),)), *summary) if trouble else summary

    def open(self, index: int | None) -> None:
        self.cursor, self._forgetting = self.cursor if index is None else index, False
        entry = self.entries[self.cursor]
        if entry.lesson and not self._opened:
            self._opened = LessonState(entry.lesson, entry.bookmark)

    def take_opened(self) -> LessonState | None:
        opened, self._opened = self._opened, None
        return opened

    def come_back(self, lesson_state: LessonState) -> None:
        if lesson_state.left and lesson_state.bookmark.progress.finished:
            self.cursor = min(self.cursor + 1, len(self.entries) - 1)

    def _move(self, way: int) -> None:
        self.cursor, self._forgetting = (self.cursor + way) % len(self.entries), False

    def _forget(self) -> None:
        if self._forgetting:
            self.entries[self.cursor].bookmark.forget()
        self._forgetting = not self._forgetting
