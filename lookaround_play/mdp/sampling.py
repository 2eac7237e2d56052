"""Take one step in a world, clean or noisy, in constant time."""

from typing import NamedTuple

import numpy as np

from lookaround_play.core.jit import int64, jitable
from lookaround_play.mdp.model import MDP
from lookaround_play.mdp.noise import LARGEST_HALF_NORMAL, epsilon, score_jump


class Step(NamedTuple):
    next_state: int
    reward: float
    outcome: int  # an `Outcome`; anything but 0 ends the game
    jumped: bool


@jitable
def sample_step(mdp: MDP, state: int, pair: int, rng: np.random.Generator) -> Step:
    """Rejection sampling of the noisy row, with no need to know its sum.

    A draw below 1 follows the clean row. Above 1 it proposes a jump to a uniformly drawn state,
    which stands if the excess is below that state's |ε|. Otherwise we draw again.
    """
    while True:
        draw = rng.random() * (1.0 + mdp.noise * LARGEST_HALF_NORMAL)
        if draw < 1.0:
            return _clean_step(mdp, pair, draw)
        target = int64(rng.random() * len(mdp.outcome))
        if draw - 1.0 < epsilon(mdp, pair, target):
            reward, outcome = score_jump(mdp, state, target)
            return Step(target, reward, outcome, True)


@jitable
def _clean_step(mdp: MDP, pair: int, draw: float) -> Step:
    first = branch = mdp.first_branch[pair]
    # Counting the branches passed is quicker than a `break` that the processor cannot predict.
    for passed in range(first, mdp.first_branch[pair + 1] - 1):
        draw -= mdp.probability[passed]
        branch += draw >= 0.0
    next_state = int64(mdp.next_state[branch])
    return Step(next_state, mdp.reward[branch], int64(mdp.outcome[next_state]), False)
