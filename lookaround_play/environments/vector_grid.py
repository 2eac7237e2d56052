"""Any grid game that fits in a table, as a vector environment."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import Any

import numpy as np

from lookaround_play.core.jit import borrowed, compiled
from lookaround_play.environments.vector import Array, Feature, VectorEnvironment
from lookaround_play.games.arcade.physics import LOST, PLAYING, WON
from lookaround_play.mdp.enumeration import StateSpace
from lookaround_play.mdp.model import ILLEGAL, MDP
from lookaround_play.mdp.sampling import sample_start, sample_step
from lookaround_play.render.scene import Direction, Sprite

_MOST_VALUES, _MOST_BARE_STATES = 32, 1_000
_ALL_BITS = -1
_OUTCOMES = np.array([PLAYING, WON, LOST], dtype=np.int8)  # in the order of the grid games' own


def features_of(space: StateSpace) -> tuple[Feature, ...]:
    """An input for each value that each number takes, or for each bit if it takes very many."""
    features: list[Feature] = []
    columns = _columns(space)
    for place, column in enumerate(columns):
        values = np.unique(column).tolist()
        if len(values) > (_MOST_VALUES if len(columns) > 1 else _MOST_BARE_STATES):
            features += [Feature(place, 1 << n, 1 << n) for n in range(values[-1].bit_length())]
        elif len(values) > 1:
            features += [Feature(place, _ALL_BITS, value) for value in values]
    return tuple(features)


@lru_cache(maxsize=1)  # a learner makes several vectors of one board
def _columns(space: StateSpace) -> list[Array]:
    """A maze's dots can need more than 64 bits."""
    columns = zip_longest(*map(_numbers, space.states), fillvalue=-1)
    return [np.array(own, np.int64 if max(own) < 2**63 else object) for own in columns]


def _numbers(state: Any) -> Iterator[int]:
    if isinstance(state, tuple):
        for part in state:
            yield from _numbers(part)
    else:
        yield int(state)


class VectorGrid(VectorEnvironment):
    """States are their numbers in the table. The rewards are the game's own."""

    steps_a_second = 4

    def __init__(self, space: StateSpace, mdp: MDP, features: tuple[Feature, ...] | None) -> None:
        self.space, self.mdp, self.step_limit = space, mdp, mdp.step_limit
        self.moves = (*Direction, *range(len(Direction), space.game.action_count))
        self.features = features = features_of(space) if features is None else features
        self.board, self.inputs = space.game.board, len(features)
        self.reward_scale = space.game.reward_scale
        self.visits = np.zeros(mdp.pair_count, np.int64)
        columns = dict(enumerate(_columns(space)))
        self._seen = np.zeros((mdp.state_count, len(features)), dtype=np.uint8)
        for index, (place, mask, value) in enumerate(features):
            if place in columns:
                self._seen[:, index] = columns[place] & mask == value

    def start(self, count: int, rng: np.random.Generator) -> Array:
        return np.array([sample_start(self.mdp, rng) for _ in range(count)])

    def observe(self, states: Array) -> Array:
        return self._seen.take(states, axis=0)

    def legal(self, states: Array) -> Array:
        return np.not_equal(self.mdp.pair.take(states, axis=0), ILLEGAL)

    def step(self, states: Array, actions: Array, rng: np.random.Generator) -> tuple[Array, Array]:
        rewards, outcomes = compiled(_step_each)(self.mdp, states, actions, self.visits, rng)
        return rewards, _OUTCOMES.take(outcomes)

    def sprites(self, state: Array) -> Sequence[Sprite]:
        return self.space.game.sprites(self.space.states[int(state)])


def _step_each(
    mdp: MDP, states: Array, actions: Array, visits: Any, rng: np.random.Generator
) -> tuple[Array, Array]:
    rewards, outcomes = np.empty(len(states)), np.empty(len(states), np.int8)
    mdp, rng = borrowed((mdp, rng))
    for row in range(len(states)):
        state, action = states[row], actions[row]
        visits[mdp.pair[state, action]] += 1
        states[row], rewards[row], outcomes[row], _ = sample_step(mdp, state, action, rng)
    return rewards, outcomes
