"""The container for what users store: a zip of a versioned JSON header and NumPy arrays.

Nothing in it is pickled, so opening one runs no code.
"""

import zipfile
import zlib
from collections.abc import Mapping, Sequence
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


def encode(content: object) -> bytes:
    """As JSON. A class that msgspec does not know has the methods `stored` and `from_stored`."""
    return msgspec.json.encode(content, enc_hook=lambda value: value.stored())


def decode(text: Any, schema: type[Header]) -> Header:
    def restore(kind: Any, stored: Any) -> Any:
        return kind.from_stored(stored)

    return msgspec.json.decode(text, type=schema, dec_hook=restore)


def write_archive(
    path: Path, kind: Format, header: object, arrays: Arrays, *, overwrite: bool
) -> None:
    envelope = _Envelope(kind.name, kind.version, msgspec.Raw(encode(header)))
    with (
        atomic_write(path, overwrite=overwrite) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        archive.writestr(_HEADER, msgspec.json.encode(envelope))
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as member:
                np.save(member, array, allow_pickle=False)


def read_any(path: Path, kinds: Sequence[Format]) -> tuple[Format, Any, Arrays]:
    """A file in one of several formats: which it is, its header as plain data, and its arrays."""
    envelope, arrays = _unpack(path)
    kind = next((kind for kind in kinds if kind.name == envelope.format), kinds[0])
    return Format(envelope.format, envelope.version), _decoded(path, envelope, kind, dict), arrays


def require_arrays(arrays: Arrays, **expected: tuple[tuple[int, ...], str]) -> None:
    """Each name comes with a shape and a NumPy kind. Raises ValueError."""
    for name, form in expected.items():
        array = arrays.get(name)
        if array is None or (array.shape, array.dtype.kind) != form or not np.isfinite(array).all():
            raise ValueError(f"its array '{name}' does not fit the rest")


def read_archive(path: Path, kind: Format, schema: type[Header]) -> tuple[Header, Arrays]:
    envelope, arrays = _unpack(path)
    return _decoded(path, envelope, kind, schema), arrays


def _decoded(path: Path, envelope: _Envelope, kind: Format, schema: type[Header]) -> Header:
    if envelope.format != kind.name:
        raise InputError(f"{path} holds a {envelope.format}, not a {kind.name}.")
    if envelope.version > kind.version:
        raise InputError(
            f"{path} was saved by a newer lookaround-play (format {envelope.version}; "
            f"this one reads up to {kind.version}). Upgrade to open it."
        )
    try:
        return decode(envelope.content, schema)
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
