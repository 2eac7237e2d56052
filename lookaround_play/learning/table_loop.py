"""The loop that every tabular algorithm runs in: choose an action, take it, and update.

The screen runs these functions as they stand, and long jobs run them compiled. From one seed, the
two give the same table to the last bit.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from lookaround_play.core.jit import int64, jitable, row
from lookaround_play.games.grid import STEP_LIMIT, Outcome
from lookaround_play.learning.exploration import explore, greedy, max_value
from lookaround_play.mdp.model import ILLEGAL, MDP, START, Floats, Indices
from lookaround_play.mdp.sampling import sample_step
from lookaround_play.render.scene import Direction

QTable = Floats
"""`Q[state, action]`. An illegal action holds -inf."""

NO_ACTION = 99  # far out of range, so that using it is an error and not a wrong number
Outcomes = NDArray[np.int8]

_PLAYING = int(Outcome.PLAYING)


class Step(NamedTuple):
    """The transition that an update learns from. States and actions are indices into Q."""

    state: int
    action: int
    reward: float
    next_state: int
    next_actions: NDArray[np.intp]  # the legal ones
    next_action: int  # the one that will be played, for an algorithm that is `on_policy`
    terminated: bool  # the game has ended
    truncated: bool  # the step limit has cut the episode short, but the game has not ended


@partial(jitable, inline="always")  # so that it checks the index if its caller does
def max_q(Q: QTable, state: int) -> float:
    """`np.max(Q[state])`, but faster."""
    return max_value((Q[state, 0], Q[state, 1], Q[state, 2], Q[state, 3], Q[state, 4]))


class EpisodeProgress(NamedTuple):
    """How far the present episode has come."""

    state: int = START
    action: int = NO_ACTION  # if it is chosen already
    steps: int = 0
    score: float = 0.0


def make_loop(update: Callable[..., Any], *, on_policy: bool, keep_last: bool) -> Any:
    """The loop around one algorithm's update. Each algorithm's is compiled separately."""

    def learn(
        mdp: MDP,
        rows: Indices,  # each state's row of Q. States that look alike to the learner share one
        Q: QTable,
        recent: Indices,  # see `no_recent_pairs`
        memory: tuple[Any, ...],
        visits: NDArray[np.int64],  # how often each state-action pair has been tried
        settings: Any,
        softmax: bool,  # whether it explores by Boltzmann, and not by ε-greedy
        last: Floats,  # with `keep_last`, the latest step is written here
        progress: EpisodeProgress,
        rng: Generator,
        scores: Floats,
        outcomes: Outcomes,
        max_steps: int,
    ) -> tuple[EpisodeProgress, int, int]:
        """Fill `scores` and `outcomes`, or stop at `max_steps`. Returns the episodes and steps."""
        state, action, length, score = progress
        episodes = steps = 0
        while episodes < len(scores) and steps < max_steps:
            if action == NO_ACTION:  # `row(Q, i)` is `Q[i]`, but faster
                action = explore(row(Q, rows[state]), softmax, settings, rng)
            if recent[state, 0] != action + 1:
                recent[state, 0], recent[state, 1] = action + 1, mdp.pair[state, action]
            pair = recent[state, 1]  # which is `mdp.pair[state, action]`, but faster
            if pair == ILLEGAL:  # only if the update has broken Q, which the caller then reports
                break
            # `jumped` tells that injected noise chose the next state.
            next_state, reward, outcome, jumped = sample_step(mdp, state, pair, rng)
            visits[pair] += 1
            steps, length, score = steps + 1, length + 1, score + reward

            terminated, next_action = outcome != _PLAYING, NO_ACTION
            truncated = length == STEP_LIMIT and not terminated
            if on_policy and not terminated:
                next_action = explore(row(Q, rows[next_state]), softmax, settings, rng)
            if keep_last:
                last[0], last[1], last[2], last[3] = state, action, reward, next_state
                last[4], last[5], last[6], last[7] = next_action, outcome, truncated, jumped
            step = make_step(
                mdp, rows, state, action, reward, next_state, next_action, terminated, truncated
            )
            update(Q, step, settings, *memory)

            state, action = next_state, next_action
            if terminated or truncated:
                scores[episodes], outcomes[episodes] = score, outcome
                episodes += 1
                state, action, length, score = START, NO_ACTION, 0, 0.0
        return EpisodeProgress(state, action, length, score), episodes, steps

    return learn


@jitable
def no_recent_pairs(mdp: MDP) -> Indices:
    """Room for each state's latest action (plus 1), and the number of that state-action pair.

    An agent mostly does what it did last time. Given that pair, the processor can start on the
    next step before it has finished choosing the action, which saves up to a fifth of the time.
    """
    return np.zeros((len(mdp.outcome), 2), np.uint32)


# A lookup table from a bitmask of actions to an array of them, which is quicker than making one.
_ACTIONS = len(Direction)
_MEMBERS = np.arange(2**_ACTIONS)[:, np.newaxis] >> np.arange(_ACTIONS) & 1
_SUBSETS, _SUBSET_SIZES = np.argsort(-_MEMBERS, kind="stable"), _MEMBERS.sum(axis=1)


@jitable
def make_step(
    mdp: MDP,
    rows: Indices,
    state: int,
    action: int,
    reward: float,
    next_state: int,
    next_action: int,
    terminated: bool,
    truncated: bool,
) -> Step:
    subset = 0
    for bit, pair in enumerate(row(mdp.pair, next_state)):
        subset += (pair != ILLEGAL) << bit
    legal = _SUBSETS[subset, : _SUBSET_SIZES[subset]]
    seen, next_seen = int64(rows[state]), int64(rows[next_state])
    return Step(seen, action, reward, next_seen, legal, next_action, terminated, truncated)


@jitable
def play_greedily(
    mdp: MDP,
    rows: Indices,
    Q: QTable,
    recent: Indices,
    rng: Generator,
    scores: Floats,
    outcomes: Outcomes,
) -> int:
    """Fill `scores` and `outcomes` with test episodes. Returns the steps taken."""
    steps = 0
    for episode in range(len(scores)):
        state, score, outcome = START, 0.0, 0
        for _ in range(STEP_LIMIT):
            action = greedy(row(Q, rows[state]), rng)
            if recent[state, 0] != action + 1:
                recent[state, 0], recent[state, 1] = action + 1, mdp.pair[state, action]
            pair = recent[state, 1]
            if pair == ILLEGAL:
                break
            state, reward, outcome, _ = sample_step(mdp, state, pair, rng)
            score, steps = score + reward, steps + 1
            if outcome:
                break
        scores[episode], outcomes[episode] = score, outcome
    return steps


def with_tests(learn: Any) -> Any:
    """A loop that trains and tests in turn, so that many short rounds need only one call."""

    def learn_and_test(
        learner: Any,
        rng: Generator,
        scores: Floats,
        test_mdp: MDP,
        test_rng: Generator,
        tests: Floats,
    ) -> tuple[int, int]:
        """Each row of `scores` and of `tests` is a round. Returns the steps of each kind."""
        rows, Q, start = learner[1], learner[2], EpisodeProgress(START, NO_ACTION, 0, 0.0)
        outcomes = np.zeros(max(scores.shape[1], tests.shape[1]), np.int8)
        steps, test_steps, recent = 0, 0, no_recent_pairs(test_mdp)
        for index in range(len(scores)):
            enough = STEP_LIMIT * scores.shape[1]
            steps += learn(*learner, start, rng, scores[index], outcomes, enough)[2]
            test_steps += play_greedily(test_mdp, rows, Q, recent, test_rng, tests[index], outcomes)
        return steps, test_steps

    return learn_and_test


class _PlainPythonBudget:
    """A short job ends before Numba could load. A long one, or many short ones, repay it."""

    STEPS = 100_000  # plain Python takes these in about the time that Numba takes to load

    def __init__(self) -> None:
        self._steps, self._episode_length = 0, 0.0

    def note(self, steps: int, episodes: int) -> None:
        self._steps += steps
        self._episode_length = steps / max(episodes, 1)

    def too_slow_for(self, episodes: int) -> bool:
        if self._steps + episodes * self._episode_length >= self.STEPS:
            self.use_up()
        return self._steps >= self.STEPS

    def use_up(self) -> None:
        self._steps = self.STEPS


PLAIN_PYTHON = _PlainPythonBudget()
