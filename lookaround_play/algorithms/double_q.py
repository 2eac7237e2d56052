"""Double Q-learning (Sutton and Barto, 2nd edition, section 6.7).

The largest of several noisy estimates is too high on average. That is maximisation bias. So this
keeps two tables: one chooses the best next action, and the other says what that action is worth.

The loop that chooses actions and calls `update` is in learning/table_loop.py.
"""

from dataclasses import dataclass

from numpy.random import Generator

from lookaround_play.learning.equation import Equation
from lookaround_play.learning.exploration import greedy
from lookaround_play.learning.settings import Discount, StepSize
from lookaround_play.learning.tabular import QTable, Step, Tabular, TabularSettings


@dataclass(frozen=True)
class Settings(TabularSettings):  # it inherits exploration, epsilon, temperature and observe
    alpha: StepSize = 0.05
    gamma: Discount = 0.9


def memory(Q: QTable, settings: Settings, rng: Generator) -> tuple[QTable, QTable, Generator]:
    return Q.copy(), Q.copy(), rng


def update(
    Q: QTable, step: Step, settings: Settings, Q1: QTable, Q2: QTable, rng: Generator
) -> None:
    """Equation 6.10. A coin decides which table learns."""
    learning, other = (Q1, Q2) if rng.random() < 0.5 else (Q2, Q1)
    next_value = 0.0
    if not step.terminated:
        best = greedy(learning[step.next_state], rng)
        next_value = other[step.next_state, best]
    target = step.reward + settings.gamma * next_value
    s, a = step.state, step.action
    before = learning[s, a]
    learning[s, a] = after = before + settings.alpha * (target - before)
    Q[s, a] = (after + other[s, a]) / 2  # the loop acts on Q, and so on both tables


ALGORITHM = Tabular(
    title="Double Q",
    summary="One table chooses a move, and the other judges it.",
    settings=Settings,
    update=update,
    memory=memory,
    tables=("Q1", "Q2"),  # for the screen
    equation=Equation(
        "target = reward + gamma * next_value",
        "after = before + alpha * (target - before)",
        next_value="other's Q",
        note="One table learns. It picks the best next move, and the other gives its value.",
    ),
)
