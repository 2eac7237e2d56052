"""The `compare` command."""

from pathlib import Path
from typing import Annotated

import typer

from lookaround_play.cli import options
from lookaround_play.core.errors import InputError, printable
from lookaround_play.core.storage import user_path


def compare(
    context: typer.Context,
    game: options.Game = None,
    layout: options.Layout = None,
    rules: options.Rules = None,
    opponent: options.Opponent = None,
    train_opponent: options.TrainOpponent = None,
    slip: options.Slip = None,
    noise: options.Noise = None,
    train_noise: options.TrainNoise = None,
    agent: Annotated[
        str | None, options.option(options.LEARNING, "NAME", "q-learning (the default) or sarsa.")
    ] = None,
    exploration: options.Exploration = None,
    alpha: options.Alpha = None,
    gamma: options.Gamma = None,
    epsilon: options.Epsilon = None,
    temperature: options.Temperature = None,
    episodes: options.Episodes = None,
    agents: options.Agents = None,
    noise_map: Annotated[
        bool,
        options.flag(options.RUNNING, "--noise-map", "Also map training noise by test noise."),
    ] = False,
    seed: options.Seed = None,
    jobs: options.Jobs = None,
    out: Annotated[
        Path | None, options.option(options.RUNNING, "DIR", "Write data and figures here.")
    ] = None,
    force: options.Force = False,
    json: options.Json = False,
) -> None:
    """Is it better to train in the test world (L), or in a cleaner or other one (G)?"""
    from lookaround_play.cli.comparison_report import print_comparison, print_noise_map
    from lookaround_play.cli.output import print_json, progress_bar
    from lookaround_play.experiments import compare as protocol
    from lookaround_play.experiments import export
    from lookaround_play.experiments.choices import choose_experiment
    from lookaround_play.experiments.noise_map import NoiseMap, experiments_around, run_around

    experiment = choose_experiment(context.params)
    if out:
        out = user_path(out)
        export.require_room(out, overwrite=force)
    elif force:
        raise InputError("--force does not apply: without --out, nothing is written.")

    with progress_bar("Agents on each side", experiment.agents) as progress:
        comparison = protocol.compare(experiment, jobs, progress)
    if not json:
        print_comparison(comparison)
    summary, mapped = comparison.summary(), None
    if noise_map:
        with progress_bar("Pairings of noises", len(experiments_around(experiment))) as progress:
            mapped = NoiseMap.of(run_around(comparison, jobs, progress))
        summary["noise_map"] = mapped.rows()
        if not json:
            print_noise_map(mapped)
    if out:
        export.write_comparison(comparison, mapped, out, overwrite=force)
    if json:
        print_json(summary)
    elif out:
        print(f"Data and figures are in {printable(str(out))}")
