"""What all ways of watching an agent share: its pace, pausing, and the end of an episode."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from lookaround_play.play.animation import Animation
from lookaround_play.play.dial import next_notch
from lookaround_play.play.match import Match, speed_control
from lookaround_play.play.watch.history import History
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import Board, Scene
from lookaround_play.render.words import number

WATCHABLE = (0.5, 1, 2, 4, 8, 15)  # moves a second on a grid that the eye can follow
_LONGEST_GLIDE = 0.25
_ENDING_MOVES = 5  # an episode's end stays up for this many moves' time,
_ENDING_SECONDS = (0.3, 1.5)  # within these limits


class Spectator(Match):
    animation: Animation
    board: Board
    speeds: Sequence[float] = WATCHABLE
    tempo = 1.0  # how many of this game's steps take the time of one move on a grid

    def __init__(self, speed: float) -> None:
        self.speed, self.paused, self.clock = speed, False, 0.0
        self.history = History()
        self.ending = ""  # how the episode on screen ended, while that is shown
        self.until_move = 1.0

    @abstractmethod
    def move(self) -> None:
        """Make one move, and show it."""

    @abstractmethod
    def begin_episode(self) -> None: ...

    @property
    def moving(self) -> bool:
        """Whether moves are being shown one by one."""
        return True

    @property
    def glide_seconds(self) -> float:
        return min(1 / self.speed / self.tempo, _LONGEST_GLIDE)

    def pace_controls(self) -> list[Control]:
        return [
            Control("space", "go on" if self.paused else "pause", {"space": self.toggle_pause}),
            Control("s", "step", {"s": self.step}, "Pause, and make one move."),
            speed_control("speed", self.change_speed),
        ]

    def advance(self, seconds: float) -> None:
        self.animation.advance(seconds)
        if self.paused:
            return
        self.clock += seconds
        self.until_move -= seconds
        while self.until_move <= 0 and self.moving:
            self.until_move += 1 / self.speed / self.tempo
            self._proceed()

    def still(self) -> Scene:
        return replace(self.scene(), sprites=self.animation.goal)

    def end_episode(self, ending: str) -> None:
        shortest, longest = _ENDING_SECONDS
        self.ending, self.until_move = (
            ending,
            min(max(_ENDING_MOVES / self.speed, shortest), longest),
        )

    def toggle_pause(self) -> None:
        self.paused = not self.paused

    def step(self) -> None:
        self.paused = True
        self._proceed()

    def change_speed(self, way: int) -> None:
        self.speed = next_notch(self.speed, self.speeds, way)
        self.until_move = min(self.until_move, 1 / self.speed)

    def pace(self) -> str:
        return (
            "paused"
            if self.paused
            else f"{number(self.speed * self.tempo)} moves/s".replace(".50", ".5")
        )

    def _proceed(self) -> None:
        if self.ending:
            self.ending = ""
            self.begin_episode()
        else:
            self.move()
