"""The `train` and `evaluate` commands."""

from typing import Any

from lookaround_play.cli import options
from lookaround_play.core.errors import InputError


@options.taking(*options.GAME, *options.LEARNER, *options.NETWORK, "resume", "seed")
def train(
    out: options.OutFile = None,
    force: options.Force = False,
    json: options.Json = False,
    **given: Any,
) -> None:
    """Train an agent with no display, test it, and save it with --out."""
    from lookaround_play.cli.running import run_training
    from lookaround_play.run.options import Options

    run_training(Options.among(given), out, force=force, json=json)


@options.taking(*options.GAME, "agent", "gamma", "set", "episodes", "resume", "seed")
def evaluate(
    record: options.Record = None,
    force: options.Force = False,
    json: options.Json = False,
    **given: Any,
) -> None:
    """Score a saved or scripted agent. A saved one brings its own game, noise and seed."""
    from lookaround_play.cli.running import run_evaluation
    from lookaround_play.run.options import Options

    if given["agent"] is None:
        raise InputError("Say who is to play: --agent optimal, --agent random or --agent FILE.")
    run_evaluation(Options.among(given), record, force=force, json=json)
