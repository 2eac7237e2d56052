"""An agent plays its best, and learns nothing."""

from collections.abc import Sequence

import numpy as np

from lookaround_play.core.chance import Stream, generator
from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.learning.agents import Agent, GreedyGame, RandomAgent, TableAgent
from lookaround_play.learning.linear import LinearAgent
from lookaround_play.learning.tabular import Episodes
from lookaround_play.play.watch.explain import about, greedy_panel, weights_panel
from lookaround_play.play.watch.history import History
from lookaround_play.play.watch.overlays import Visits
from lookaround_play.play.watch.spectator import Spectator
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import Panel, Scene
from lookaround_play.render.words import counted, number


class Exhibition(Spectator):
    def __init__(self, agent: Agent, env: GridEnvironment, gamma: float) -> None:
        self._agent, self._gamma = agent, gamma
        super().__init__(env, speed=4)
        self.about = about(env.game, agent, learning=False)
        self.history = History()
        self._rng = generator(env.seed, Stream.PLAY)
        self.begin_episode()

    @property
    def agent(self) -> Agent:
        return self._agent

    @property
    def visits(self) -> Visits:
        return self._agent.visits if isinstance(self._agent, TableAgent) else None

    @property
    def gamma(self) -> float:
        return self._gamma

    @property
    def views(self) -> list[str]:
        return ["board"] if isinstance(self._agent, RandomAgent) else super().views

    @property
    def controls(self) -> Sequence[Control]:
        return [*self.watching_controls(), Control("r", "new game", {"r": self.begin_episode})]

    def begin_episode(self) -> None:
        super().begin_episode()
        self.game = GreedyGame(self._agent, self.env.game.start, self._rng)

    def move(self) -> None:
        turn = self.game.move(self.env)
        self.show(turn, last=self.game.over)
        if self.game.over:
            self.history.add(Episodes(np.array([self.game.score]), np.array([turn.outcome])))

    def scene(self) -> Scene:
        overlay = self.overlay()
        panels: list[Panel] = [greedy_panel(self.game, self.env.game), self.history.panel()]
        if isinstance(self._agent, LinearAgent):
            panels.insert(1, weights_panel(self._agent))
        elif not overlay:
            panels = []
        return Scene(
            f"{self._agent.name} plays {self.env.title}",
            [*self.history.status(self.game.score), (f"  {self.pace()}", "dim")],
            self.env.game.board,
            self.animation.sprites(),
            overlay,
            panels,
            self.banner(),
            self.clock,
        )

    def summary(self) -> str:
        if not self.history.count:
            return ""
        scores = self.history.recent.scores
        return (
            f"{self._agent.name} won {self.history.win_rate:.0%} of its last "
            f"{counted(len(scores), 'game')}, with a mean score of {number(float(scores.mean()))}."
        )
