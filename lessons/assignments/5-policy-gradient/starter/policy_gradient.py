"""Policy gradient. README.md explains each question. Replace each `raise` with your code."""

from typing import NamedTuple


class Move(NamedTuple):
    state: str
    action: str
    reward: float


Policy = dict[str, dict[str, float]]  # policy[state][action] is a preference


def returns(rewards: list[float], gamma: float) -> list[float]:
    """Question 1. For each step, the discounted sum of the rewards from that step on."""
    raise NotImplementedError


def log_gradient(preferences: dict[str, float], action: str) -> dict[str, float]:
    """Question 2. The slope of ln(the probability of `action`) along each preference."""
    raise NotImplementedError


def reinforce(
    policy: Policy,
    episodes: list[list[Move]],
    baselines: list[list[float]],
    gamma: float,
    learning_rate: float,
) -> Policy:
    """Question 3. The policy after one step on this batch. `baselines` has a number a move."""
    raise NotImplementedError


def leave_one_out(all_returns: list[list[float]]) -> list[list[float]]:
    """Question 4. For each step of each episode, the other episodes' mean return at that step."""
    raise NotImplementedError
