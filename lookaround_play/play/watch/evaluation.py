"""A policy with Q-values plays its best, and learns nothing."""

from collections.abc import Sequence

from lookaround_play.core.chance import Stream, generator
from lookaround_play.learning.learner import Episodes
from lookaround_play.learning.policies import GreedyEpisode, ValuePolicy
from lookaround_play.play.watch.explain import about, greedy_panel, weights_panel
from lookaround_play.play.watch.values import ValueSpectator
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import Panel, Scene


class ValueEvaluation(ValueSpectator):
    def __init__(self, policy: ValuePolicy, gamma: float, *, bare: bool = False) -> None:
        """`bare` is for a policy whose values say nothing."""
        self._policy, self.gamma = policy, gamma
        super().__init__(policy.env, speed=4)
        if bare:
            self.view, self.views = "board", ["board"]
        self.about = about(policy, learning=False)
        self._rng = generator(self.env.seed, Stream.PLAY)
        self.begin_episode()

    @property
    def policy(self) -> ValuePolicy:
        return self._policy

    @property
    def controls(self) -> Sequence[Control]:
        return [*self.watching_controls(), Control("r", "new game", {"r": self.begin_episode})]

    def begin_episode(self) -> None:
        super().begin_episode()
        self.episode = GreedyEpisode(self._policy, self._rng)
        self.animation.place(self.episode.state)

    def move(self) -> None:
        self.show(self.episode.move(), last=self.episode.over)
        if self.episode.over:
            self.history.add(Episodes.of([self.episode.score], [self.episode.outcome]))

    def scene(self) -> Scene:
        overlay, weights = self.overlay(), self._policy.weights
        panels: list[Panel] = []
        if overlay or weights:
            bars = [weights_panel(weights)] if weights else []
            panels = [greedy_panel(self.episode), *bars, self.history.panel()]
        return Scene(
            f"{self._policy.name} plays {self.env.title}",
            [*self.history.status(self.episode.score), (f"  {self.pace()}", "dim")],
            self.env.game.board,
            self.animation.sprites(),
            overlay,
            panels,
            self.banner(),
            self.clock,
        )

    def summary(self) -> str:
        return self.history.summary(self._policy.name)
