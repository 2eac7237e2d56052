"""What `train` returns."""

from abc import ABC, abstractmethod
from dataclasses import replace
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from lookaround_play.api.arguments import saving
from lookaround_play.api.figures import curve_figure, scene_figure
from lookaround_play.core.errors import InputError
from lookaround_play.learning import saved
from lookaround_play.learning.learner import Learner
from lookaround_play.learning.policy import saved as saved_policy
from lookaround_play.learning.policy.training import PolicyLearner
from lookaround_play.learning.policy.venues import Venue
from lookaround_play.mdp.model import Floats
from lookaround_play.play.watch.exhibition import Exhibition
from lookaround_play.render.scene import Direction
from lookaround_play.run.runs import Report


class Agent(ABC):
    """A trained agent. Its learning curve is `rewards` against `episodes`."""

    title: str
    report: Report
    episodes: NDArray[np.int64]
    rewards: Floats
    _curve_label: str

    def plot_curve(self) -> Figure:
        return curve_figure(self.title, self._curve_label, self.episodes, self.rewards)

    def q_values(self) -> Floats:
        """`[state, action]`, numbered as in the game's environment. NaN marks an illegal action."""
        raise InputError("A policy has no Q-values. Train q-learning or sarsa for those.")

    def plot_values(self) -> Figure:
        """The Q-values, laid out on the board as a game begins."""
        raise InputError("A policy has no Q-values. Use plot_curve().")

    def save(self, out: str | Path, *, force: bool = False) -> None:
        """Write the file that `train --out` writes."""
        with saving(out, force) as (path, overwrite):
            self._save(path, overwrite=overwrite)

    @abstractmethod
    def _save(self, path: Path, *, overwrite: bool) -> None: ...

    def __repr__(self) -> str:
        report = self.report
        return f"<{self.title}: wins {report.win_rate:.1%} after {report.episodes:,} episodes>"


class ValueAgent(Agent):
    _curve_label = "Reward in training, exploring included"

    def __init__(self, learner: Learner, report: Report, rewards: Floats) -> None:
        self._learner, self.report = learner, report
        self.title = f"{learner.spec.title} on {learner.env.full_title}"
        self.episodes, self.rewards = np.arange(1, len(rewards) + 1), rewards

    def q_values(self) -> Floats:
        table, agent = self._learner.env.table, self._learner.agent
        values = np.full((len(table.states), len(Direction)), np.nan)
        for number in np.flatnonzero(table.mdp.outcome == 0).tolist():
            values[number, table.actions(number)] = agent.values(table.states[number])
        return values

    def plot_values(self) -> Figure:
        learner = self._learner
        match = Exhibition(learner.agent, learner.env, learner.spec.gamma)
        match.view = "Q-values"
        return scene_figure(replace(match.scene(), title=self.title, status=[], panels=[]))

    def _save(self, path: Path, *, overwrite: bool) -> None:
        saved.save_agent(self._learner, path, overwrite=overwrite)


class PolicyAgent(Agent):
    _curve_label = "Mean reward in the greedy checks"

    def __init__(self, venue: Venue, learner: PolicyLearner, report: Report) -> None:
        self._venue, self._learner, self.report = venue, learner, report
        self.title = f"{learner.settings.title} on {venue.title}"
        self.episodes = np.array([check.episodes for check in learner.checks], np.int64)
        self.rewards = np.array([check.mean_reward for check in learner.checks])

    def _save(self, path: Path, *, overwrite: bool) -> None:
        saved_policy.save_agent(self._venue, self._learner, path, overwrite=overwrite)
