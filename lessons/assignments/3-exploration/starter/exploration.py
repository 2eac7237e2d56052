"""Exploration. README.md explains each question. Replace each `raise` with your code."""

from random import Random

Values = dict[str, float]  # the Q-values of one state, by action; illegal actions have one too


def greedy(values: Values, legal: list[str], rng: Random) -> str:
    """Question 1. A legal action with the highest value. Ties break at random."""
    raise NotImplementedError


def epsilon_greedy(values: Values, legal: list[str], epsilon: float, rng: Random) -> str:
    """Question 2. With probability epsilon any legal action, and otherwise a greedy one."""
    raise NotImplementedError


def boltzmann_probabilities(
    values: Values, legal: list[str], temperature: float
) -> dict[str, float]:
    """Question 3. The probability of every action in `values`: 0 for an illegal one."""
    raise NotImplementedError


def ucb_scores(
    values: Values, legal: list[str], tries: dict[str, int], curiosity: float
) -> dict[str, float]:
    """Question 4. For each legal action, its value plus a bonus for being little tried."""
    raise NotImplementedError
