"""Ways to choose an action from its Q-values. An illegal action's value is -inf."""

import math
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Self

import numpy as np
from numpy.random import Generator

from lookaround_play.core.errors import InputError
from lookaround_play.core.jit import jitable
from lookaround_play.core.names import require_name
from lookaround_play.learning.settings import Setting, Settings
from lookaround_play.mdp.model import Floats

EXPLORATIONS = {"epsilon-greedy": "ε-greedy", "boltzmann": "Boltzmann"}
PARAMETERS = {"epsilon-greedy": "epsilon", "boltzmann": "temperature"}
_LOWEST_LEGAL = -sys.float_info.max

Values = Sequence[float]
Epsilon = Annotated[float, Setting("ε-greedy's share of random moves.", 0, 1)]


@jitable
def epsilon_greedy(values: Values, epsilon: float, rng: Generator) -> int:
    """With probability ε any action, and otherwise the best (Sutton and Barto, section 2.2)."""
    if rng.random() < epsilon:
        return random_action(values, rng)
    return greedy(values, rng)


@jitable
def boltzmann(values: Values, temperature: float, rng: Generator) -> int:
    """The softmax: π(a) = exp(Q(a) / T) / Σ exp(Q(b) / T).

    Each action in turn replaces the choice, with its share of the weight so far. In the end that
    gives each its share of all the weight (reservoir sampling).
    """
    best, choice, total = max_value(values), 0, 0.0
    for action in range(len(values)):
        weight = boltzmann_weight(values[action], best, temperature)
        total += weight
        choice = action if _happens(weight, total, rng) else choice
    return choice


@jitable
def _happens(weight: float, total: float, rng: Generator) -> bool:
    """True with probability weight / total."""
    return weight > 0.0 and (weight == total or rng.random() * total < weight)


@jitable
def boltzmann_weight(value: float, best: float, temperature: float) -> float:
    """exp(Q / T), divided by that of the best action so that it cannot overflow."""
    if value < best - 37.0 * temperature:
        return 0.0  # too small to count beside 1
    return 1.0 if value == best else math.exp((value - best) / temperature)


@jitable
def greedy(values: Values, rng: Generator) -> int:
    """The argmax, with ties broken at random."""
    choice, best, ties = 0, values[0], 1
    for action in range(1, len(values)):
        better = values[action] > best
        ties = 1 if better else ties + (values[action] == best)
        choice = action if better else choice
        best = values[action] if better else best
    return _nth_at_least(best, values, int(rng.random() * ties)) if ties > 1 else choice


@jitable
def random_action(values: Values, rng: Generator) -> int:
    legal = _count_at_least(_LOWEST_LEGAL, values)
    return _nth_at_least(_LOWEST_LEGAL, values, int(rng.random() * legal))


@jitable
def max_value(values: Values) -> float:
    """Like `max`, whose care for nan makes it slow in compiled code."""
    best = values[0]
    for index in range(1, len(values)):
        best = values[index] if values[index] > best else best
    return best


@jitable
def _count_at_least(least: float, values: Values) -> int:
    count = 0
    for index in range(len(values)):
        count += values[index] >= least
    return count


@jitable
def _nth_at_least(least: float, values: Values, n: int) -> int:
    """The index of the nth value, counting from 0, of those that are at least `least`."""
    index = 0
    for passed in range(len(values) - 1):
        n -= values[passed] >= least
        index += n >= 0
    return index


@dataclass(frozen=True)
class ExplorationSettings(Settings):
    """The defaults are those of the "Look Around!" paper, except for ε, which is ours."""

    exploration: Annotated[str, Setting("How to explore:", choices=(*EXPLORATIONS,))] = (
        "epsilon-greedy"
    )
    epsilon: Epsilon = 0.1
    temperature: Annotated[float, Setting("Boltzmann's temperature.", 0.001, 1_000_000)] = 1.5

    _derived = ("softmax",)  # compiled code is slow to compare texts

    @property
    def softmax(self) -> bool:
        return self.exploration == "boltzmann"

    def choose(self, values: Values, rng: Generator) -> int:
        return explore(values, self, rng)

    def as_options(self, given: Mapping[str, Any]) -> Self:
        """`epsilon` or `temperature` alone also selects its way of exploring."""
        implied = [way for way, parameter in PARAMETERS.items() if parameter in given]
        if "exploration" in given:
            chosen = require_name("exploration", str(given["exploration"]), EXPLORATIONS)
            if implied and chosen not in implied:
                raise InputError(
                    f"--{PARAMETERS[implied[0]]} does not apply: "
                    f"only {implied[0]} exploration uses it."
                )
        elif len(implied) > 1:
            raise InputError(
                "--epsilon and --temperature belong to different ways of exploring. "
                f"Leave one out, or add --exploration {' or '.join(EXPLORATIONS)}."
            )
        elif implied:
            given = {**given, "exploration": implied[0]}
        return self.changed(given)


@jitable
def explore(values: Values, settings: ExplorationSettings, rng: Generator) -> int:
    if settings.softmax:
        return boltzmann(values, settings.temperature, rng)
    return epsilon_greedy(values, settings.epsilon, rng)


@partial(jitable, boundscheck=True)
def action_probabilities(values: Floats, settings: ExplorationSettings) -> Floats:
    """π(a | s) of the exploring policy, from an array of the legal actions' values."""
    if settings.softmax:
        weights = np.exp((values - values.max()) / settings.temperature)
        probabilities = weights / weights.sum()
    else:
        best = values == values.max()
        probabilities = settings.epsilon / len(values) + (1 - settings.epsilon) * best / best.sum()
    return np.asarray(probabilities)
