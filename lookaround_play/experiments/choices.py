"""From options, as the command line, sweep files and Python all name them, to an `Experiment`."""

from collections.abc import Mapping
from typing import Any

from lookaround_play.experiments.experiment import Experiment
from lookaround_play.run.request import Request


def choose_experiment(options: Mapping[str, Any]) -> Experiment:
    """Options that are missing or `None` take their defaults."""
    request = Request.among(dict(options))
    game, learner = request.game_spec(), request.learner()
    rest = [name for name in Experiment.__struct_fields__ if name not in ("game", "learner")]
    given = {name: options[name] for name in rest if options.get(name) is not None}
    return Experiment(game, learner, **given)
