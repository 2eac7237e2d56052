"""DQN: Q-learning with a network in the place of a table (Sutton and Barto, 2nd edition, 16.5).

    θ ← θ + α · mean of (r + γ · max Q′(s′, a′) − Q(s, a)) · ∇ Q(s, a)

One update changes the values of many states at once, so two things keep it steady. A replay buffer
mixes old steps with new ones, or it would forget all but the latest episode. And the targets come
from Q′, an older copy called the target network, or they would move with every update.
`--set replay=false` and `--set target_network=false` show what happens without them.

It plays a batch of episodes between its rounds of updates, and not one step. The loop that calls
`act` and `update` is in learning/generations.py.
"""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from numpy.random import Generator

from lookaround_play.environments.vector import Array
from lookaround_play.learning import generations as loop
from lookaround_play.learning.adam import Adam
from lookaround_play.learning.equation import Equation
from lookaround_play.learning.exploration import Epsilon
from lookaround_play.learning.network import Network, action_values, td_gradient
from lookaround_play.learning.replay import ReplayBuffer
from lookaround_play.learning.rollouts import Rollouts
from lookaround_play.learning.settings import Discount, Setting, StepSize


@dataclass(frozen=True)
class Settings(loop.NetworkSettings):
    """These are for arcade Pong. For other games, `presets` below overrides some of them."""

    alpha: StepSize = 0.001
    gamma: Discount = 0.96
    epsilon: Epsilon = 0.2
    replay: Annotated[bool, Setting("Learn from a mix of old steps, and not in order.")] = True
    capacity: Annotated[int, Setting("Steps that the replay buffer holds.", 1, 2_000_000)] = 300_000
    target_network: Annotated[bool, Setting("Take targets from an older copy.")] = True
    target_every: Annotated[int, Setting("Updates between fresh copies.", 1)] = 200
    generations: loop.Generations = 500
    batch: loop.Batch = 100
    updates: loop.Updates = 100
    minibatch: loop.Minibatch = 256
    check_every: loop.CheckEvery = 10


def act(
    network: Network, observations: Array, legal: Array | None, settings: Settings, rng: Generator
) -> Array:
    """ε-greedy, for many episodes at once."""
    Q = action_values(network, observations, legal)
    at_random = np.where(np.isfinite(Q), rng.random(Q.shape), -1).argmax(axis=1)
    actions: Array = Q.argmax(axis=1)
    exploring = rng.random(len(Q)) < settings.epsilon
    actions[exploring] = at_random[exploring]
    return actions


def memory(network: Network, settings: Settings) -> tuple[ReplayBuffer, Network]:
    return ReplayBuffer(settings.capacity), network.copy()


def update(
    network: Network,
    optimizer: Adam,
    episodes: Rollouts,
    settings: Settings,
    rng: Generator,
    buffer: ReplayBuffer,
    target_network: Network,
) -> None:
    buffer.add(episodes)
    for done in range(settings.updates):
        if optimizer.steps % settings.target_every == 0 or not settings.target_network:
            target_network.theta[:] = network.theta
        if settings.replay:
            steps = buffer.sample(settings.minibatch, rng)
        else:
            steps = buffer.in_order(settings.minibatch, done / settings.updates)

        next_Q = action_values(target_network, steps.next_observations, steps.next_legal)
        next_values = np.where(steps.terminated, 0, next_Q.max(axis=1))
        targets = steps.rewards + settings.gamma * next_values
        gradient = td_gradient(network, steps.observations, steps.actions, targets)
        network.theta += optimizer.step(gradient, settings.alpha)


ALGORITHM = loop.Generational(
    title="DQN",
    summary="A network learns Q-values from replayed steps.",
    settings=Settings,
    update=update,
    act=act,
    memory=memory,
    outputs="Q-values",
    equation=Equation("target = r + γ·max Q′(s′)", "θ += α·(target − Q)·∇Q"),
    presets={  # by `--preset` and game
        ("tuned", "breakout"): dict(generations=150, batch=30, hold=2, check_episodes=100),
        ("tuned", "grid"): dict(generations=100, gamma=0.9, hold=1, check_every=5),
    },
)
