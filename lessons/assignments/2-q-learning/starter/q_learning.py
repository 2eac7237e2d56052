"""Q-learning and SARSA. README.md explains each question. Replace each `raise` with your code."""

from typing import NamedTuple


class Step(NamedTuple):
    """One move, and what came of it."""

    state: str
    action: str
    reward: float
    next_state: str
    next_actions: list[str]  # those that are legal in next_state; none if the game has ended
    next_action: str | None  # the one that the agent has picked; None if the game has ended
    terminated: bool  # the game has ended
    truncated: bool  # the game has not ended, but we have stopped playing


QTable = dict[str, dict[str, float]]  # q[state][action], for illegal actions too


def q_learning_update(q: QTable, step: Step, alpha: float, gamma: float) -> float:
    """Question 1. The new Q-value of the step's action, looking ahead to the best legal one."""
    raise NotImplementedError


def sarsa_update(q: QTable, step: Step, alpha: float, gamma: float) -> float:
    """Question 2. The same, looking ahead to the action that the agent has picked."""
    raise NotImplementedError


def expected_sarsa_update(
    q: QTable, step: Step, alpha: float, gamma: float, epsilon: float
) -> float:
    """Question 3. The same, looking ahead to the average over what it might have picked."""
    raise NotImplementedError


def n_step_targets(
    rewards: list[float], values: list[float], terminated: bool, gamma: float, n: int
) -> list[float]:
    """Question 4. For each step of an episode, the target that uses up to n real rewards."""
    raise NotImplementedError
