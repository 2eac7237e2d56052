"""Values laid out on the board: each cell shows the state that has the piece moved to it."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lookaround_play.learning.agents import Agent, TableAgent
from lookaround_play.mdp.arena import Arena
from lookaround_play.mdp.world import pairs_of
from lookaround_play.play.words import brief
from lookaround_play.scene import Cell, Mark, Overlay, Reading

Visits = NDArray[np.int64] | None


class Viewpoint:
    """The situation that an overlay is drawn for, followed by some that are one move from it.

    Under paper rules everyone moves at every turn, so with a ghost where it is, PacMan can be on
    only one colour of a chessboard. The other cells borrow from those, and are starred.
    """

    def __init__(self, arena: Arena, situations: Sequence[Any], when: str) -> None:
        self.arena, self._game = arena, arena.game
        self._situations = situations
        self._setting = f"For {self._game.setting} {when}."

    def q_values(self, agent: Agent, visits: Visits) -> Overlay:
        def mark(state: Any) -> Mark:
            actions, values = self._game.actions(state), agent.values(state)
            tried = self._counts(visits, state) > 0
            sides = {
                action: self._reading(value) if known else None
                for action, value, known in zip(actions, values.tolist(), tried, strict=True)
            }
            return self._best(agent, state)._replace(actions=sides) if tried.any() else Mark()

        meaning = "Each side of a cell: the points it expects by going that way. ▶ is its pick."
        return self._overlay("Q-values", meaning, agent, mark)

    def state_values(self, agent: Agent, visits: Visits) -> Overlay:
        def mark(state: Any) -> Mark:
            return self._best(agent, state) if self._counts(visits, state).any() else Mark()

        meaning = "Colour: the points that it expects from the best move in a cell."
        return self._overlay("State values", meaning, agent, mark)

    def optimum(self, agent: Agent) -> Overlay:
        meaning = "The best moves and their true values, worked out from the rules."
        return self._overlay(agent.name, meaning, agent, lambda state: self._best(agent, state))

    def visit_counts(self, agent: Agent, visits: NDArray[np.int64]) -> Overlay:
        most = max(int(visits.max()), 10)

        def reading(count: int) -> Reading:
            return Reading(brief(count), min(math.log1p(count) / math.log1p(most), 1.0))

        def mark(state: Any) -> Mark:
            counts = self._counts(visits, state).tolist()
            sides = {
                action: reading(count) if count else None
                for action, count in zip(self._game.actions(state), counts, strict=True)
            }
            return Mark(reading(sum(counts)), sides) if any(counts) else Mark()

        meaning = "Each side of a cell: how often it went that way. Middle: all its visits."
        overlay = self._overlay("Visits", meaning, agent, mark)
        return overlay._replace(scale=(reading(1), reading(most)))

    def _overlay(
        self, title: str, meaning: str, agent: Agent, mark: Callable[[Any], Mark]
    ) -> Overlay:
        marks = {
            cell: mark(state)._replace(footnote=borrowed)
            for cell, state, borrowed in self._cells(isinstance(agent, TableAgent))
        }
        size = self._game.scoring.win
        starred = any(mark.footnote for mark in marks.values())
        return Overlay(
            title,
            f"{meaning} {self._setting}",
            marks,
            (self._reading(-size), self._reading(size)),
            "one move off" if starred else "",
        )

    def _cells(self, in_table: bool) -> Iterator[tuple[Cell, Any, bool]]:
        board = self._game.board
        for cell in ((x, y) for y in range(board.height) for x in range(board.width)):
            if cell in board.walls:
                continue
            for borrowed, situation in enumerate(self._situations):
                state = self._game.place(situation, cell)
                if in_table and state not in self.arena.table.numbers:
                    continue
                ended = self._game.outcome(state)
                if not ended:
                    yield cell, state, bool(borrowed)
                if not ended or not borrowed:
                    break

    def _counts(self, visits: Visits, state: Any) -> NDArray[np.int64]:
        if visits is None:  # the agent has a value for everything
            return np.ones(len(self._game.actions(state)), np.int64)
        return visits[pairs_of(self.arena.world, self.arena.table.numbers[state])]

    def _best(self, agent: Agent, state: Any) -> Mark:
        values = dict(zip(self._game.actions(state), agent.values(state).tolist(), strict=True))
        best = max(values.values())
        arrows = tuple(action for action, value in values.items() if value == best)
        return Mark(self._reading(best), arrows=arrows)

    def _reading(self, value: float) -> Reading:
        # A root spreads the colours, so that the first faint values show beside a win's 500.
        strength = min(abs(value) / self._game.scoring.win, 1.0) ** 0.4
        return Reading(brief(value), math.copysign(strength, value))
