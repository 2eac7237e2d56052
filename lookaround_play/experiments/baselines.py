"""An experiment's two worlds: their states, the distance between them, and the best score."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.experiments.experiment import Experiment
from lookaround_play.games.catalog import GameSpec
from lookaround_play.mdp.enumeration import StateSpace, enumerate_together
from lookaround_play.mdp.model import MDP
from lookaround_play.mdp.noise import jump_share
from lookaround_play.mdp.solver import solve


class Baselines(NamedTuple):
    """Every pair of agents draws its own noise, so these are for the mean of those worlds."""

    optimum: float  # the highest mean reward that any policy can get in the test world
    distance: float  # between G's training world and the test world, from 0 to 1


def clean_environments(experiment: Experiment) -> tuple[GridEnvironment, GridEnvironment]:
    """Where G trains and where both are tested, without noise, and with one numbering of states."""
    spaces = _spaces(experiment.train_game, experiment.game)
    train, test = (
        GridEnvironment(spec, seed=experiment.seed, space=space)
        for spec, space in zip((experiment.train_game, experiment.game), spaces, strict=True)
    )
    return train, test


def tested_space(experiment: Experiment) -> StateSpace:
    return _spaces(experiment.train_game, experiment.game)[1]


def pair_cells(table: StateSpace) -> NDArray[np.int64]:
    """For each pair, the column and row of the game's piece: PacMan, the ball or the walker."""
    cells = [table.game.piece_cell(state) for state in table.states]
    return np.array(cells, np.int64)[table.mdp.pair_states()]


def baselines(experiment: Experiment) -> Baselines:
    train, test = _spaces(experiment.train_game, experiment.game)
    return Baselines(
        _optimum(experiment.train_game, experiment.game, experiment.noise),
        mean_total_variation(
            train.mdp._replace(noise=experiment.train_noise),
            test.mdp._replace(noise=experiment.noise),
        ),
    )


def mean_total_variation(one: MDP, other: MDP) -> float:
    """½ Σ |P(s' | s, a) − P'(s' | s, a)| over s', averaged over the pairs (s, a).

    A row of a mean world is a sparse part plus a constant, and so is a difference of two rows.
    """
    sparse = _without_jumps(one) - _without_jumps(other)
    constant = (jump_share(one.noise) - jump_share(other.noise)) / one.state_count
    unlisted = one.pair_count * one.state_count - sparse.nnz
    total = np.abs(sparse.data + constant).sum() + unlisted * abs(constant)
    return float(total / 2 / one.pair_count)


def _without_jumps(mdp: MDP) -> csr_array:
    odds = mdp.probability * (1 - jump_share(mdp.noise))
    shape = (mdp.pair_count, mdp.state_count)
    rows = csr_array((odds, mdp.next_state, mdp.first_branch), shape, copy=True)
    rows.sum_duplicates()
    return rows


@lru_cache(maxsize=1)  # a sweep takes one board at a time, and tables can be large
def _spaces(train: GameSpec, test: GameSpec) -> tuple[StateSpace, StateSpace]:
    tables = enumerate_together([spec.build() for spec in dict.fromkeys([train, test])])
    return tables[0], tables[-1]


@lru_cache(maxsize=256)
def _optimum(train: GameSpec, test: GameSpec, noise: float) -> float:
    # Scores are not discounted, whatever the learners' γ, so no curve can rise above this.
    mdp = _spaces(train, test)[1].mdp._replace(noise=noise)
    return mdp.at_start(solve(mdp, gamma=1.0, mean=True).values)
