"""The `play` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lookaround_play.cli import options
from lookaround_play.cli.saving import check_destination, save_recording
from lookaround_play.cli.screens import can_show, show_home, show_match
from lookaround_play.core.errors import InputError

if TYPE_CHECKING:
    from lookaround_play.run.request import Request


def play(
    context: typer.Context,
    game: options.Game = None,
    layout: options.Layout = None,
    rules: options.Rules = None,
    opponent: options.Opponent = None,
    slip: options.Slip = None,
    noise: options.Noise = None,
    points: options.Points = None,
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
    record: options.Record = None,
    force: options.Force = False,
) -> int:
    """Play a game, or watch an agent learn or play it. With no options, pick from a menu."""
    from lookaround_play.learning.learner import Learner
    from lookaround_play.play.launch import open_match
    from lookaround_play.play.recording.replay import Recorded
    from lookaround_play.run.request import Request

    request = Request.among(context.params)
    check_destination(record, request.files(), force=force)
    if not can_show(ui):
        _run_unseen(request, watch=watch, points=points, record=record, force=force)
        return 0
    if request == Request() and not (watch or record) and points is None:
        return show_home(ui)

    from lookaround_play.cli.policy import train_policy

    def train(learner: Learner) -> None:
        from lookaround_play.cli.reports import print_training, run_training

        print_training(learner, run_training(learner, episodes))

    match = open_match(request, watch=watch, points=points, train=train, train_policy=train_policy)
    if not record:
        return show_match(match, ui)
    recorded = Recorded(match)
    try:
        return show_match(recorded, ui)
    finally:
        save_recording(recorded.recorder.recording(), record, force=force)


def _run_unseen(
    request: "Request", *, watch: bool, points: int | None, record: Path | None, force: bool
) -> None:
    """With no screen an agent is trained or scored, and a person cannot play."""
    from lookaround_play.cli.train import evaluate_request, train_request
    from lookaround_play.play.launch import needs_person, open_match, with_person

    if needs_person(with_person(request, watch=watch)) or points is not None:
        open_match(request, watch=watch, points=points)  # a mistake there is the more useful news
        raise InputError(
            "Playing needs a terminal, and this is a pipe or a file. "
            "Run it in a terminal, or let an agent play with --agent."
        )
    if not request.player.learns:
        evaluate_request(request, record=record, force=force)
    elif record:
        raise InputError(
            "With no screen a learner has no play to record. "
            "Run `train --out FILE`, then `evaluate --agent FILE --record ...`."
        )
    else:
        train_request(request)
