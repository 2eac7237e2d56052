"""REINFORCE: Monte Carlo policy gradient (Sutton and Barto, 2nd edition, sections 13.3 and 13.4).

A network gives each action a probability, π(a | s). It plays a batch of episodes, and then makes
each action more likely, or less, in proportion to the return G that followed it:

    θ ← θ + α · mean of (G − baseline) · ∇ log π(a | s)

As is usual in practice, it differs from the book in a few ways. The baseline is the batch's mean
return, and not a learnt v(s). Adam scales the step, and the factor γᵗ is left out. An entropy bonus
keeps the policy exploring, and `entropy=0` turns that off.

The loop that plays the episodes and calls `update` is in learning/generations.py. It
holds each action for `hold` steps, and keeps the best network that it has checked.
"""

from dataclasses import dataclass

from numpy.random import Generator

from lookaround_play.learning import generations as loop
from lookaround_play.learning.adam import Adam
from lookaround_play.learning.equation import Equation
from lookaround_play.learning.gradients import (
    discounted_returns,
    entropy_weight,
    mean_gradient,
    minibatches,
)
from lookaround_play.learning.network import Network
from lookaround_play.learning.rollouts import Rollouts
from lookaround_play.learning.settings import Discount, StepSize


@dataclass(frozen=True)
class Settings(loop.NetworkSettings):
    """These are for arcade Pong. For other games, `presets` below overrides some of them."""

    alpha: StepSize = 0.004
    gamma: Discount = 0.96
    generations: loop.Generations = 1000
    batch: loop.Batch = 300
    baseline: loop.Baseline = True
    entropy: loop.Entropy = 0.1
    # These three are not part of REINFORCE. They move it toward success_learning.py.
    failure_weight: loop.FailureWeight = -1.0
    updates: loop.Updates = 1
    minibatch: loop.Minibatch = 1000


def update(
    network: Network, optimizer: Adam, episodes: Rollouts, settings: Settings, rng: Generator
) -> None:
    """Equation 13.11. Each array has one entry for each step of each episode."""
    returns = discounted_returns(episodes, settings.gamma)
    baseline = returns.mean() if settings.baseline else 0.0
    advantages = returns - baseline
    # By default this is 1, so failures count in full.
    advantages[episodes.in_failure] *= abs(settings.failure_weight)

    bonus = entropy_weight(advantages, settings.entropy)
    # By default there is one batch, which holds all the steps.
    for steps in minibatches(advantages, settings, rng):
        gradient = mean_gradient(network, episodes, advantages, steps, bonus)
        network.theta += optimizer.step(gradient, settings.alpha)


ALGORITHM = loop.Generational(
    title="Policy gradient",
    summary="A network does more of what paid well.",
    settings=Settings,
    update=update,
    equation=Equation("θ += α·(G − b)·∇log π"),
    presets={  # by `--preset` and game: "tuned" is the default, and "article" is ApproxiPong's
        ("tuned", "breakout"): dict(
            generations=100, batch=100, gamma=0.98, hold=2, check_every=10, check_episodes=100
        ),
        ("tuned", "grid"): dict(generations=300, batch=200, gamma=0.99, hold=1, check_every=10),
        ("article", "any"): dict(loop.ARTICLE, generations=3500, baseline=False, entropy=0),
        ("article", "grid"): dict(by_outcome=True),
    },
)
