"""Find each student's work in what a course site delivers.

A zip is read, never unpacked: only the text of the files that matter comes out, within limits, and
no name in it is ever used as a path.
"""

import io
import os
import re
import unicodedata
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from lookaround_play.course.assignments.child import Files
from lookaround_play.course.assignments.format import WRITE_UP, Manifest
from lookaround_play.errors import InputError, printable

MAX_FILE_BYTES = 1_000_000
MAX_ZIP_BYTES = 200_000_000  # for all of one student's zips together
MAX_CODE_FILES = 200
MAX_ZIP_DEPTH = 3

_CLUTTER = re.compile(r"\.(?!\.$).*|__MACOSX|__pycache__|venv|site-packages|node_modules")
_MODULE = re.compile(r"\w{1,60}\.py")
_FLAT_NAMES = (
    re.compile(r"(?P<student>.+_\d+)_assignsubmission_[a-z]+_?(?P<file>.*)"),  # Moodle
    re.compile(r".+_(?P<student>[^_]+)_attempt_[\d-]{19}_?(?P<file>.*)"),  # Blackboard
    re.compile(r"(?P<student>[^_\d]+_\d{3,})_\d{3,}_(?P<file>.+\.\w+)"),  # Canvas
)
_DAMAGE = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)


class UnreadableError(Exception):
    """One student's files cannot be used. That must not hold up the rest of the class."""


class Entry(NamedTuple):
    """A file in a folder or in a zip."""

    parts: tuple[str, ...]
    open: Callable[[], IO[bytes]]

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def path(self) -> str:
        return printable("/".join(self.parts))

    def read(self, limit: int = MAX_FILE_BYTES) -> bytes:
        with _reading(self.path), self.open() as file:
            content = file.read(limit + 1)
        if len(content) > limit:
            raise UnreadableError(f"{self.path} is larger than the limit of {limit:,} bytes.")
        return content


class Submission(NamedTuple):
    student: str
    files: Files
    write_up: str = ""
    note: str = ""  # if there are no files, this says why


def code_in(folder: Path) -> Files:
    """The Python files at the top of a student's own folder."""
    return _modules(_on_disk(path, folder) for path in sorted(folder.glob("*.py")))


def read_class(source: Path, manifest: Manifest, starter: bytes, skip: Path) -> list[Submission]:
    """Each folder, zip or loose Python file in `source`, a folder or a zip, is one student's.

    `skip` is where the feedback goes, which may be among them.
    """
    with ExitStack() as stack:
        try:
            if source.is_dir():
                entries = list(_walk(source, skip))
            else:
                with _reading(str(source)):
                    entries = list(_members(stack.enter_context(zipfile.ZipFile(source)), ()))
        except UnreadableError as error:
            raise InputError(f"{error} Give a folder or a zip of submissions.") from None
        if any(entry.parts == (manifest.file,) for entry in entries):
            raise InputError(
                f"{source} is one student's work. Give the folder that holds them all."
            )
        students = _by_student(entries, manifest)
        if source.is_dir() and not _is_wrapped(entries, manifest):  # an empty folder counts too
            for folder in source.iterdir():
                if folder.is_dir() and _is_wanted(folder, skip):
                    students.setdefault(_owner(_composed(folder.name))[0], [])
        if not students:
            raise InputError(f"{source} holds no submissions: no folder, zip or Python file.")
        names = sorted(students, key=lambda name: unicodedata.normalize("NFD", name.casefold()))
        return [_submission(name, students[name], manifest, starter) for name in names]


def read_student(folder: Path, student: str, manifest: Manifest, starter: bytes) -> Submission:
    return _submission(student, list(_walk(folder)), manifest, starter)


@contextmanager
def _reading(path: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        why = "it needs a password" if "encrypted" in str(error) else str(error)[:100]
        raise UnreadableError(f"Cannot read {path}: {getattr(error, 'strerror', why)}.") from None


def _composed(name: str) -> str:
    """A Mac spells é as two characters."""
    return unicodedata.normalize("NFC", name)


def _on_disk(path: Path, root: Path) -> Entry:
    return Entry(tuple(map(_composed, path.relative_to(root).parts)), lambda: path.open("rb"))


def _is_wanted(folder: Path, skip: Path | None) -> bool:
    return not _CLUTTER.fullmatch(folder.name) and not (skip and skip.resolve() == folder.resolve())


def _walk(root: Path, skip: Path | None = None) -> Iterator[Entry]:
    for parent, folders, names in os.walk(root):
        folders[:] = sorted(name for name in folders if _is_wanted(Path(parent, name), skip))
        for path in (Path(parent, name) for name in sorted(names) if not _CLUTTER.fullmatch(name)):
            if path.is_file() and not path.is_symlink():  # a link could lead to the solution
                yield _on_disk(path, root)


def _members(archive: zipfile.ZipFile, prefix: tuple[str, ...]) -> Iterator[Entry]:
    for member in archive.infolist():
        name = member.filename.replace("\\", "/")
        if not member.flag_bits & 0x800:  # a Mac writes UTF-8 names without saying so
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
        parts = tuple(part for part in _composed(name).split("/") if part not in ("", ".", ".."))
        if parts and not name.endswith("/") and not any(map(_CLUTTER.fullmatch, parts)):
            yield Entry(prefix + parts, partial(_open_member, archive, member))


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    # Python expands the other methods without a limit, however little is asked for.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("it is not compressed in the standard way (Deflate)")
    return archive.open(member)


def _is_zip(entry: Entry) -> bool:
    return entry.name.lower().endswith(".zip")


def _look_inside_zips(entries: list[Entry]) -> list[Entry]:
    allowance = MAX_ZIP_BYTES
    for _ in range(MAX_ZIP_DEPTH):
        zips, entries = [*filter(_is_zip, entries)], [e for e in entries if not _is_zip(e)]
        for entry in zips:
            content = entry.read(allowance)
            allowance -= len(content)
            with _reading(entry.path):
                entries += _members(zipfile.ZipFile(io.BytesIO(content)), entry.parts)
    return entries


def _owner(name: str) -> tuple[str, str]:
    """Whose a file or folder is, and what it was called before a course site renamed it."""
    for pattern in _FLAT_NAMES:
        if match := pattern.fullmatch(name.replace("_LATE_", "_")):
            return match["student"], match["file"] or name
    return re.sub(r"(?i)\.(zip|py|rar|7z|tar|tgz|tar\.gz|ipynb|pdf|docx)$", "", name), name


def _is_somebodys(entry: Entry) -> bool:
    """A site's own index, or last week's spreadsheet, is nobody's."""
    return len(entry.parts) > 1 or _owner(entry.name)[0] != entry.name


def _is_wrapped(entries: list[Entry], manifest: Manifest) -> bool:
    """Whether all is inside one folder that holds a class, and not one student."""
    entries = [entry for entry in entries if _is_somebodys(entry)]
    if len({entry.parts[0] for entry in entries}) != 1 or any(len(e.parts) < 2 for e in entries):
        return False
    works = [e for e in entries if _is_zip(e) or _is_called(_owner(e.name)[1], manifest.file)]
    return len(works) > 1 and all(entry.parts[1] != manifest.file for entry in works)


def _by_student(entries: list[Entry], manifest: Manifest) -> dict[str, list[Entry]]:
    while _is_wrapped(entries, manifest):
        entries = [entry._replace(parts=entry.parts[1:]) for entry in entries if entry.parts[1:]]
    students = defaultdict(list)
    for entry in filter(_is_somebodys, entries):
        student, name = _owner(entry.parts[0])
        students[student].append(entry if entry.parts[1:] else entry._replace(parts=(name,)))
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
    student: str, entries: list[Entry], manifest: Manifest, starter: bytes
) -> Submission:
    write_up = ""
    try:
        entries = sorted(_look_inside_zips(entries), key=lambda entry: len(entry.parts))
        if found := next((entry for entry in entries if _is_called(entry.name, WRITE_UP)), None):
            with suppress(UnreadableError):
                write_up = found.read().decode("utf-8-sig", "replace")
        main, note = _main_file(entries, manifest, starter)
        beside = _modules(entry for entry in entries if entry.parts[:-1] == main.parts[:-1])
        return Submission(student, beside | {manifest.file: main.read()}, write_up, note)
    except UnreadableError as error:
        return Submission(student, {}, write_up, str(error))


def _main_file(entries: list[Entry], manifest: Manifest, starter: bytes) -> tuple[Entry, str]:
    """The file to mark, and a note for the teacher if choosing it took any judgement."""
    code = [entry for entry in entries if entry.name.lower().endswith(".py")]
    copies = [entry for entry in code if _is_called(entry.name, manifest.file)]
    _require_few(copies or code)
    if not copies:
        definition = f"def {manifest.questions[0].function}(".encode()
        copies = [entry for entry in code if definition in entry.read()]
    if not copies:
        found = ", ".join(entry.path for entry in entries[:3]) or "nothing"
        raise UnreadableError(f"{manifest.file} is missing. Found {found}.")
    versions: dict[tuple[bytes, ...], Entry] = {}
    for entry in copies:
        versions.setdefault(tuple(entry.read().splitlines()), entry)
    if len(versions) > 1:
        versions.pop(tuple(starter.splitlines()), None)
    main, *others = versions.values()
    if others and len(others[0].parts) == len(main.parts):
        raise UnreadableError(f"Both {main.path} and {others[0].path} could be the work. Keep one.")
    if others:
        return main, f"Marked {main.path}, not {others[0].path}."
    renamed = not _is_called(main.name, manifest.file)
    return main, f"Marked {main.path} as {manifest.file}." if renamed else ""
