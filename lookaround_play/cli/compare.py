"""The `compare` command."""

from typing import Annotated

import typer

from lookaround_play.cli import options


def compare(
    context: typer.Context,
    game: options.Game = None,
    layout: options.Layout = None,
    rules: options.Rules = None,
    opponent: options.Opponent = None,
    slip: options.Slip = None,
    noise: options.Noise = None,
    agent: options.Agent = None,
    exploration: options.Exploration = None,
    alpha: options.Alpha = None,
    gamma: options.Gamma = None,
    epsilon: options.Epsilon = None,
    temperature: options.Temperature = None,
    episodes: options.Episodes = None,
    agents: Annotated[
        int, options.option(options.LEARNING, "COUNT", "Agents on each side. Default 500.")
    ] = 500,
    seed: options.Seed = None,
    jobs: options.Jobs = None,
    json: options.Json = False,
) -> None:
    """Is it better to train in a noisy test world (L), or in the clean one (G)?"""
    from lookaround_play.cli.comparison_report import print_comparison
    from lookaround_play.cli.output import print_json, progress_bar
    from lookaround_play.lab import protocol
    from lookaround_play.lab.experiment import Experiment
    from lookaround_play.lab.request import Request
    from lookaround_play.lab.runs import DEFAULT_EPISODES

    request = Request.among(context.params)
    experiment = Experiment(
        request.game_spec(),
        request.learner(),
        noise=noise or 0.0,
        agents=agents,
        episodes=episodes or DEFAULT_EPISODES,
        seed=seed or 0,
    )
    with progress_bar("Agents on each side", agents) as progress:
        comparison = protocol.compare(experiment, jobs, progress)
    if json:
        print_json(comparison.summary())
    else:
        print_comparison(comparison)
