"""A small course to edit, and a way to sit through it."""

import shutil
import time
from pathlib import Path

from lookaround_play.course.lessons.lesson import read_lesson
from lookaround_play.course.lessons.lesson_state import LessonState
from lookaround_play.course.lessons.progress import Bookmark

SAMPLES = Path(__file__).parent / "samples"


def sample_lesson(course, *edits):
    """A copy of the sample in `course`. Each edit is a file's name, some text and its stand-in."""
    folder = shutil.copytree(SAMPLES / "lesson-1" / "01-ledge", course / "01-ledge")
    for name, old, new in edits:
        text = (folder / name).read_text(encoding="utf-8")
        assert old in text
        (folder / name).write_text(text.replace(old, new, 1), encoding="utf-8")
    return folder


def sit(folder):
    lesson = read_lesson(folder)
    return LessonState(lesson, Bookmark(lesson.name))


def run_until(lesson_state, condition, seconds=0.5):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        lesson_state.advance(seconds)
        time.sleep(0.001)
