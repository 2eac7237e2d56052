"""What `train` returns."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lookaround_play.api.arguments import checked, saving
from lookaround_play.api.figures import curve_figure, inline_png, scene_figure, smoothed
from lookaround_play.api.films import Evaluation, Film, film_episode
from lookaround_play.api.games import AnyGame, as_options
from lookaround_play.core.errors import InputError, require_between
from lookaround_play.core.threads import result_of
from lookaround_play.learning.learner import Learner, Policy
from lookaround_play.learning.policies import ValuePolicy
from lookaround_play.mdp.model import Floats
from lookaround_play.mdp.numbering import public_numbers
from lookaround_play.play.watch.evaluation import ValueEvaluation
from lookaround_play.play.watch.network import NetworkEvaluation
from lookaround_play.render.scene import CurvePanel, Line, Series
from lookaround_play.run.checkpoints import snapshot_of
from lookaround_play.run.opening import open_policy
from lookaround_play.run.options import Options
from lookaround_play.run.training import Report

_LONGEST_FILM = 600  # seconds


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
        scene = self._match(self._value_policy()).scene()
        return scene_figure(replace(scene, title=self.title, status=[], panels=[]))

    def watch(self, game: AnyGame = None, *, seconds: int = 30, **options: Any) -> Film:
        """One greedy episode with its Q-values, or the first `seconds` of it.

        The options are those of `evaluate`. Another `seed` gives another episode.
        """
        require_between("seconds", seconds := checked("seconds", seconds), 1, _LONGEST_FILM)
        policy = self._learner.policy()
        if game is not None or options:
            given = Options.among(as_options(game, **options))
            given.refuse("agent", "episodes", because="this agent plays one episode")
            policy = self._policy_for(given)
        with closing(self._match(policy)) as match:
            return film_episode(match, seconds)

    def save(self, out: str | Path, *, force: bool = False) -> None:
        """Write the file that `train --out` writes."""
        with saving(out, force) as (path, overwrite):
            snapshot_of(self._learner).save(path, overwrite=overwrite)

    def _policy_for(self, options: Options) -> Policy:
        """Its saved form can meet states that it has never seen."""
        policy = open_policy(replace(options, agent=snapshot_of(self._learner)))
        policy.name = self._learner.policy().name
        return policy

    def _value_policy(self) -> ValuePolicy:
        if not isinstance(policy := self._learner.policy(), ValuePolicy):
            raise InputError("A policy has no Q-values. Train q-learning or sarsa for those.")
        return policy

    def _match(self, policy: Any) -> Evaluation:
        if isinstance(policy, ValuePolicy):
            values = ValueEvaluation(policy, self._learner.settings.gamma)
            values.view = "Q-values" if "Q-values" in values.views else values.view
            return values
        network = NetworkEvaluation(policy)
        result_of(network.warm)
        return network

    def _repr_png_(self) -> bytes | None:
        try:
            with closing(self._match(self._learner.policy())) as match:
                scene = match.scene()
        except InputError:  # a Gymnasium environment has no board
            return None
        wins: Line = [("wins ", "dim"), (f"{self.report.win_rate:.1%}", "strong")]
        series = Series("", *smoothed(self.episodes, self.rewards))
        curve = CurvePanel(self._curve_label, [series], "episodes")
        return inline_png(replace(scene, title=self.title, status=wins, panels=[curve]))

    def __repr__(self) -> str:
        report = self.report
        return f"<{self.title}: wins {report.win_rate:.1%} after {report.episodes:,} episodes>"
