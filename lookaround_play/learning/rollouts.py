"""Playing many episodes in step with each other, so that the network sees them as one batch."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from lookaround_play.environments.vector import Array, VectorEnvironment
from lookaround_play.games.arcade.physics import PLAYING
from lookaround_play.learning.network import Network, policy, sample_actions

Actor = Callable[[Array, Array, Array | None, np.random.Generator], Array]
"""Chooses a batch of actions, given the states, their observations and what is legal."""


_NONE = np.empty(0)


def sample_policy(
    network: Network, observations: Array, legal: Array | None, settings: Any, rng: Generator
) -> Array:
    """An action for each observation, drawn from π."""
    return sample_actions(policy(network, observations, legal), rng)


def sampling(network: Network) -> Actor:
    return lambda states, seen, legal, rng: sample_policy(network, seen, legal, None, rng)


def greedy(network: Network) -> Actor:
    return lambda states, seen, legal, rng: policy(network, seen, legal).argmax(axis=1)


class Transitions(NamedTuple):
    """One step of every episode that is still going."""

    episodes: Array  # which episode each row belongs to
    observations: Array
    legal: Array | None
    actions: Array
    rewards: Array
    outcomes: Array
    next_states: Array  # the next step changes these in place


def transitions(
    vector: VectorEnvironment,
    actor: Actor,
    games: int,
    rng: np.random.Generator,
    on_start: Callable[[Array], None] = lambda states: None,
) -> Iterator[Transitions]:
    """Play `games` games to their ends. Each is one episode for each player that learns."""
    on_start(states := vector.start(games, rng))
    episodes = np.arange(games * vector.seats, dtype=np.int32)
    for _ in range(vector.step_limit):
        observations, legal = vector.observe(states), vector.legal(states)
        actions = actor(states, observations, legal, rng)
        rewards, outcomes = vector.step(states, actions, rng)
        yield Transitions(episodes, observations, legal, actions, rewards, outcomes, states)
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
    succeeded: Array

    @property
    def in_failure(self) -> Array:
        """For each step, whether its episode failed."""
        return np.repeat(~self.succeeded, self.lengths)

    @property
    def terminated(self) -> Array:
        """For each step, whether it ended the game."""
        return self._at_last_steps(self.outcomes != PLAYING)

    @property
    def truncated(self) -> Array:
        """For each step, whether the step limit cut the episode short after it."""
        return self._at_last_steps(self.outcomes == PLAYING)

    def _at_last_steps(self, by_episode: Array) -> Array:
        by_step = np.zeros(len(self.actions), bool)
        by_step[np.cumsum(self.lengths) - 1] = by_episode
        return by_step


def play_episodes(
    vector: VectorEnvironment, actor: Actor, games: int, rng: np.random.Generator
) -> Rollouts:
    played = [step._replace(next_states=_NONE) for step in transitions(vector, actor, games, rng)]
    lengths = np.bincount(np.concatenate([step.episodes for step in played]))
    starts = np.cumsum(lengths) - lengths
    places = np.concatenate([starts[step.episodes] + time for time, step in enumerate(played)])
    order = np.empty_like(places)
    order[places] = np.arange(len(places))

    def by_episode(field: str) -> Array:
        return np.concatenate([getattr(step, field) for step in played]).take(order, axis=0)

    rewards = by_episode("rewards").astype(np.float32)
    outcomes, scores = (
        by_episode("outcomes")[starts + lengths - 1],
        np.add.reduceat(rewards, starts),
    )
    return Rollouts(
        observations=by_episode("observations"),
        legal=None if played[0].legal is None else by_episode("legal"),
        actions=by_episode("actions"),
        rewards=rewards,
        lengths=lengths,
        outcomes=outcomes,
        scores=scores,
        succeeded=vector.successes(outcomes, scores),
    )
