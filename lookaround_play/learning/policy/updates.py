"""The mathematics that policy gradient and success learning share.

Both climb Σ weight · log π(action | state). They differ in the weight that a failed episode gets,
and in how many steps they take on one generation's episodes.
"""

import numpy as np

from lookaround_play.core.jit import compiled, jitable
from lookaround_play.learning.policy.network import Array, Network, log_policy_gradient
from lookaround_play.learning.policy.rollouts import Rollouts

_STEPS_AT_ONCE = 1000  # few enough that their activations stay in the processor's cache


@jitable
def discount(rewards: Array, gamma: float) -> None:
    """Tick one episode's rewards into its returns, in place: G(t) = r(t) + γ · G(t + 1)."""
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


def rewarded_by_outcome(episodes: Rollouts, succeeded: Array) -> Rollouts:
    """Pong's rewards for any game. Where every step costs, even a win's return can be negative."""
    rewards = np.zeros_like(episodes.rewards)
    rewards[np.cumsum(episodes.lengths) - 1] = np.where(succeeded, 1, -1)
    return episodes._replace(rewards=rewards)


def step_weights(returns: Array, succeeded: Array, failure_weight: float, baseline: bool) -> Array:
    """How hard each step's action is reinforced: by its return, less the mean if `baseline`.

    A lost point has a negative return. A `failure_weight` of -1 lets that count in full, as policy
    gradient does; 0 throws failed episodes away, as success learning does.
    """
    advantages = returns - returns.mean() if baseline else returns
    return np.where(succeeded, advantages, -failure_weight * advantages)


def mean_gradient(
    network: Network, episodes: Rollouts, weights: Array, steps: Array, entropy: float = 0.0
) -> Array:
    """The mean of weight · ∇ log π(action | state) over the chosen steps."""
    total = np.zeros_like(network.theta)
    for first in range(0, len(steps), _STEPS_AT_ONCE):
        some = steps[first : first + _STEPS_AT_ONCE]
        total += log_policy_gradient(
            network,
            episodes.observations.take(some, axis=0),
            episodes.actions.take(some),
            weights.take(some),
            None if episodes.legal is None else episodes.legal.take(some, axis=0),
            entropy,
        )
    return total / len(steps)


def episode_gradients(network: Network, episodes: Rollouts, weights: Array) -> Array:
    """Each episode's own estimate of the policy gradient, one to a row: Σ G(t) · ∇ log π."""
    steps = np.split(np.arange(len(weights)), np.cumsum(episodes.lengths)[:-1])
    return np.array([len(own) * mean_gradient(network, episodes, weights, own) for own in steps])
