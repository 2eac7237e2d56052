"""Ways to choose an action. Each takes the legal actions' values and returns an index into them."""

import math
from collections.abc import Sequence

import numpy as np

from lookaround_play.core.jit import jitable
from lookaround_play.mdp.model import Floats

Values = Floats | Sequence[float]


@jitable
def best_value(values: Values) -> float:
    best: float = values[0]
    for index in range(1, len(values)):
        best = max(best, values[index])
    return best


@jitable
def greedy(values: Values, rng: np.random.Generator) -> int:
    """The best action. Ties break at random."""
    choice, best, ties = 0, values[0], 1
    for index in range(1, len(values)):
        better = values[index] > best
        ties = 1 if better else ties + (values[index] == best)
        choice = index if better else choice
        best = max(best, values[index])
    if ties > 1:
        for _ in range(int(rng.random() * ties)):  # walk on to a later one of the best
            choice += 1
            while values[choice] != best:
                choice += 1
    return choice


@jitable
def epsilon_greedy(values: Values, epsilon: float, rng: np.random.Generator) -> int:
    """With probability ε any action, and otherwise the best."""
    if rng.random() < epsilon:
        return int(rng.random() * len(values))
    return greedy(values, rng)


@jitable
def boltzmann(values: Values, temperature: float, rng: np.random.Generator) -> int:
    """Each action with probability in proportion to exp(Q / T)."""
    best = best_value(values)
    choice, total = 0, 0.0
    for index in range(len(values)):
        weight = boltzmann_weight(values[index], best, temperature)
        total += weight
        # Replacing the choice with this probability leaves each action its fair share at the end.
        if weight > 0.0 and (weight == total or rng.random() * total < weight):
            choice = index
    return choice


@jitable
def boltzmann_weight(value: float, best: float, temperature: float) -> float:
    """exp(Q / T), scaled so that the best action weighs 1 and nothing can overflow."""
    if value == best:
        return 1.0
    exponent = (value - best) / temperature
    return math.exp(exponent) if exponent > -37.0 else 0.0  # beside 1, less rounds to nothing
