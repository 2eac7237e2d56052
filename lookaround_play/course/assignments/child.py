"""Run students' code in a child process, within limits. This contains accidents, not attacks."""

import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from time import monotonic
from typing import IO, Any

import msgspec
import psutil

from lookaround_play.course.assignments import worker
from lookaround_play.course.assignments.values import plain
from lookaround_play.course.assignments.worker import LOADING_SECONDS, TOO_BIG, TOO_SLOW, Job

MAX_MEMORY = 400_000_000  # with the grader beside it, this fits Gradescope's 768 MB
MAX_REPLY_BYTES = 2_000_000
WALL_TIME_FACTOR = 20
"""Limits are in processor time, so a busy machine changes no mark. Code that only waits uses
none, and is stopped when this many times its limit has passed on the clock."""

_INHERITED = ("PATH", "HOME", "SYSTEMROOT", "USERPROFILE", "APPDATA", "LD_LIBRARY_PATH")
_SETTINGS = {
    "PYTHONHASHSEED": "0",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MPLBACKEND": "Agg",  # a leftover plt.show() opens no window
}
_RUN_VARIABLE = "LOOKAROUND_PLAY_RUN"
_LAUNCH = "import sys; sys.path.append(sys.argv[1]); import {} as w; w.main()"
WAITING = "It ran out of time. Is it waiting for something?"
EXITED = "Python exited with status {} before the code had answered."

Files = Mapping[str, bytes]


class Reply(msgspec.Struct, frozen=True):
    value: Any = None
    error: str = ""  # the kind, such as KeyError
    what: str = ""
    lines: list[str] = []
    printed: str = ""


Runner = Callable[[Files, Job], list[Reply]]
"""Gives the reply to loading, then those to the calls. The list ends early only on an error."""


def run_in_child(files: Files, job: Job, cancelled: threading.Event | None = None) -> list[Reply]:
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stdout:
        stdin.write(msgspec.json.encode(job))
        stdin.seek(0)
        with child_process(files, worker.__name__, stdin, stdout) as child:
            stop = _supervise(child, stdout, job["seconds"], cancelled or threading.Event())
        replies = _read_replies(stdout)[: 1 + len(job["calls"])]
    if len(replies) <= len(job["calls"]) and not (replies and replies[-1].error):
        replies.append(stop)
    return replies


@contextmanager
def child_process(
    files: Files, module: str, stdin: Any, stdout: Any
) -> Iterator["subprocess.Popen[bytes]"]:
    """Run this module's `main` among copies of the files, in a folder that is then thrown away."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name, content in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(content)
        root = Path(__file__).resolve().parents[3]  # the child finds the package here
        environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        older = set(psutil.pids())
        child = subprocess.Popen(
            [sys.executable, "-P", "-X", "utf8", "-c", _LAUNCH.format(module), str(root)],
            stdin=stdin,
            stdout=stdout,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            env=environment | _SETTINGS | {_RUN_VARIABLE: folder},
            start_new_session=True,  # this and the next keep the teacher's Ctrl-C from it
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        try:
            yield child
        finally:
            kill(child)
            _kill_detached(folder, older)


def _supervise(
    child: "subprocess.Popen[bytes]", stdout: IO[bytes], seconds: float, cancelled: threading.Event
) -> Reply:
    """Wait until the child ends or passes a limit. Returns the error for an unanswered call."""
    give_up = monotonic() + WALL_TIME_FACTOR * max(seconds, 1)
    while True:
        with suppress(subprocess.TimeoutExpired):
            child.wait(0.03)
        if os.fstat(stdout.fileno()).st_size > MAX_REPLY_BYTES:
            return Reply(error="TooLong", what="It returned far too much data.")
        if child.returncode is not None:
            return Reply(error="Exited", what=EXITED.format(child.returncode))
        used, memory = usage(child)
        if memory > MAX_MEMORY:
            return Reply(error="MemoryError", what=TOO_BIG)
        if used > LOADING_SECONDS + seconds + 1:
            return Reply(error="Timeout", what=TOO_SLOW.format(seconds))
        if monotonic() > give_up or cancelled.is_set():
            return Reply(error="Timeout", what=WAITING)


def _process_tree(child: "subprocess.Popen[bytes]") -> list[psutil.Process]:
    with suppress(psutil.Error):
        if child.returncode is None:
            process = psutil.Process(child.pid)
            return [process, *process.children(recursive=True)]
    return []


def usage(child: "subprocess.Popen[bytes]") -> tuple[float, int]:
    seconds, memory = 0.0, 0
    for process in _process_tree(child):
        with suppress(psutil.Error):
            seconds += sum(process.cpu_times()[:4])
            memory += process.memory_info().rss
    return seconds, memory


def kill(child: "subprocess.Popen[bytes]") -> None:
    for process in _process_tree(child):
        with suppress(psutil.Error):
            process.kill()
    if sys.platform != "win32":  # its group also holds the processes that it has orphaned
        with suppress(OSError):
            os.killpg(child.pid, signal.SIGKILL)
    child.wait()


def _kill_detached(folder: str, older: set[int]) -> None:
    """Kill processes that left the child's group. They are found by an inherited variable."""
    for pid in set(psutil.pids()) - older:
        with suppress(psutil.Error, OSError):
            process = psutil.Process(pid)
            if process.environ().get(_RUN_VARIABLE) == folder:
                process.kill()


def _read_replies(stdout: IO[bytes]) -> list[Reply]:
    stdout.seek(0)
    replies = []
    with suppress(msgspec.DecodeError, ValueError, RecursionError, OverflowError):
        for line in stdout.read(MAX_REPLY_BYTES).splitlines():
            reply = msgspec.json.decode(line, type=Reply)
            replies.append(msgspec.structs.replace(reply, value=plain(reply.value)))
    return replies
