"""Take one step in a world, clean or noisy, in constant time."""

import numpy as np

from lookaround_play.core.jit import int64, jitable
from lookaround_play.mdp.model import MDP
from lookaround_play.mdp.noise import LARGEST_HALF_NORMAL, epsilon, first_key, score_jump


@jitable
def sample_step(
    mdp: MDP, state: int, pair: int, rng: np.random.Generator
) -> tuple[int, float, int, bool]:
    """Returns the next state, the reward, the `Outcome`, and whether this was a noise jump."""
    draw, target = _draw(mdp.noise, first_key(mdp, pair), len(mdp.outcome), rng)
    branch = mdp.first_branch[pair]
    # Counting the branches passed is quicker than a `break` that the processor cannot predict.
    for passed in range(branch, mdp.first_branch[pair + 1] - 1):
        draw -= mdp.probability[passed]
        branch += 1 if draw >= 0.0 else 0
    next_state, reward = int64(mdp.next_state[branch]), mdp.reward[branch]
    outcome = int64(mdp.outcome[next_state])
    if target >= 0:
        next_state = target
        reward, outcome = score_jump(mdp, state, target)
    # Using `mdp` in the last line lets Numba drop its reference counting here.
    return next_state, reward, outcome, 0 <= target < len(mdp.outcome)


@jitable
def _draw(noise: float, key: int, states: int, rng: np.random.Generator) -> tuple[float, int]:
    """Rejection sampling of the noisy row. Returns a draw, and the state jumped to or else -1.

    A draw below 1 follows the clean row. Above 1 it proposes a jump to a uniformly drawn state,
    which is accepted if the excess is below that state's |ε|. Otherwise we draw again.
    """
    while True:
        draw, target = rng.random() * (1.0 + noise * LARGEST_HALF_NORMAL), -1
        if draw < 1.0:
            break
        target = int64(rng.random() * states)
        if draw - 1.0 < epsilon(noise, key + target):
            break
    return draw, target
