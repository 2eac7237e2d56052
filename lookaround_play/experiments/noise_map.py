"""Where should I train? The final reward for every pairing of a training and a test noise."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import msgspec
import numpy as np

from lookaround_play.experiments.compare import compare
from lookaround_play.experiments.comparison import Comparison
from lookaround_play.experiments.experiment import Experiment
from lookaround_play.mdp.model import Floats
from lookaround_play.run.training import Progress, no_progress

_TRAIN_NOISES = (0.0, 0.05, 0.1, 0.25, 0.5)
_TEST_NOISES = (0.0, 0.1, 0.5)


@dataclass(frozen=True)
class NoiseMap:
    """Of G's agents. The arrays of results have the axes [training noise, test noise]."""

    experiment: Experiment  # any one of those that it was made from
    train_noises: Floats
    test_noises: Floats
    rewards: Floats
    margins: Floats  # half of each confidence interval
    optima: Floats  # by test noise

    @classmethod
    def of(cls, comparisons: Sequence[Comparison]) -> Self:
        """From comparisons that differ only in their noises, and hold every pairing of those."""
        found = {(one.experiment.train_noise, one.experiment.noise): one for one in comparisons}
        trains, tests = (sorted(set(noises)) for noises in zip(*found, strict=True))
        finals = np.array(
            [[found[train, test].generalization.final_reward for test in tests] for train in trains]
        )
        rewards, _, margins = np.moveaxis(finals, -1, 0)
        optima = np.array([found[trains[0], test].baselines.optimum for test in tests])
        experiment = comparisons[0].experiment
        return cls(experiment, np.array(trains), np.array(tests), rewards, margins, optima)

    @property
    def best_train_noises(self) -> Floats:
        """By test noise."""
        return np.asarray(self.train_noises[self.rewards.argmax(axis=0)])

    @property
    def title(self) -> str:
        experiment = self.experiment
        shift = f", trained against {experiment.train_opponent}" * bool(experiment.train_opponent)
        return f"{experiment.learner.title} on {experiment.game.full_title}{shift}"

    def rows(self) -> list[dict[str, object]]:
        return [
            {
                "train_noise": float(self.train_noises[row]),
                "noise": float(self.test_noises[column]),
                "final_reward": float(reward),
                "margin": float(self.margins[row, column]),
                "optimum": float(self.optima[column]),
            }
            for (row, column), reward in np.ndenumerate(self.rewards)
        ]


def with_noises(experiment: Experiment, train_noise: float, noise: float) -> Experiment:
    return msgspec.structs.replace(experiment, train_noise=train_noise, noise=noise)


def experiments_around(experiment: Experiment) -> list[Experiment]:
    """The experiment at the usual pairings of noises, and at its own."""
    return [
        with_noises(experiment, train_noise, noise)
        for noise in sorted({*_TEST_NOISES, experiment.noise})
        for train_noise in sorted({*_TRAIN_NOISES, experiment.train_noise, experiment.noise})
    ]


def run_around(
    known: Comparison, jobs: int | None = None, progress: Progress = no_progress
) -> list[Comparison]:
    comparisons = []
    for experiment in experiments_around(known.experiment):
        comparisons.append(known if experiment == known.experiment else compare(experiment, jobs))
        progress(len(comparisons))
    return comparisons
