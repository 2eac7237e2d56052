"""Watch a policy network or a scripted paddle play, and watch a network learn."""

import threading
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace

import numpy as np
from threadpoolctl import threadpool_limits

from lookaround_play.core.chance import Stream, generator
from lookaround_play.core.errors import InputError, printable
from lookaround_play.core.storage import data_is_temporary
from lookaround_play.games.arcade.physics import LOST, PLAYING, WON
from lookaround_play.learning.policy.boards import VectorGrid
from lookaround_play.learning.policy.network import Array
from lookaround_play.learning.policy.rollouts import greedy, sampling
from lookaround_play.learning.policy.saved import keep_agent
from lookaround_play.learning.policy.training import Check, Generation, check, train
from lookaround_play.learning.policy.venues import PongVenue
from lookaround_play.play.animation import Animation
from lookaround_play.play.background import in_background
from lookaround_play.play.dial import next_notch
from lookaround_play.play.match import Match, speed_control
from lookaround_play.play.watch import policy_panels as pictures
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import Line, Panel, Scene, TextPanel
from lookaround_play.render.words import counted, number
from lookaround_play.run.policy_request import (
    Performer,
    Session,
    open_session,
    ready_performer,
)
from lookaround_play.run.request import Request

_ENDINGS = {WON: "Won!", LOST: "Lost", PLAYING: "Out of time"}
_SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
_ARCADE_STEPS, _GRID_STEPS = 45, 4  # a second, at speed 1
_ENDING_SECONDS = 0.6
_NOTICE_SECONDS = 6.0
_LONGEST_TICK = 0.25
_WATCHED_SECONDS, _LONGEST_REST = 150, 0.7


def open_policy_match(request: Request, train: Callable[[Request], Session] | None) -> Match:
    """A learner is trained by `train` before it is seen to play. Without that it is watched."""
    seed = request.seed or 0
    if not request.player.learns:
        request.refuse("episodes", because="this agent plays until you quit")
        return Showcase(ready_performer(request), seed)
    if train is None:
        return PolicyWatch(open_session(request))
    venue, simulators, learner, _ = train(request)
    agent = learner.agent
    return Showcase(
        Performer(learner.settings.title, venue, simulators.training, greedy(agent), agent), seed
    )


class Showcase(Match):
    about = (
        "The agent plays its best, and learns nothing. If it is a network, the bars are its "
        "probabilities now, and the map shows what it would do from other places."
    )

    def __init__(self, performer: Performer, seed: int) -> None:
        self.performer, self.simulator = performer, performer.simulator
        self.venue_title = performer.venue.title
        self.speed, self.paused, self.clock = 1.0, False, 0.0
        self.tally: Counter[int] = Counter()
        self._rng = generator(seed, Stream.PLAY)
        self._until_step = 0.0
        self._animation = Animation()
        # The policy map is too small to gain from threads, and waiting for them drops frames.
        self._one_thread = threadpool_limits(1)
        self.begin_episode()
        # The first step compiles the game, which would freeze the screen.
        self.warm = in_background(lambda: self._play(self.states.copy(), generator(0, Stream.PLAY)))

    @property
    def controls(self) -> Sequence[Control]:
        return [
            Control("space", "go on" if self.paused else "pause", {"space": self.toggle_pause}),
            Control("s", "step", {"s": self.step}, "Pause, and make one move."),
            speed_control("speed", self.change_speed),
            Control("r", "new game", {"r": self.begin_episode}),
        ]

    def toggle_pause(self) -> None:
        self.paused = not self.paused

    def change_speed(self, way: int) -> None:
        self.speed = next_notch(self.speed, _SPEEDS, way)

    def begin_episode(self) -> None:
        self.states = self.simulator.start(1, self._rng)
        self._last_live = self.states.copy()
        self.steps, self.score, self.ending = 0, 0.0, ""
        self._animation.rest(self.simulator.sprites(self.states[0]))

    def step(self) -> None:
        self.paused = True
        if self.warm.done():
            self._proceed()

    def advance(self, seconds: float) -> None:
        if self.paused or not self.warm.done():
            return
        self.clock += seconds
        played = min(seconds, _LONGEST_TICK) * self.speed
        self._until_step -= played
        self._animation.advance(played)
        rate = _GRID_STEPS if isinstance(self.simulator, VectorGrid) else _ARCADE_STEPS
        while self._until_step <= 0:
            self._proceed(glide=1 / rate)
            self._until_step += _ENDING_SECONDS if self.ending else 1 / rate

    def scene(self) -> Scene:
        network, overlay = self.performer.network, None
        if network and isinstance(self.simulator, VectorGrid):
            overlay = pictures.policy_overlay(network, self.simulator, int(self._last_live[0]))
        return Scene(
            self.title(),
            self.status(),
            self.simulator.board,
            self._animation.sprites(),
            overlay,
            self.panels(),
            self.ending if self.warm.done() else "Warming up…",
            self.clock,
        )

    def title(self) -> str:
        return f"{self.performer.name} plays {self.venue_title}"

    def status(self) -> Line:
        return [
            ("won ", "dim"),
            (str(self.tally[WON]), "strong"),
            ("  lost ", "dim"),
            (str(self.tally[LOST]), "strong"),
            *([] if self.performer.venue.kind == "pong" else self._score()),
            (f"  {'paused' if self.paused else f'speed ×{self.speed:g}'}", "dim"),
        ]

    def panels(self) -> list[Panel]:
        if (network := self.performer.network) is None:
            return []
        bars = pictures.action_bars(network, self.simulator, self._last_live)
        if isinstance(self.simulator, VectorGrid):
            return [bars]
        return [bars, pictures.policy_map(network, self.simulator, self._last_live[0])]

    def summary(self) -> str:
        if not (games := self.tally.total()):
            return ""
        return f"{self.performer.name} won {self.tally[WON]} of {counted(games, 'game')}."

    def close(self) -> None:
        self._one_thread.restore_original_limits()

    def _score(self) -> Line:
        return [("  score ", "dim"), (number(self.score), "strong")]

    def _play(self, states: Array, rng: np.random.Generator) -> tuple[float, int]:
        simulator = self.simulator
        actions = self.performer.actor(
            states, simulator.observe(states), simulator.legal(states), rng
        )
        rewards, outcomes = simulator.step(states, actions, rng)
        return float(rewards[0]), int(outcomes[0])

    def _proceed(self, glide: float = 0.0) -> None:
        if self.ending:
            self.begin_episode()
            return
        reward, outcome = self._play(self.states, self._rng)
        self.steps, self.score = self.steps + 1, self.score + reward
        self._animation.glide_to(self.simulator.sprites(self.states[0]), glide, -self._until_step)
        if outcome != PLAYING or self.steps == self.simulator.step_limit:
            self.ending = _ENDINGS[outcome]
            self.tally[outcome] += 1
        else:
            self._last_live = self.states.copy()


class PolicyWatch(Showcase):
    about = (
        "Behind the screen the network plays a generation of episodes, learns from them, and plays "
        "again. The game that you see is its present policy, sampling actions as it does in "
        "training. The curve is its win rate on fresh episodes, taking its likeliest action."
    )

    def __init__(self, session: Session) -> None:
        self.session, self.learner = session, session.learner
        self.latest: Generation | None = None
        self._kept, self._saved = "", session.learner
        self._untrained: list[Check] = []  # where the curve begins
        self._closing, self._running = threading.Event(), threading.Event()
        self._running.set()
        self.flat_out = False
        self._notice_left = 0.0  # seconds for which to say where the agent was kept
        super().__init__(self._present(), self.learner.seed)
        self.training: Future[None] = in_background(self._train)

    @property
    def controls(self) -> Sequence[Control]:
        pace = "Let training run as fast as it can, or slowly enough to follow."
        keep = Control("k", "keep agent", {"k": self._keep}, "Save the agent in your data folder.")
        return [
            *super().controls[:-1],
            Control(
                "t",
                "train slowly" if self.flat_out else "train flat out",
                {"t": self._toggle_pace},
                pace,
            ),
            *([] if data_is_temporary() else [keep]),
        ]

    def advance(self, seconds: float) -> None:
        (self._running.clear if self.paused else self._running.set)()
        if self.training.done():
            self.training.result()  # a failure in the background should not pass unseen
        if self.latest and self.latest.learner is not self.learner:
            self.learner = self.latest.learner
        self.performer = self._present()
        self._notice_left -= seconds
        super().advance(seconds)

    def scene(self) -> Scene:
        return replace(super().scene(), ribbon=self._kept if self._notice_left > 0 else "")

    def title(self) -> str:
        return f"{self.learner.settings.title} on {self.venue_title}"

    def status(self) -> Line:
        state = "  trained" if self.training.done() else "  paused" if self.paused else ""
        return [
            ("generation ", "dim"),
            (f"{self.learner.generation:,}", "strong"),
            (state, "dim"),
        ]

    def panels(self) -> list[Panel]:
        venue = self.session.venue
        rival = f" against {printable(venue.test_opponent)}" if isinstance(venue, PongVenue) else ""
        bars, *policy_map = super().panels()
        panels = [
            bars,
            pictures.win_curve([*self._untrained, *self.learner.checks], rival),
            *policy_map,
        ]
        if latest := self.latest:
            if latest.succeeded.any() or self.learner.settings.failure_weight:
                panels.insert(2, pictures.episode_grid(latest))
            else:
                note = "It won no episode, so it has nothing to imitate and cannot learn."
                panels.insert(
                    0, TextPanel("Every episode thrown away", [[(note, "plain")]], alert=True)
                )
        return panels

    def summary(self) -> str:
        if not self.learner.checks:
            return self._kept
        last = self.learner.checks[-1]
        return (
            f"{self.learner.settings.title} won {last.win_rate:.0%} in its check at generation "
            f"{last.generation:,}. {self._kept}"
        ).strip()

    def close(self) -> None:
        super().close()
        self._closing.set()
        self._running.set()
        if self.learner is not self._saved and not data_is_temporary():
            self._keep()

    def _present(self) -> Performer:
        """While it learns it samples; once it has finished, it plays its best."""
        learner = self.learner
        finished = learner.generation == self.session.learner.generation + self.session.generations
        network = learner.agent if finished else learner.network
        actor = greedy(network) if finished else sampling(network)
        venue, simulator = self.session.venue, self.session.simulators.training
        return Performer(learner.settings.title, venue, simulator, actor, network)

    def _train(self) -> None:
        self.warm.result()
        _, simulators, learner, generations = self.session
        self._untrained = [check(learner, simulators.testing)]
        # Left alone, it would have learnt before the first point on screen was over.
        rest = min(_WATCHED_SECONDS / generations, _LONGEST_REST)
        for self.latest in train(learner, simulators, generations):
            self._running.wait()
            if self._closing.wait(0 if self.flat_out else rest):
                return

    def _toggle_pace(self) -> None:
        self.flat_out = not self.flat_out

    def _keep(self) -> None:
        self._notice_left = _NOTICE_SECONDS
        try:
            self._kept = printable(f"Saved to {keep_agent(self.session.venue, self.learner)}")
            self._saved = self.learner
        except InputError as error:
            self._kept = str(error)
