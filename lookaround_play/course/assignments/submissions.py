"""Among one student's files, find the code to mark and the write-up."""

import codecs
import re
from collections import defaultdict
from collections.abc import Iterator, Sized
from contextlib import suppress
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple

from lookaround_play.core.storage import read_text
from lookaround_play.course.assignments.child import Files
from lookaround_play.course.assignments.entries import (
    Entry,
    UnreadableError,
    look_inside_zips,
    walk,
)
from lookaround_play.course.assignments.format import WRITE_UP, Manifest
from lookaround_play.course.assignments.sites import Student, is_sortable

MAX_CODE_FILES = 200
MAX_DOCUMENT_BYTES = 20_000_000

_MODULE = re.compile(r"(\w{1,60}/){0,8}\w{1,60}\.py")
_IMPORT = re.compile(rb"^.*import(?:[^\n]*\\\r?\n)*.*$", re.MULTILINE)
_WRITE_UP = re.compile(r"(?i).*write[-_ ]?up.*\.(?!py$|zip$)\w+")
_MAY_BE_WRITE_UP = re.compile(
    r"(?i).*\.(pdf|docx?|odt|rtf)|(?!readme).*\.(md|markdown)|(report|answer).*\.txt"
)
_PLAIN_TEXT = (".md", ".markdown", ".txt")
_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf")
_MAY_HOLD_CODE = (".zip", ".rar", ".7z", ".tar", ".tgz", ".gz", ".ipynb")


class Starter(NamedTuple):
    """What students were given. Handed in untouched, it is not their work."""

    code: bytes
    write_up: str = ""

    @classmethod
    def of(cls, folder: Path, manifest: Manifest) -> "Starter":
        code, write_up = folder / "starter" / manifest.file, folder / "starter" / WRITE_UP
        return cls(read_text(code).encode(), read_text(write_up) if write_up.exists() else "")


class WriteUp(NamedTuple):
    path: str = ""
    text: str = ""
    document: bytes = b""  # a PDF or the like
    note: str = ""  # about one that the teacher has to open
    handed_in: bool = False


class Submission(NamedTuple):
    student: Student
    files: Files  # empty if it cannot be marked, and then the note says why
    note: str
    write_up: WriteUp
    uses: dict[str, str]  # what became of each file that was handed in
    attempt: str
    late: bool


def is_copy_of(name: str, wanted: str) -> bool:
    return _unnumbered(name).casefold() == wanted.casefold()


def _unnumbered(name: str) -> str:
    """Browsers and course sites number a second copy: `noise (1).py`, `noise-2.py`."""
    return re.sub(r"( ?\(\d+\)|-\d+)+(?=\.\w+$)", "", name)


def code_in(folder: Path, file: str) -> Files:
    """`file` in a student's own folder, with the modules and packages that it imports."""
    entries = list(walk(folder, links=True))
    main = next((entry for entry in entries if entry.parts == (file,)), None)
    if main is None:
        raise UnreadableError(f"{file} is missing.")
    exact = [entry for entry in entries if entry.name == _unnumbered(entry.name)]
    return {name: _source(entry) for name, entry in _program(file, main, exact, [()]).items()}


def read_submission(
    student: Student, entries: list[Entry], manifest: Manifest, starter: Starter
) -> Submission:
    late = any(entry.late for entry in entries)
    entries, faults = look_inside_zips(entries)
    entries.sort(key=lambda entry: entry.attempt, reverse=True)
    write_up = _write_up(entries, starter.write_up)
    uses = {entry.path: "not used" for entry in entries}
    if write_up.path:
        uses[write_up.path] = "write-up"
    attempts = sorted({entry.attempt for entry in entries} - {""})
    try:
        if len(attempts) > 1 and not all(map(is_sortable, attempts)):
            raise UnreadableError(f"Cannot tell which attempt is last: {'; '.join(attempts)}.")
        copies = _copies(entries, manifest)
        main, *rivals = _latest_versions(copies, starter.code)
        for entry in entries:
            if entry.attempt > main.attempt and entry.has_suffix(*_MAY_HOLD_CODE):
                raise UnreadableError(f"A later attempt, {entry.label}, could be the work.")
        others = [copy.parts[:-1] for copy in copies if copy.attempt != main.attempt]
        program = _program(manifest.file, main, entries, [main.parts[:-1], *others, ()])
        rivals = [entry for entry in rivals if entry not in program.values()]  # not its helpers
        notes = [_explain_choice(main, rivals, manifest.file)]
        files = {name: _source(entry) for name, entry in program.items()}
    except UnreadableError as error:
        files, notes = {}, [str(error)]
        attempt = max(filter(is_sortable, attempts), default="")
    else:
        uses |= {entry.path: "imported" for entry in program.values()} | {main.path: "marked"}
        attempt = max(entry.attempt for entry in entries if uses[entry.path] != "not used")
        if len(attempts) > 1:
            notes.insert(0, f"{len(attempts)} attempts: used the latest of each file.")
    note = " ".join(filter(None, [*notes, *faults]))
    return Submission(student, files, note, write_up, uses, attempt, late)


def _copies(entries: list[Entry], manifest: Manifest) -> list[Entry]:
    """The files that could be the work: those with its name, then those with its signature."""
    code = [entry for entry in entries if entry.has_suffix(".py")]
    named = [entry for entry in code if is_copy_of(entry.name, manifest.file)]
    _require_few(named)
    renamed = [e for e in code[:MAX_CODE_FILES] if e not in named and _defines(e, manifest)]
    if not named + renamed:
        found = ", ".join(entry.label for entry in entries[:3]) or "nothing"
        raise UnreadableError(f"{manifest.file} is missing. Found {found}.")
    return named + renamed


def _defines(entry: Entry, manifest: Manifest) -> bool:
    with suppress(UnreadableError):  # UTF-16 has a NUL beside each letter
        content = entry.read().replace(b"\0", b"")
        return manifest.signature.encode() in content
    return False


def _latest_versions(copies: list[Entry], starter: bytes) -> list[Entry]:
    """The copies that differ, from the latest attempt that is more than the untouched starter."""
    versions: dict[tuple[bytes, ...], Entry] = {}
    for attempt in sorted({entry.attempt for entry in copies}, reverse=True):
        for entry in (entry for entry in copies if entry.attempt == attempt):
            content = entry.read().removeprefix(codecs.BOM_UTF8)
            if content.split() != starter.split():
                versions.setdefault(tuple(content.splitlines()), entry)
        if versions:
            return list(versions.values())
    return copies[:1]


def _explain_choice(main: Entry, rivals: list[Entry], file: str) -> str:
    """A note for the teacher, unless the choice was plain. A tie is an error."""
    named = is_copy_of(main.name, file)
    if not rivals:
        return "" if named else f"Marked {main.label} as {file}."
    rival = rivals[0]
    if (len(rival.parts), is_copy_of(rival.name, file)) == (len(main.parts), named):
        raise UnreadableError(f"Both {main.label} and {rival.label} could be the work. Keep one.")
    return f"Marked {main.label}, not {rival.label}."


def _program(
    file: str, main: Entry, entries: list[Entry], roots: list[tuple[str, ...]]
) -> dict[str, Entry]:
    """`main`, and each module or package in `roots` that an import in the program names."""
    modules = defaultdict(list)
    for rank, root in enumerate(dict.fromkeys(roots)):
        for entry in entries:
            name = _unnumbered("/".join(entry.parts[len(root) :]))
            if entry.parts[: len(root)] == root and _MODULE.fullmatch(name):
                modules[name].append((rank, entry))
    program, unread = {file: main}, [main]
    while unread:
        lines = b" ".join(_IMPORT.findall(_source(unread.pop()))).decode(errors="replace")
        imported = set(re.findall(r"\w+", lines))
        for name, versions in modules.items():
            if name not in program and name.partition("/")[0].removesuffix(".py") in imported:
                program[name] = _latest(versions)
                unread.append(program[name])
                _require_few(program)
    return program


def _latest(versions: list[tuple[int, Entry]]) -> Entry:
    """The latest copy of a module, and within an attempt the one in the earliest of the roots."""
    best = max((entry.attempt, -rank) for rank, entry in versions)
    first, *rest = (entry for rank, entry in versions if (entry.attempt, -rank) == best)
    for other in rest:
        if other.read() != first.read():
            raise UnreadableError(f"Both {first.label} and {other.label} could be meant. Keep one.")
    return first


def _require_few(code: Sized) -> None:
    if len(code) > MAX_CODE_FILES:
        raise UnreadableError(f"There are more than {MAX_CODE_FILES} Python files, the limit.")


def _source(entry: Entry) -> bytes:
    content = entry.read()
    with suppress(SyntaxError, UnicodeError, LookupError):
        if "\0" not in decode_source(content):
            return content
    raise UnreadableError(f"{entry.label} is not UTF-8 text. Save it as UTF-8.")


def _write_up(entries: list[Entry], template: str) -> WriteUp:
    """The latest write-up. Within an attempt, plain text is preferred, and then a document."""

    def rank(entry: Entry) -> tuple[str, bool, bool]:
        return entry.attempt, entry.has_suffix(*_PLAIN_TEXT), entry.has_suffix(*_DOCUMENTS)

    def written(pattern: re.Pattern[str]) -> Iterator[tuple[Entry, WriteUp]]:
        for entry in sorted(entries, key=rank, reverse=True):
            if pattern.fullmatch(entry.name):
                write_up = _read_write_up(entry)
                if write_up.note or write_up.text.split() not in ([], template.split()):
                    yield entry, write_up

    named = written(_WRITE_UP)
    if not (first := next(named, None)):
        for entry, guess in written(_MAY_BE_WRITE_UP):
            return guess._replace(note=f"{entry.label} could be the write-up.", handed_in=False)
        return WriteUp()
    entry, write_up = first
    for other, second in named:
        differs = (second.text, second.document) != (write_up.text, write_up.document)
        if other.attempt == entry.attempt and differs:
            note = f"{write_up.note} {other.label} was handed in too, and is not shown."
            return write_up._replace(note=note.strip())
    return write_up


def _read_write_up(entry: Entry) -> WriteUp:
    document, problem = b"", f"{entry.label} is not plain text."
    try:
        if entry.has_suffix(*_PLAIN_TEXT):
            return WriteUp(entry.path, entry.read().decode("utf-8-sig"), handed_in=True)
        if entry.has_suffix(*_DOCUMENTS):
            document = entry.read(MAX_DOCUMENT_BYTES)
    except UnicodeDecodeError:
        document, problem = entry.read(), f"{entry.label} is not saved as UTF-8."
    except UnreadableError as error:
        problem = str(error)
    return WriteUp(entry.path, "", document, f"{problem} Open this write-up yourself.", True)
