"""Approximate Q-learning: semi-gradient Q-learning with linear function approximation.

See Sutton and Barto, 2nd edition, sections 9.4 and 16.5. In the place of a table it learns one
weight for each feature of a move:

    Q(s, a) = Σ wᵢ · xᵢ(s, a)

So what it learns in one place holds in every place that looks alike, and a maze can be any size.
The features are in learning/features.py, and the loop that calls `update` in learning/linear.py.
"""

from dataclasses import dataclass

from lookaround_play.learning.equation import Equation
from lookaround_play.learning.exploration import Epsilon, ExplorationSettings
from lookaround_play.learning.linear import Linear, Step, q_value, q_values
from lookaround_play.learning.settings import Discount, StepSize


@dataclass(frozen=True)
class Settings(ExplorationSettings):  # it inherits exploration and temperature
    alpha: StepSize = 0.002  # small, because every move changes the same few weights
    gamma: Discount = 0.9
    epsilon: Epsilon = 0.05


def update(weights: list[float], step: Step, settings: Settings) -> None:
    """Equation 16.3. The gradient of Q with respect to a weight is that weight's feature."""
    next_value = 0.0 if step.terminated else max(q_values(weights, step.next_features))
    target = step.reward + settings.gamma * next_value
    change = settings.alpha * (target - q_value(weights, step.features))
    for i, feature in enumerate(step.features):
        weights[i] += change * feature


ALGORITHM = Linear(
    title="Approximate Q",
    summary="It learns a big maze from a few features.",
    settings=Settings,
    update=update,
    equation=Equation(  # for the screen, which fills in the numbers from `update`
        "target = reward + gamma * next_value",
        "change = alpha * (target - Q)",
        next_value="best next Q",
        change="• change",
    ),
)
