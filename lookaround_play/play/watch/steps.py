"""Watch an agent learn step by step, and change things while it does."""

import sys
from collections.abc import Sequence
from concurrent.futures import Future

from lookaround_play.core.chance import Seed, Stream, generator
from lookaround_play.core.threads import in_background
from lookaround_play.learning.learner import StepLearner
from lookaround_play.learning.policies import GreedyEpisode
from lookaround_play.play.match import ARROW_KEYS, steering
from lookaround_play.play.watch.explain import (
    about,
    greedy_panel,
    tables_panel,
    tried_panel,
    weights_panel,
)
from lookaround_play.play.watch.history import History
from lookaround_play.play.watch.progress import StepProgress
from lookaround_play.play.watch.spectator import WATCHABLE
from lookaround_play.play.watch.tuning import tuning_controls
from lookaround_play.play.watch.update_panel import update_panel
from lookaround_play.play.watch.values import LearnerSpectator
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import Direction, Overlay, Panel, Scene
from lookaround_play.render.words import counted

FAST = (100, 500, 4_000, 20_000, 200_000, 2_000_000)  # moves a second
TOUR = ((2, 6), (8, 36), (100, 250), (500, 1_500), (4_000, 12_000), (20_000, 80_000))
"""Left alone, it goes at each of these speeds until it has made this many moves in all."""
LINEAR_TOUR = ((2, 6), (8, 60), (100, 400), (500, 2_000), (4_000, 10_000))
ARCADE_TOUR = ((2, 10), (4, 100), (15, 500), (4_000, 10_000), (20_000, 100_000))

_UNCOMPILED_SPEED = 20_000  # plain Python can keep this up and leave time to draw
_CELLS_A_SECOND = 2_500_000  # a learner that looks over the whole board is slower on a big one
_LONGEST_FRAME = 0.1  # seconds; time lost beyond this is not made up, or a stall would feed itself
_READABLE = 0.2  # seconds that numbers stay up while fast-forwarding
_GREEDY_SPEED = 8


class StepTraining(LearnerSpectator):
    def __init__(self, learner: StepLearner, episodes: int | None = None) -> None:
        super().__init__(learner, TOUR[0][0])
        self._episodes, tabular = episodes or sys.maxsize, self.policy.tabular
        self.about = f"{about(self.policy, learning=True)} {_HELP['curve']}"
        self._allows_noise = tabular or self.env.noise > 0  # it needs a table
        self._tour = TOUR if tabular else LINEAR_TOUR
        self._fast: tuple[int, ...] = FAST
        if not self.learner.compiles:
            cells = self.board.width * self.board.height if self.env.game.has_cells else 1
            limit = min(max(_CELLS_A_SECOND // cells, FAST[0]), _UNCOMPILED_SPEED)
            self._fast = tuple(speed for speed in FAST if speed <= limit)
        if not self.env.game.has_cells:
            self._tour = ARCADE_TOUR
        self._greedy_rng = generator(self.env.seed, Stream.PLAY)
        self._compiling: Future[None] | None = None
        self._owed = self._readings_expire = 0.0
        self._begin_tour()

    @property
    def speeds(self) -> Sequence[float]:  # type: ignore[override]
        return WATCHABLE if self.greedy_game else WATCHABLE + self._fast

    @property
    def moving(self) -> bool:
        return self.speed in WATCHABLE

    @property
    def shows_updates(self) -> bool:
        return not (self.fast_forwarding or self.greedy_game)

    @property
    def fast_forwarding(self) -> bool:
        return self.speed in FAST and not self.paused

    @property
    def controls(self) -> Sequence[Control]:
        steer_keys = steering(self.steer, ARROW_KEYS | {".": Direction.STAY})
        return [
            *self.watching_controls(),
            Control(
                "g",
                "learn" if self.greedy_game else "greedy",
                {"g": self.toggle_greedy_game},
                _HELP["g"],
            ),
            Control("←↑↓→", "steer", steer_keys, _HELP["steer"]),
            Control("r", "start over", {"r": self._reset}, "Forget everything and begin again."),
            *tuning_controls(self.learner, self._set_noise if self._allows_noise else None),
        ]

    def advance(self, seconds: float) -> None:
        if self.fast_forwarding:
            self.clock += seconds
            self._fast_forward(seconds)
        else:
            super().advance(seconds)
        self.progress.advance()
        self._guide_tour()

    def move(self, action: Direction | None = None) -> None:
        if self.greedy_game:
            self.show(self.greedy_game.move(), last=self.greedy_game.over)
            self._score = self.greedy_game.score
            return
        finished = self.learner.step(action)
        self.history.add(finished)
        self._steered = action is not None
        self._score = finished.scores[0] if len(finished.scores) else self.learner.score
        if self.learner.latest:
            self.show(self.learner.latest.transition, last=len(finished.scores) > 0)

    def begin_episode(self) -> None:
        super().begin_episode()
        self._score = 0.0
        if self._finished:
            self._start_greedy_game()
        elif self.greedy_game:
            self.toggle_greedy_game()

    def steer(self, action: Direction) -> None:
        if self._finished:
            return
        self._touring, self.paused = False, True
        self._leave_greedy_game()
        self._rejoin_learner()
        legal = self.env.game.actions(self.learner.state)
        if legal == (Direction.STAY,):  # any key takes an exit
            action = Direction.STAY
        if action in legal:
            self.move(action)

    def step(self) -> None:
        if self.fast_forwarding:
            self.toggle_pause()
        super().step()

    def toggle_pause(self) -> None:
        super().toggle_pause()
        if self.speed in FAST:
            self._rejoin_learner()

    def toggle_greedy_game(self) -> None:
        self._touring = False
        if self.greedy_game and not self._finished:
            self._leave_greedy_game()
        else:
            self._start_greedy_game()

    def change_speed(self, way: int) -> None:
        self._touring = False
        was_fast = self.speed in FAST
        super().change_speed(way)
        if was_fast and self.speed not in FAST:
            self._rejoin_learner()

    def scene(self) -> Scene:
        # While fast-forwarding, numbers that changed with every frame could not be read.
        if not self.fast_forwarding or self.clock >= self._readings_expire:
            self._readings = self._read()
            self._readings_expire = self.clock + _READABLE
        score = None if self.fast_forwarding else self._score
        ribbon = "Fast-forward: it is learning" if self.fast_forwarding else ""
        return Scene(
            f"{self.learner.algorithm.title} {'plays' if self.greedy_game else 'learns'} "
            f"{self.env.spec.title if self.env.game.has_cells else self.env.title}",
            [
                *self.history.status(score, self.progress.status()),
                (f"  {self.pace()}", "alert" if self.fast_forwarding or self.paused else "dim"),
            ],
            self.env.game.board,
            self.animation.sprites(),
            *self._readings,
            self.banner()
            or ("Its best play so far" if self.greedy_game and not self.greedy_game.steps else ""),
            self.clock,
            "GREEDY GAME: best moves only" if self.greedy_game else ribbon,
        )

    def pace(self) -> str:
        if not self.fast_forwarding or not self.learner.episodes:
            return super().pace()
        rate = self._steps_a_second() * self.learner.episodes / self.learner.steps
        return f"» {float(f'{rate:.2g}'):,g} episodes/s"

    def summary(self) -> str:
        trained = f"{self.policy.name} trained for {counted(self.history.count, 'episode')}."
        return f"{trained} {self.progress.summary()}".rstrip()

    def press(self, key: str) -> bool:
        self._readings_expire = 0.0
        return super().press(key)

    @property
    def _finished(self) -> bool:
        return self.learner.episodes >= self._episodes

    def _read(self) -> tuple[Overlay | None, list[Panel]]:
        learner, policy = self.learner, self.policy
        first = (
            greedy_panel(self.greedy_game)
            if self.greedy_game
            else update_panel(learner, steered=self._steered)
        )
        panels: list[Panel] = [first, self.progress.panel(*self.history.exploring())]
        if policy.weights:
            used = None if self.greedy_game else learner.latest
            panels.insert(1, weights_panel(policy.weights, used, diverged=bool(learner.failure)))
        if policy.tables and not self.greedy_game:
            panels.insert(1, tables_panel(self.env.game, learner.latest))
        if policy.tabular and (visits := learner.visits()) is not None:
            panels.append(tried_panel(visits))
        return self.overlay(
            "as at the start" if self.fast_forwarding else "as they are now"
        ), panels

    def _fast_forward(self, seconds: float) -> None:
        """Too fast to follow, so the board waits at the start while its values grow."""
        if self.animation.turn or self.animation.state != self.env.game.start:
            super().begin_episode()
        self._owed += self._steps_a_second() * min(seconds, _LONGEST_FRAME)
        steps, self._owed = int(self._owed), self._owed % 1
        if self._touring:
            steps = min(steps, self._tour[-1][1] - self.learner.steps)
        goal = self.learner.steps + steps
        while self.learner.steps < goal and not self._finished:
            left, episodes = goal - self.learner.steps, self._episodes - self.learner.episodes
            # The last step is the one that the panel explains.
            self.history.add(
                self.learner.advance(episodes, left - 1) if left > 1 else self.learner.step()
            )
            self._steered = False
        if self._finished:
            self._start_greedy_game()

    def _steps_a_second(self) -> float:
        return self.speed if self._compiled() else min(self.speed, _UNCOMPILED_SPEED)

    def _compiled(self) -> bool:
        if self._compiling is None and self.speed > _UNCOMPILED_SPEED:
            self._compiling = in_background(self.learner.compile)
        return self._compiling is not None and self._compiling.done()

    def _begin_tour(self) -> None:
        self.history, self.progress = History(), StepProgress(self.learner)
        self.greedy_game: GreedyEpisode | None = None
        self.speed = self._learning_speed = float(TOUR[0][0])
        self._touring, self._steered = True, False
        self._rejoin_learner()

    def _guide_tour(self) -> None:
        if not self._touring or self.greedy_game:
            return
        speed = next((speed for speed, steps in self._tour if self.learner.steps < steps), None)
        if speed is None:
            self.speed = 4
            self.toggle_greedy_game()
        else:
            self.speed = min(speed, self.speeds[-1])

    def _start_greedy_game(self) -> None:
        if not self.greedy_game:
            self._learning_speed, self.speed = self.speed, min(self.speed * 2, _GREEDY_SPEED)
        self.greedy_game = GreedyEpisode(self.policy, self._greedy_rng)
        super().begin_episode()
        self.paused, self.until_move, self._score = False, 1.0, 0.0

    def _leave_greedy_game(self) -> None:
        if self.greedy_game:
            self.greedy_game, self.speed = None, self._learning_speed
            self._rejoin_learner()

    def _rejoin_learner(self) -> None:
        if self.ending or self.animation.state != self.learner.state:
            self.animation.place(self.learner.state)
        self.ending, self._score = "", self.learner.score

    def _reset(self) -> None:
        self.learner = self.learner.algorithm.learner(
            self.env, self.learner.settings, Seed(self.env.seed)
        )  # type: ignore[assignment]
        self._begin_tour()

    def _set_noise(self, noise: float) -> None:
        self.env = self.learner.env = self.env.with_noise(noise)
        if self.greedy_game:
            self.greedy_game.policy = self.policy


_HELP = {
    "curve": "The greedy curve and the wins come from unseen test games, in which it makes only "
    "its best moves. The exploring curve is its score in training, with some random moves.",
    "g": "See the greedy policy now: one game of its best moves, with no learning.",
    "steer": "Choose its moves; it learns from them. A full stop stays put.",
}
