"""Expected SARSA (Sutton and Barto, 2nd edition, section 6.6).

SARSA looks ahead to one next action, which it has drawn at random. This looks ahead to the mean
over all of them, so the luck of that draw adds no noise to its updates.

The loop that chooses actions and calls `update` is in learning/table_loop.py.
"""

from dataclasses import dataclass

from lookaround_play.learning.equation import Equation
from lookaround_play.learning.exploration import probability
from lookaround_play.learning.settings import Discount, StepSize
from lookaround_play.learning.tabular import QTable, Step, Tabular, TabularSettings


@dataclass(frozen=True)
class Settings(TabularSettings):  # it inherits exploration, epsilon, temperature and observe
    alpha: StepSize = 0.05
    gamma: Discount = 0.9


def update(Q: QTable, step: Step, settings: Settings) -> None:
    """Equation 6.9. Once the game has ended there are no next actions, so the sum is 0."""
    next_values, next_value = Q[step.next_state], 0.0
    for action in step.next_actions:
        next_value += probability(next_values, action, settings) * next_values[action]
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
