"""The folders in which visitors' progress and high scores are kept, one for each browser."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from os import utime
from pathlib import Path

MOST_BROWSERS = 2000


class Folders:
    """Past the limit, the browser that has been away longest is forgotten."""

    def __init__(self, root: Path, limit: int = MOST_BROWSERS) -> None:
        self._root, self._limit = root.absolute(), limit
        self._in_use: set[Path] = set()
        root.mkdir(mode=0o700, parents=True, exist_ok=True)

    @contextmanager
    def use(self, cookie: str) -> Iterator[Path]:
        # A hash is always a safe name, and does not give away the cookie.
        folder = self._root / hashlib.sha256(cookie.encode(errors="replace")).hexdigest()[:32]
        folder.mkdir(parents=True, exist_ok=True)
        self._in_use.add(folder)
        try:
            yield folder
        finally:
            self._in_use.remove(folder)
            with suppress(OSError):
                self._put_away(folder)

    def _put_away(self, folder: Path) -> None:
        if not any(folder.iterdir()):
            folder.rmdir()  # so that somebody who only looks pushes nobody out
            return
        utime(folder)
        newest_first = sorted(self._root.iterdir(), key=lambda each: -each.stat().st_mtime_ns)
        for old in set(newest_first[self._limit :]) - self._in_use:
            shutil.rmtree(old, ignore_errors=True)
