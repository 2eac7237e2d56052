"""The files in a folder or a zip, without their clutter.

A zip is read, never unpacked: only the text of the files that matter comes out, within limits, and
no name in it is ever used as a path.
"""

import io
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from lookaround_play.core.errors import printable

MAX_FILE_BYTES = 1_000_000
MAX_ZIP_BYTES = 200_000_000  # for all of one student's zips together
MAX_ZIP_DEPTH = 3

_CLUTTER = re.compile(r"\.(?!\.$).*|__MACOSX|__pycache__|venv|site-packages|node_modules")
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
        with reading(self.path), self.open() as file:
            content = file.read(limit + 1)
        if len(content) > limit:
            raise UnreadableError(f"{self.path} is larger than the limit of {limit:,} bytes.")
        return content


@contextmanager
def reading(path: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        why = "it needs a password" if "encrypted" in str(error) else str(error)[:100]
        raise UnreadableError(f"Cannot read {path}: {getattr(error, 'strerror', why)}.") from None


def composed(name: str) -> str:
    """A Mac spells é as two characters."""
    return unicodedata.normalize("NFC", name)


def on_disk(path: Path, root: Path) -> Entry:
    return Entry(tuple(map(composed, path.relative_to(root).parts)), lambda: path.open("rb"))


def is_wanted(folder: Path, skip: Path | None) -> bool:
    return not _CLUTTER.fullmatch(folder.name) and not (skip and skip.resolve() == folder.resolve())


def walk(root: Path, skip: Path | None = None) -> Iterator[Entry]:
    for parent, folders, names in os.walk(root):
        folders[:] = sorted(name for name in folders if is_wanted(Path(parent, name), skip))
        for path in (Path(parent, name) for name in sorted(names) if not _CLUTTER.fullmatch(name)):
            if path.is_file() and not path.is_symlink():  # a link could lead to the solution
                yield on_disk(path, root)


def members(archive: zipfile.ZipFile, prefix: tuple[str, ...]) -> Iterator[Entry]:
    for member in archive.infolist():
        name = member.filename.replace("\\", "/")
        if not member.flag_bits & 0x800:  # a Mac writes UTF-8 names without saying so
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
        parts = tuple(part for part in composed(name).split("/") if part not in ("", ".", ".."))
        if parts and not name.endswith("/") and not any(map(_CLUTTER.fullmatch, parts)):
            yield Entry(prefix + parts, partial(_open_member, archive, member))


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    # Python expands the other methods without a limit, however little is asked for.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("it is not compressed in the standard way (Deflate)")
    return archive.open(member)


def is_zip(entry: Entry) -> bool:
    return entry.name.lower().endswith(".zip")


def look_inside_zips(entries: list[Entry]) -> list[Entry]:
    allowance = MAX_ZIP_BYTES
    for _ in range(MAX_ZIP_DEPTH):
        zips, entries = [*filter(is_zip, entries)], [e for e in entries if not is_zip(e)]
        for entry in zips:
            content = entry.read(allowance)
            allowance -= len(content)
            with reading(entry.path):
                entries += members(zipfile.ZipFile(io.BytesIO(content)), entry.parts)
    return entries
