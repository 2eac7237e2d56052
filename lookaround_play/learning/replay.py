"""A replay buffer: the latest steps, from which a learner draws its minibatches."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from lookaround_play.environments.vector import Array
from lookaround_play.learning.rollouts import Rollouts


class Minibatch(NamedTuple):
    observations: Array
    actions: Array
    rewards: Array
    next_observations: Array
    next_legal: Array | None
    terminated: Array


class ReplayBuffer:
    """When it is full, each new step replaces the oldest."""

    def __init__(self, capacity: int) -> None:
        self._capacity, self._added = capacity, 0
        self._newest = np.zeros(0, int)  # the places of the steps that were added last
        self._arrays: list[Array | None] = []

    def add(self, episodes: Rollouts) -> None:
        # What followed a step that was cut short is not known.
        steps = np.flatnonzero(~episodes.truncated)[-self._capacity :]
        terminated, legal = episodes.terminated[steps], episodes.legal
        following = np.where(terminated, steps, steps + 1)
        new = Minibatch(
            episodes.observations[steps],
            episodes.actions[steps],
            episodes.rewards[steps],
            episodes.observations[following],
            None if legal is None else legal[following],
            terminated,
        )
        self._arrays = self._arrays or [
            None if part is None else np.zeros((self._capacity, *part.shape[1:]), part.dtype)
            for part in new
        ]
        self._newest = (self._added + np.arange(len(steps))) % self._capacity
        self._added += len(steps)
        for array, part in zip(self._arrays, new, strict=True):
            if array is not None:
                array[self._newest] = part

    def sample(self, size: int, rng: Generator) -> Minibatch:
        """Steps from anywhere in the buffer."""
        return self._take(rng.integers(min(self._added, self._capacity), size=size))

    def in_order(self, size: int, share: float) -> Minibatch:
        """Steps that follow each other, from this share of the way through the newest ones."""
        first = int(share * len(self._newest))
        return self._take(self._newest[first : first + size])

    def _take(self, places: Array) -> Minibatch:
        return Minibatch._make(None if a is None else a.take(places, axis=0) for a in self._arrays)
