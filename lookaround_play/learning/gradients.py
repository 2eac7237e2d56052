"""Returns, and gradients of the log policy, for a whole batch of episodes."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from lookaround_play.core.jit import compiled, jitable
from lookaround_play.environments.vector import Array
from lookaround_play.learning.network import STEPS_AT_ONCE, Network, log_policy_gradient
from lookaround_play.learning.rollouts import Rollouts


@jitable
def discount(rewards: Array, gamma: float) -> None:
    """Turn one episode's rewards into its returns, in place: G(t) = r(t) + γ · G(t + 1)."""
    for time in range(len(rewards) - 2, -1, -1):
        rewards[time] += gamma * rewards[time + 1]


def discounted_returns(episodes: Rollouts, gamma: float) -> Array:
    """The return from every step of every episode."""
    returns = episodes.rewards.astype(np.float64)
    compiled(_discount_each)(returns, episodes.lengths, gamma)
    returns[np.abs(returns) < 1e-12] = 0  # denormal numbers are slow
    return returns.astype(np.float32)


def _discount_each(rewards: Array, lengths: Array, gamma: float) -> None:
    start = 0
    for length in lengths:
        discount(rewards[start : start + length], gamma)
        start += length


def rewarded_by_outcome(episodes: Rollouts) -> Rollouts:
    """+1 for a success and -1 for a failure. Where every step costs, even a win can pay below 0."""
    rewards = np.zeros_like(episodes.rewards)
    rewards[np.cumsum(episodes.lengths) - 1] = np.where(episodes.succeeded, 1, -1)
    return episodes._replace(rewards=rewards)


def minibatches(advantages: Array, settings: Any, rng: np.random.Generator) -> Iterator[Array]:
    """The steps whose advantage is not 0: all at once, or a sample for each of several updates."""
    counted = np.flatnonzero(advantages)
    for _ in range(settings.updates if len(counted) else 0):
        if settings.updates == 1:
            yield counted
        else:
            yield counted.take(rng.integers(len(counted), size=settings.minibatch))


def entropy_weight(advantages: Array, share: float) -> float:
    """The weight of the policy's entropy: this share of the steps' mean absolute advantage."""
    return (
        share * float(np.abs(advantages[advantages != 0]).mean())
        if share and advantages.any()
        else 0.0
    )


def mean_gradient(
    network: Network,
    episodes: Rollouts,
    advantages: Array,
    steps: Array,
    entropy: float = 0.0,
    critic: float = 0.0,
) -> Array:
    """The mean over the chosen steps of: advantage · ∇ log π(a | s) + entropy · ∇ H(π).

    A network that has a value also gets critic · advantage · ∇ V(s).
    """
    total = np.zeros_like(network.theta)
    for first in range(0, len(steps), STEPS_AT_ONCE):
        some = steps[first : first + STEPS_AT_ONCE]
        total += log_policy_gradient(
            network,
            episodes.observations.take(some, axis=0),
            episodes.actions.take(some),
            advantages.take(some),
            None if episodes.legal is None else episodes.legal.take(some, axis=0),
            entropy,
            critic,
        )
    return total / len(steps)


def episode_gradients(network: Network, episodes: Rollouts, advantages: Array) -> Array:
    """Each episode's own estimate of the policy gradient, one to a row: Σ G(t) · ∇ log π."""
    steps = np.split(np.arange(len(advantages)), np.cumsum(episodes.lengths)[:-1])
    return np.array([len(own) * mean_gradient(network, episodes, advantages, own) for own in steps])
