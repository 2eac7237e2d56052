"""SARSA(λ), with replacing traces (Sutton and Barto, 2nd edition, section 12.7).

Each move leaves an eligibility trace z, which fades by γλ at every step. One TD error then corrects
every recent move, in proportion to its trace. With λ = 0 it is SARSA.

The book updates the whole table at each step. This lists the moves that have a trace, and drops a
trace once it is too faint to matter, so a big table costs no more than a small one.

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
    lambda_: Annotated[float, Setting("How slowly a trace fades, λ.", 0, 1)] = 0.8


FAINTEST = 0.0001


def memory(Q: QTable, settings: Settings, rng: Generator) -> tuple[Array, ...]:
    """The traces, a list of the moves that have one, and the length of that list."""
    return np.zeros(Q.shape), np.zeros((LONGEST_EPISODE, 2), int), np.zeros(1, int)


def update(
    Q: QTable, step: Step, settings: Settings, z: Array, traced: Array, count: Array
) -> None:
    """The box in section 12.7, with a table in the place of features."""
    fade = settings.gamma * settings.lambda_ if step.time > 0 else 0.0  # no trace outlives a game
    kept = 0
    for i in range(count[0]):
        s, a = traced[i, 0], traced[i, 1]
        z[s, a] = fade * z[s, a] if fade * z[s, a] > FAINTEST else 0.0
        if z[s, a] > 0:
            traced[kept, 0], traced[kept, 1] = s, a
            kept += 1
    if z[step.state, step.action] == 0:
        traced[kept, 0], traced[kept, 1] = step.state, step.action
        kept += 1
    z[step.state, step.action], count[0] = 1.0, kept

    next_value = 0.0 if step.terminated else Q[step.next_state, step.next_action]
    target = step.reward + settings.gamma * next_value
    td_error = target - Q[step.state, step.action]
    for i in range(kept):
        s, a = traced[i, 0], traced[i, 1]
        Q[s, a] += settings.alpha * td_error * z[s, a]


def traces(
    step: Step, settings: Settings, z: Array, traced: Array, count: Array
) -> dict[Move, float]:
    return {(s, a): z[s, a] for s, a in traced[: count[0]]}


ALGORITHM = Tabular(
    title="SARSA(λ)",
    summary="A fading trace shares each surprise among recent moves.",
    settings=Settings,
    update=update,
    memory=memory,
    on_policy=True,
    moves=Moves("Eligibility trace", "Each move's share of the latest correction.", traces),
    equation=Equation(
        "target = reward + gamma * next_value",
        "new_Q = Q + alpha * (target - Q)",
        next_value="next Q ({next_action})",
        note="Every move with a trace gets its share of the same change.",
    ),
)
