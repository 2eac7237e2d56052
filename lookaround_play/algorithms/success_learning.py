"""Success learning, from chapter 4 of ApproxiPong (jonathanfiat.github.io/ApproxiPong).

A network gives each action a probability, π(a | s). It plays a batch of episodes, throws away the
failures, and learns to imitate the successes, as in supervised learning:

    θ ← θ + α · mean of G · ∇ log π(a | s),    over the steps of the episodes that succeeded

All its weights G are positive, so unlike REINFORCE it can take many steps on one batch. The loop
that plays the episodes and calls `update` is in learning/generations.py.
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

    alpha: StepSize = 0.001
    gamma: Discount = 0.99
    generations: loop.Generations = 200
    batch: loop.Batch = 3000
    updates: loop.Updates = 600
    minibatch: loop.Minibatch = 512
    check_every: loop.CheckEvery = 2
    # These three are for experiments that move it toward REINFORCE.
    failure_weight: loop.FailureWeight = 0.0
    baseline: loop.Baseline = False
    entropy: loop.Entropy = 0.0


def update(
    network: Network, optimizer: Adam, episodes: Rollouts, settings: Settings, rng: Generator
) -> None:
    """Each array has one entry for each step of each episode."""
    weights = discounted_returns(episodes, settings.gamma)
    if settings.baseline:
        weights -= weights.mean()
    # By default this is 0, which throws the failures away.
    weights[episodes.in_failure] *= abs(settings.failure_weight)

    bonus = entropy_weight(weights, settings.entropy)
    # Learn many times, each time from a sample of the steps that are kept.
    for steps in minibatches(weights, settings, rng):
        gradient = mean_gradient(network, episodes, weights, steps, bonus)
        network.theta += optimizer.step(gradient, settings.alpha)


_OTHER_GAMES = dict(generations=60, minibatch=256, check_every=5)

ALGORITHM = loop.Generational(
    title="Success learning",
    summary="A network copies its own wins.",
    settings=Settings,
    update=update,
    equation=Equation("θ += α·G·∇log π, in wins"),
    presets={  # the defaults above are tuned for arcade Pong
        ("tuned", "breakout"): dict(
            _OTHER_GAMES, batch=200, updates=500, hold=2, check_episodes=100
        ),
        ("tuned", "grid"): dict(_OTHER_GAMES, batch=1000, updates=200, hold=1, by_outcome=True),
        ("article", "any"): dict(
            loop.ARTICLE, generations=50, updates=1000, minibatch=1000, check_every=5
        ),
        ("article", "grid"): dict(by_outcome=True),
    },
)
