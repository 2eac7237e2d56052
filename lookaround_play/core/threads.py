"""Work that must not stall the screen, or the answer to Ctrl-C."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

PROGRESS: ContextVar[Callable[[int], None]] = ContextVar("progress", default=lambda states: None)
"""It is told how many of a board's states have been listed, and 0 at the end. It may raise."""


@contextmanager
def telling(tell: Callable[[int], None]) -> Iterator[None]:
    token = PROGRESS.set(tell)
    try:
        yield
    finally:
        PROGRESS.reset(token)


def listing(states: int) -> str:
    return f"Listing the board's states: {states:,}" if states else ""


def in_background(work: Callable[[], T]) -> Future[T]:
    """Run on a thread that, unlike a pool's, does not keep the program open when the user quits."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


def interruptibly(work: Callable[[], T]) -> T:
    """Run work that calls compiled code, in a way that Ctrl-C can stop.

    Python handles Ctrl-C in the main thread, and there Numba may ignore it or crash. So the main
    thread only waits.
    """
    if threading.current_thread() is not threading.main_thread():
        return work()
    future = in_background(work)
    try:
        while not future.done():
            wait([future], timeout=0.1)  # on Windows, Ctrl-C cannot break a wait with no limit
    finally:
        wait([future], timeout=0.3)  # short work ends, so that what it learnt can be saved
    return future.result()
