"""Means and how far to trust them."""

import math
from typing import NamedTuple

from scipy.special import stdtr, stdtrit  # Student's t; `scipy.stats` takes a second to import

from lookaround_play.mdp.model import Floats

CONFIDENCE = 0.95
FEWEST_SAMPLES = 6
"""Fewer than this all have the same sign by chance too often, in more than 5% of runs."""


class Estimate(NamedTuple):
    mean: float
    stderr: float
    margin: float  # half of the confidence interval


def estimate(samples: Floats) -> Estimate:
    stderr = float(samples.std(ddof=1)) / math.sqrt(len(samples))
    return Estimate(float(samples.mean()), stderr, stderr * t_multiplier(len(samples)))


def p_value(samples: Floats) -> float:
    """Student's two-sided test of whether their mean is 0.

    Very few samples, or equal ones, say nothing about their spread. Then only their signs count.
    """
    mean, stderr, _ = estimate(samples)
    by_t = float(2 * stdtr(len(samples) - 1, -abs(mean) / stderr)) if stderr else float(mean == 0)
    by_signs = 2.0 ** (1 - len(samples))
    return by_t if stderr and len(samples) >= FEWEST_SAMPLES else max(by_t, by_signs)


def t_multiplier(count: int) -> float:
    """The standard errors on each side of a confidence interval from this many samples."""
    return float(stdtrit(count - 1, (1 + CONFIDENCE) / 2))


def points(reward: float) -> str:
    """A reward, to about the precision that an experiment gives. Gridworld's are below 1."""
    decimals = 0 if abs(reward) >= 9.95 else 1 if abs(reward) >= 0.995 else 2
    return f"{reward:z,.{decimals}f}".replace("-", "−")
