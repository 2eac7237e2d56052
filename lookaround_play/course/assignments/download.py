"""Sort the files of a course site's download, or of a teacher's own folders, by student."""

import re
import unicodedata
import zipfile
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from lookaround_play.core.errors import InputError
from lookaround_play.course.assignments.entries import (
    Entry,
    UnreadableError,
    members,
    reading,
    walk,
)
from lookaround_play.course.assignments.format import Manifest
from lookaround_play.course.assignments.sites import Student, parse_name, with_blackboard_usernames
from lookaround_play.course.assignments.submissions import (
    Starter,
    Submission,
    is_copy_of,
    read_submission,
)

# Only their names tell a section's students (Late/dee, Late/eve) from drafts (ann/v1, ann/v2).
_SECTION = re.compile(
    r"(?i)(late|on.?time|sec(tion)?|class|lab|tutorial|seminar|cohort|week|extensions?"
    r"|(re)?submissions|(mon|tues|wednes|thurs|fri)day)([\W\d_].*)?|[a-z]?\d{0,2}"
)
_DRAFT = re.compile(
    r"(?i)(.*[\W\d_])?(v|ver|version|draft|final|first|second|old|new|latest|copy|backup|try"
    r"|attempt|fixed|hw|homework|assignment|submission|solution|project|work|code|src|main"
    r"|data|starter|handout|test)s?([\W\d_].*)?"
)
_LOOSE_FILE = re.compile(
    r"(?i)(.+?)(?:[-_ ]write[-_ ]?up\.\w+|\.(?:zip|py|rar|7z|tar|tgz|tar\.gz|ipynb|pdf|docx))"
)
_NOBODY = Student("")


class Download(NamedTuple):
    submissions: list[Submission]
    strays: list[str]  # the files that belong to no student


def read_download(
    source: Path, manifest: Manifest, starter: Starter, skip: Collection[Path] = ()
) -> Download:
    """`source` is a folder or a zip. `skip` holds the teacher's own files, which may be in it."""
    with ExitStack() as stack:
        try:
            with reading(str(source)):
                if source.is_dir():
                    entries = list(walk(source, skip))
                else:
                    entries = list(members(stack.enter_context(zipfile.ZipFile(source))))
        except UnreadableError as error:
            raise InputError(f"{error} Give a folder or a zip of submissions.") from None
        if any(entry.parts == (manifest.file,) for entry in entries):
            raise InputError(
                f"{source} is one student's work. Give the folder that holds them all."
            )
        files = defaultdict(list)
        for student, entry in _owners(entries, manifest.file, ""):
            files[student].append(entry)
        strays = [entry.path for entry in files.pop(_NOBODY, [])]
        if not files:
            raise InputError(f"{source} holds no submissions: no folder, zip or Python file.")
        submissions = [
            read_submission(student, own, manifest, starter)
            for student, own in with_blackboard_usernames(files).items()
        ]
    submissions.sort(key=lambda each: unicodedata.normalize("NFD", each.student.label.casefold()))
    return Download(submissions, strays)


def _owners(entries: list[Entry], file: str, section: str) -> Iterator[tuple[Student, Entry]]:
    """Each entry with its student. Its `parts` become its path within that student's work."""
    if re.search(r"(?i)(^|/)late\b", section):
        entries = [entry._replace(late=True) for entry in entries]
    loose = [entry for entry in entries if len(entry.parts) == 1 and entry.name]
    for entry in loose:
        if named := parse_name(entry.name):
            yield named.student, named.stamp(entry)._replace(parts=(named.file or entry.name,))
        else:
            match = _LOOSE_FILE.fullmatch(entry.name)
            yield Student(match[1], section=section) if match else _NOBODY, entry
    folders = _subfolders(entries)
    alone = len(folders) == 1 and not any(_is_work(entry, file) for entry in loose)
    for name, inside in folders.items():
        if named := parse_name(name):
            yield from ((named.student, named.stamp(entry)) for entry in inside)
        elif _holds_students(name, inside, file, alone):
            yield from _owners(inside, file, section if alone else f"{section}{name}/")
        else:
            yield from ((Student(name, section=section), entry) for entry in inside)


def _subfolders(entries: list[Entry]) -> dict[str, list[Entry]]:
    folders = defaultdict(list)
    for entry in entries:
        if len(entry.parts) > 1:
            folders[entry.parts[0]].append(entry._replace(parts=entry.parts[1:]))
    return folders


def _is_work(entry: Entry, file: str) -> bool:
    named = parse_name(entry.name)
    return entry.has_suffix(".zip") or is_copy_of(named.file if named else entry.name, file)


def _holds_students(name: str, inside: list[Entry], file: str, alone: bool) -> bool:
    """Whether a folder is a section or a whole class, and not one student's own."""
    if parse_name(name) or any(len(e.parts) == 1 and is_copy_of(e.name, file) for e in inside):
        return False
    children = {entry.parts[0] for entry in inside if _is_work(entry, file)}
    if any(map(parse_name, children)):
        return True
    is_section = bool(_SECTION.fullmatch(name))
    if is_section and not children:
        children = {entry.parts[0] for entry in inside if entry.has_suffix(".py")}
    topic = re.compile(Path(file).stem.replace("_", ".?"), re.IGNORECASE)
    people = [
        child
        for child in children
        if not _DRAFT.fullmatch(child.removesuffix(".zip"))
        and (len(children) > 2 or not topic.search(child))
    ]
    if len(people) > len(children) / 2 and (is_section or len(people) > 1):
        return True
    folders = _subfolders(inside).items()
    return alone and any(_holds_students(*folder, file, len(folders) == 1) for folder in folders)
