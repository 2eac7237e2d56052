"""Agents for grid games. All that playing asks of one is a value for each legal action."""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from lookaround_play.games.grid import STEP_LIMIT, GridGame, Outcome
from lookaround_play.learning.exploration import greedy
from lookaround_play.learning.tabular import Knowledge
from lookaround_play.mdp.arena import Arena, Turn
from lookaround_play.mdp.table import Table
from lookaround_play.mdp.world import Floats, pairs_of


class Agent(Protocol):
    @property
    def name(self) -> str: ...

    def values(self, state: Any) -> Floats:
        """One value for each of `game.actions(state)`. The agent takes the highest."""


@dataclass(frozen=True)
class RandomAgent:
    game: GridGame[Any]
    name: str = "Random"

    def values(self, state: Any) -> Floats:
        return np.zeros(len(self.game.actions(state)))


@dataclass(frozen=True)
class TableAgent:
    name: str
    table: Table
    knowledge: Knowledge
    solved: bool = False  # its values were worked out, so it knows states that it never visited

    @property
    def visits(self) -> NDArray[np.int64] | None:
        return None if self.solved else self.knowledge.visits

    def values(self, state: Any) -> Floats:
        return self.knowledge.q[pairs_of(self.table.world, self.table.numbers[state])]

    def all_values(self) -> Floats:
        """One for each pair."""
        return self.knowledge.q


def optimal_agent(arena: Arena, gamma: float) -> TableAgent:
    from lookaround_play.mdp.solver import solve, solves_exactly  # SciPy is slow to import

    knowledge = Knowledge.blank(arena.world)._replace(q=solve(arena.world, gamma).q)
    name = "The optimum" if solves_exactly(arena.world) else "The mean world's optimum"
    return TableAgent(name, arena.table, knowledge, solved=True)


class GreedyGame:
    """One episode in which an agent always takes its best move."""

    def __init__(self, agent: Agent, start: Any, rng: np.random.Generator) -> None:
        self.agent, self.state, self._rng = agent, start, rng
        self.score, self.steps, self.outcome = 0.0, 0, Outcome.PLAYING

    @property
    def over(self) -> bool:
        return self.outcome != Outcome.PLAYING or self.steps == STEP_LIMIT

    def move(self, arena: Arena, *, in_table: bool = False) -> Turn:
        choice = greedy(self.agent.values(self.state), self._rng)
        step = arena.step_in_table if in_table else arena.step
        turn = step(self.state, arena.game.actions(self.state)[choice], self._rng)
        self.state, self.outcome = turn.next_state, turn.outcome
        self.score += turn.reward
        self.steps += 1
        return turn
