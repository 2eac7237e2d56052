"""Actor-critic (Sutton and Barto, 2nd edition, sections 13.5 and 13.6).

One network has two parts. The actor is a policy, π(a | s). The critic estimates the value of the
state, V(s). An action's advantage is how much better things went than the critic expected, and
both parts learn from it:

    θ ← θ + α · mean of advantage · (∇ log π(a | s) + critic · ∇ V(s))

REINFORCE waits for the whole return, which is noisy. Here the critic bootstraps. With `lambda=0`
the advantage is one TD error, as in section 13.5. A larger λ adds the TD errors that follow.

The book updates after every step. This plays a batch of episodes first, as A2C does, and it has
Adam and an entropy bonus. The loop that calls `update` is in learning/generations.py.
"""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from numpy.random import Generator

from lookaround_play.learning import generations as loop
from lookaround_play.learning.adam import Adam
from lookaround_play.learning.equation import Equation
from lookaround_play.learning.gradients import discounted_returns, entropy_weight, mean_gradient
from lookaround_play.learning.network import Network, state_values
from lookaround_play.learning.rollouts import Rollouts
from lookaround_play.learning.settings import Discount, Setting, StepSize


@dataclass(frozen=True)
class Settings(loop.NetworkSettings):
    """These are for arcade Pong. For other games, `presets` below overrides some of them."""

    alpha: StepSize = 0.004
    gamma: Discount = 0.98
    lambda_: Annotated[float, Setting("0 trusts the critic at once, and 1 never.", 0, 1)] = 0.8
    critic: Annotated[float, Setting("The critic's weight in the gradient.", 0, 100)] = 0.5
    entropy: loop.Entropy = 0.2
    generations: loop.Generations = 700
    batch: loop.Batch = 200


def update(
    network: Network, optimizer: Adam, episodes: Rollouts, settings: Settings, rng: Generator
) -> None:
    """Each array has one entry for each step of each episode."""
    values = state_values(network, episodes.observations)
    next_values = np.where(episodes.terminated, 0, np.roll(values, -1))
    td_errors = episodes.rewards + settings.gamma * next_values - values
    td_errors[episodes.truncated] = 0  # the next state was never seen
    # Each step's advantage is its own TD error, plus the later ones, fading by γλ.
    fade = settings.gamma * settings.lambda_
    advantages = discounted_returns(episodes._replace(rewards=td_errors), fade)

    bonus, steps = entropy_weight(advantages, settings.entropy), np.arange(len(advantages))
    gradient = mean_gradient(network, episodes, advantages, steps, bonus, settings.critic)
    network.theta += optimizer.step(gradient, settings.alpha)


ALGORITHM = loop.Generational(
    title="Actor-critic",
    summary="A critic tells a policy which of its moves went well.",
    settings=Settings,
    update=update,
    outputs="policy and value",
    equation=Equation("δ = r + γ·V(s′) − V(s)", "θ += α·δ·(∇log π + ∇V)"),
    presets={  # by `--preset` and game
        ("tuned", "breakout"): dict(
            generations=150, batch=50, hold=2, check_every=10, check_episodes=100
        ),
        ("tuned", "grid"): dict(generations=600, batch=50, gamma=0.95, hold=1),
    },
)
