"""The files in a folder or a zip, without hidden files and the like.

A zip is read, never unpacked: only the files that matter come out, within limits.
"""

import io
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from lookaround_play.core.errors import printable

MAX_FILE_BYTES = 1_000_000
MAX_ZIP_BYTES = 200_000_000  # for all of one student's zips together
MAX_ZIP_DEPTH = 3

_IGNORED = re.compile(r"\.(?!\.$).*|__MACOSX|__pycache__|venv|site-packages|node_modules")
_DAMAGE = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # a zip member's flags


class UnreadableError(Exception):
    """One student's files cannot be used. That must not hold up the rest of the class."""


class Entry(NamedTuple):
    """A file in a folder or in a zip. A folder has an entry too, whose last part is empty."""

    path: str  # where the teacher finds it
    parts: tuple[str, ...]  # its place in the student's work, under the name that they gave it
    open: Callable[[], IO[bytes]]
    attempt: str = ""  # when it was handed in, as 2027-01-31 23:59:00, if the site says
    late: bool = False

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def label(self) -> str:
        """For notes, which name the student already: without the course site's long prefix."""
        return printable("/".join(self.parts))

    def has_suffix(self, *suffixes: str) -> bool:
        return self.name.lower().endswith(suffixes)

    def read(self, limit: int = MAX_FILE_BYTES) -> bytes:
        with reading(self.label), self.open() as file:
            content = file.read(limit + 1)
        if len(content) > limit:
            raise UnreadableError(f"{self.label} is larger than the limit of {limit:,} bytes.")
        return content


@contextmanager
def reading(path: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        why = getattr(error, "strerror", None) or str(error)[:100]
        raise UnreadableError(f"Cannot read {path}: {why}.") from None


def _entry(name: str, opener: Callable[[], IO[bytes]]) -> Entry:
    *folders, last = unicodedata.normalize("NFC", name).split("/")  # a Mac spells é in two parts
    parts = (*(part for part in folders if part not in ("", ".", "..")), last)
    return Entry(printable("/".join(parts)), parts, opener)


def walk(root: Path, skip: Collection[Path] = (), *, links: bool = False) -> Iterator[Entry]:
    """Links to files are left out unless asked for, because one could lead to the solution."""
    skipped = {path.resolve() for path in skip}
    for parent, folders, names in os.walk(root.resolve()):
        for group in (folders, names):
            wanted = (name for name in group if Path(parent, name) not in skipped)
            group[:] = sorted(name for name in wanted if not _IGNORED.fullmatch(name))
        prefix = Path(parent).relative_to(root.resolve()).as_posix()
        yield _entry(f"{prefix}/", io.BytesIO)
        for path in (Path(parent, name) for name in names):
            if path.is_file() and (links or not path.is_symlink()):
                yield _entry(f"{prefix}/{path.name}", partial(_open_file, path))


def _open_file(path: Path) -> IO[bytes]:
    return path.open("rb")


def members(archive: zipfile.ZipFile) -> Iterator[Entry]:
    for member in archive.infolist():
        name = member.filename.replace("\\", "/")
        if not member.flag_bits & _UTF8_NAME:  # a Mac writes UTF-8 names without saying so
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
        entry = _entry(name, partial(_open_member, archive, member))
        if not any(map(_IGNORED.fullmatch, entry.parts)):
            yield entry


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & _ENCRYPTED:
        raise ValueError("it needs a password")
    # Python expands the other methods without a limit, however little is asked for.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("it is not compressed in the standard way (Deflate)")
    return archive.open(member)


def look_inside_zips(entries: list[Entry]) -> tuple[list[Entry], list[str]]:
    """The files, least nested first; and a message for each zip that cannot be read."""
    allowance, faults = MAX_ZIP_BYTES, []
    files, waiting = [], [(entry, 0) for entry in entries]
    for entry, depth in waiting:
        if entry.has_suffix(".zip"):
            try:
                if depth == MAX_ZIP_DEPTH:
                    raise UnreadableError(f"{entry.label} is inside too many other zips.")
                content = entry.read(allowance)
                allowance -= len(content)
                with reading(entry.label):
                    inside = list(members(zipfile.ZipFile(io.BytesIO(content))))
            except UnreadableError as error:
                faults.append(str(error))
            else:
                for each in inside:
                    path, parts = f"{entry.path}/{each.path}", entry.parts + each.parts
                    inner = entry._replace(path=path, parts=parts, open=each.open)
                    waiting.append((inner, depth + 1))
                if any(each.name for each in inside):
                    continue
        if entry.name:
            files.append(entry)
    return sorted(files, key=lambda entry: len(entry.parts)), faults
