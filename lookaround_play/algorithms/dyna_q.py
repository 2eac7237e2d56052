"""Dyna-Q (Sutton and Barto, 2nd edition, section 8.2).

It is Q-learning with a model, which remembers what each move led to last time. After every real
move it plans: it imagines some earlier moves again, and learns from those in the same way. The
model keeps only the last result, so it suits a world with no chance in it.

The book picks a state that it has seen, and then an action tried there. This picks both at once.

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
    QTable,
    Step,
    Tabular,
    TabularSettings,
    max_q,
)


@dataclass(frozen=True)
class Settings(TabularSettings):  # it inherits exploration, epsilon, temperature and observe
    alpha: StepSize = 0.05
    gamma: Discount = 0.9
    planning: Annotated[int, Setting("Imagined moves after each real one.", 0, 1000)] = 10


UNTRIED, ENDED = -1, -2  # in the model, in the place of a next state


def memory(Q: QTable, settings: Settings, rng: Generator) -> tuple[object, ...]:
    """The model, a list of the moves that it knows, that list's length, and the latest plan."""
    rewards, next_states = np.zeros(Q.shape), np.full(Q.shape, UNTRIED)
    known, count = np.zeros((Q.size, 2), int), np.zeros(1, int)
    return (rewards, next_states), known, count, np.zeros(settings.planning, int), rng


def update(
    Q: QTable,
    step: Step,
    settings: Settings,
    model: tuple[Array, Array],
    known: Array,
    count: Array,
    plan: Array,
    rng: Generator,
) -> None:
    """Steps (d), (e) and (f) of the box: learn from the real move, remember it, and plan."""
    s, a, (rewards, next_states) = step.state, step.action, model
    next_value = 0.0 if step.terminated else max_q(Q, step.next_state)
    target = step.reward + settings.gamma * next_value
    before = Q[s, a]
    after = before + settings.alpha * (target - before)
    Q[s, a] = after

    if next_states[s, a] == UNTRIED:
        known[count[0], 0], known[count[0], 1] = s, a
        count[0] += 1
    rewards[s, a], next_states[s, a] = step.reward, ENDED if step.terminated else step.next_state

    for i in range(len(plan)):
        plan[i] = int(rng.random() * count[0])
        s, a = known[plan[i], 0], known[plan[i], 1]
        imagined = 0.0 if next_states[s, a] == ENDED else max_q(Q, next_states[s, a])
        Q[s, a] += settings.alpha * (rewards[s, a] + settings.gamma * imagined - Q[s, a])


def imagined_moves(step: Step, settings: Settings, *memory: Array) -> list[Move]:
    _, known, _, plan, _ = memory
    return [*map(tuple, known[plan]), (step.state, step.action)]


ALGORITHM = Tabular(
    title="Dyna-Q",
    summary="Between real moves, it learns from imagined ones.",
    settings=Settings,
    update=update,
    memory=memory,
    moves=Moves("Planning", "How each move's Q changed.", imagined_moves, others="imagined"),
    equation=Equation(
        "target = reward + gamma * next_value",
        "after = before + alpha * (target - before)",
        next_value="best next Q",
        note="Then it makes the same update for each imagined move.",
    ),
)
