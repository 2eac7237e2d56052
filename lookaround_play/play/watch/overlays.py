"""Values laid out on the board: each cell shows the state that has the piece moved to it."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from lookaround_play.games.grid import GridGame
from lookaround_play.learning.equation import Moves
from lookaround_play.learning.learner import UpdateRecord
from lookaround_play.learning.policies import ValuePolicy
from lookaround_play.render.layout import HEAVY_ARROWS, UNVISITED_GLYPH
from lookaround_play.render.scene import Cell, Direction, Line, Mark, Overlay, Reading, Span
from lookaround_play.render.words import brief

_MOST_CELLS = 1_000  # beyond this, values are worked out only near the piece
_NEAR = 12
_similar_states: WeakKeyDictionary[GridGame[Any], dict[Hashable, list[Any]]] = WeakKeyDictionary()


class Overlays:
    """For one policy and one state. `situations` holds that state, and then some a move from it.

    Under paper rules everyone moves at every turn, so with a ghost where it is, PacMan can be on
    only one colour of a chessboard. The other cells borrow from those, and are starred.
    """

    def __init__(self, policy: ValuePolicy, situations: Sequence[Any], when: str) -> None:
        self._policy, self._env, self._game = policy, policy.env, policy.env.game
        self._visits = policy.visits()
        self._situations = situations
        self._setting = self._game.overlay_caption(situations[0], when)
        moves = self._game.actions(self._game.start)
        self._waiting = " (●\N{NBSP}is to wait)" if Direction.STAY in moves else ""
        self._reading = cache(self._read)  # with features, many cells have the same values

    def q_values(self) -> Overlay:
        def mark(state: Any) -> Mark:
            values, tried = self._values(state), self._counts(state).tolist()
            sides = {
                action: self._reading(value) if known else None
                for (action, value), known in zip(values.items(), tried, strict=True)
            }
            return self._best(values)._replace(actions=sides) if any(tried) else Mark()

        meaning = "Points it expects: a colour for each move, an arrow for the best."
        if self._waiting:
            meaning = f"Points it expects, and its best move{self._waiting}."
        game, now = self._game, self._situations[0]
        overlay = self._overlay("Q-values", meaning, mark)
        definition = (
            "A Q-value is the points that the agent expects to go on and score after a move. "
            f"Each cell shows them as if {game.piece} were there: a colour for each move, and an "
            f"arrow for the best{self._waiting}."
        )
        details = f"{self._setting} {game.overlay_note if overlay.footnote else ''}"
        return overlay._replace(
            fuller=[[(definition, "plain")], [(details, "dim")]],
            here=[(f"At {game.piece} ", "reward"), *_spelt_out(mark(now), game.actions(now))],
        )

    def state_values(self) -> Overlay:
        def mark(state: Any) -> Mark:
            tried = self._counts(state).any()
            return self._best(self._values(state)) if tried else Mark()

        meaning = f"Its best move in each cell{self._waiting}, and the points that it expects."
        return self._overlay("State values", meaning, mark)

    def moves(self, about: Moves, latest: UpdateRecord | None) -> Overlay:
        """Each is drawn where the piece was at the time, whatever else has moved since."""
        marks, shares = {}, bool(latest and latest.shares)
        for (state, action), value in latest.moves.items() if latest else ():
            assert latest
            cell, played = self._game.piece_cell(state), (state, action) == latest.transition[:2]
            if shares:
                reading = Reading(f"{value:.2f}".removeprefix("0").removesuffix(".00"), value)
            else:
                text = f"{'+' * (value > 0)}{brief(value)}" if value or about.others else "…"
                reading = self._reading(value)._replace(text=text)
            if value or played or cell not in marks:
                marks[cell] = Mark(
                    reading, arrows=(action,), footnote=bool(about.others) and not played
                )
        size = self._game.reward_scale
        scale = (
            (Reading("0", 0), Reading("1", 1))
            if shares
            else (self._reading(-size), self._reading(size))
        )
        return Overlay(about.title, about.caption, marks, scale, about.others)

    def optimum(self) -> Overlay:
        meaning = f"The best moves{self._waiting} and their true values, worked out from the rules."
        return self._overlay(
            self._policy.name, meaning, lambda state: self._best(self._values(state))
        )

    def visit_counts(self) -> Overlay:
        most = max(0 if self._visits is None else int(self._visits.max()), 10)

        def reading(count: int) -> Reading:
            return Reading(brief(count), min(math.log1p(count) / math.log1p(most), 1.0))

        def mark(state: Any) -> Mark:
            counts = self._counts(state).tolist()
            sides = {
                action: reading(count) if count else None
                for action, count in zip(self._game.actions(state), counts, strict=True)
            }
            return Mark(reading(sum(counts)), sides) if any(counts) else Mark()

        meaning = "Each side of a cell: how often it went that way. Middle: all its visits."
        overlay = self._overlay("Visits", meaning, mark)
        return overlay._replace(scale=(reading(1), reading(most)))

    def _overlay(self, title: str, meaning: str, mark: Callable[[Any], Mark]) -> Overlay:
        marks = {}
        for cell, state, borrowed in self._cells(self._policy.tabular):
            marks[cell] = mark(state)._replace(footnote=borrowed)
            if self._game.actions(state) == (Direction.STAY,):  # no choice, so only the number
                marks[cell] = Mark(marks[cell].whole)
        size = self._game.reward_scale
        starred = any(mark.footnote for mark in marks.values())
        return Overlay(
            title,
            f"{meaning} {self._setting}",
            marks,
            (self._reading(-size), self._reading(size)),
            self._game.footnote if starred else "",
        )

    def _cells(self, in_table: bool) -> Iterator[tuple[Cell, Any, bool]]:
        """Each cell that has a state to show, that state, and whether it is starred."""
        game, now = self._game, self._situations[0]
        # A game that can find a similar state does not need those of other moments.
        situations = self._situations if game.similarity_key(now) is now else [now]
        for cell in self._in_view(in_table):
            for borrowed, situation in enumerate(situations):
                placed = game.place(situation, cell)
                state = self._occurring(placed) if in_table else placed
                if state is None:
                    continue
                ended = game.outcome(state)
                if not ended:
                    yield cell, state, bool(borrowed or game.difference(placed, state)[0])
                if not ended or not borrowed:
                    break

    def _in_view(self, in_table: bool) -> list[Cell]:
        board = self._game.board
        columns, rows = range(board.width), range(board.height)
        if not in_table and board.width * board.height > _MOST_CELLS:
            x, y = self._game.piece_cell(self._situations[0])
            columns, rows = range(x - _NEAR, x + _NEAR + 1), range(y - _NEAR, y + _NEAR + 1)
        bricked = {
            (sprite.x + part - sprite.width // 2, sprite.y)
            for sprite in self._game.sprites(self._situations[0])
            if sprite.role == "brick"
            for part in range(int(sprite.width))
        }
        cells = ((x, y) for y in rows for x in columns if board.is_open(x, y))
        return [cell for cell in cells if cell not in bricked]

    def _occurring(self, state: Any) -> Any:
        """The state if it can occur, or else the most similar one that can, or else None."""
        game, table = self._game, self._env.space
        if state in table.numbers:
            return state
        if game.similarity_key(state) is state:
            return None
        if game not in _similar_states:
            _similar_states[game] = {}
            for known in table.states:
                if not game.outcome(known):
                    _similar_states[game].setdefault(game.similarity_key(known), []).append(known)
        alike = _similar_states[game].get(game.similarity_key(state), [])
        return min(alike, key=lambda other: game.difference(state, other), default=None)

    def _counts(self, state: Any) -> NDArray[np.int64]:
        if self._visits is None:  # the agent has a value for everything
            return np.ones(len(self._game.actions(state)), np.int64)
        return self._visits[self._env.space.numbers[state], [*self._game.actions(state)]]

    def _values(self, state: Any) -> dict[Direction, float]:
        return dict(zip(self._game.actions(state), self._policy.values(state), strict=True))

    def _best(self, values: dict[Direction, float]) -> Mark:
        best = max(values.values())
        arrows = tuple(action for action, value in values.items() if value == best)
        return Mark(self._reading(best), arrows=arrows)

    def _read(self, value: float) -> Reading:
        # A root spreads the colours, so that the first faint values show beside a win's 500.
        strength = min(abs(value) / self._game.reward_scale, 1.0) ** 0.4
        return Reading(brief(value), math.copysign(strength, value))


def _spelt_out(mark: Mark, actions: Sequence[Direction]) -> Line:
    spans: list[Span] = []
    for action in actions:
        reading = mark.actions.get(action)
        text = f" {HEAVY_ARROWS[action]}\N{NBSP}{reading.text if reading else UNVISITED_GLYPH} "
        spans.append((text, "strong" if action in mark.arrows else "dim"))
    return spans
