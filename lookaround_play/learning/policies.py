"""Policies for grid games. Each gives every legal action a value, and takes the highest."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.random import Generator

from lookaround_play.core.jit import compiled
from lookaround_play.core.threads import interruptibly
from lookaround_play.environments.grid import GridEnvironment, Transition
from lookaround_play.games.grid import Outcome
from lookaround_play.learning.exploration import greedy
from lookaround_play.learning.learner import Counts, Episodes, Frame
from lookaround_play.learning.table_loop import PLAIN_PYTHON, play_greedily
from lookaround_play.mdp.enumeration import StateSpace
from lookaround_play.mdp.model import ILLEGAL, Floats, Indices

_FEW_EPISODES, _MANY_EPISODES = 10, 5_000  # between looks at the progress: plain, and compiled


class ValuePolicy(ABC):
    name: str
    env: GridEnvironment
    tabular = False  # whether it has values only for the states that can occur
    weights: Mapping[str, float] = {}  # by feature, if a value is a weighted sum
    meanings: Mapping[str, str] = {}  # of those features
    tables: Mapping[str, Floats] = {}  # by name, if its values come from several tables

    @abstractmethod
    def values(self, state: Any) -> Sequence[float]:
        """One value for each of `game.actions(state)`."""

    def visits(self) -> Counts | None:
        """By state and action: how much experience is behind each value, if that is known."""
        return None

    def move_to(self, env: Any) -> None:
        """Play on another board, if its values do not depend on one."""
        self.env = env

    def table(self, name: str) -> "ValuePolicy":
        """The policy of one of `tables` alone."""
        alone: Any = copy.copy(self)
        alone.Q = self.tables[name]
        return alone  # type: ignore[no-any-return]

    def take(self, state: Any, action: Any, rng: Generator) -> Transition:
        return self.env.step(state, action, rng)

    def play(self, episodes: int, rng: Generator) -> Episodes:
        played = [GreedyEpisode(self, rng).finish() for _ in range(min(episodes, _FEW_EPISODES))]
        scores, outcomes, steps = zip(*played, strict=True)
        return Episodes.of(scores, outcomes, sum(steps))

    def frames(
        self, episodes: int, rng: Generator, shown: int, limit: int
    ) -> Iterator[Iterator[Frame]]:
        return (GreedyEpisode(self, rng).frames() for _ in range(min(episodes, shown)))


class GreedyEpisode:
    def __init__(self, policy: ValuePolicy, rng: Generator) -> None:
        self.policy, self.state, self._rng = policy, policy.env.begin(rng), rng
        self.score, self.steps, self.outcome = 0.0, 0, Outcome.PLAYING

    @property
    def over(self) -> bool:
        return self.outcome != Outcome.PLAYING or self.steps == self.policy.env.game.step_limit

    def move(self) -> Transition:
        policy, state = self.policy, self.state
        action = policy.env.game.actions(state)[greedy(policy.values(state), self._rng)]
        transition = policy.take(state, action, self._rng)
        self.state, self.outcome = transition.next_state, transition.outcome
        self.score += transition.reward
        self.steps += 1
        return transition

    def finish(self) -> tuple[float, int, int]:
        while not self.over:
            self.move()
        return self.score, self.outcome, self.steps

    def frames(self) -> Iterator[Frame]:
        sprites = self.policy.env.game.sprites
        yield Frame(sprites(self.state))
        while not self.over:
            _, action, state, reward, outcome, _ = self.move()
            yield Frame(sprites(state), reward, outcome, action)


class RandomPolicy(ValuePolicy):
    def __init__(self, env: GridEnvironment) -> None:
        self.name, self.env = "Random", env

    def values(self, state: Any) -> Sequence[float]:
        return [0.0] * len(self.env.game.actions(state))


class TablePolicy(ValuePolicy):
    """`Q[rows[state], action]`. States that look the same to the learner share a row."""

    tabular = True

    def __init__(
        self,
        name: str,
        env: GridEnvironment,
        Q: Floats,
        rows: Indices | None = None,
        visits: Counts | None = None,  # by state-action pair, or shaped like Q
    ) -> None:
        self.name, self.env, self.Q, self._visits = name, env, Q, visits
        self.rows = observations(env.space, "state")[1] if rows is None else rows

    def values(self, state: Any) -> Sequence[float]:
        number = self.env.space.numbers[state]
        values: list[float] = self.Q[
            self.rows[number], self.env.mdp.pair[number] != ILLEGAL
        ].tolist()
        return values

    def visits(self) -> Counts | None:
        return None if self._visits is None else self.visits_by_row()[self.rows]

    def visits_by_row(self) -> Counts:
        if self._visits is not None and self._visits.shape == self.Q.shape:
            return self._visits
        by_row, mdp = np.zeros(self.Q.shape, np.int64), self.env.mdp
        if self._visits is not None:
            taken = np.flatnonzero(self._visits)
            states = np.searchsorted(mdp.first_pair, taken, "right") - 1
            np.add.at(by_row, (self.rows[states], mdp.action[taken]), self._visits[taken])
        return by_row

    def take(self, state: Any, action: Any, rng: Generator) -> Transition:
        return self.env.sample(state, action, rng)

    def play(self, episodes: int, rng: Generator) -> Episodes:
        fast = PLAIN_PYTHON.too_slow_for(episodes)
        count = min(episodes, _MANY_EPISODES if fast else _FEW_EPISODES)
        scores, outcomes = np.zeros(count), np.zeros(count, np.int8)
        arguments = (self.env.mdp, self.rows, self.Q, rng, scores, outcomes)
        if fast:
            steps = interruptibly(lambda: compiled(play_greedily)(*arguments))
        else:
            PLAIN_PYTHON.note(steps := play_greedily(*arguments), count)
        return Episodes(scores, outcomes, steps)


@lru_cache(maxsize=2)
def observations(space: StateSpace, observe: str) -> tuple[Sequence[Hashable], Indices]:
    """What a table has a row for, and the row of each state."""
    if observe == "positions":
        return space.pictures
    return space.states, np.arange(len(space.states), dtype=np.uint32)


@lru_cache(maxsize=2)
def blank_table(space: StateSpace, observe: str) -> Floats:
    """To copy. Q is 0 for a legal action, and -inf for the others, so that no `max` takes them."""
    keys, rows = observations(space, observe)
    Q = np.full((len(keys), space.mdp.pair.shape[1]), -np.inf)
    Q[rows[space.mdp.pair_states()], space.mdp.action] = 0.0
    return Q


def random_policy(env: GridEnvironment) -> ValuePolicy:
    """It needs no table. But a small one costs little, and compiled code plays that far faster."""
    if not env.try_to_enumerate(quickly=True):
        return RandomPolicy(env)
    return TablePolicy("Random", env, blank_table(env.space, "state"))


def optimal_policy(env: GridEnvironment, gamma: float) -> TablePolicy:
    from lookaround_play.mdp.solver import solve, solves_exactly  # SciPy is slow to import

    name = "The optimum" if solves_exactly(env.mdp) else "The mean world's optimum"
    return TablePolicy(name, env, env.mdp.by_action(solve(env.mdp, gamma).q, -np.inf))
