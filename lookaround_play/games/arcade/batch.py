"""Many games at once: the same rules and players, compiled and run down the rows of a matrix."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lookaround_play.core.jit import compiled
from lookaround_play.games.arcade import breakout, pong
from lookaround_play.games.arcade.physics import Player, State, push_at_random

Integers = NDArray[Any]

# Numba cannot cache a loop that is handed a function, so a script is named by its place here.
_SCRIPTS = (pong.follow, pong.predict, breakout.follow, breakout.predict, push_at_random)


def pushes(player: Player, states: State, rng: np.random.Generator) -> Integers:
    """What a player does in each state. One that is no script has a method for that."""
    if player not in _SCRIPTS:
        return player.pushes(states)  # type: ignore[attr-defined, no-any-return]
    chosen = np.empty(len(states), dtype=np.int64)
    compiled(_ask_each)(_SCRIPTS.index(player), states, rng.random(len(states)), chosen)
    return chosen


def step_pong(states: State, right_pushes: Integers, left_pushes: Integers) -> Integers:
    """Step every game in place, and return how each stands."""
    outcomes = np.empty(len(states), dtype=np.int8)
    compiled(_step_each_pong)(states, right_pushes, left_pushes, outcomes)
    return outcomes


def step_breakout(states: State, pushes: Integers) -> Integers:
    outcomes = np.empty(len(states), dtype=np.int8)
    compiled(_step_each_breakout)(states, pushes, outcomes)
    return outcomes


def _ask_each(script: int, states: State, luck: State, chosen: Integers) -> None:
    for row in range(len(states)):
        if script == 0:
            chosen[row] = pong.follow(states[row], luck[row])
        elif script == 1:
            chosen[row] = pong.predict(states[row], luck[row])
        elif script == 2:
            chosen[row] = breakout.follow(states[row], luck[row])
        elif script == 3:
            chosen[row] = breakout.predict(states[row], luck[row])
        else:
            chosen[row] = push_at_random(states[row], luck[row])


def _step_each_pong(states: State, right: Integers, left: Integers, outcomes: Integers) -> None:
    for row in range(len(states)):
        outcomes[row] = pong.step(states[row], right[row], left[row])


def _step_each_breakout(states: State, pushes: Integers, outcomes: Integers) -> None:
    for row in range(len(states)):
        outcomes[row] = breakout.step(states[row], pushes[row])
