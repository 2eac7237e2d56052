"""Where a result goes, by one rule: finished work is never overwritten unasked, or thrown away."""

from collections.abc import Iterable
from pathlib import Path
from typing import Protocol

from lookaround_play.core.errors import InputError
from lookaround_play.core.storage import require_writable, spare_file


class Writer(Protocol):
    def __call__(self, path: Path, *, overwrite: bool) -> None: ...


class Destination:
    """Make this before the work, so that none is done for a file that cannot be written.

    A result that cannot go to `path` is kept in the user's data folder, under the name `spare`,
    in which {} stands for a number. `resumed` is the file that this run goes on from.
    """

    def __init__(
        self,
        path: Path | None,
        spare: str,
        *,
        force: bool = False,
        inputs: Iterable[Path] = (),
        resumed: Path | None = None,
    ) -> None:
        self.path, self._spare_name = path, spare
        self._spare: Path | None = None
        self._is_ours = bool(path and resumed and _same_file(path, resumed))
        self._problem = ""
        if path is None and force:
            raise InputError("--force does not apply: no file is to be written.")
        if path and not self._is_ours:
            if any(_same_file(path, each) for each in inputs):
                raise InputError(
                    f"{path} is what this command reads. Give the result another name."
                )
            require_writable(path, overwrite=force)
        self._stamp = _stamp(path) if path else None

    def save(self, write: Writer, *, finished: bool = True) -> Path:
        """Returns where it went. Unfinished work replaces only a file that it came from."""
        if self.path and (finished or self._is_ours or self._stamp is None):
            try:
                if (found := _stamp(self.path)) not in (None, self._stamp):
                    raise InputError(f"Another run wrote {self.path} while this one worked.")
                write(self.path, overwrite=found is not None)
            except InputError as error:
                self._problem = str(error)
            else:
                self._stamp, self._is_ours, self._problem = _stamp(self.path), True, ""
                if self._spare:
                    self._spare.unlink(missing_ok=True)
                    self._spare = None
                return self.path
        self._spare = self._spare or spare_file(self._spare_name)
        write(self._spare, overwrite=True)
        return self._spare

    def require_reached(self) -> None:
        """Call this last: a script that reads `path` next must learn that it was not written."""
        if self._problem:
            raise InputError(f"{self._problem} The result is kept in {self._spare}")


def _same_file(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)


def _stamp(path: Path) -> tuple[int, int, int] | None:
    """It changes when the file is replaced."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
