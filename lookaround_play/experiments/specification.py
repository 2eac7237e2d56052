"""The file that says exactly what was run, kept beside the results."""

from pathlib import Path
from typing import TypeVar

import msgspec

from lookaround_play.core.archive import decode, encode
from lookaround_play.core.errors import InputError
from lookaround_play.core.storage import atomic_write
from lookaround_play.version import __version__

Content = TypeVar("Content")

FILE_NAME = "specification.json"
_FORMAT_VERSION = 1
REVISION = 2
"""Raise this when any game's `revision` rises, or a default changes what a sweep file means.

Then teach `SweepFolder` which new cell replaces each old one, so that old folders still resume.
"""


class _Specification(msgspec.Struct):
    format: str
    format_version: int
    version: str  # of lookaround-play
    revision: int
    content: msgspec.Raw


def write_specification(folder: Path, kind: str, content: object, *, overwrite: bool) -> None:
    encoded = msgspec.Raw(encode(content))
    whole = _Specification(kind, _FORMAT_VERSION, __version__, REVISION, encoded)
    with atomic_write(folder / FILE_NAME, overwrite=overwrite) as file:
        file.write(msgspec.json.format(msgspec.json.encode(whole)) + b"\n")


def read_specification(folder: Path, kind: str, schema: type[Content]) -> tuple[int, Content]:
    """The `REVISION` of the release that wrote the file, and the file's content."""
    path = folder / FILE_NAME
    foreign = InputError(f"{path} does not describe a {kind}. Choose another folder.")
    try:
        whole = msgspec.json.decode(path.read_bytes(), type=_Specification)
        if whole.format_version > _FORMAT_VERSION:
            raise InputError(f"{path} is from lookaround-play {whole.version}. Upgrade to use it.")
        if whole.format != kind:
            raise foreign
        return whole.revision, decode(whole.content, schema)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except msgspec.DecodeError:
        raise foreign from None
