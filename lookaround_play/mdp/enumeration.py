"""Enumerate a game: replay its own rules down every branch, from the start until nothing is new."""

import gc
from array import array
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any

import numpy as np

from lookaround_play.core.chance import every_branch
from lookaround_play.core.errors import InputError
from lookaround_play.core.numbering import Numbering
from lookaround_play.core.threads import PROGRESS
from lookaround_play.games.grid import GridGame, JumpRules
from lookaround_play.mdp.model import ILLEGAL, MDP, Floats, Indices, JumpScoring
from lookaround_play.mdp.sampling import packed_successors
from lookaround_play.render.scene import Direction

MAX_STATES = 300_000
MAX_BRANCHES = 3_000_000
_WORLDS = 2**20 - 3  # more than there can be; a prime, so that keys spread well in a dictionary
_TELL_EVERY = 8_192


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
        numbers = Numbering[Hashable]()
        shown = [numbers[picture] for picture in map(self.game.positions, self.states)]
        return numbers.listed, np.array(shown, np.uint32)


def enumerate_states(
    game: GridGame[Any], first: Sequence[Any] = (), limit: int | None = None
) -> StateSpace:
    return enumerate_together([game], first, limit)[0]


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Every new state is kept, so looking for garbage among them would only add a third."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_no_garbage_collection()
def enumerate_together(
    games: Sequence[GridGame[Any]], first: Sequence[Any] = (), limit: int | None = None
) -> list[StateSpace]:
    """For games that differ only in their opponent. They get one numbering, from `first` on."""
    rules = games[0]
    if rules.has_far_more_states_than(limit := limit or MAX_STATES):
        raise TooBigError(f"{limit:,} states")
    search = _Search(games, first or rules.first_states, limit)
    states, first_pair = (
        search.states,
        np.array(search.first_row, np.uint32) // np.uint32(len(games)),
    )
    numbers: dict[Hashable, int] = dict(zip(states, range(len(states)), strict=True))
    actions = np.asarray(search.actions)[search.move_of_row[:: len(games)]]
    actions.flags.writeable = False  # an update is shown slices of it
    pairs = np.full((len(states), rules.action_count), ILLEGAL, np.uint32)
    pairs[np.repeat(np.arange(len(states)), np.diff(first_pair)), actions] = np.arange(len(actions))
    by_state = np.array(search.outcomes, np.uint32), first_pair, pairs, actions
    starts = np.array([numbers[state] for state, _ in rules.starts], np.uint32)
    cumulative = np.cumsum([chance for _, chance in rules.starts])
    episodes = starts, cumulative / cumulative[-1], rules.step_limit
    jumps, spaces = _jump_scoring(rules, states), []
    for place, game in enumerate(games):
        first_branch, after, chances, rewards = search.branches(slice(place, None, len(games)))
        packed = packed_successors(pairs, first_branch, after, chances)
        mdp = MDP(*by_state, first_branch, after, chances, rewards, packed, *episodes, jumps)
        spaces.append(StateSpace(game, mdp, states, numbers))
    return spaces


class _Search:
    """A breadth-first search that works out each move and each reply only once.

    A state's key is made from the numbers of its two parts. A row is a state, an action and a game.
    """

    def __init__(self, games: Sequence[GridGame[Any]], first: Sequence[Any], limit: int) -> None:
        self._games, self._players, self._worlds = games, Numbering[Any](), Numbering[Any]()
        self._replies_to: Any = cache(lambda *_: {})  # for each game and cue, a table by world
        self.actions, self._move_rewards = array("q"), array("d")  # by move
        self._first_result = array("q", [0])  # by reply
        self._probabilities, self._rewards = array("d"), array("d")  # by result of a reply
        self.states: list[Any] = []
        self.outcomes, self.first_row = list[int](), [0]
        self.move_of_row, self._reply_of_row, self._next_states = (list[int]() for _ in range(3))
        try:
            self._search(first, limit)
        finally:
            if len(self.states) >= _TELL_EVERY:
                PROGRESS.get()(0)

    def _search(self, first: Sequence[Any], limit: int) -> None:
        rules, keys, moves_from = self._games[0], Numbering[int](), cache(self._moves)
        players, worlds, next_states = self._players.listed, self._worlds.listed, self._next_states
        move_of_row, reply_of_row = self.move_of_row, self._reply_of_row
        for player, world in map(rules.split, first):
            _ = keys[self._players[player] * _WORLDS + self._worlds[world]]
        for number, key in enumerate(keys.listed, 1):  # the list grows as new states are reached
            player, world = divmod(key, _WORLDS)
            self.states.append(state := rules.join(players[player], worlds[world]))
            self.outcomes.append(outcome := rules.outcome(state))
            moves = () if outcome else moves_from(player, rules.actions(state))
            for move, moved, replies, game, cue in moves:
                if (known := replies.get(world)) is None:
                    known = replies[world] = self._reply(game, worlds[world], cue)
                move_of_row.append(move)
                reply_of_row.append(known[0])
                for after in known[1]:
                    next_states.append(keys[moved + after])
            self.first_row.append(len(move_of_row))
            if len(keys) > limit:
                raise TooBigError(f"{limit:,} states")
            if len(next_states) > MAX_BRANCHES * len(self._games):
                raise TooBigError(f"{MAX_BRANCHES:,} transitions")
            if number % _TELL_EVERY == 0:
                PROGRESS.get()(number)

    def _moves(self, player: int, actions: Sequence[Direction]) -> list[tuple[Any, ...]]:
        moves = []
        for action in actions:
            moved, reward, cue = self._games[0].move(self._players.listed[player], action)
            move = len(self.actions), self._players[moved] * _WORLDS
            moves += [(*move, self._replies_to(game, cue), game, cue) for game in self._games]
            self.actions.append(action)
            self._move_rewards.append(reward)
        return moves

    def _reply(self, game: GridGame[Any], world: Any, cue: Any) -> tuple[int, list[int]]:
        """Its number, and the worlds that it may lead to."""
        worlds: list[int] = []
        for (after, reward), probability in every_branch(partial(game.reply, world, cue)):
            worlds.append(self._worlds[after])
            self._probabilities.append(probability)
            self._rewards.append(reward)
            if len(worlds) > MAX_BRANCHES or len(self._worlds) > MAX_STATES:
                raise TooBigError(f"{MAX_STATES:,} states")
        self._first_result.append(len(self._rewards))
        return len(self._first_result) - 2, worlds

    def branches(self, rows: slice) -> tuple[Indices, Indices, Floats, Floats]:
        """For one game's rows: `first_branch`, `next_state`, `probability` and `reward`."""
        replies, first_result = np.array(self._reply_of_row, int), np.asarray(self._first_result)
        sizes = np.diff(first_result)[replies]
        counts, first_branch = sizes[rows], np.append(0, sizes[rows].cumsum())
        within = np.arange(first_branch[-1]) - first_branch[:-1].repeat(counts)
        found = (sizes.cumsum() - sizes)[rows].repeat(counts) + within
        results = first_result[replies[rows]].repeat(counts) + within
        paid = np.asarray(self._move_rewards)[self.move_of_row[rows]].repeat(counts)
        return (
            first_branch.astype(np.uint32),
            np.array(self._next_states, np.uint32)[found],
            np.asarray(self._probabilities)[results],
            paid + np.asarray(self._rewards)[results],
        )


def _jump_scoring(game: GridGame[Any], states: list[Any]) -> JumpScoring:
    places, sets = Numbering[Hashable](), Numbering[frozenset[Hashable]]()
    kinds = Numbering[JumpRules]()  # many states have the same rules
    kind_of = [*map(kinds.__getitem__, map(game.jump_rules, states))]
    rows = [(places[a], places[b], sets[c], sets[d], sets[e]) for a, b, c, d, e in kinds.listed]
    holds = np.zeros((len(sets), len(places)), np.bool_)
    for members, row in sets.items():
        holds[row, [places[member] for member in members if member in places]] = True
    # A state's five numbers lie side by side in memory, since a jump reads them together.
    return JumpScoring(game.scoring, *np.array(rows, np.uint32)[kind_of].T, holds)  # type: ignore[call-arg]
