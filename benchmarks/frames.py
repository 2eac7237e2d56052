"""The cost of a frame, for each game and view: in a 200x50 terminal and a 1920x1080 window.

Run: python benchmarks/frames.py [WORD]      (only the rows with WORD in their names)

A frame is all that the front end's thread does from one tick to the next: the game, its scene, the
painting and the output. It is counted in that thread's CPU time, so other programs do not show.
The terminal is the real app on a pseudo-terminal. The window is real if there is a display.
"""

import asyncio
import json
import os
import resource
import select
import sys
import tempfile
import time
from concurrent.futures import wait
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import numpy as np
from measure import peak_megabytes, report
from responsiveness import on_terminal

from lookaround_play.play.launch import open_match
from lookaround_play.play.match import MatchWrapper
from lookaround_play.run.options import Options

SECONDS = 4
FASTEST_SEEN, FLAT_OUT = "+++", "+" * 12
SARSA = {"agent": "sarsa", "layout": "v2"}
LINEAR = {"agent": "approximate-q", "layout": "medium"}
CASES = {  # what to open, and the keys to press first
    "play PacMan": ({"layout": "full"}, ""),
    "play Pong": ({"game": "pong"}, ""),
    "play Breakout": ({"game": "breakout"}, ""),
    "watch PacMan, Q-values": (SARSA, FASTEST_SEEN),
    "watch PacMan, state values": (SARSA, FASTEST_SEEN + "v"),
    "watch PacMan, visits": (SARSA, FASTEST_SEEN + "vv"),
    "watch PacMan, optimum": (SARSA, FASTEST_SEEN + "vvv"),
    "watch PacMan, flat out": (SARSA, FLAT_OUT),
    "watch grid Pong": ({"agent": "sarsa", "layout": "p2"}, FASTEST_SEEN),
    "watch grid Breakout": ({"agent": "sarsa", "layout": "b3"}, FASTEST_SEEN),
    "watch Gridworld": ({"agent": "sarsa", "game": "gridworld"}, FASTEST_SEEN),
    "watch approximate-q": (LINEAR, FASTEST_SEEN),
    "watch approximate-q, Q-values": (LINEAR, FASTEST_SEEN + "v"),
    "watch approximate-q, full maze": (LINEAR | {"layout": "full"}, FASTEST_SEEN + "v"),
    "watch approximate-q, flat out": (LINEAR, FLAT_OUT),
    "watch a network, Pong": ({"agent": "success-learning", "game": "pong"}, ""),
    "watch a network, Breakout": ({"agent": "success-learning", "game": "breakout"}, ""),
}


class Timed(MatchWrapper):
    """Notes the time at each tick, and keeps a person's game moving."""

    def __init__(self, case):
        options, keys = case
        self._person = "agent" not in options
        self.inner = open_match(Options.among({"seed": 1, **options}), watch=not self._person)
        for key in keys:
            self.press(key)
        self._warm_up()
        self._moves = cycle(["left", "up", "right", "down"])
        self.ticks = []

    def _warm_up(self):
        """Compiling happens once, in the background, and is not what is measured here."""
        self.inner.advance(0.01)
        wait(filter(None, (getattr(self.inner, name, None) for name in ("_compiling", "warm"))))

    @property
    def finished(self):
        return len(self.ticks) > 5 and self.ticks[-1][1] - self.ticks[0][1] >= SECONDS

    def advance(self, seconds):
        self.ticks.append((time.thread_time(), time.perf_counter()))
        if self._person and len(self.ticks) % 15 == 1:
            self.press(next(self._moves))
        super().advance(seconds)


def in_terminal(case):
    from lookaround_play.terminal.app import LookaroundApp
    from lookaround_play.terminal.match_screen import MatchScreen

    match = Timed(case)

    async def leave_in_time(pilot):
        while not match.finished:
            await asyncio.sleep(0.2)
        pilot.app.exit()

    LookaroundApp(MatchScreen(match)).run(auto_pilot=leave_in_time)
    return match.ticks


def in_window(case):
    if sys.platform == "linux" and not (os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY")):
        os.environ["SDL_VIDEODRIVER"] = "dummy"
    from lookaround_play.window.app import App
    from lookaround_play.window.pages import MatchPage

    class TimedPage(MatchPage):
        def advance(self, seconds):
            self.done = self.match.finished
            return super().advance(seconds)

    app = App(TimedPage(match := Timed(case)))
    app.display.window.size = 1920, 1080
    app.speaker.muted = True
    app.run()
    return match.ticks


class Frames(NamedTuple):
    median_ms: float
    slow_ms: float  # the 95th percentile
    rate: float
    megabytes: float


def measure(front_end, case):
    """In a process of its own, so that no case finds another's caches or threads."""
    with tempfile.TemporaryDirectory() as folder:
        results = Path(folder) / "ticks.json"
        os.environ["LOOKAROUND_PLAY_DATA"] = folder  # these are nobody's high scores
        command = [sys.executable, __file__, front_end, json.dumps(case), results]
        with on_terminal(command=command, rows=50, columns=200, cold=False) as (child, terminal):
            output = b""
            while child.poll() is None:
                if select.select([terminal], [], [], 0.05)[0]:
                    output = output[-2000:] + os.read(terminal, 1 << 16)
        if child.returncode:
            sys.exit(output.decode(errors="replace"))
        ticks, megabytes = json.loads(results.read_text())
    cpu, wall = np.diff(ticks[1:], axis=0).T
    return Frames(*(1000 * np.percentile(cpu, [50, 95])), 1 / wall.mean(), megabytes)


def main(word=""):
    print("Case (median frame; frames a second reached), and the 95th percentile of frames")
    for front_end, rate in (("terminal", 30), ("window", 60)):
        for name in CASES:
            if word in f"{front_end} {name}":
                median, slow, achieved, _ = measure(front_end, CASES[name])
                label = f"{front_end} {name} ({median:.1f} ms; {achieved:.0f}/s)"
                report(label, slow, "ms", at_most=round(1000 / rate, 1))


if __name__ == "__main__":
    if len(sys.argv) == 4:
        front_end, case, results = sys.argv[1:]
        ticks = {"terminal": in_terminal, "window": in_window}[front_end](json.loads(case))
        megabytes = peak_megabytes(resource.getrusage(resource.RUSAGE_SELF))
        Path(results).write_text(json.dumps([ticks, megabytes]))
        os._exit(0)  # without waiting for a learner's thread
    main(*sys.argv[1:])
