"""n-step SARSA (Sutton and Barto, 2nd edition, section 7.2).

It waits for n real rewards before it looks ahead to a Q-value, so news travels back n moves at a
time. With n = 1 it is SARSA, and with a very large n it is Monte Carlo.

The loop that chooses actions and calls `update` is in learning/table_loop.py.
"""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from numpy.random import Generator

from lookaround_play.environments.vector import Array
from lookaround_play.learning.equation import Equation, Move, Moves
from lookaround_play.learning.settings import Discount, Setting, StepSize
from lookaround_play.learning.tabular import (
    LONGEST_EPISODE,
    QTable,
    Step,
    Tabular,
    TabularSettings,
)


@dataclass(frozen=True)
class Settings(TabularSettings):  # it inherits exploration, epsilon, temperature and observe
    alpha: StepSize = 0.05
    gamma: Discount = 0.9
    n: Annotated[int, Setting("Rewards to wait for before an update.", 1, 1000)] = 4


def memory(Q: QTable, settings: Settings, rng: Generator) -> tuple[Array, ...]:
    """This episode's states, actions and rewards, by time."""
    S, A = np.zeros((2, LONGEST_EPISODE), int)
    return S, A, np.zeros(LONGEST_EPISODE)


def update(Q: QTable, step: Step, settings: Settings, S: Array, A: Array, R: Array) -> None:
    """Equations 7.4 and 7.5, for the move at time tau. R[t] is the reward for the move at t."""
    t = step.time
    S[t], A[t], R[t] = step.state, step.action, step.reward
    next_value = 0.0 if step.terminated else Q[step.next_state, step.next_action]
    oldest = t - settings.n + 1
    # When the episode is over, no more rewards will come, so every waiting move is updated.
    newest = t if step.terminated or step.truncated else oldest
    for tau in range(max(oldest, 0), newest + 1):
        rewards, discount = 0.0, 1.0
        for i in range(tau, t + 1):
            rewards += discount * R[i]
            discount *= settings.gamma
        G = rewards + discount * next_value
        before = Q[S[tau], A[tau]]
        after = before + settings.alpha * (G - before)
        Q[S[tau], A[tau]] = after


def last_n_moves(step: Step, settings: Settings, S: Array, A: Array, R: Array) -> list[Move]:
    return [(S[t], A[t]) for t in range(max(step.time - settings.n + 1, 0), step.time + 1)]


ALGORITHM = Tabular(
    title="n-step SARSA",
    summary="It waits for several rewards before it learns.",
    settings=Settings,
    update=update,
    memory=memory,
    on_policy=True,
    moves=Moves("Last n moves", "The oldest one's Q changes. The others wait (…).", last_n_moves),
    equation=Equation(
        "G = rewards + discount * next_value",
        "after = before + alpha * (G - before)",
        rewards="n rewards",
        discount="γⁿ",
        next_value="next Q",
        note="The sums are for the move n steps back, or for the last move at the end.",
        otherwise="No update yet: the first move is still waiting for n rewards.",
    ),
)
