"""Training and scoring, from Python."""

import warnings
from pathlib import Path
from typing import Any

import numpy as np

from lookaround_play.api.agents import Agent
from lookaround_play.api.games import AnyGame, as_options
from lookaround_play.api.progress import progress_bar
from lookaround_play.learning.learner import Episodes
from lookaround_play.run import training
from lookaround_play.run.opening import open_policy, open_training
from lookaround_play.run.options import Options
from lookaround_play.run.training import Report


def train(
    game: AnyGame = None,
    *,
    agent: str | Path | type | None = None,
    episodes: int | None = None,
    **options: Any,
) -> Agent:
    """Train an agent and test it, with the numbers and defaults of `lookaround-play train`.

    The options are those of `make_game`, `train_opponent`, `preset`, `resume`, and any setting of
    the algorithm, such as `alpha`.
    """
    given = as_options(game, agent=agent, episodes=episodes, **options)
    learner, total = open_training(Options.among(given))
    played: list[Episodes] = []
    with progress_bar("Training episodes", total) as progress:

        def after_each(episodes: Episodes) -> None:
            played.append(episodes)
            progress(learner.episodes)

        training.train(learner, total, after_each)
        report = training.final_test(learner)
    if warning := learner.summary().warning:
        warnings.warn(warning, stacklevel=2)
    return Agent(learner, report, np.concatenate([e.scores for e in played]))


def evaluate(
    agent: Agent | str | Path | type,
    game: AnyGame = None,
    *,
    episodes: int | None = None,
    **options: Any,
) -> Report:
    """Score an agent, as `lookaround-play evaluate` does. A trained one brings its own game."""
    named = None if isinstance(agent, Agent) else agent
    given = Options.among(as_options(game, agent=named, episodes=episodes, **options))
    total = given.episodes or training.DEFAULT_EPISODES
    with progress_bar("Test episodes", total) as progress:
        policy = agent._policy_for(given) if isinstance(agent, Agent) else open_policy(given)
        return training.evaluate(policy, total, progress)
