"""Q-learning: off-policy temporal-difference control (Sutton and Barto, 2nd edition, section 6.5).

It learns the value of the best policy, whatever it does while it explores: the target looks ahead
to the best next action, even if another one is then played.

The loop that chooses actions and calls `update` is in learning/table_loop.py.
"""

from dataclasses import dataclass

from lookaround_play.learning.equation import Equation
from lookaround_play.learning.settings import Discount, StepSize
from lookaround_play.learning.tabular import QTable, Step, Tabular, TabularSettings, max_q


@dataclass(frozen=True)
class Settings(TabularSettings):  # it inherits exploration, epsilon, temperature and observe
    alpha: StepSize = 0.05
    gamma: Discount = 0.9


def update(Q: QTable, step: Step, settings: Settings) -> None:
    """Equation 6.8. Illegal actions hold -inf in Q, so the maximum never takes one."""
    next_value = 0.0 if step.terminated else max_q(Q, step.next_state)
    target = step.reward + settings.gamma * next_value
    td_error = target - Q[step.state, step.action]
    Q[step.state, step.action] += settings.alpha * td_error


ALGORITHM = Tabular(
    title="Q-learning",
    summary="It learns the value of each move, from nothing.",
    settings=Settings,
    update=update,
    equation=Equation(  # for the screen, which fills in the numbers from `update`
        "target = reward + gamma * next_value",
        "new_Q = Q + alpha * (target - Q)",
        next_value="best next Q",
    ),
)
