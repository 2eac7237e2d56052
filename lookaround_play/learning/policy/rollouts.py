"""Playing many episodes in step with each other, so that the network sees them as one batch."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from lookaround_play.games.arcade.physics import PLAYING, WON
from lookaround_play.learning.policy.network import (
    Array,
    Network,
    one_thread,
    policy,
    sample_actions,
)
from lookaround_play.learning.policy.simulator import VectorEnvironment

Actor = Callable[[Array, Array, Array | None, np.random.Generator], Array]
"""Chooses a batch of actions, given the states, their observations and what is legal."""

GAMES_AT_ONCE = 2000


def sampling(network: Network) -> Actor:
    return lambda states, seen, legal, rng: sample_actions(policy(network, seen, legal), rng)


def greedy(network: Network) -> Actor:
    return lambda states, seen, legal, rng: policy(network, seen, legal).argmax(axis=1)


class Tick(NamedTuple):
    """One step of every episode that is still going."""

    episodes: Array  # which episode each row belongs to
    observations: Array
    legal: Array | None
    actions: Array
    rewards: Array
    outcomes: Array


def turns(
    simulator: VectorEnvironment, actor: Actor, games: int, rng: np.random.Generator
) -> Iterator[Tick]:
    """Play `games` games to their ends. Each is one episode for each of the learner's seats."""
    states = simulator.start(games, rng)
    episodes = np.arange(games * simulator.seats, dtype=np.int32)
    for _ in range(simulator.step_limit):
        observations, legal = simulator.observe(states), simulator.legal(states)
        actions = actor(states, observations, legal, rng)
        rewards, outcomes = simulator.step(states, actions, rng)
        yield Tick(episodes, observations, legal, actions, rewards, outcomes)
        if outcomes.any():
            going = outcomes == PLAYING
            states, episodes = states[going[: len(states)]], episodes[going]
            if not len(states):
                return


class Rollouts(NamedTuple):
    """Whole episodes, laid end to end."""

    # One row for each step.
    observations: Array
    legal: Array | None
    actions: Array
    rewards: Array
    # One entry for each episode. An outcome is PLAYING if the step limit cut it off.
    lengths: Array
    outcomes: Array
    scores: Array


def play_episodes(
    simulator: VectorEnvironment, actor: Actor, games: int, rng: np.random.Generator
) -> Rollouts:
    played = list(turns(simulator, actor, games, rng))
    lengths = np.bincount(np.concatenate([turn.episodes for turn in played]))
    starts = np.cumsum(lengths) - lengths
    places = np.concatenate([starts[turn.episodes] + time for time, turn in enumerate(played)])
    order = np.empty_like(places)
    order[places] = np.arange(len(places))

    def by_episode(field: str) -> Array:
        return np.concatenate([getattr(turn, field) for turn in played]).take(order, axis=0)

    rewards = by_episode("rewards").astype(np.float32)
    return Rollouts(
        observations=by_episode("observations"),
        legal=None if played[0].legal is None else by_episode("legal"),
        actions=by_episode("actions"),
        rewards=rewards,
        lengths=lengths,
        outcomes=by_episode("outcomes")[starts + lengths - 1],
        scores=np.add.reduceat(rewards, starts),
    )


class Score(NamedTuple):
    episodes: int
    steps: int
    mean_reward: float
    win_rate: float
    loss_rate: float
    draw_rate: float  # cut off by the step limit


def evaluate(
    simulator: VectorEnvironment,
    actor: Actor,
    games: int,
    rng: np.random.Generator,
    progress: Callable[[int], None] = lambda played: None,
) -> Score:
    """Play without keeping the episodes, so any number of them fits in memory."""
    steps, reward, wins, ended = 0, 0.0, 0, 0
    for first in range(0, games, GAMES_AT_ONCE):
        with one_thread():
            for turn in turns(simulator, actor, min(GAMES_AT_ONCE, games - first), rng):
                steps += len(turn.episodes)
                reward += float(turn.rewards.sum())
                wins += int(np.count_nonzero(turn.outcomes == WON))
                ended += int(np.count_nonzero(turn.outcomes))
        progress(min(first + GAMES_AT_ONCE, games))
    episodes = games * simulator.seats
    shares = wins / episodes, (ended - wins) / episodes, (episodes - ended) / episodes
    return Score(episodes, steps, reward / episodes, *shares)
