"""Find each student's work in what a course site delivers."""

import codecs
import re
import unicodedata
import zipfile
from collections import defaultdict
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from lookaround_play.core.errors import InputError
from lookaround_play.course.assignments.child import Files
from lookaround_play.course.assignments.entries import (
    Entry,
    UnreadableError,
    composed,
    is_wanted,
    is_zip,
    look_inside_zips,
    members,
    on_disk,
    reading,
    walk,
)
from lookaround_play.course.assignments.format import Manifest

MAX_CODE_FILES = 200

_MODULE = re.compile(r"\w{1,60}\.py")
_WRITE_UP = re.compile(r"(?i).*write[-_ ]?up.*\.(?!py$|zip$)\w+")
_PLAIN_TEXT = (".md", ".markdown", ".txt")
_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf")
_FLAT_NAMES = (
    re.compile(r"(?P<student>.+_\d+)_assignsubmission_[a-z]+_?(?P<file>.*)"),  # Moodle
    re.compile(r".+_(?P<student>[^_]+)_attempt_[\d-]{19}_?(?P<file>.*)"),  # Blackboard
    re.compile(r"(?P<student>[^_\d]+_\d{3,})_\d{3,}_(?P<file>.+\.\w+)"),  # Canvas
)


class WriteUp(NamedTuple):
    text: str = ""
    note: str = ""  # about one that the teacher has to open
    handed_in: bool = False


class Submission(NamedTuple):
    student: str
    files: Files
    write_up: WriteUp
    note: str  # if there are no files, this says why

    @property
    def notes(self) -> str:
        return f"{self.note} {self.write_up.note}".strip()


def code_in(folder: Path) -> Files:
    """The Python files at the top of a student's own folder."""
    return _modules(on_disk(path, folder) for path in sorted(folder.glob("*.py")))


def read_class(
    source: Path, manifest: Manifest, starter: bytes, skip: Path, template: str = ""
) -> list[Submission]:
    """Each folder, zip or loose Python file in `source`, a folder or a zip, is one student's.

    `skip` is where the feedback goes, which may be among them. `template` is the write-up
    as it was handed out.
    """
    with ExitStack() as stack:
        try:
            if source.is_dir():
                entries = list(walk(source, skip))
            else:
                with reading(str(source)):
                    entries = list(members(stack.enter_context(zipfile.ZipFile(source)), ()))
        except UnreadableError as error:
            raise InputError(f"{error} Give a folder or a zip of submissions.") from None
        if any(entry.parts == (manifest.file,) for entry in entries):
            raise InputError(
                f"{source} is one student's work. Give the folder that holds them all."
            )
        students = _by_student(entries, manifest)
        if source.is_dir() and not _is_wrapped(entries, manifest):  # an empty folder counts too
            sections = {name.partition("/")[0] for name in students if "/" in name}
            for folder in source.iterdir():
                if (
                    folder.is_dir()
                    and is_wanted(folder, skip)
                    and composed(folder.name) not in sections
                ):
                    students.setdefault(_owner(composed(folder.name))[0], [])
        if not students:
            raise InputError(f"{source} holds no submissions: no folder, zip or Python file.")
        names = sorted(students, key=lambda name: unicodedata.normalize("NFD", name.casefold()))
        return [_submission(name, students[name], manifest, starter, template) for name in names]


def read_student(folder: Path, student: str, manifest: Manifest, starter: bytes) -> Submission:
    return _submission(student, list(walk(folder)), manifest, starter)


def _owner(name: str) -> tuple[str, str]:
    """Whose a file or folder is, and what it was called before a course site renamed it."""
    for pattern in _FLAT_NAMES:
        if match := pattern.fullmatch(name.replace("_LATE_", "_")):
            return match["student"], match["file"] or name
    return re.sub(r"(?i)\.(zip|py|rar|7z|tar|tgz|tar\.gz|ipynb|pdf|docx)$", "", name), name


def _is_somebodys(entry: Entry) -> bool:
    """A site's own index, or last week's spreadsheet, is nobody's."""
    return len(entry.parts) > 1 or _owner(entry.name)[0] != entry.name


def _works(entries: list[Entry], manifest: Manifest) -> list[Entry]:
    return [e for e in entries if is_zip(e) or _is_called(_owner(e.name)[1], manifest.file)]


def _sections(entries: list[Entry], manifest: Manifest) -> set[str]:
    """The folders that hold students, if those far outnumber the students at the top.

    Students keep drafts too. But few of them do, or else all use the same few names.
    """
    inside = defaultdict(set)
    for work in _works(entries, manifest):
        inside[work.parts[0]].add(work.parts[1] if work.parts[1:] else manifest.file)
    owners = {
        top: {_owner(name)[0] for name in names}
        for top, names in inside.items()
        if _owner(top)[0] == top and not any(_is_called(name, manifest.file) for name in names)
    }
    crowds = [names for names in owners.values() if len(names) > 1]
    others = len({entry.parts[0] for entry in entries}) - len(crowds)
    return set(owners) if len(set().union(*crowds)) > max(2 * others, len(crowds)) else set()


def _is_wrapped(entries: list[Entry], manifest: Manifest) -> bool:
    """Whether all is inside one folder that holds a class, and not one student."""
    entries = [entry for entry in entries if _is_somebodys(entry)]
    if len({entry.parts[0] for entry in entries}) != 1 or any(len(e.parts) < 2 for e in entries):
        return False
    works = _works(entries, manifest)
    return len(works) > 1 and all(entry.parts[1] != manifest.file for entry in works)


def _by_student(entries: list[Entry], manifest: Manifest) -> dict[str, list[Entry]]:
    while _is_wrapped(entries, manifest):
        entries = [entry._replace(parts=entry.parts[1:]) for entry in entries if entry.parts[1:]]
    entries = list(filter(_is_somebodys, entries))
    students, sections = defaultdict(list), _sections(entries, manifest)
    for entry in entries:
        section = ""
        if entry.parts[0] in sections:
            section, entry = f"{entry.parts[0]}/", entry._replace(parts=entry.parts[1:])
        if _is_somebodys(entry):
            student, name = _owner(entry.parts[0])
            students[section + student].append(
                entry if entry.parts[1:] else entry._replace(parts=(name,))
            )
    return students


def _is_called(name: str, wanted: str) -> bool:
    """Browsers and course sites number a second copy: `noise (1).py`, `noise-2.py`."""
    return re.sub(r"( ?\(\d+\)|-\d+)(?=\.\w+$)", "", name).casefold() == wanted.casefold()


def _modules(entries: Iterable[Entry]) -> dict[str, bytes]:
    modules = [entry for entry in entries if _MODULE.fullmatch(entry.name)]
    _require_few(modules)
    return {entry.name: entry.read() for entry in modules}


def _require_few(code: list[Entry]) -> None:
    if len(code) > MAX_CODE_FILES:
        raise UnreadableError(f"There are more than {MAX_CODE_FILES} Python files, the limit.")


def _submission(
    student: str, entries: list[Entry], manifest: Manifest, starter: bytes, template: str = ""
) -> Submission:
    write_up = WriteUp()
    try:
        entries = sorted(look_inside_zips(entries), key=lambda entry: len(entry.parts))
        write_up = _write_up(entries, template)
        main, note = _main_file(entries, manifest, starter)
        beside = _modules(entry for entry in entries if entry.parts[:-1] == main.parts[:-1])
        return Submission(student, beside | {manifest.file: main.read()}, write_up, note)
    except UnreadableError as error:
        return Submission(student, {}, write_up, str(error))


def _write_up(entries: list[Entry], template: str) -> WriteUp:
    faults = []
    for entry in (entry for entry in entries if _WRITE_UP.fullmatch(entry.name)):
        try:
            text = _text(entry)
        except UnreadableError as error:
            faults.append(f"{error} Open this write-up yourself.")
        else:
            if text.split() not in ([], template.split()):
                return WriteUp(text, handed_in=True)
    if faults:
        return WriteUp(note=faults[0], handed_in=True)
    documents = [entry.path for entry in entries if entry.name.lower().endswith(_DOCUMENTS)]
    return WriteUp(note=f"{documents[0]} could be the write-up." if documents else "")


def _text(entry: Entry) -> str:
    if not entry.name.lower().endswith(_PLAIN_TEXT):
        raise UnreadableError(f"{entry.path} is not plain text.")
    try:
        return entry.read().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise UnreadableError(f"{entry.path} is not saved as UTF-8.") from None


def _main_file(entries: list[Entry], manifest: Manifest, starter: bytes) -> tuple[Entry, str]:
    """The file to mark, and a note for the teacher if choosing it took any judgement."""
    code = [entry for entry in entries if entry.name.lower().endswith(".py")]
    named = [entry for entry in code if _is_called(entry.name, manifest.file)]
    _require_few(named or code)
    renamed = [e for e in code[:MAX_CODE_FILES] if e not in named and _defines(e, manifest)]
    if not (copies := named + renamed):
        found = ", ".join(entry.path for entry in entries[:3]) or "nothing"
        raise UnreadableError(f"{manifest.file} is missing. Found {found}.")
    versions: dict[tuple[bytes, ...], Entry] = {}
    for entry in copies:
        content = entry.read().removeprefix(codecs.BOM_UTF8)
        if content.split() != starter.split():
            versions.setdefault(tuple(content.splitlines()), entry)
    main, *others = list(versions.values()) or copies[:1]
    if not others:
        return main, "" if main in named else f"Marked {main.path} as {manifest.file}."
    rival = others[0]
    if (len(rival.parts), rival in named) == (len(main.parts), main in named):
        raise UnreadableError(f"Both {main.path} and {rival.path} could be the work. Keep one.")
    return main, f"Marked {main.path}, not {rival.path}."


def _defines(entry: Entry, manifest: Manifest) -> bool:
    with suppress(UnreadableError):
        return f"def {manifest.questions[0].function}(".encode() in entry.read()
    return False
