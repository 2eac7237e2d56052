"""The `play` command."""

from typing import Annotated

import typer

from lookaround_play.cli import options
from lookaround_play.cli.screens import can_show, show_match
from lookaround_play.errors import InputError


def play(
    context: typer.Context,
    game: options.Game = None,
    layout: options.Layout = None,
    rules: options.Rules = None,
    opponent: options.Opponent = None,
    slip: options.Slip = None,
    noise: options.Noise = None,
    agent: options.Agent = None,
    watch: Annotated[
        bool, options.flag(options.LEARNING, "--watch", "See it learn, not only the result.")
    ] = False,
    exploration: options.Exploration = None,
    alpha: options.Alpha = None,
    gamma: options.Gamma = None,
    epsilon: options.Epsilon = None,
    temperature: options.Temperature = None,
    episodes: options.Episodes = None,
    train_opponent: options.TrainOpponent = None,
    preset: options.Preset = None,
    generations: options.Generations = None,
    batch: options.Batch = None,
    failure_weight: options.FailureWeight = None,
    updates: options.Updates = None,
    baseline: options.Baseline = None,
    entropy: options.Entropy = None,
    seed: options.Seed = None,
    ui: options.Ui = "terminal",
) -> int:
    """Play a game, or watch an agent learn or play it."""
    from lookaround_play.lab.policy_request import algorithm_of, concerns_policies
    from lookaround_play.lab.request import Request
    from lookaround_play.learning.learner import Learner
    from lookaround_play.play.launch import open_match

    request = Request.among(context.params)
    policies = (agent is not None or watch) and concerns_policies(request)
    if not can_show(ui):
        if agent is None and not watch:
            request.arena(small=False)  # a mistake in the options is the more useful news
            raise InputError(
                "Playing needs a terminal, and this is a pipe or a file. "
                "Run it in a terminal, or let an agent play with --agent."
            )
        from lookaround_play.cli.train import evaluate_request, train_request

        learns = algorithm_of(request) if policies else request.learns
        (train_request if learns else evaluate_request)(request)
        return 0

    def train(learner: Learner) -> None:
        from lookaround_play.cli.reports import print_training, run_training

        print_training(learner, run_training(learner, episodes))

    if policies:
        from lookaround_play.cli.policy import train_policy
        from lookaround_play.play.policy_watch import open_policy_match

        match = open_policy_match(request, watch=watch, train=train_policy)
    else:
        match = open_match(request, watch=watch, train=train)
    return show_match(match, ui)
