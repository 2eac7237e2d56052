"""The `train` and `evaluate` commands."""

from pathlib import Path
from typing import TYPE_CHECKING

import typer

from lookaround_play.cli import options
from lookaround_play.errors import InputError, printable

if TYPE_CHECKING:
    from lookaround_play.lab.request import Request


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
    from lookaround_play.lab.request import Request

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
    from lookaround_play.lab.request import Request

    if agent is None:
        raise InputError("Say who is to play: --agent optimal, --agent random or --agent FILE.")
    evaluate_request(Request.among(context.params), record=record, force=force, json=json)


def train_request(
    request: "Request", out: Path | None = None, *, force: bool = False, json: bool = False
) -> None:
    from lookaround_play.cli.output import print_json
    from lookaround_play.cli.policy import train_policy
    from lookaround_play.cli.reports import print_training, run_training
    from lookaround_play.lab.policy_request import concerns_policies
    from lookaround_play.learning.own import OwnLearner
    from lookaround_play.learning.saved import save_agent
    from lookaround_play.storage import require_writable

    if concerns_policies(request):
        train_policy(request, out, force=force, json=json)
        return
    if out:
        require_writable(out, overwrite=force)
    learner = request.new_learner()
    if out and isinstance(learner, OwnLearner) and learner.visits() is None:
        raise InputError(
            "--out does not apply: it saves a table, and this board is too big for one."
        )
    report = run_training(learner, request.episodes)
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
    from lookaround_play.cli.recording import check_destination, save_recording
    from lookaround_play.play.filming import film_evaluation

    check_destination(record, force=force)
    _evaluate(request, json=json)
    if record:
        save_recording(film_evaluation(request), record, force=force)


def _evaluate(request: "Request", *, json: bool) -> None:
    from lookaround_play.cli.output import print_json
    from lookaround_play.cli.policy import evaluate_policy
    from lookaround_play.cli.reports import print_evaluation, run_evaluation
    from lookaround_play.lab.policy_request import concerns_policies

    if concerns_policies(request):
        evaluate_policy(request, json=json)
        return
    title, report = run_evaluation(request)
    if json:
        print_json(report._asdict())
    else:
        print_evaluation(title, report)
