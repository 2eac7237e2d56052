"""On-policy Monte Carlo control (Sutton and Barto, 2nd edition, section 5.4).

It learns only when an episode ends, from the return G that really followed each move. It does not
bootstrap, unless the step limit cuts an episode short. The book's box averages all the returns, as
`sample_average=true` does. By default this has a constant step size, as in equation 6.1.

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
    first_visit: Annotated[bool, Setting("Count a repeated move only once an episode.")] = True
    sample_average: Annotated[bool, Setting("Use 1/N in the place of α.")] = False


def memory(Q: QTable, settings: Settings, rng: Generator) -> tuple[Array, ...]:
    """This episode's states, actions and rewards, by time. Then two tables, shaped like Q."""
    S, A = np.zeros((2, LONGEST_EPISODE), int)
    return S, A, np.zeros(LONGEST_EPISODE), np.zeros(Q.shape, int), np.zeros(Q.shape, int)


def update(
    Q: QTable, step: Step, settings: Settings, S: Array, A: Array, R: Array, first: Array, N: Array
) -> None:
    """R[t] is the reward for the move at time t, and N counts the returns of each move."""
    S[step.time], A[step.time], R[step.time] = step.state, step.action, step.reward
    if not (step.terminated or step.truncated):
        return
    for t in range(step.time, -1, -1):
        first[S[t], A[t]] = t  # the earliest time is written last
    G = 0.0 if step.terminated else Q[step.next_state, step.next_action]
    for t in range(step.time, -1, -1):
        s, a = S[t], A[t]
        G = R[t] + settings.gamma * G
        if t == first[s, a] or not settings.first_visit:
            N[s, a] += 1
            alpha = 1 / N[s, a] if settings.sample_average else settings.alpha
            before = Q[s, a]
            after = before + alpha * (G - before)
            Q[s, a] = after


def whole_path(step: Step, settings: Settings, S: Array, A: Array, *rest: Array) -> list[Move]:
    return [(S[t], A[t]) for t in range(step.time + 1)]


ALGORITHM = Tabular(
    title="Monte Carlo",
    summary="It learns from whole episodes, when they end.",
    settings=Settings,
    update=update,
    memory=memory,
    on_policy=True,
    moves=Moves("This episode", "Each move waits (…). At the end: how its Q changed.", whole_path),
    equation=Equation(
        "after = before + alpha * (G - before)",
        G="return",
        note="Every move of the episode is updated. The sum is for the first one.",
        otherwise="No update yet: it waits for the episode to end.",
    ),
)
