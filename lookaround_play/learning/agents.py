"""Agents for grid games. All that playing asks of one is a value for each legal action."""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from lookaround_play.environments.grid import GridEnvironment, Transition
from lookaround_play.games.grid import STEP_LIMIT, GridGame, Outcome
from lookaround_play.learning.exploration import greedy
from lookaround_play.learning.tabular import Knowledge
from lookaround_play.mdp.enumeration import Table
from lookaround_play.mdp.model import Floats, pairs_of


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
        return self.knowledge.q[pairs_of(self.table.mdp, self.table.numbers[state])]

    def all_values(self) -> Floats:
        """One for each pair."""
        return self.knowledge.q


def optimal_agent(env: GridEnvironment, gamma: float) -> TableAgent:
    from lookaround_play.mdp.solver import solve, solves_exactly  # SciPy is slow to import

    knowledge = Knowledge.blank(env.mdp)._replace(q=solve(env.mdp, gamma).q)
    name = "The optimum" if solves_exactly(env.mdp) else "The mean world's optimum"
    return TableAgent(name, env.table, knowledge, solved=True)


class GreedyGame:
    """One episode in which an agent always takes its best move."""

    def __init__(self, agent: Agent, start: Any, rng: np.random.Generator) -> None:
        self.agent, self.state, self._rng = agent, start, rng
        self.score, self.steps, self.outcome = 0.0, 0, Outcome.PLAYING

    @property
    def over(self) -> bool:
        return self.outcome != Outcome.PLAYING or self.steps == STEP_LIMIT

    def move(self, env: GridEnvironment, *, in_table: bool = False) -> Transition:
        choice = greedy(self.agent.values(self.state), self._rng)
        step = env.step_in_table if in_table else env.step
        turn = step(self.state, env.game.actions(self.state)[choice], self._rng)
        self.state, self.outcome = turn.next_state, turn.outcome
        self.score += turn.reward
        self.steps += 1
        return turn
