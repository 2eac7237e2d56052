"""How quickly the command starts, draws and stops, on a real pseudo-terminal.

Run: python benchmarks/responsiveness.py
"""

import os
import pty
import select
import signal
import subprocess
import tempfile
import termios
import time
from contextlib import contextmanager

from measure import COMMAND, report, run_command

WATCH = ("--agent", "sarsa", "--watch")


@contextmanager
def on_terminal(*args, command=COMMAND, rows=24, columns=80, cold=True):
    """Yield the child and our end of its terminal. If `cold`, it has no compiled code."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (rows, columns))
    with tempfile.TemporaryDirectory() as cache:
        env = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        env |= {"XDG_CACHE_HOME": cache} if cold else {}
        ends = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        child = subprocess.Popen([*command, *args], env=env, **ends)
        try:
            yield child, ours
        finally:
            child.kill()
            child.wait()
            os.close(ours)
            os.close(theirs)


def read_until(terminal, done, limit=30):
    """Keep the terminal drained until `done(all output so far)`. Returns the seconds it took."""
    began, seen = time.perf_counter(), b""
    while not done(seen) and time.perf_counter() - began < limit:
        if select.select([terminal], [], [], 0.005)[0]:
            seen += os.read(terminal, 1 << 16)
    return time.perf_counter() - began


def first_frame():
    with on_terminal(*WATCH) as (_, terminal):
        return read_until(terminal, lambda seen: b"Latest update" in seen)


def time_to_stop(args, after, keys=b""):
    with on_terminal(*args) as (child, terminal):
        if keys:
            read_until(terminal, lambda seen: b"Latest update" in seen)
            os.write(terminal, keys)
        read_until(terminal, lambda _: False, limit=after)
        if keys:
            os.write(terminal, b"\x03")
        else:
            child.send_signal(signal.SIGINT)
        seconds = read_until(terminal, lambda _: child.poll() is not None)
        assert child.returncode == 130, child.returncode
        return seconds


def main():
    report("--help", min(run_command("--help").seconds for _ in range(5)), "s", at_most=0.3)
    report("first frame, nothing compiled", min(first_frame() for _ in range(3)), "s", at_most=1.5)
    long_run = ("compare", "--noise", "0.1", "--agents", "100000")
    for name, args, after, keys in (
        ("watching at top speed, while compiling", WATCH, 1.5, b"+" * 12),
        ("watching at top speed", WATCH, 8, b"+" * 12),
        ("compare, while compiling", long_run, 1.5, b""),
        ("compare", long_run, 8, b""),
        ("train", ("train", "--episodes", "100000000"), 8, b""),
    ):
        report(f"Ctrl-C: {name}", time_to_stop(args, after, keys), "s", at_most=1)
    report(
        "refusing the full maze", run_command("inspect", "--layout", "full", status=2).seconds, "s"
    )


if __name__ == "__main__":
    main()
