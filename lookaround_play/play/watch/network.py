"""Watch a policy network or a scripted paddle play, and watch a network learn."""

import threading
import time
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from threadpoolctl import threadpool_limits

from lookaround_play.core.chance import Stream, generator
from lookaround_play.core.errors import InputError, printable
from lookaround_play.core.storage import is_visitor
from lookaround_play.core.threads import in_background
from lookaround_play.environments.vector import Array
from lookaround_play.games.grid import ENDINGS, Outcome
from lookaround_play.learning.generations import GenerationLearner
from lookaround_play.learning.learner import Episodes, Policy
from lookaround_play.learning.network_policy import VectorPolicy, as_outcomes
from lookaround_play.play.animation import Animation
from lookaround_play.play.watch import network_panels as pictures
from lookaround_play.play.watch.progress import Progress, Result
from lookaround_play.play.watch.spectator import Spectator
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import Line, Panel, Scene, TextPanel
from lookaround_play.render.words import counted
from lookaround_play.run.checkpoints import agent_destination, snapshot_of

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8)  # times the game's own
_NOTICE_SECONDS = 6.0
_WATCHED_SECONDS, _LONGEST_REST = 150, 0.7
_TEST_GAMES, _TEST_GROWTH = 200, 1.2  # of the screen's own tests, while the checks are too few


class NetworkEvaluation(Spectator):
    about = (
        "The agent plays its best, and learns nothing. If it is a network, the bars are its "
        "outputs now, and the map shows what it would do from other places."
    )

    def __init__(self, policy: VectorPolicy) -> None:
        self.policy, self.vector, self.board = policy, policy.vector, policy.vector.board
        super().__init__(self.vector.steps_a_second)
        self.speeds = [self.speed * factor for factor in _SPEEDS]
        self.animation, self.until_move = Animation(), 0.0
        self._rng = generator(policy.env.seed, Stream.PLAY)
        # The policy map is too small to gain from threads, and waiting for them drops frames.
        self._one_thread = threadpool_limits(1)
        self.begin_episode()
        # The first step compiles the game, which would freeze the screen.
        self.warm = in_background(lambda: self._play(self.states.copy(), generator(0, Stream.PLAY)))

    @property
    def controls(self) -> Sequence[Control]:
        return [*self.pace_controls(), Control("r", "new game", {"r": self.begin_episode})]

    def begin_episode(self) -> None:
        self.states = self.vector.start(1, self._rng)
        self._last_live = self.states.copy()
        self.steps, self.score, self.ending = 0, 0.0, ""
        self.animation.rest(self.vector.sprites(self.states[0]))

    def advance(self, seconds: float) -> None:
        if self.warm.done():
            super().advance(seconds)

    def move(self) -> None:
        if not self.warm.done():
            return
        reward, outcome = self._play(self.states, self._rng)
        self.steps, self.score = self.steps + 1, self.score + reward
        glide = 0 if self.paused else self.glide_seconds
        self.animation.glide_to(
            self.vector.sprites(self.states[0]), glide, max(1 / self.speed - self.until_move, 0)
        )
        if outcome or self.steps == self.vector.step_limit:
            self.end_episode(ENDINGS[outcome])
            self.history.add(Episodes.of([self.score], [outcome]))
        else:
            self._last_live = self.states.copy()

    def scene(self) -> Scene:
        network = self.policy.network
        return Scene(
            self.title(),
            self.status(),
            self.vector.board,
            self.animation.sprites(),
            pictures.policy_overlay(network, self.vector, self._last_live[0]) if network else None,
            self.panels(),
            self.ending if self.warm.done() else "Warming up…",
            self.clock,
        )

    def title(self) -> str:
        return f"{self.policy.name} plays {self.policy.env.full_title}"

    def status(self) -> Line:
        return [*self.history.status(self.score), (f"  {self.pace()}", "dim")]

    def pace(self) -> str:
        return "paused" if self.paused else f"speed ×{self.speed / self.vector.steps_a_second:g}"

    def panels(self) -> list[Panel]:
        network = self.policy.network
        return pictures.policy_panels(network, self.vector, self._last_live) if network else []

    def summary(self) -> str:
        return self.history.summary(self.policy.name)

    def close(self) -> None:
        self._one_thread.restore_original_limits()

    def _play(self, states: Array, rng: np.random.Generator) -> tuple[float, Outcome]:
        vector = self.vector
        actions = self.policy.actor(states, vector.observe(states), vector.legal(states), rng)
        rewards, outcomes = vector.step(states, actions, rng)
        return float(rewards[0]), Outcome(as_outcomes(outcomes)[0])


class GenerationTraining(NetworkEvaluation):
    about = (
        "Behind the screen the network plays a generation of episodes, learns from them, and plays "
        "again. The game that you see is its present policy, exploring as it does in "
        "training. The curve and the wins come from unseen test games, in which it takes only "
        "its best action. Each small square is an episode of the latest generation. An episode "
        "that is kept is one that the network learns to copy."
    )

    def __init__(self, learner: GenerationLearner, episodes: int) -> None:
        self.learner, self._episodes = learner, episodes
        self._notice, self._saved = "", learner.now
        self.progress = Progress("generations", learner.env.test_note, learner.vector.reward_scale)
        self._closing, self._running = threading.Event(), threading.Event()
        self._running.set()
        self.flat_out = False
        self._notice_left = 0.0  # seconds for which to say where the agent was saved
        super().__init__(self._present())
        self.training = in_background(self._train)

    @property
    def controls(self) -> Sequence[Control]:
        label = "train slowly" if self.flat_out else "train flat out"
        pace = "Let training run as fast as it can, or slowly enough to follow."
        save = Control("k", "save agent", {"k": self._save}, "Save the agent in your data folder.")
        return [
            *self.pace_controls(),
            Control("t", label, {"t": self._toggle_pace}, pace),
            *([] if is_visitor() else [save]),
        ]

    def advance(self, seconds: float) -> None:
        (self._running.clear if self.paused else self._running.set)()
        if self.training.done():
            self.training.result()  # a failure in the background should not pass unseen
        self.policy = self._present()
        self._notice_left -= seconds
        super().advance(seconds)

    def scene(self) -> Scene:
        paddle = pictures.whose_paddle(self.vector, self.animation.goal)
        ribbon = self._notice if self._notice_left > 0 else paddle and f"Learning: {paddle}"
        return replace(super().scene(), ribbon=ribbon)

    def title(self) -> str:
        return f"{self.learner.algorithm.title} on {self.learner.env.full_title}"

    def status(self) -> Line:
        return [
            ("trained: generation " if self.training.done() else "generation ", "dim"),
            (f"{self.learner.now.generation:,}", "strong"),
            *self.progress.status(),
            (f"  {self.pace()}", "dim"),
        ]

    def panels(self) -> list[Panel]:
        now, learner = self.learner.now, self.learner
        bars, *policy_map = super().panels()
        panels = [bars, self.progress.panel(), *policy_map]
        if learner.summary().warning:
            note = "It won no episode, so it has nothing to imitate and cannot learn."
            panels.insert(
                0, TextPanel("Every episode thrown away", [[(note, "plain")]], alert=True)
            )
        elif now.succeeded is not None:
            panels.insert(2, pictures.episode_grid(now.succeeded, learner.settings))
        if equation := learner.algorithm.equation:
            panels.append(TextPanel("Its update", [[(line, "plain")] for line in equation.lines]))
        return panels

    def summary(self) -> str:
        title, generations = self.learner.algorithm.title, self.learner.now.generation
        trained = f"{title} trained for {counted(generations, 'generation')}."
        return " ".join(filter(None, [trained, self.progress.summary(), self._notice]))

    def close(self) -> None:
        super().close()
        self._closing.set()
        self._running.set()
        if self.learner.now is not self._saved and not is_visitor():
            self._save()

    def _present(self) -> VectorPolicy:
        """While it learns it samples; once it has finished, it plays its best."""
        learner = self.learner
        if learner.episodes >= self._episodes:
            return learner.policy(learner.env)
        network = learner.now.network
        return replace(learner.policy(learner.env, network), actor=learner.exploring(network))

    def _train(self) -> None:
        self.warm.result()
        learner = self.learner
        self._test(0, learner.algorithm.policy(learner.env, learner.settings))
        self._update_progress()
        # At full speed, it would have learnt before the first point on screen was over.
        generations = (self._episodes - learner.episodes) // learner.settings.batch
        rest = min(_WATCHED_SECONDS / generations, _LONGEST_REST)
        for _ in range(generations):
            began = time.perf_counter()
            learner.advance(learner.settings.batch)
            learner.seconds += time.perf_counter() - began
            self._update_progress()
            self._running.wait()
            if self._closing.wait(0 if self.flat_out else rest):
                return
        self._test(learner.now.generation, learner.policy())  # the one that plays from now on

    def _update_progress(self) -> None:
        """More checks would change which network is kept, so early tests are the screen's own."""
        now = self.learner.now
        for check in now.checks:
            if check.generation > max(self.progress.results):
                self.progress.add(check.generation, Result(check.win_rate, check.mean_reward))
        if now.generation > _TEST_GROWTH * max(self.progress.results):
            self._test(now.generation, self.learner.policy(network=now.network))

    def _test(self, generation: int, policy: Policy) -> None:
        played = policy.play(_TEST_GAMES, generator(policy.env.seed, Stream.TESTING))
        self.progress.add(generation, Result.of(played))

    def _toggle_pace(self) -> None:
        self.flat_out = not self.flat_out

    def _save(self) -> None:
        self._notice_left, now = _NOTICE_SECONDS, self.learner.now
        try:
            path = agent_destination(self.learner).save(snapshot_of(self.learner).save)
            self._notice, self._saved = printable(f"Saved to {path}"), now
        except InputError as error:
            self._notice = str(error)
