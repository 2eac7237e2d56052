"""SARSA: on-policy temporal-difference control (Sutton and Barto, 2nd edition, section 6.4).

It learns the value of the policy that it follows, exploring included: the target looks ahead to
the action that will really be played. Its name lists what one update uses: a state, an action, a
reward, the next state and the next action.

The loop that chooses actions and calls `update` is in learning/table_loop.py.
"""

from dataclasses import dataclass

from lookaround_play.learning.equation import Equation
from lookaround_play.learning.settings import Discount, StepSize
from lookaround_play.learning.tabular import QTable, Step, Tabular, TabularSettings


@dataclass(frozen=True)
class Settings(TabularSettings):  # it inherits exploration, epsilon, temperature and observe
    alpha: StepSize = 0.05
    gamma: Discount = 0.9


def update(Q: QTable, step: Step, settings: Settings) -> None:
    """Equation 6.7. Illegal actions hold -inf in Q; `step.next_actions` lists the legal ones."""
    next_value = 0.0 if step.terminated else Q[step.next_state, step.next_action]
    target = step.reward + settings.gamma * next_value
    td_error = target - Q[step.state, step.action]
    Q[step.state, step.action] += settings.alpha * td_error


ALGORITHM = Tabular(
    title="SARSA",
    summary="It learns values that allow for its own exploring.",
    settings=Settings,
    update=update,
    on_policy=True,  # the loop chooses `step.next_action` before the update, and then plays it
    equation=Equation(  # for the screen, which fills in the numbers from `update`
        "target = reward + gamma * next_value",
        "new_Q = Q + alpha * (target - Q)",
        next_value="next Q ({next_action})",
    ),
)
