"""Watch an agent learn, and meddle while it does."""

import sys
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial

from lookaround_play.core.chance import Stream, generator
from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.learning.agents import GreedyGame
from lookaround_play.learning.learner import Learner
from lookaround_play.learning.linear import LinearLearner
from lookaround_play.learning.settings import LearnerSpec
from lookaround_play.play.background import in_background
from lookaround_play.play.match import ARROW_KEYS, steering
from lookaround_play.play.watch.explain import (
    about,
    greedy_panel,
    tried_panel,
    update_panel,
    weights_panel,
)
from lookaround_play.play.watch.history import History
from lookaround_play.play.watch.spectator import WATCHABLE, LearnerSpectator
from lookaround_play.play.watch.tuning import tuning_controls
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import Direction, Overlay, Panel, Scene
from lookaround_play.render.words import counted

FAST = (100, 500, 4_000, 20_000, 200_000, 2_000_000)  # moves a second
TOUR = ((2, 6), (8, 36), (100, 250), (500, 1_500), (4_000, 12_000), (20_000, 80_000))
"""Left alone, it goes at each of these speeds until it has made this many moves in all."""
LINEAR_TOUR = ((2, 6), (8, 60), (100, 400), (500, 2_000), (4_000, 10_000))

_UNCOMPILED_SPEED = 20_000  # plain Python can keep this up and leave time to draw
_CELLS_A_SECOND = 2_500_000  # a learner that looks over the whole board is slower on a big one
_LONGEST_FRAME = 0.1  # seconds; time lost beyond this is not made up, or a stall would feed itself
_READABLE = 0.2  # seconds that numbers stay up while fast-forwarding
_DEMO_SPEED = 8


class Watch(LearnerSpectator):
    @property
    def speeds(self) -> Sequence[float]:
        return WATCHABLE if self.demo else WATCHABLE + self._fast

    def __init__(
        self,
        new_learner: Callable[[GridEnvironment, LearnerSpec], Learner],
        env: GridEnvironment,
        spec: LearnerSpec,
        episodes: int | None = None,
    ) -> None:
        self._new_learner, self._episodes = new_learner, episodes or sys.maxsize
        self.learner = new_learner(env, spec)
        super().__init__(env, TOUR[0][0])
        tabular = self.visits is not None
        self.about = about(env.game, self.agent, learning=True)
        self._allows_noise = tabular or env.noise > 0  # it needs a table
        self._tour = TOUR if tabular else LINEAR_TOUR
        self._fast: tuple[int, ...] = FAST
        if not self.learner.compiles:
            cells = env.game.board.width * env.game.board.height
            limit = min(max(_CELLS_A_SECOND // cells, FAST[0]), _UNCOMPILED_SPEED)
            self._fast = tuple(speed for speed in FAST if speed <= limit)
        self._demo_rng = generator(env.seed, Stream.PLAY)
        self._compiling: Future[object] | None = None
        self._owed = self._readings_expire = 0.0
        self._begin_tour()

    @property
    def rushing(self) -> bool:
        return self.speed in FAST and not self.paused

    @property
    def controls(self) -> Sequence[Control]:
        steer_keys = steering(self.steer, ARROW_KEYS | {".": Direction.STAY})
        return [
            *self.watching_controls(),
            Control("g", "learn" if self.demo else "greedy", {"g": self.toggle_demo}, _HELP["g"]),
            Control("←↑↓→", "steer", steer_keys, _HELP["steer"]),
            Control("r", "start over", {"r": self._reset}, "Forget everything and begin again."),
            *tuning_controls(self.learner, self._set_noise if self._allows_noise else None),
        ]

    def advance(self, seconds: float) -> None:
        if self.rushing:
            self.clock += seconds
            self._rush(seconds)
        else:
            super().advance(seconds)
        self._guide_tour()

    def move(self) -> None:
        if self.demo:
            self.show(self.demo.move(self.env), last=self.demo.over)
            self._score = self.demo.score
            return
        finished = self.learner.run(1, 1)
        self.history.add(finished)
        self._steered = False
        self._score = finished.scores[0] if len(finished.scores) else self.learner.score
        if self.learner.latest:
            self.show(self.learner.latest.turn, last=len(finished.scores) > 0)

    def begin_episode(self) -> None:
        super().begin_episode()
        self._score = 0.0
        if self._finished:
            self._start_demo()
        elif self.demo:
            self.toggle_demo()

    def steer(self, action: Direction) -> None:
        if self._finished:
            return
        self._touring, self.paused = False, True
        self._leave_demo()
        self._rejoin_learner()
        legal = self.env.game.actions(self.learner.state)
        if legal == (Direction.STAY,):  # any key takes an exit
            action = Direction.STAY
        if action in legal:
            self.learner.steer(action)
            self.move()
            self._steered = True

    def step(self) -> None:
        if self.rushing:
            self.toggle_pause()
        super().step()

    def toggle_pause(self) -> None:
        super().toggle_pause()
        if self.speed in FAST:
            self._rejoin_learner()

    def toggle_demo(self) -> None:
        self._touring = False
        if self.demo and not self._finished:
            self._leave_demo()
        else:
            self._start_demo()

    def change_speed(self, way: int) -> None:
        self._touring = False
        was_fast = self.speed in FAST
        super().change_speed(way)
        if was_fast and self.speed not in FAST:
            self._rejoin_learner()

    def scene(self) -> Scene:
        # While fast-forwarding, numbers that changed with every frame could not be read.
        if not self.rushing or self.clock >= self._readings_expire:
            self._readings = self._read()
            self._readings_expire = self.clock + _READABLE
        status = self.history.status(None if self.rushing else self._score)
        ribbon = "Fast-forward: watch the values grow" if self.rushing else ""
        return Scene(
            f"{self.learner.spec.algorithm} {'plays' if self.demo else 'learns'} "
            f"{self.env.spec.title}",
            [*status, (f"  {self.pace()}", "alert" if self.rushing or self.paused else "dim")],
            self.env.game.board,
            self.animation.sprites(),
            *self._readings,
            self.banner() or ("Its best play so far" if self.demo and not self.demo.steps else ""),
            self.clock,
            "GREEDY GAME: its best moves only" if self.demo else ribbon,
        )

    def pace(self) -> str:
        if not self.rushing or not self.learner.episodes:
            return super().pace()
        rate = self._steps_a_second() * self.learner.episodes / self.learner.steps
        return f"» {float(f'{rate:.2g}'):,g} episodes/s"

    def summary(self) -> str:
        played = f"{self.learner.spec.title} trained for {counted(self.history.count, 'episode')}"
        if not self.history.count:
            return f"{played}."
        recent = len(self.history.recent.scores)
        return (
            f"{played} and, still exploring, won {self.history.win_rate:.0%} of the last {recent}."
        )

    def press(self, key: str) -> bool:
        self._readings_expire = 0.0
        return super().press(key)

    @property
    def _finished(self) -> bool:
        return self.learner.episodes >= self._episodes

    def _read(self) -> tuple[Overlay | None, list[Panel]]:
        latest = self.learner.latest
        panels: list[Panel] = [
            greedy_panel(self.demo, self.env.game)
            if self.demo
            else update_panel(latest, self.env.game, self.agent, steered=self._steered),
            self.history.panel(),
        ]
        if isinstance(learner := self.learner, LinearLearner):
            used = None if self.demo else latest
            panels.insert(1, weights_panel(learner.agent, used, diverged=learner.diverged))
        if self.visits is not None:
            panels.append(tried_panel(self.visits))
        return self.overlay("as at the start" if self.rushing else "as they are now"), panels

    def _rush(self, seconds: float) -> None:
        """Too fast to follow, so the board waits at the start while its values grow."""
        if self.animation.turn or self.animation.state != self.env.game.start:
            super().begin_episode()
        self._owed += self._steps_a_second() * min(seconds, _LONGEST_FRAME)
        steps, self._owed = int(self._owed), self._owed % 1
        if self._touring:
            steps = min(steps, self._tour[-1][1] - self.learner.steps)
        if steps > 0 and not self._finished:
            episodes_left = self._episodes - self.learner.episodes
            self.history.add(self.learner.run(steps, episodes_left, fast=self._compiled()))
            self._steered = False
        if self._finished:
            self._start_demo()

    def _steps_a_second(self) -> float:
        return self.speed if self._compiled() else min(self.speed, _UNCOMPILED_SPEED)

    def _compiled(self) -> bool:
        if self._compiling is None and self.speed > _UNCOMPILED_SPEED:
            spare = self._new_learner(self.env, self.learner.spec)
            self._compiling = in_background(partial(spare.run, 1, 1, fast=True))
        return self._compiling is not None and self._compiling.done()

    def _begin_tour(self) -> None:
        self.history = History()
        self.demo: GreedyGame | None = None
        self.speed = self._learning_speed = float(TOUR[0][0])
        self._touring, self._steered = True, False
        self._rejoin_learner()

    def _guide_tour(self) -> None:
        if not self._touring or self.demo:
            return
        speed = next((speed for speed, steps in self._tour if self.learner.steps < steps), None)
        if speed is None:
            self.speed = 4
            self.toggle_demo()
        else:
            self.speed = min(speed, self.speeds[-1])

    def _start_demo(self) -> None:
        if not self.demo:
            self._learning_speed, self.speed = self.speed, min(self.speed * 2, _DEMO_SPEED)
        self.demo = GreedyGame(self.agent, self.env.game.start, self._demo_rng)
        super().begin_episode()
        self.paused, self.until_move, self._score = False, 1.0, 0.0

    def _leave_demo(self) -> None:
        if self.demo:
            self.demo, self.speed = None, self._learning_speed
            self._rejoin_learner()

    def _rejoin_learner(self) -> None:
        if self.ending or self.animation.state != self.learner.state:
            self.animation.place(self.learner.state)
        self.ending, self._score = "", self.learner.score

    def _reset(self) -> None:
        self.learner = self._new_learner(self.env, self.learner.spec)
        self._begin_tour()

    def _set_noise(self, noise: float) -> None:
        self.env = self.learner.env = self.env.with_noise(noise)


_HELP = {
    "g": "See the greedy policy now: one game of its best moves, with no learning.",
    "steer": "Choose its moves; it learns from them. A full stop stays put.",
}
