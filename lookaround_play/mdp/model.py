"""A game's whole transition function as flat arrays: all that the learners and the solver see."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lookaround_play.core.errors import require_between
from lookaround_play.games.grid import Scoring

Indices = NDArray[np.uint32]  # unsigned, so compiled code need not allow for negative indices
Floats = NDArray[np.float64]

ILLEGAL = 2**32 - 1
MAX_NOISE = 10


class JumpScoring(NamedTuple):
    """Every state's `JumpRules`, with its places and its sets of places numbered."""

    points: Scoring
    cell: Indices  # by state, as are the next four
    first_move: Indices
    prize_cells: Indices  # a row of `sets`
    losing_moves: Indices
    winning_moves: Indices
    sets: NDArray[np.bool_]  # [set, place]: whether the set holds that place


class MDP(NamedTuple):
    """A tabular MDP. States, legal state-action pairs and their branches are each numbered from 0.

    State s owns the pairs `first_pair[s]` up to `first_pair[s + 1]`; a terminal state owns none.
    Pair p owns the branches `first_branch[p]` up to `first_branch[p + 1]` in the same way.
    """

    outcome: Indices  # by state
    first_pair: Indices
    pair: Indices  # by state and action; ILLEGAL where there is none
    action: NDArray[np.intp]  # by pair
    first_branch: Indices
    next_state: Indices  # by branch
    probability: Floats
    reward: Floats
    successors: Indices  # by state and action: the first branches again, packed for `sample_step`
    starts: Indices  # the states in which an episode may begin
    start_cumulative: Floats  # the probability of each of those or an earlier one
    step_limit: int
    jumps: JumpScoring
    noise: float = 0.0  # σ
    noise_seed: int = 0  # which of the worlds with that σ this is

    @property
    def state_count(self) -> int:
        return len(self.outcome)

    @property
    def pair_count(self) -> int:
        return len(self.first_branch) - 1

    def at_start(self, values: Floats) -> float:
        """The mean of these states' values, as an episode begins."""
        return float(values[self.starts] @ np.diff(self.start_cumulative, prepend=0))

    def pair_states(self) -> NDArray[np.intp]:
        """The state of every pair."""
        return np.repeat(np.arange(self.state_count), np.diff(self.first_pair))

    def by_action(self, by_pair: NDArray[Any], illegal: float) -> NDArray[Any]:
        """The same numbers as a table: `[state, action]`."""
        table = np.full(self.pair.shape, illegal, by_pair.dtype)
        table[self.pair != ILLEGAL] = by_pair
        return table


def require_noise(noise: float) -> None:
    require_between("noise", noise, 0, MAX_NOISE)
