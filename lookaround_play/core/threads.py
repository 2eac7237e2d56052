"""Work that must not stall the screen, or the answer to Ctrl-C."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

_LONGEST_WAIT = 0.1  # seconds; on Windows, Ctrl-C is noticed only between waits for a lock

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


def result_of(future: Future[T]) -> T:
    """Like `future.result()`, but Ctrl-C can break the wait on every system."""
    while not future.done():
        wait([future], _LONGEST_WAIT)
    return future.result()


def results_in_order(futures: Iterable[Future[T]]) -> Iterator[T]:
    pending = deque(futures)
    while pending:
        yield result_of(pending.popleft())  # so that a result is not kept after its use


def results_as_finished(futures: Iterable[Future[T]]) -> Iterator[T]:
    pending = set(futures)
    while pending:
        done, pending = wait(pending, _LONGEST_WAIT, FIRST_COMPLETED)
        yield from (future.result() for future in done)


def interruptibly(work: Callable[[], T]) -> T:
    """Run work that calls compiled code, in a way that Ctrl-C can stop.

    Python handles Ctrl-C in the main thread, and there Numba may ignore it or crash. So the main
    thread only waits.
    """
    if threading.current_thread() is not threading.main_thread():
        return work()
    future = in_background(work)
    try:
        return result_of(future)
    finally:
        wait([future], timeout=0.3)  # short work ends, so that what it learnt can be saved
