"""Run many tasks on every core."""

import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from lookaround_play.core.errors import require_between
from lookaround_play.core.threads import results_in_order

Task = TypeVar("Task")
Result = TypeVar("Result")

MAX_JOBS = 1024
_IDLE_SECONDS = 10  # a process with no work ends, even if its parent was killed


def require_jobs(jobs: int | None) -> None:
    if jobs is not None:
        require_between("--jobs", jobs, 1, MAX_JOBS)


def in_parallel(
    work: Callable[[Task, threading.Event], Result],
    tasks: Sequence[Task],
    jobs: int | None,
    *,
    threads: bool,
) -> Generator[Result]:
    """Yield the results in order. Closing this sets the event, which asks the work to stop.

    Threads start at once, but only compiled code can run in several at a time.
    """
    require_jobs(jobs)
    jobs, stop = min(jobs or os.cpu_count() or 1, len(tasks)), threading.Event()
    if threads:
        pool = ThreadPoolExecutor(jobs)
        try:
            yield from results_in_order(pool.submit(work, task, stop) for task in tasks)
        finally:
            stop.set()
            pool.shutdown(wait=False, cancel_futures=True)
    elif jobs == 1:
        yield from (work(task, stop) for task in tasks)
    else:
        # Unlike the standard library's, these processes take classes from a notebook or a script.
        from loky import ProcessPoolExecutor

        processes = ProcessPoolExecutor(
            jobs, timeout=_IDLE_SECONDS, initializer=_leave_the_terminal_to_the_parent
        )
        try:
            yield from results_in_order(processes.submit(_in_process, work, task) for task in tasks)
        finally:
            processes.shutdown(kill_workers=True)


def _in_process(work: Callable[[Task, threading.Event], Result], task: Task) -> Result:
    return work(task, threading.Event())


def _leave_the_terminal_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    warnings.simplefilter("ignore")
    sys.stdout = sys.stderr
