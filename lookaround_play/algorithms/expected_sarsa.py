"""Expected SARSA (Sutton and Barto, 2nd edition, section 6.6).

SARSA looks ahead to one next action, which it has drawn at random. This looks ahead to the mean
over all of them, so the luck of that draw adds no noise to its updates.

The loop that chooses actions and calls `update` is in learning/table_loop.py.
"""

from dataclasses import dataclass

from lookaround_play.environments.vector import Array
from lookaround_play.learning.equation import Equation
from lookaround_play.learning.exploration import boltzmann_weight
from lookaround_play.learning.settings import Discount, StepSize
from lookaround_play.learning.tabular import QTable, Step, Tabular, TabularSettings, max_q


@dataclass(frozen=True)
class Settings(TabularSettings):  # it inherits exploration, epsilon, temperature and observe
    alpha: StepSize = 0.05
    gamma: Discount = 0.9


def expected_q(Q: QTable, state: int, actions: Array, settings: Settings) -> float:
    """Σ π(a | s) · Q(s, a), where π is the policy that it explores with."""
    best, total, weights = max_q(Q, state), 0.0, 0.0
    if settings.softmax:  # Boltzmann: π is in proportion to exp(Q / T)
        for action in actions:
            weight = boltzmann_weight(Q[state, action], best, settings.temperature)
            total, weights = total + weight * Q[state, action], weights + weight
        return total / weights
    for action in actions:  # ε-greedy: with probability ε any action, and otherwise the best
        total += Q[state, action]
    return settings.epsilon * total / len(actions) + (1 - settings.epsilon) * best


def update(Q: QTable, step: Step, settings: Settings) -> None:
    """Equation 6.9."""
    next_value = 0.0
    if not step.terminated:
        next_value = expected_q(Q, step.next_state, step.next_actions, settings)
    target = step.reward + settings.gamma * next_value
    td_error = target - Q[step.state, step.action]
    Q[step.state, step.action] += settings.alpha * td_error


ALGORITHM = Tabular(
    title="Expected SARSA",
    summary="It looks ahead to the mean of its next moves.",
    settings=Settings,
    update=update,
    equation=Equation(  # for the screen, which fills in the numbers from `update`
        "target = reward + gamma * next_value",
        "new_Q = Q + alpha * (target - Q)",
        next_value="mean next Q",
    ),
)
