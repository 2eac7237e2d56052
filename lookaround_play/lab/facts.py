"""The size of a board's MDP, and the best that can be done on it."""

from typing import NamedTuple

import numpy as np

from lookaround_play.games.grid import Outcome
from lookaround_play.mdp.arena import Arena
from lookaround_play.mdp.noise import jump_share
from lookaround_play.mdp.solver import forecast, solve, solves_exactly
from lookaround_play.mdp.world import START


class Facts(NamedTuple):
    states: int
    terminal_states: int
    state_actions: int
    gamma: float
    optimal_value: float  # discounted, at the start
    optimal_reward: float  # the optimal policy's mean score, undiscounted
    optimal_win_rate: float
    winnable: bool  # whether any play at all ends in a win
    jump_share: float
    exact: bool  # False where the mean noisy world stood in for the drawn one


def board_facts(arena: Arena, gamma: float) -> Facts:
    world = arena.world
    solution = solve(world, gamma)
    return Facts(
        world.state_count,
        int(np.count_nonzero(world.outcome)),
        world.pair_count,
        gamma,
        float(solution.values[START]),
        *forecast(world, solution.q),
        bool((world.outcome == Outcome.WON).any()),
        jump_share(world.noise),
        solves_exactly(world),
    )
