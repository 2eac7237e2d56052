"""Training and scoring, from Python."""

import tempfile
import warnings
from pathlib import Path

import numpy as np

from lookaround_play.api.agents import Agent, PolicyAgent, ValueAgent
from lookaround_play.api.games import Game, as_options
from lookaround_play.core.errors import InputError
from lookaround_play.learning.policy import training
from lookaround_play.learning.tabular import Episodes
from lookaround_play.run import reports, runs
from lookaround_play.run.policy_request import open_session
from lookaround_play.run.request import Request
from lookaround_play.run.runs import Report


def train(
    game: Game | str | None = None,
    *,
    agent: str | Path | None = None,
    layout: str | Path | None = None,
    rules: str | None = None,
    opponent: str | Path | None = None,
    slip: float | None = None,
    noise: float | None = None,
    exploration: str | None = None,
    alpha: float | None = None,
    gamma: float | None = None,
    epsilon: float | None = None,
    temperature: float | None = None,
    episodes: int | None = None,
    train_opponent: str | Path | None = None,
    preset: str | None = None,
    generations: int | None = None,
    batch: int | None = None,
    failure_weight: float | None = None,
    updates: int | None = None,
    baseline: bool | None = None,
    entropy: float | None = None,
    seed: int | None = None,
) -> Agent:
    """Train an agent and test it, with the numbers and defaults of `lookaround-play train`."""
    request = Request.among(as_options(locals()))
    if request.simulated:
        return _train_policy(request)
    learner = request.new_learner()
    played: list[Episodes] = []
    report = runs.train(learner, request.episodes or learner.usual_episodes, keep=played.append)
    return ValueAgent(learner, report, np.concatenate([each.scores for each in played]))


def evaluate(
    agent: Agent | str | Path,
    game: Game | str | None = None,
    *,
    layout: str | Path | None = None,
    rules: str | None = None,
    opponent: str | Path | None = None,
    slip: float | None = None,
    noise: float | None = None,
    gamma: float | None = None,
    episodes: int | None = None,
    seed: int | None = None,
) -> Report:
    """Score an agent, as `lookaround-play evaluate` does. A trained one brings its own game."""
    if not isinstance(agent, Agent):
        return reports.evaluation_report(Request.among(as_options(locals())))[1]
    options = as_options(locals() | {"agent": None})
    # The saved form is the one that can meet another opponent, with states that it never saw.
    with tempfile.TemporaryDirectory() as folder:
        agent.save(path := Path(folder, "trained.agent"))
        try:
            return reports.evaluation_report(Request.among(options | {"agent": path}))[1]
        except InputError as error:
            message = str(error).replace(str(path), path.name).replace(path.name, "This agent")
            raise InputError(message) from None


def _train_policy(request: Request) -> PolicyAgent:
    venue, simulators, learner, generations = open_session(request)
    untrained = learner
    for generation in training.train(learner, simulators, generations):
        learner = generation.learner
    if reports.imitated_nothing(untrained, learner):
        warnings.warn(reports.NOTHING_TO_IMITATE, stacklevel=3)
    test = training.final_test(learner, simulators.testing)
    return PolicyAgent(venue, learner, reports.training_report(learner, test))
