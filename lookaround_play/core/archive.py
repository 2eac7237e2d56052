"""The container for what users store: a zip of a versioned JSON header and NumPy arrays.

Nothing in it is pickled, so opening one runs no code.
"""

import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from lookaround_play.core.errors import InputError
from lookaround_play.core.storage import atomic_write

Header = TypeVar("Header")
Arrays = Mapping[str, NDArray[Any]]

MAX_UNPACKED_BYTES = 500_000_000
_HEADER = "header.json"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, MemoryError)


class Format(NamedTuple):
    name: str  # as it reads in a sentence: "tabular agent"
    version: int


class _Envelope(msgspec.Struct):
    format: str
    version: int
    content: msgspec.Raw


def write_archive(
    path: Path, kind: Format, header: object, arrays: Arrays, *, overwrite: bool
) -> None:
    envelope = _Envelope(kind.name, kind.version, msgspec.Raw(msgspec.json.encode(header)))
    with (
        atomic_write(path, overwrite=overwrite) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        archive.writestr(_HEADER, msgspec.json.encode(envelope))
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as member:
                np.save(member, array, allow_pickle=False)


def stored_format(path: Path) -> str:
    """The name of the format that a file claims to hold."""
    return _unpack(path)[0].format


def read_archive(path: Path, kind: Format, schema: type[Header]) -> tuple[Header, Arrays]:
    envelope, arrays = _unpack(path)
    if envelope.format != kind.name:
        raise InputError(f"{path} holds a {envelope.format}, not a {kind.name}.")
    if envelope.version > kind.version:
        raise InputError(
            f"{path} was saved by a newer lookaround-play (format {envelope.version}; "
            f"this one reads up to {kind.version}). Upgrade to open it."
        )
    try:
        return msgspec.json.decode(envelope.content, type=schema), arrays
    except msgspec.DecodeError as error:
        raise InputError(f"{path} is damaged: {error}") from None


def _unpack(path: Path) -> tuple[_Envelope, Arrays]:
    foreign = InputError(f"{path} is not a file that lookaround-play saved.")
    try:
        with path.open("rb") as file:
            if not b"PK".startswith(file.read(2)):
                raise foreign
        with zipfile.ZipFile(path) as archive:
            if _HEADER not in archive.namelist():
                raise foreign
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(f"{path} unpacks to over {MAX_UNPACKED_BYTES:,} bytes, the limit.")
            envelope = msgspec.json.decode(archive.read(_HEADER), type=_Envelope)
            return envelope, {
                name.removesuffix(".npy"): np.lib.format.read_array(archive.open(name))
                for name in archive.namelist()
                if name.endswith(".npy")
            }
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except (*_DAMAGE, msgspec.DecodeError):
        raise InputError(f"{path} is cut short or damaged. Copy or save it again.") from None
