"""Noise injection, from "Look Around!" (Bono et al., arXiv 2401.15856).

With N states, each pair's row of the transition function becomes

    P'(s' | s, a)  ∝  N · P(s' | s, a) + |ε(s, a, s')|,    ε ~ Normal(0, σ)

The ε are fixed, so a noisy world is still an MDP. None is stored: each is a hash of the world's
seed, the pair and s', worked out when it is needed.
"""

import math
from statistics import NormalDist

import numpy as np

from lookaround_play.core.chance import Stream, generator
from lookaround_play.core.jit import int64, jitable, uint64
from lookaround_play.games.grid import Outcome
from lookaround_play.mdp.model import MDP, Floats, require_noise

_WON, _LOST = int(Outcome.WON), int(Outcome.LOST)
_LOW_64_BITS = 2**64 - 1
_LEVEL_BITS = 12
_LEVELS = 2**_LEVEL_BITS
HALF_NORMAL = np.array(
    [NormalDist().inv_cdf(0.5 + (i + 0.5) / _LEVELS / 2) for i in range(_LEVELS)]
)
"""Equally likely values of |Normal(0, 1)|, of which the hash picks one."""
LARGEST_HALF_NORMAL = float(HALF_NORMAL[-1])
MEAN_HALF_NORMAL = math.sqrt(2 / math.pi)


def with_noise(mdp: MDP, noise: float, seed: int, index: int = 0) -> MDP:
    """Draw a noisy world. Each seed and index has its own."""
    require_noise(noise)
    noise_seed = int(generator(seed, Stream.NOISE, index).integers(2**62)) if noise else 0
    return mdp._replace(noise=float(noise), noise_seed=noise_seed)


def jump_share(noise: float) -> float:
    """The share of steps that are jumps, on average."""
    return noise * MEAN_HALF_NORMAL / (1 + noise * MEAN_HALF_NORMAL)


@jitable
def first_key(mdp: MDP, pair: int) -> int:
    """Each ε(s, a, s') has a key of its own: this number plus s'."""
    return mdp.noise_seed + int64(pair) * len(mdp.outcome)


@jitable
def epsilon(noise: float, key: int) -> float:
    """|ε(s, a, s')|, by SplitMix64's hash of its key."""
    key = uint64(key)
    key = key * 0x9E3779B97F4A7C15 & _LOW_64_BITS
    key = (key ^ key >> 30) * 0xBF58476D1CE4E5B9 & _LOW_64_BITS
    key = (key ^ key >> 27) * 0x94D049BB133111EB & _LOW_64_BITS
    magnitude: float = HALF_NORMAL[key >> (64 - _LEVEL_BITS)]
    return noise * magnitude


@jitable
def score_jump(mdp: MDP, state: int, target: int) -> tuple[float, int]:
    """A jump is scored as a turn: see `JumpRules`. Returns its reward and outcome."""
    jumps, points = mdp.jumps, mdp.jumps.points
    prize = jumps.sets[jumps.prize_cells[state], jumps.cell[target]]
    loses = jumps.sets[jumps.losing_moves[state], jumps.first_move[target]]
    wins = jumps.sets[jumps.winning_moves[state], jumps.first_move[target]]
    usual = int64(mdp.outcome[target])
    outcome = _LOST if loses else _WON if wins else usual
    ending = points.loss if outcome == _LOST else points.win if outcome == _WON else 0.0
    return points.turn + (points.prize if prize else 0.0) + ending, outcome


def transition_row(mdp: MDP, pair: int) -> Floats:
    """P'(· | s, a) in full: the formula above, for display and for checking the sampler."""
    first = first_key(mdp, pair)
    row: Floats = np.array(
        [epsilon(mdp.noise, first + target) for target in range(mdp.state_count)]
    )
    branches = slice(mdp.first_branch[pair], mdp.first_branch[pair + 1])
    np.add.at(row, mdp.next_state[branches], mdp.state_count * mdp.probability[branches])
    row /= row.sum()
    return row
