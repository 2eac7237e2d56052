"""Saved agents for grid games.

A table's values are filed under the game's own states, not under a table's numbers, so an agent
can meet another opponent, with states that it has never seen.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from lookaround_play.core.archive import Arrays, Format, read_archive, stored_format, write_archive
from lookaround_play.core.errors import InputError, printable
from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.games.catalog import GameSpec
from lookaround_play.learning import saved_linear
from lookaround_play.learning.agents import TableAgent
from lookaround_play.learning.learner import Learner
from lookaround_play.learning.linear import LinearLearner
from lookaround_play.learning.settings import LearnerSpec
from lookaround_play.learning.table_learner import TableLearner
from lookaround_play.learning.tabular import Knowledge
from lookaround_play.mdp.model import pairs_of
from lookaround_play.render.scene import Direction

FORMAT = Format("tabular agent", version=1)


class Header(msgspec.Struct, frozen=True):
    game: GameSpec
    noise: float
    seed: int
    learner: LearnerSpec | None  # None for a class of the user's own
    episodes: int
    states: list[Any]  # those visited; the arrays have a row for each, and a column by Direction


def can_save(learner: Learner) -> bool:
    """A class of the user's own is saved as a table, so its board has to fit in one."""
    return isinstance(learner, LinearLearner) or learner.visits() is not None


def save_agent(learner: Learner, path: Path, *, overwrite: bool = False) -> None:
    if isinstance(learner, LinearLearner):
        saved_linear.save_linear(learner, path, overwrite=overwrite)
    else:
        _save_table(learner, path, overwrite=overwrite)


def _save_table(learner: Learner, path: Path, *, overwrite: bool) -> None:
    env, table, agent = learner.env, learner.env.table, learner.agent
    assert isinstance(agent, TableAgent)
    knowledge = agent.knowledge._replace(q=agent.all_values())
    pair_states = table.mdp.pair_states()
    visited = np.unique(pair_states[(knowledge.visits > 0) | (knowledge.q != 0)])
    arrays = {}
    for name, by_pair in knowledge._asdict().items():
        by_state = np.zeros((table.mdp.state_count, len(Direction)), by_pair.dtype)
        by_state[pair_states, table.pair_action] = by_pair
        arrays[name] = by_state[visited]
    states = [table.states[state] for state in visited]
    spec = learner.spec if isinstance(learner, TableLearner) else None
    header = Header(env.spec, env.noise, env.seed, spec, learner.episodes, states)
    write_archive(path, FORMAT, header, arrays, overwrite=overwrite)


@dataclass(frozen=True)
class SavedAgent:
    path: Path
    header: Header
    arrays: Arrays

    def agent(self, env: GridEnvironment) -> TableAgent:
        env.spec.require_board_of(self.header.game, str(self.path))
        table, knowledge = env.table, Knowledge.blank(env.mdp)
        for row, state in enumerate(self.header.states):
            if (number := table.numbers.get(as_state(state))) is not None:
                pairs = pairs_of(table.mdp, number)
                for name, by_pair in knowledge._asdict().items():
                    by_pair[pairs] = self.arrays[name][row, table.pair_action[pairs]]
        return TableAgent(printable(self.path.name), table, knowledge)


def load_agent(path: Path) -> SavedAgent | saved_linear.SavedLinearAgent:
    if stored_format(path) == saved_linear.FORMAT.name:
        return saved_linear.load_linear(path)
    header, arrays = read_archive(path, FORMAT, Header)
    for name, kind in (("q", "f"), ("visits", "i")):
        array = arrays.get(name)
        if (
            array is None
            or array.shape != (len(header.states), len(Direction))
            or array.dtype.kind != kind
            or not np.isfinite(array).all()
        ):
            raise InputError(f"{path} is damaged: its table '{name}' does not fit its states.")
    return SavedAgent(path, header, arrays)


def as_state(stored: Any) -> Any:
    """JSON's lists as tuples, which equal the game's named ones. Nothing else is in a state."""
    if isinstance(stored, list):
        return tuple(map(as_state, stored))
    return stored if isinstance(stored, int) else None
