"""A student's slip must not take the terminal with it."""

import os
import select
import signal
import subprocess
import sys
import time

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="drives a POSIX terminal")

AGENT = """class A:
    def value(self, state, action):
        return 0.0
    def learn(self, step):
        {}
"""


@pytest.fixture
def watch(tmp_path):
    ours, theirs = os.openpty()
    children = []

    def start(slip):
        (tmp_path / "stuck.py").write_text(AGENT.format(slip))
        command = [sys.executable, "-m", "lookaround_play", "--agent", "stuck.py:A", "--watch"]
        terminal = os.environ | {"TERM": "xterm", "COLUMNS": "160", "LINES": "45"}
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        children.append(subprocess.Popen(command, cwd=tmp_path, env=terminal, **streams))
        return children[0], ours

    yield start
    children[0].kill()


def read_until(terminal, done):
    shown, deadline = b"", time.monotonic() + 60
    while not done(shown):
        assert time.monotonic() < deadline, shown[-500:]
        if select.select([terminal], [], [], 0.1)[0]:
            shown += os.read(terminal, 65536)
    return shown.decode(errors="replace")


@pytest.mark.parametrize(("leave", "status"), [(b"q", 0), (b"\x03", 130), (signal.SIGTERM, 143)])
@pytest.mark.slow
def test_in_an_endless_loop_the_screen_names_the_line_and_answers(watch, leave, status):
    child, terminal = watch("while True: pass")
    read_until(terminal, lambda shown: b"stuck.py, line 5: while True" in shown)
    os.write(terminal, leave) if isinstance(leave, bytes) else child.send_signal(leave)
    read_until(terminal, lambda _: child.poll() is not None)
    assert child.returncode == status


@pytest.mark.parametrize("slip", ["input('next? ')", "breakpoint()"])
def test_waiting_for_the_keyboard_ends_with_their_line(watch, slip):
    child, terminal = watch(slip)
    shown = read_until(terminal, lambda shown: f"line 5: {slip}".encode() in shown)
    assert "while the screen has the keyboard" in shown
    assert child.wait(60) == 2
