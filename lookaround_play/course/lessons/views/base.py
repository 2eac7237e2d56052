"""What every view offers, and the parts that several share."""

import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future
from contextlib import closing
from functools import partial
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from lookaround_play.core.errors import InputError
from lookaround_play.core.names import require_name
from lookaround_play.core.threads import in_background
from lookaround_play.course.lessons.claims import Facts
from lookaround_play.course.lessons.setup import Setup
from lookaround_play.games.grid import GridGame
from lookaround_play.learning.learner import StepLearner
from lookaround_play.play.match import Match
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import Board, Line, Overlay, Panel, Scene, TextPanel, Tone
from lookaround_play.run.opening import open_training
from lookaround_play.run.options import Options

T = TypeVar("T")

NO_BOARD = Board(0, 0)
SHOW_SECONDS = 5.0  # a run that is quicker than this is slowed down, to be followed
_INITIALS = {"walker": "", "pacman": "P", "ghost": "G", "scared": "G", "flashing": "G", "ball": "B"}


class Ray(NamedTuple):
    """An arrow from the middle of a picture whose edges are at -1 and 1. Up is positive."""

    x: float
    y: float
    tip: str
    tone: Tone


class View(Match):
    """It begins its work at the first `advance`, so a prediction can hold it still."""

    options: ClassVar[tuple[str, ...]]
    code: tuple[str, ...] = ()  # the functions that do what it shows
    rays: Sequence[Ray] | None = None  # drawn in the place of a board

    def __init__(self, setup: Setup) -> None:
        """May be slow, and may raise `InputError`."""

    @property
    def done(self) -> bool:
        """Whether it has shown all that it shows without a key being pressed."""
        return True

    @property
    def busy(self) -> bool:
        """Whether it is waiting for work in the background."""
        return False

    def facts(self) -> Facts:
        """The results that a claim can name, once it is `done`."""
        return {}


class Job(Generic[T]):
    """Results that come one by one from a thread, which the first `poll` starts."""

    def __init__(self, work: Callable[[], Generator[T, None, None]]) -> None:
        self.results: list[T] = []
        self.finished = False
        self._work, self._stop = work, threading.Event()
        self._arrived: list[T] = []
        self._running: Future[None] | None = None

    def poll(self) -> None:
        self._running = self._running or in_background(self._run)
        if self._running.done():
            self._running.result()
            self.finished = True
        self.results = self._arrived[:]

    def close(self) -> None:
        self._stop.set()

    def _run(self) -> None:
        with closing(self._work()) as results:
            for result in results:
                self._arrived.append(result)
                if self._stop.is_set():
                    return


class JobView(View):
    """A view with no keys, which shows a job's results as they come."""

    _job: Job[Any]
    _clock = 0.0

    @property
    def controls(self) -> Sequence[Control]:
        return []

    @property
    def done(self) -> bool:
        return self._job.finished

    @property
    def busy(self) -> bool:
        return not self.done

    def advance(self, seconds: float) -> None:
        self._clock += seconds
        self._job.poll()

    def close(self) -> None:
        self._job.close()


def shown(setup: Setup, known: Sequence[str], usual: Sequence[str]) -> list[str]:
    """The panels that the manifest's `show` asks for."""
    asked = usual if setup.show is None else setup.show
    return [require_name("panel", name, known) for name in asked]


def step_learner(options: Options) -> tuple[StepLearner, int]:
    learner, episodes = open_training(options)
    if not isinstance(learner, StepLearner):
        raise InputError(
            f"This view is for Q-values, and {learner.algorithm.name} has none. Use generations."
        )
    return learner, episodes


def stepping(seek: Callable[[int], None], what: str) -> list[Control]:
    return [
        Control("s", "step", {"s": partial(seek, 1)}, f"On by one {what}."),
        Control("z", "undo", {"z": partial(seek, -1)}, f"Back by one {what}."),
    ]


def dial(label: str, turn: Callable[[int], None], meaning: str) -> Control:
    lower, higher = partial(turn, -1), partial(turn, 1)
    return Control("-/+", label, {"-": lower, "+": higher, "=": higher}, meaning)


def progress_bar(share: float) -> Line:
    filled = round(10 * min(share, 1))
    return [("━" * filled, "good"), ("─" * (10 - filled), "dim")]


def spinner(clock: float) -> Line:
    """For work of unknown length, such as the compiling that a first run needs."""
    return [(f"{'⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏'[int(10 * clock) % 10]} starting", "alert")]


def table(
    title: str, heads: Sequence[str], rows: Sequence[tuple[Tone, Sequence[str]]]
) -> TextPanel:
    """The first column is to the left, and the others to the right."""
    toned: list[tuple[Tone, Sequence[str]]] = [("dim", heads), *rows]
    first, *widths = (max(map(len, cells)) for cells in zip(*(r for _, r in toned), strict=True))
    lines: list[Line] = [
        [("  ".join([name.ljust(first), *map(str.rjust, cells, widths)]), tone)]
        for tone, (name, *cells) in toned
    ]
    return TextPanel(title, lines)


def by_run(names: Sequence[str], facts: Sequence[Facts]) -> Facts:
    """`sarsa.wins` where a step has several runs, and plain `wins` where it has one."""
    return {
        f"{name}.{fact}" if name else fact: value
        for name, own in zip(names, facts, strict=True)
        for fact, value in own.items()
    }


def state_name(game: GridGame[Any], state: Any) -> str:
    """Where the pieces are, as (column, row), and a mark for each dot."""
    sprites = game.sprites(state)
    places = [f"{_INITIALS[s.role]}({s.x:g},{s.y:g})" for s in sprites if s.role in _INITIALS]
    dots = sum(sprite.role == "dot" for sprite in sprites)
    return " ".join([*places, "•" * dots if dots < 4 else f"{dots}•"]).strip()


def without_ties(overlay: Overlay) -> Overlay:
    """An arrow for each of three or four tied actions would only be clutter."""
    marks = {
        cell: mark._replace(arrows=()) if len(mark.arrows) > 2 else mark
        for cell, mark in overlay.marks.items()
    }
    return overlay._replace(marks=marks)


def without_board(title: str, status: Line, panels: Sequence[Panel]) -> Scene:
    return Scene(title, status, NO_BOARD, [], panels=panels)
