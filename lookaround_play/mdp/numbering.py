"""The state numbers that users see: in Gymnasium, in `q_values()` and in exported tables."""

from collections.abc import Hashable
from contextlib import suppress
from functools import lru_cache

from lookaround_play.games.catalog import GameSpec
from lookaround_play.mdp.enumeration import StateSpace, TooBigError, enumerate_states


def public_numbers(spec: GameSpec, space: StateSpace) -> dict[Hashable, int]:
    """A state has one number on a board, whatever the opponent or the slip.

    Enumeration numbers states as it meets them, which depends on the opponent. So users get the
    order of the board's default game, followed by any other states in sorted order.
    """
    defaults = spec.entry.defaults(spec.layout)
    usual = spec.changed(opponent=defaults.get("opponent"), slip=defaults.get("slip"))
    if usual == spec:
        return space.numbers
    numbers = _numbers(usual)
    others = sorted(state for state in space.states if state not in numbers)
    return numbers | {state: number for number, state in enumerate(others, len(numbers))}


@lru_cache(maxsize=1)
def _numbers(spec: GameSpec) -> dict[Hashable, int]:
    with suppress(TooBigError):
        return enumerate_states(spec.build()).numbers
    return {}
