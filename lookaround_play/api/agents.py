"""What `train` returns."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from lookaround_play.api.arguments import saving
from lookaround_play.api.figures import curve_figure, scene_figure
from lookaround_play.core.errors import InputError
from lookaround_play.learning.learner import Learner
from lookaround_play.learning.policies import ValuePolicy
from lookaround_play.mdp.model import Floats
from lookaround_play.mdp.numbering import public_numbers
from lookaround_play.play.watch.evaluation import ValueEvaluation
from lookaround_play.run.checkpoints import snapshot_of
from lookaround_play.run.training import Report


class Agent:
    """A trained agent. Its learning curve is `rewards` against `episodes`."""

    def __init__(self, learner: Learner, report: Report, scores: Floats) -> None:
        self._learner, self.report = learner, report
        self.title = f"{learner.algorithm.describe(learner.settings)} on {learner.env.full_title}"
        self.episodes, self.rewards = np.arange(1, len(scores) + 1), scores
        self._curve_label = "Reward in training, exploring included"
        if checks := learner.summary().curve:
            self.episodes, self.rewards = map(np.array, zip(*checks, strict=True))
            self._curve_label = "Mean reward in the greedy checks"

    def plot_curve(self) -> Figure:
        return curve_figure(self.title, self._curve_label, self.episodes, self.rewards)

    def q_values(self) -> Floats:
        """`[state, action]`, numbered as in the game's environment. NaN marks an illegal action."""
        policy = self._value_policy()
        game, space = policy.env.game, policy.env.space
        numbers = public_numbers(policy.env.spec, space)
        values = np.full((len(numbers), game.action_count), np.nan)
        for state, number in numbers.items():
            if not game.outcome(state):  # against this opponent, it may never occur
                known = state in space.numbers or not policy.tabular
                values[number, [*game.actions(state)]] = policy.values(state) if known else 0.0
        return values[: game.public_shape[0], : game.public_shape[1]]

    def plot_values(self) -> Figure:
        """The Q-values, laid out on the board as a game begins."""
        match = ValueEvaluation(self._value_policy(), self._learner.settings.gamma)
        match.view = "Q-values"
        return scene_figure(replace(match.scene(), title=self.title, status=[], panels=[]))

    def save(self, out: str | Path, *, force: bool = False) -> None:
        """Write the file that `train --out` writes."""
        with saving(out, force) as (path, overwrite):
            snapshot_of(self._learner).save(path, overwrite=overwrite)

    def _value_policy(self) -> ValuePolicy:
        if not isinstance(policy := self._learner.policy(), ValuePolicy):
            raise InputError("A policy has no Q-values. Train q-learning or sarsa for those.")
        return policy

    def __repr__(self) -> str:
        report = self.report
        return f"<{self.title}: wins {report.win_rate:.1%} after {report.episodes:,} episodes>"
