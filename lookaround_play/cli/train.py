"""The `train` and `evaluate` commands."""

from pathlib import Path
from typing import TYPE_CHECKING

import typer

from lookaround_play.cli import options
from lookaround_play.cli.saving import check_destination, save_recording
from lookaround_play.core.errors import InputError, printable

if TYPE_CHECKING:
    from lookaround_play.run.request import Request


def train(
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
    train_opponent: options.TrainOpponent = None,
    preset: options.Preset = None,
    generations: options.Generations = None,
    batch: options.Batch = None,
    failure_weight: options.FailureWeight = None,
    updates: options.Updates = None,
    baseline: options.Baseline = None,
    entropy: options.Entropy = None,
    seed: options.Seed = None,
    out: options.OutFile = None,
    force: options.Force = False,
    json: options.Json = False,
) -> None:
    """Train an agent with no display, test it, and save it with --out."""
    from lookaround_play.run.request import Request

    train_request(Request.among(context.params), out, force=force, json=json)


def evaluate(
    context: typer.Context,
    game: options.Game = None,
    layout: options.Layout = None,
    rules: options.Rules = None,
    opponent: options.Opponent = None,
    slip: options.Slip = None,
    noise: options.Noise = None,
    agent: options.Agent = None,
    gamma: options.Gamma = None,
    episodes: options.Episodes = None,
    seed: options.Seed = None,
    record: options.Record = None,
    force: options.Force = False,
    json: options.Json = False,
) -> None:
    """Score a saved or scripted agent. A saved one brings its own board, noise and seed."""
    from lookaround_play.run.request import Request

    if agent is None:
        raise InputError("Say who is to play: --agent optimal, --agent random or --agent FILE.")
    evaluate_request(Request.among(context.params), record=record, force=force, json=json)


def train_request(
    request: "Request", out: Path | None = None, *, force: bool = False, json: bool = False
) -> None:
    from lookaround_play.cli.output import print_json
    from lookaround_play.cli.policy import train_policy
    from lookaround_play.cli.reports import print_training, run_training
    from lookaround_play.learning.saved import can_save, save_agent

    if request.simulated:
        train_policy(request, out, force=force, json=json)
        return
    learner = request.new_learner()
    check_destination(out, request.files(), force=force)
    if out and not can_save(learner):
        raise InputError(
            "--out does not apply: it saves a table, and this board is too big for one."
        )
    report = run_training(learner, request.episodes, out)
    if out:
        save_agent(learner, out, overwrite=force)
    if json:
        print_json(report._asdict())
        return
    print_training(learner, report)
    if out:
        print(f"Saved to {printable(str(out))}")


def evaluate_request(
    request: "Request", *, record: Path | None = None, force: bool = False, json: bool = False
) -> None:
    from lookaround_play.cli.output import print_json, progress_bar
    from lookaround_play.cli.reports import print_evaluation
    from lookaround_play.run.reports import evaluation_report
    from lookaround_play.run.runs import DEFAULT_EPISODES

    check_destination(record, request.files(), force=force)
    with progress_bar("Playing", request.episodes or DEFAULT_EPISODES) as progress:
        title, report = evaluation_report(request, progress)
    if json:
        print_json(report._asdict())
    else:
        print_evaluation(title, report)
    if record:
        from lookaround_play.play.recording.evaluation import film_evaluation

        save_recording(film_evaluation(request), record, force=force)
