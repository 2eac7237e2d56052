"""Which lessons make up a course, and in what order."""

import re
from pathlib import Path

from lookaround_play.core.errors import InputError
from lookaround_play.core.names import find_name, require_name
from lookaround_play.core.resources import shipped
from lookaround_play.core.storage import user_path
from lookaround_play.course.lessons.lesson import (
    MANIFEST,
    TEXT,
    lesson_name,
    near_miss,
    read_manifest,
    refuse_near_miss,
)

ORDER = "course.toml"


def course_folders(own: Path | None = None) -> list[Path]:
    """The shipped lessons and then a teacher's, unless the teacher's course.toml gives an order.

    A teacher's lesson takes the place of a shipped one with the same name.
    """
    lessons = _lessons_in(shipped("lessons"))
    if own is None:
        return list(lessons.values())
    own = user_path(own)
    if not own.is_dir():
        raise InputError(f"{own} is not a folder. Give --course the folder of your lessons.")
    added = {lesson_name(own): own} if _has_manifest(own) else _lessons_in(own)
    refuse_near_miss(own / ORDER)
    if (own / ORDER).exists():
        return _ordered(lessons | added, own / ORDER)
    if not added:
        raise InputError(
            f"{own} holds no lesson. Give each a folder with a {TEXT} and a {MANIFEST}."
        )
    return list((lessons | added).values())


def find_lesson(typed: str, folders: list[Path]) -> int:
    """The place in the course of the lesson with this number, name or folder name."""
    if typed.isdecimal() and len(typed) < 9:
        if not 1 <= int(typed) <= len(folders):
            raise InputError(f"There is no lesson {typed}. Choose from 1 to {len(folders)}.")
        return int(typed) - 1
    names = [lesson_name(folder) for folder in folders]
    return names.index(_name_among(typed, names))


def _name_among(typed: str, names: list[str]) -> str:
    return find_name(typed, names) or require_name("lesson", lesson_name(Path(typed)), names)


def _has_manifest(folder: Path) -> bool:
    """A misnamed one counts, so that the lesson is listed with its fault."""
    return (folder / MANIFEST).exists() or near_miss(folder / MANIFEST) is not None


def _lessons_in(course: Path) -> dict[str, Path]:
    """A numbered folder is meant as a lesson, so a missing manifest is reported, not skipped."""
    try:
        folders = [
            folder
            for folder in course.iterdir()
            if _has_manifest(folder) or (folder.is_dir() and folder.name[0].isdecimal())
        ]
    except OSError as error:
        raise InputError(f"Cannot read {error.filename}: {error.strerror}.") from None
    lessons: dict[str, Path] = {}
    for folder in sorted(folders, key=_by_number):
        if (other := lessons.setdefault(lesson_name(folder), folder)) != folder:
            raise InputError(f"{other} and {folder} differ only in their numbers. Rename one.")
    return lessons


def _by_number(folder: Path) -> tuple[float, str]:
    number = re.match(r"\d+", folder.name)
    return int(number[0]) if number else float("inf"), folder.name


def _ordered(lessons: dict[str, Path], path: Path) -> list[Path]:
    table = read_manifest(path)
    try:
        order = {require_name("setting", key, ["lessons"]): table[key] for key in table}
        listed = order.get("lessons")
        if not (isinstance(listed, list) and listed and all(isinstance(n, str) for n in listed)):
            raise InputError('List the lessons by name: lessons = ["mdps", "my-own"]')
        names = [_name_among(typed, list(lessons)) for typed in listed]
        if len(set(names)) < len(names):
            raise InputError("A lesson is listed twice. Keep one.")
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return [lessons[name] for name in names]
