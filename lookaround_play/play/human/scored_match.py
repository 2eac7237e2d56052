"""The base of all games played for a score: a fixed time step, pauses and high scores."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace

from lookaround_play.play.animation import Animation
from lookaround_play.play.dial import next_notch
from lookaround_play.play.human.scores import ScoreTable
from lookaround_play.play.match import CLICK, FOCUS_LOST, Match, speed_control
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import Board, Scene, Span
from lookaround_play.render.words import number

SPEEDS = (1.5, 2, 3, 4, 5, 6, 7, 8, 10, 12)
DEFAULT_SPEED = 6


class ScoredMatch(Match):
    title: str
    board: Board
    animation: Animation
    prompt = "Press an arrow key"
    has_lives = False  # then a good game, too, ends in a loss
    started: bool
    paused: bool
    over: bool
    until_step: float  # seconds until the next step

    def __init__(self, scores: ScoreTable | None, speed: float = DEFAULT_SPEED) -> None:
        """`scores` is None unless exactly one person plays."""
        self.scores, self.speed = scores, speed
        self.clock = 0.0
        self._begin()

    @abstractmethod
    def new_game(self) -> None: ...

    @abstractmethod
    def step(self) -> None:
        """Make one step and add its duration to `until_step`. To wait for a key, add nothing."""

    @abstractmethod
    def playing_controls(self) -> list[Control]: ...

    def progress(self) -> list[Span]:
        """What the status line says before the score."""
        return []

    @property
    def has_movement_keys(self) -> bool:
        return bool(self.playing_controls())

    @property
    def controls(self) -> Sequence[Control]:
        again = Control("r", "play again" if self.over else "restart", {"r": self.restart})
        if self.over:
            return [again]
        pause = {"space": self._toggle_pause, "p": self._toggle_pause}
        if self.has_movement_keys:
            pause |= {CLICK: self.start_or_resume, FOCUS_LOST: self._pause}
        return [
            *self.playing_controls(),
            Control("space", "pause", pause, "Start, pause or go on. A click also starts."),
            again,
            speed_control(f"speed {self.speed:g}", self._change_speed),
        ]

    def advance(self, seconds: float) -> None:
        if self.paused:
            return
        self.clock += seconds
        self.animation.advance(seconds)
        self.until_step -= seconds
        while self.until_step <= 0:
            before = self.until_step
            if self._scheduled:
                self._scheduled.pop(0)()
                continue
            if self.started and not self.over:
                self.step()
            if self.until_step == before:
                self.until_step = 0.0
                return

    def start_or_resume(self) -> None:
        if not self.started:
            self.sound("start")
        self.started, self.paused = True, False

    def schedule(self, action: Callable[[], None]) -> None:
        """Queue an action. Queued actions run in order, before the next step."""
        self._scheduled.append(action)

    def pause_with_message(self, message: str, seconds: float) -> None:
        """After the current step's animation, stop the game and show a message for a time."""
        self.schedule(lambda: self._show_message(message, seconds))
        self.schedule(lambda: self._show_message("", 0.0))

    def finish(self, message: str, *, won: bool) -> None:
        def end() -> None:
            self.over, self.message = True, message
            self.sound("won" if won else "lost")
            if self.scores and self.scores.is_record and (won or self.has_lives):
                self.message += " A new high score!"

        self._save_score()
        self.schedule(end)

    def restart(self) -> None:
        self.close()
        self._begin()

    def close(self) -> None:
        if self.score > 0:  # a player who leaves early keeps the score
            self._save_score()

    def status(self) -> list[Span]:
        status: list[Span] = [*self.progress(), ("score ", "dim"), (number(self.score), "strong")]
        if self.scores and self.scores.best is not None:
            status += [("  best ", "dim"), (number(self.scores.best), "plain")]
        return status

    def still(self) -> Scene:
        return Scene(
            self.title, self.status(), self.board, self.animation.goal, banner=self.message
        )

    def scene(self) -> Scene:
        return replace(
            self.still(),
            sprites=self.animation.sprites(),
            panels=[self.scores.panel()._replace(floats=True)] if self.over and self.scores else [],
            banner="Paused" if self.paused else self.message if self.started else self.prompt,
            clock=self.clock,
        )

    def summary(self) -> str:
        if not self.scores:
            return ""
        best = "" if self.scores.best is None else f" Your best is {number(self.scores.best)}."
        return f"Score {number(self.score)}.{best} {self.scores.save_error}".rstrip()

    def _begin(self) -> None:
        self.score, self.message = 0.0, ""
        self.started = self.paused = self.over = self._score_saved = False
        self.until_step = 0.0
        self._scheduled: list[Callable[[], None]] = []
        self.new_game()

    def _show_message(self, message: str, seconds: float) -> None:
        self.message = message
        self.until_step += seconds

    def _save_score(self) -> None:
        if self.scores and self.score and not self._score_saved:
            self._score_saved = True
            self.scores.add(self.score)

    def _pause(self) -> None:
        self.paused = self.started

    def _toggle_pause(self) -> None:
        if self.started:
            self.paused = not self.paused
        else:
            self.start_or_resume()

    def _change_speed(self, way: int) -> None:
        self.speed = next_notch(self.speed, SPEEDS, way)


def lives_and_level(lives: int, level: int) -> list[Span]:
    return [("♥" * lives, "alert"), ("  level ", "dim"), (f"{level}  ", "plain")]
