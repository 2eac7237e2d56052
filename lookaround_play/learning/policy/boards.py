"""Any grid game that fits in a table, as a simulator."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

import numpy as np

from lookaround_play.core.jit import compiled
from lookaround_play.games.arcade.physics import LOST, PLAYING, WON
from lookaround_play.games.grid import STEP_LIMIT
from lookaround_play.learning.policy.network import Array
from lookaround_play.learning.policy.simulator import VectorEnvironment
from lookaround_play.mdp.enumeration import Table
from lookaround_play.mdp.model import MDP, START
from lookaround_play.mdp.sampling import sample_step
from lookaround_play.render.scene import Direction, Sprite

_MOST_VALUES = 32
_ALL_BITS = -1
_OUTCOMES = np.array([PLAYING, WON, LOST], dtype=np.int8)  # in the order of the grid games' own


class Feature(NamedTuple):
    """One input of the network: 1 if `number & mask == value` for the state's `place`-th number."""

    place: int
    mask: int
    value: int


def features_of(table: Table) -> tuple[Feature, ...]:
    """An input for each value that each number takes, or for each bit if it takes very many."""
    features: list[Feature] = []
    for place, column in enumerate(_columns(table)):
        values = sorted(set(column))
        if len(values) > _MOST_VALUES:
            features += [Feature(place, 1 << n, 1 << n) for n in range(values[-1].bit_length())]
        elif len(values) > 1:
            features += [Feature(place, _ALL_BITS, value) for value in values]
    return tuple(features)


def _columns(table: Table) -> list[tuple[int, ...]]:
    return list(zip_longest(*map(_numbers, table.states), fillvalue=-1))


def _numbers(state: Any) -> Iterator[int]:
    if isinstance(state, tuple):
        for part in state:
            yield from _numbers(part)
    else:
        yield int(state)


class VectorGrid(VectorEnvironment):
    """States are their numbers in the table. The rewards are the game's own."""

    moves = tuple(Direction)
    step_limit = STEP_LIMIT

    def __init__(self, table: Table, mdp: MDP, features: Sequence[Feature]) -> None:
        self.table, self.mdp = table, mdp
        self.board, self.inputs = table.game.board, len(features)
        columns = dict(enumerate(_columns(table)))
        self._seen = np.zeros((mdp.state_count, len(features)), dtype=np.uint8)
        for index, (place, mask, value) in enumerate(features):
            if place in columns:
                self._seen[:, index] = [number & mask == value for number in columns[place]]
        # By state and action: the world's number for that pair, or -1 if it is illegal.
        self.pairs = np.full((mdp.state_count, len(self.moves)), -1)
        self.pairs[mdp.pair_states(), table.pair_action] = np.arange(mdp.pair_count)

    def start(self, count: int, rng: np.random.Generator) -> Array:
        return np.full(count, START)

    def observe(self, states: Array) -> Array:
        return self._seen.take(states, axis=0)

    def legal(self, states: Array) -> Array:
        return self.pairs.take(states, axis=0) >= 0

    def step(self, states: Array, actions: Array, rng: np.random.Generator) -> tuple[Array, Array]:
        rewards, outcomes = np.empty(len(states)), np.empty(len(states), dtype=np.int8)
        pairs = self.pairs[states, actions]
        compiled(_step_each)(self.mdp, states, pairs, rng, rewards, outcomes)
        return rewards, _OUTCOMES.take(outcomes)

    def sprites(self, state: Array) -> Sequence[Sprite]:
        return self.table.game.sprites(self.table.states[int(state)])


def _step_each(
    mdp: MDP,
    states: Array,
    pairs: Array,
    rng: np.random.Generator,
    rewards: Array,
    outcomes: Array,
) -> None:
    for row in range(len(states)):
        states[row], rewards[row], outcomes[row], _ = sample_step(mdp, states[row], pairs[row], rng)
