"""Users' files: text is read within a size limit, and a write happens whole or not at all."""

import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

import platformdirs

from lookaround_play.core.errors import ExistsError, InputError

MAX_TEXT_BYTES = 1_000_000
DATA_VARIABLE = "LOOKAROUND_PLAY_DATA"
_VISITOR_VARIABLE = "LOOKAROUND_PLAY_VISITOR"
_IN_USE = (5, 32)  # Windows' codes for "access denied" and "sharing violation"


def user_path(typed: str | Path) -> Path:
    """With `~` spelt out. `Path.expanduser` would fail on a file called `~draft.lay`."""
    return Path(os.path.expanduser(typed))  # noqa: PTH111


def data_folder() -> Path:
    """Where what the user has earned is kept, such as high scores."""
    chosen = os.environ.get(DATA_VARIABLE)
    return user_path(chosen) if chosen else platformdirs.user_data_path("lookaround-play")


def spare_file(name: str) -> Path:
    """A new, empty file in the data folder. The first free number replaces {} in its name."""
    for number in count(1):
        path = data_folder() / name.replace("{}", str(number))
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileExistsError):
                path.touch(exist_ok=False)
                break
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}.") from None
    return path


def become_visitor(folder: Path) -> None:
    """For a visitor to `serve`, who has a folder of their own but no shell and no files."""
    os.environ[DATA_VARIABLE] = os.environ[_VISITOR_VARIABLE] = str(folder)


def is_visitor() -> bool:
    return _VISITOR_VARIABLE in os.environ


def read_text(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_TEXT_BYTES + 1)
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it as plain text, in UTF-8.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if len(text) > MAX_TEXT_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_TEXT_BYTES:,} characters.")
    return text


def require_writable(path: Path, *, overwrite: bool) -> None:
    """Call this before long work, so that its result has somewhere to go."""
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is a folder or a device. Give the name of a file.")
    if path.exists() and not overwrite:
        raise ExistsError(path)
    folder = next(parent for parent in path.resolve().parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise InputError(f"Cannot write {path}: {folder} is not a folder that you can write to.")


@contextmanager
def atomic_write(path: Path, *, overwrite: bool) -> Iterator[BinaryIO]:
    """Write beside `path`, then rename: an interruption leaves any earlier file whole."""
    require_writable(path, overwrite=overwrite)
    target = path.resolve()
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if not overwrite:  # claim the name, which another run may have taken meanwhile
                target.touch(exist_ok=False)
            try:
                _replace(draft, target)
            except BaseException:
                if not overwrite:
                    target.unlink()
                raise
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


def _replace(draft: Path, target: Path) -> None:
    """Windows cannot replace a file that is open. A reader or a virus scanner soon lets go."""
    for pause in (0.01, 0.03, 0.1, 0.3, 0.6, 0):  # seconds
        try:
            draft.replace(target)
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
        time.sleep(pause)
    raise PermissionError(0, "it is read-only, or open in another program. Close it there")
