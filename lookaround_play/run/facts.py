"""The size of a board's MDP, and the best that can be done on it."""

from typing import NamedTuple

import numpy as np

from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.games.grid import Outcome
from lookaround_play.mdp.noise import jump_share
from lookaround_play.mdp.solver import forecast, solve, solves_exactly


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


def board_facts(env: GridEnvironment, gamma: float) -> Facts:
    mdp = env.mdp
    solution = solve(mdp, gamma)
    return Facts(
        mdp.state_count,
        int(np.count_nonzero(mdp.outcome)),
        mdp.pair_count,
        gamma,
        mdp.at_start(solution.values),
        *forecast(mdp, solution.q),
        bool((mdp.outcome == Outcome.WON).any()),
        jump_share(mdp.noise),
        solves_exactly(mdp),
    )
