"""Enumerate a game: replay its own rules down every branch, from the start until nothing is new."""

from array import array
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from lookaround_play.core.chance import every_branch
from lookaround_play.core.errors import InputError
from lookaround_play.games.grid import GridGame, Outcome
from lookaround_play.mdp.model import ILLEGAL, MDP, Floats, Indices, JumpScoring
from lookaround_play.mdp.sampling import packed_successors
from lookaround_play.render.scene import Direction

MAX_STATES = 300_000
MAX_BRANCHES = 3_000_000


class TooBigError(InputError):
    def __init__(self, limit: str) -> None:
        super().__init__(
            f"This board is too big for a table: it has more than {limit}, the limit. "
            "Use a smaller one, or --agent approximate-q, which learns any maze without noise."
        )


@dataclass(frozen=True, eq=False)
class StateSpace:
    """A game's clean MDP, with the way from its states to their numbers, and back."""

    game: GridGame[Any]
    mdp: MDP
    states: list[Any]
    numbers: dict[Hashable, int]

    @cached_property
    def pictures(self) -> tuple[list[Hashable], Indices]:
        """The different pictures that the states show, and each state's number among those."""
        numbers: dict[Hashable, int] = {}
        shown = [numbers.setdefault(p, len(numbers)) for p in map(self.game.positions, self.states)]
        return list(numbers), np.array(shown, np.uint32)


def enumerate_states(game: GridGame[Any], first: Sequence[Any] = ()) -> StateSpace:
    return enumerate_together([game], first)[0]


def enumerate_together(
    games: Sequence[GridGame[Any]], first: Sequence[Any] = ()
) -> list[StateSpace]:
    """For games that differ only in their opponent. They get one numbering, from `first` on."""
    rules = games[0]
    if rules.has_far_more_states_than(MAX_STATES):
        raise TooBigError(f"{MAX_STATES:,} states")
    states = list(first or rules.first_states)
    numbers: dict[Hashable, int] = {state: number for number, state in enumerate(states)}
    outcomes, pair_action, first_pair = array("I"), array("q"), array("I", [0])
    transitions = [_Transitions(game, states, numbers) for game in games]

    for state in states:  # the list grows as branches reach new states
        outcomes.append(rules.outcome(state))
        if outcomes[-1] == Outcome.PLAYING:
            for action in rules.actions(state):
                pair_action.append(action)
                for rows in transitions:
                    rows.add(state, action)
        first_pair.append(len(pair_action))
        if len(states) > MAX_STATES:
            raise TooBigError(f"{MAX_STATES:,} states")

    actions = np.asarray(pair_action)
    actions.flags.writeable = False  # an update is shown slices of it
    pairs = np.full((len(states), rules.action_count), ILLEGAL, np.uint32)
    pairs[np.repeat(np.arange(len(states)), np.diff(first_pair)), actions] = np.arange(len(actions))
    by_state = np.asarray(outcomes), np.asarray(first_pair), pairs, actions
    starts = np.array([numbers[state] for state, _ in rules.starts], np.uint32)
    cumulative = np.cumsum([chance for _, chance in rules.starts])
    episodes = starts, cumulative / cumulative[-1], rules.step_limit
    jumps = _jump_scoring(rules, states)
    arrays: Any = ([*by_state, *rows.arrays(pairs), *episodes, jumps] for rows in transitions)
    mdps = (MDP(*each) for each in arrays)
    return [StateSpace(game, mdp, states, numbers) for game, mdp in zip(games, mdps, strict=True)]


class _Transitions:
    """One game's branches, in compact arrays that can grow."""

    def __init__(
        self, game: GridGame[Any], states: list[Any], numbers: dict[Hashable, int]
    ) -> None:
        self.game, self._states, self._numbers = game, states, numbers
        self._first_branch, self._next_state = array("I", [0]), array("I")
        self._probability, self._reward = array("d"), array("d")

    def add(self, state: Any, action: Direction) -> None:
        turn = partial(self.game.step, state, action)
        for (next_state, reward), probability in every_branch(turn):
            number = self._numbers.setdefault(next_state, len(self._states))
            if number == len(self._states):
                self._states.append(next_state)
            self._next_state.append(number)
            self._probability.append(probability)
            self._reward.append(reward)
            if len(self._reward) > MAX_BRANCHES:
                raise TooBigError(f"{MAX_BRANCHES:,} transitions")
        self._first_branch.append(len(self._reward))

    def arrays(self, pairs: Indices) -> tuple[Indices, Indices, Floats, Floats, Indices]:
        first_branch, next_state = np.asarray(self._first_branch), np.asarray(self._next_state)
        branches = first_branch, next_state, np.asarray(self._probability)
        return *branches, np.asarray(self._reward), packed_successors(pairs, *branches)


def _jump_scoring(game: GridGame[Any], states: list[Any]) -> JumpScoring:
    places: dict[Hashable, int] = {}
    sets: dict[frozenset[Hashable], int] = {}
    numberings: list[dict[Any, int]] = [places, places, sets, sets, sets]
    columns = [
        np.array([numbers.setdefault(value, len(numbers)) for value in column], np.uint32)
        for numbers, column in zip(
            numberings, zip(*map(game.jump_rules, states), strict=True), strict=True
        )
    ]
    holds = np.zeros((len(sets), len(places)), np.bool_)
    for members, row in sets.items():
        holds[row, [places[member] for member in members if member in places]] = True
    # A state's five numbers lie side by side in memory, since a jump reads them together.
    cell, first_move, prize_cells, losing_moves, winning_moves = np.column_stack(columns).T
    return JumpScoring(
        game.scoring, cell, first_move, prize_cells, losing_moves, winning_moves, holds
    )
