"""Value iteration. README.md explains each question. Replace each `raise` with your code."""

from typing import NamedTuple


class Outcome(NamedTuple):
    """One thing that may happen after an action."""

    probability: float
    next_state: str
    reward: float


Mdp = dict[str, dict[str, list[Outcome]]]  # mdp[state][action]; a terminal state has no actions
Values = dict[str, float]  # one for every state


def q_value(outcomes: list[Outcome], values: Values, gamma: float) -> float:
    """Question 1. What an action with these outcomes is worth, on average."""
    raise NotImplementedError


def value_iteration(mdp: Mdp, gamma: float, sweeps: int) -> Values:
    """Question 2. Every state's value after this many sweeps, starting from 0."""
    raise NotImplementedError


def best_actions(mdp: Mdp, state: str, values: Values, gamma: float) -> list[str]:
    """Question 3. Every action whose Q-value is within 1e-9 of the best, in any order."""
    raise NotImplementedError


def cautious_values(mdp: Mdp, gamma: float, caution: float, sweeps: int) -> Values:
    """Question 4. As question 2, for a planner who gives the worst outcome extra weight."""
    raise NotImplementedError
