"""From options, as the command line, sweep files and Python all name them, to an `Experiment`."""

from collections.abc import Mapping
from typing import Any

import msgspec

from lookaround_play.lab.experiment import Experiment
from lookaround_play.lab.request import Request

OWN_SETTING = {"epsilon-greedy": "epsilon", "boltzmann": "temperature"}
"""The setting that only this way of exploring uses."""

_MAP_TRAIN_NOISES = (0.0, 0.05, 0.1, 0.25, 0.5)
_MAP_TEST_NOISES = (0.0, 0.1, 0.5)


def choose_experiment(options: Mapping[str, Any]) -> Experiment:
    """Options that are missing or `None` take their defaults."""
    request = Request.among(dict(options))
    game, learner = request.game_spec(), request.learner()
    for exploration, setting in OWN_SETTING.items():
        if exploration != learner.exploration:
            request.refuse(setting, because=f"only {exploration} exploration uses it")
    rest = [name for name in Experiment.__struct_fields__ if name not in ("game", "learner")]
    given = {name: options[name] for name in rest if options.get(name) is not None}
    return Experiment(game, learner, **given)


def noise_map_experiments(experiment: Experiment) -> list[Experiment]:
    """The experiment at every pairing of some training and test noises, its own among them."""
    return [
        msgspec.structs.replace(experiment, train_noise=train_noise, noise=noise)
        for noise in sorted({*_MAP_TEST_NOISES, experiment.noise})
        for train_noise in sorted({*_MAP_TRAIN_NOISES, experiment.train_noise, experiment.noise})
    ]
