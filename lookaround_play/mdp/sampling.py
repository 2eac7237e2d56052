"""Take one step in a world, clean or noisy, in constant time."""

import numpy as np
from numpy.random import Generator

from lookaround_play.core.jit import int64, jitable, listed, uint64
from lookaround_play.mdp.model import ILLEGAL, MDP, Floats, Indices
from lookaround_play.mdp.noise import LARGEST_HALF_NORMAL, epsilon, first_key, score_jump

_PACKED = 4  # branches
_CERTAIN = 2**32 - 1  # a probability of 1, as a whole number


@jitable
def sample_start(mdp: MDP, rng: Generator) -> int:
    index = 0
    if len(mdp.starts) > 1:
        draw = rng.random()
        index = int(draw * len(mdp.starts))  # right already if they are equally likely
        while draw >= mdp.start_cumulative[index]:
            index += 1
        while index > 0 and draw < mdp.start_cumulative[index - 1]:
            index -= 1
    return uint64(mdp.starts[index])


@jitable
def sample_step(mdp: MDP, state: int, action: int, rng: Generator) -> tuple[int, float, int, bool]:
    """Returns the next state, the reward, the `Outcome`, and whether this was a noise jump.

    This is rejection sampling of the noisy row. A draw below 1 follows the clean row. Above 1 it
    proposes a jump to a uniformly drawn state, which is accepted if the excess is below that
    state's |ε|. Otherwise we draw again.
    """
    pair = uint64(mdp.pair[state, action])
    while True:
        draw = rng.random() * (1.0 + mdp.noise * LARGEST_HALF_NORMAL)
        if draw < 1.0:
            break
        target = int(rng.random() * len(mdp.outcome))
        if draw - 1.0 < epsilon(mdp.noise, first_key(mdp, pair) + target):
            reward, outcome = score_jump(mdp, state, uint64(target))
            return uint64(target), reward, outcome, True

    packed, level = listed(mdp.successors[state, action]), int(draw * _CERTAIN)
    # Counting the branches passed is quicker than an `if` that the processor cannot predict.
    passed = (level >= packed[0]) + (level >= packed[1]) + (level >= packed[2])
    branch, next_state = mdp.first_branch[pair] + passed, packed[_PACKED + passed]
    if level >= packed[3]:
        branch, last = int64(mdp.first_branch[pair]), int64(mdp.first_branch[int64(pair) + 1]) - 1
        while branch < last and draw >= mdp.probability[branch]:
            draw, branch = draw - mdp.probability[branch], branch + 1
        next_state = mdp.next_state[branch]
    return uint64(next_state), mdp.reward[branch], int64(mdp.outcome[next_state]), False


def packed_successors(
    pairs: Indices, first_branch: Indices, next_state: Indices, probability: Floats
) -> Indices:
    """For each state and action: four cumulative probabilities, and then those four next states.

    Few pairs have more branches. So a step mostly reads one place in memory, and not five.
    """
    first, last = first_branch[:-1, np.newaxis], first_branch[1:, np.newaxis] - 1
    branches = np.minimum(first + np.arange(_PACKED, dtype=np.uint32), last)
    cumulative = np.where(branches == last, 1, probability[branches].cumsum(axis=1).clip(max=1))
    packed = np.zeros((*pairs.shape, 2 * _PACKED), np.uint32)
    packed[pairs != ILLEGAL, :_PACKED] = cumulative * _CERTAIN
    packed[pairs != ILLEGAL, _PACKED:] = next_state[branches]
    return packed
