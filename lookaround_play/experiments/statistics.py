"""Means and how far to trust them."""

import math
from typing import NamedTuple

from scipy.special import stdtr, stdtrit  # Student's t; `scipy.stats` takes a second to import

from lookaround_play.mdp.model import Floats

CONFIDENCE = 0.95


class Estimate(NamedTuple):
    mean: float
    stderr: float
    margin: float  # half of the confidence interval

    @property
    def differs_from_zero(self) -> bool:
        return abs(self.mean) > self.margin


def estimate(samples: Floats) -> Estimate:
    stderr = float(samples.std(ddof=1)) / math.sqrt(len(samples))
    return Estimate(float(samples.mean()), stderr, stderr * t_multiplier(len(samples)))


def p_value(samples: Floats) -> float:
    """Student's two-sided test of whether their mean is 0. Equal samples leave no doubt."""
    mean, stderr, _ = estimate(samples)
    if stderr == 0:
        return float(mean == 0)
    return float(2 * stdtr(len(samples) - 1, -abs(mean) / stderr))


def t_multiplier(count: int) -> float:
    """The standard errors on each side of a confidence interval from this many samples."""
    return float(stdtrit(count - 1, (1 + CONFIDENCE) / 2))


def points(reward: float) -> str:
    """A reward, to about the precision that an experiment gives. Gridworld's are below 1."""
    decimals = 0 if abs(reward) >= 9.95 else 1 if abs(reward) >= 0.995 else 2
    return f"{reward:z,.{decimals}f}".replace("-", "−")
