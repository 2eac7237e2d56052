"""Success learning. README.md explains each question. Replace each `raise` with your code."""

from typing import NamedTuple


class Move(NamedTuple):
    state: str
    action: str


class Episode(NamedTuple):
    moves: list[Move]
    result: int  # 1 for a win, 0 for a draw, -1 for a loss
    score: float  # the points that it collected, which need not agree with the result


Policy = dict[str, dict[str, float]]  # policy[state][action] is a probability


def winning_moves(episodes: list[Episode]) -> list[Move]:
    """Question 1. Every move of every episode that was won, in any order."""
    raise NotImplementedError


def imitation_loss(policy: Policy, moves: list[Move]) -> float:
    """Question 2. How surprised the policy is by these moves, on average."""
    raise NotImplementedError


def imitate(policy: Policy, moves: list[Move], inertia: float) -> Policy:
    """Question 3. The policy that copies the moves, held back by the old one."""
    raise NotImplementedError


def elite_moves(episodes: list[Episode], share: float) -> list[Move]:
    """Question 4. Every move of the best-scoring share of the episodes, in any order."""
    raise NotImplementedError
