"""A table of Q-values as a file holds it.

Values are filed under the game's own states, and not under their numbers. So a saved table can
meet another opponent, with states that it has never seen.
"""

from typing import Any

import msgspec
import numpy as np

from lookaround_play.core.archive import Arrays, require_arrays
from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.learning.learner import Checkpoint
from lookaround_play.learning.policies import TablePolicy, blank_table, observations

FORMAT = "tabular agent"


class _Header(msgspec.Struct):
    states: list[Any]  # those visited; the arrays have a row for each, and a column by Direction
    observe: str = "state"


def table_checkpoint(policy: TablePolicy, observe: str) -> Checkpoint:
    q, visits = np.where(np.isfinite(policy.Q), policy.Q, 0.0), policy.visits_by_row()
    known = np.flatnonzero(visits.any(axis=1) | q.any(axis=1))
    keys = observations(policy.env.space, observe)[0]
    header = {"observe": observe, "states": [keys[row] for row in known.tolist()]}
    return Checkpoint(FORMAT, header, {"q": q[known], "visits": visits[known]})


def restore_table(name: str, env: GridEnvironment, content: Any, arrays: Arrays) -> TablePolicy:
    header = msgspec.convert(content, _Header)
    shape = len(header.states), env.game.action_count
    require_arrays(arrays, q=(shape, "f"), visits=(shape, "i"))
    keys, rows = observations(env.space, header.observe)
    numbers = {key: row for row, key in enumerate(keys)}
    Q = blank_table(env.space, header.observe).copy()
    visits = np.zeros(Q.shape, np.int64)
    for stored, state in enumerate(header.states):
        if (row := numbers.get(as_state(state))) is not None:
            Q[row] += arrays["q"][stored]  # an illegal action stays at -inf
            visits[row] = arrays["visits"][stored]
    return TablePolicy(name, env, Q, rows, visits)


def as_state(stored: Any) -> Any:
    """JSON's lists as tuples, which equal the game's named ones. Nothing else is in a state."""
    if isinstance(stored, list):
        return tuple(map(as_state, stored))
    return stored if isinstance(stored, int) else None
