"""The child process: it calls a student's function, and reports what came back.

It is told the arguments, never the answers. It reads one job on standard input, and writes a line
of JSON once the file has loaded and another after each call. It starts anew for each question, so
it imports little.
"""

import io
import json
import os
import random
import sys
import threading
import time
import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any, TextIO, TypedDict

from lookaround_play.core.user_code import explain, load_module, own_lines
from lookaround_play.course.assignments.imports import FailedImport, limit_imports
from lookaround_play.course.assignments.values import plain, revive

LOADING_SECONDS = 5
MAX_PRINTED = 250_000  # bytes in one call
TOO_SLOW = "It ran past its limit of {:g} s of processor time."
TOO_BIG = "It ran out of memory. Is there a list that never stops growing?"


class Job(TypedDict):
    file: str
    libraries: list[str]
    function: str
    calls: list[list[Any]]
    draws: int  # if not 0, repeat each call with a random generator and count the answers
    seed: int
    seconds: float


class FloodError(BaseException):
    """Not an `Exception`, so that the student's own handlers let it through."""


class Printout(io.RawIOBase):
    """Keeps the start of what the code prints, and stops a flood."""

    def __init__(self) -> None:
        self.start, self.size = b"", 0

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.start += data[: 600 - len(self.start)]
        self.size += len(data)
        if self.size > MAX_PRINTED:
            raise FloodError
        return len(data)


def replies(path: Path, job: Job) -> Iterator[dict[str, Any]]:
    """A reply for loading the file and then, if that went well, one for each call."""
    printout = Printout()
    stream = io.TextIOWrapper(printout, "utf-8", "replace", write_through=True)  # type: ignore[type-var]

    def attempt(step: Any, *args: Any) -> dict[str, Any]:
        printout.start, printout.size = b"", 0
        _seed_globals(job["seed"])
        try:
            with redirect_stdout(stream), redirect_stderr(stream):
                reply = {"value": step(*args)}
        except BaseException as error:
            reply = failure(error, path.parent)
        return reply | {"printed": printout.start.decode(errors="replace")}

    def call(module: ModuleType, args: list[Any]) -> Any:
        if not hasattr(module, job["function"]):
            raise NameError(f"{path.name} has no function called {job['function']}")
        function = getattr(module, job["function"])
        if not job["draws"]:
            return plain(function(*revive(args, module)))
        rng, counts = random.Random(job["seed"]), Counter[str]()
        given, untouched = revive(args, module), revive(args, module)
        for _ in range(job["draws"]):
            printout.size = 0
            counts[str(function(*given, rng))] += 1
            if given != untouched:
                given = revive(args, module)
        return {answer: count / job["draws"] for answer, count in sorted(counts.items())}

    loaded = attempt(load_module, path)
    module = loaded.pop("value", None)
    yield loaded
    if module:
        yield from (attempt(call, module, args) for args in job["calls"])


def _seed_globals(seed: int) -> None:
    """Code that ignores the generator it was given still gets the same mark every time."""
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed)


def failure(error: BaseException, folder: Path) -> dict[str, Any]:
    what, lines = explain(error, folder)
    if isinstance(error, FloodError):
        what = f"It printed more than {MAX_PRINTED:,} bytes of output. Take out that print()."
    elif isinstance(error, EOFError):
        what = "The code called input(), and there is nobody to answer. Take that call out."
    elif isinstance(error, MemoryError):
        what = TOO_BIG
    elif type(error).__name__ == "BdbQuit":
        what = "The code called breakpoint(), and there is nobody to debug it. Take that call out."
    elif isinstance(error, NameError | TypeError) and FailedImport.errors:
        what += f". An import had failed: {FailedImport.errors[0]}"
    return {"error": type(error).__name__, "what": what[:300], "lines": lines[-4:]}


class Stopwatch:
    """Stops slow code from inside the child, to report its line. The parent has a limit too."""

    def __init__(self, channel: TextIO, folder: Path) -> None:
        self._channel, self._folder = channel, folder
        self.allow(LOADING_SECONDS)
        threading.Thread(target=self._watch, args=[threading.get_ident()], daemon=True).start()

    def allow(self, seconds: float) -> None:
        self._seconds, self._deadline = seconds, time.process_time() + seconds

    def _watch(self, thread: int) -> None:
        while time.process_time() < self._deadline:
            time.sleep(0.05)
        lines = own_lines(traceback.extract_stack(sys._current_frames()[thread]), self._folder)
        reply = {"error": "Timeout", "what": TOO_SLOW.format(self._seconds), "lines": lines[-4:]}
        send(reply, self._channel)
        os._exit(0)


def send(reply: dict[str, Any], channel: TextIO) -> None:
    channel.write(json.dumps(reply) + "\n")
    channel.flush()


def _refuse_breakpoint(*_: object, **__: object) -> None:
    from bdb import BdbQuit

    raise BdbQuit


def confine(libraries: list[str]) -> tuple[TextIO, Stopwatch]:
    """Get ready for a student's code. Returns the channel to the parent, and the stopwatch."""
    channel = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # from here on, nothing printed can pass for a reply
    limit_imports(Path.cwd(), libraries)
    sys.breakpointhook = _refuse_breakpoint
    return channel, Stopwatch(channel, Path.cwd())


def main() -> None:
    job: Job = json.load(sys.stdin)
    channel, stopwatch = confine(job["libraries"])
    for index, reply in enumerate(replies(Path.cwd() / job["file"], job)):
        send(reply, channel)
        if index == 0:
            stopwatch.allow(job["seconds"])
    os._exit(0)  # without waiting for any thread that the code left behind
