"""How a visitor's process talks to the server.

Textual's own reader waits on standard input itself. On Windows that loses a lone Esc, which only
a pause tells from the start of an arrow key. It also hangs any library that looks at standard
input as it loads, as SciPy's does.
"""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from textual.app import App
from textual.drivers.web_driver import WebDriver

from lookaround_play.core.threads import in_background

_PAUSE = 0.05  # seconds
_TIME_TO_END = 10


class VisitDriver(WebDriver):
    def __init__(self, app: App[Any], before_drawing: Callable[[], None], **options: Any) -> None:
        super().__init__(app, **options)
        self._input_reader = _Input(app.exit)  # type: ignore[assignment]
        self._before_drawing = before_drawing

    def write(self, data: str) -> None:
        self._before_drawing()
        super().write(data)


class _Input:
    """Yields what arrives, and empty bytes in each pause. When the input ends, so does the app."""

    def __init__(self, end_app: Callable[[], None]) -> None:
        self._end_app = end_app
        self._chunks: SimpleQueue[bytes | None] = SimpleQueue()
        self._pipe = os.dup(0)
        with open(os.devnull, "rb") as nothing:  # noqa: PTH123
            os.dup2(nothing.fileno(), 0)
        in_background(self._read)

    def __iter__(self) -> Iterator[bytes]:
        while True:
            try:
                chunk = self._chunks.get(timeout=_PAUSE)
            except Empty:
                chunk = b""
            if chunk is None:
                return
            yield chunk

    def close(self) -> None:
        self._chunks.put(None)

    def _read(self) -> None:
        with suppress(OSError):
            while chunk := os.read(self._pipe, 4096):
                self._chunks.put(chunk)
        self._end_app()
        time.sleep(_TIME_TO_END)
        os._exit(1)  # the app is stuck, and its visitor's next visit is waiting for it
