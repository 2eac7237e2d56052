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

from lookaround_play.core.jit import borrowed, int64, jitable, listed, uint64
from lookaround_play.games.grid import Outcome
from lookaround_play.learning.exploration import explore, greedy, max_value
from lookaround_play.mdp.model import ILLEGAL, MDP, Floats, Indices
from lookaround_play.mdp.sampling import sample_start, sample_step

QTable = Floats
"""`Q[state, action]`. An illegal action holds -inf."""

NO_ACTION = 9999  # far out of range, so that using it is an error and not a wrong number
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
    time: int  # 0 for an episode's first step


@partial(jitable, inline="always")  # so that it checks the index if its caller does
def max_q(Q: QTable, state: int) -> float:
    """`np.max(Q[state])`, but faster."""
    return max_value(listed(Q[state]))


class EpisodeProgress(NamedTuple):
    """How far the present episode has come."""

    state: int
    action: int = NO_ACTION  # if it is chosen already
    steps: int = 0
    score: float = 0.0


def make_loop(update: Callable[..., Any], *, on_policy: bool, keep_last: bool) -> Any:
    """The loop around one algorithm's update. Each algorithm's is compiled separately."""

    def learn(
        mdp: MDP,
        rows: Indices,  # each state's row of Q. States that look alike to the learner share one
        Q: QTable,
        visits: NDArray[np.int64],  # how often each state-action pair has been tried
        settings: Any,
        last: Floats,  # with `keep_last`, the latest step is written here
        memory: tuple[Any, ...],
        rng: Generator,
        progress: EpisodeProgress,
        scores: Floats,
        outcomes: Outcomes,
        max_steps: int,
    ) -> tuple[EpisodeProgress, int, int]:
        """Fill `scores` and `outcomes`, or stop at `max_steps`. Returns the episodes and steps."""
        state, (_, action, length, score) = uint64(progress.state), progress
        episodes = steps = 0
        while episodes < len(scores) and steps < max_steps:
            if action == NO_ACTION:
                action = explore(listed(Q[rows[state]]), settings, rng)
            pair = mdp.pair[state, uint64(action)]
            if pair == ILLEGAL:  # only if the update has broken Q, which the caller then reports
                break
            # `jumped` tells that injected noise chose the next state.
            next_state, reward, outcome, jumped = sample_step(mdp, state, uint64(action), rng)
            visits[pair] += 1
            steps, length, score = steps + 1, length + 1, score + reward

            next_action = NO_ACTION
            if on_policy and outcome == _PLAYING:
                next_action = explore(listed(Q[rows[next_state]]), settings, rng)
            if keep_last:
                last[0], last[1], last[2], last[3] = state, action, reward, next_state
                last[4], last[5], last[6], last[7] = next_action, outcome, length, jumped
            step = make_step(
                mdp, rows, state, action, reward, next_state, next_action, outcome, length
            )
            update(Q, step, settings, *memory)

            state, action = next_state, next_action
            if step.terminated or step.truncated:
                scores[episodes], outcomes[episodes] = score, outcome
                episodes += 1
                state, action, length, score = sample_start(mdp, rng), NO_ACTION, 0, 0.0
        return EpisodeProgress(int64(state), action, length, score), episodes, steps

    return learn


@jitable
def make_step(
    mdp: MDP,
    rows: Indices,
    state: int,
    action: int,
    reward: float,
    next_state: int,
    next_action: int,
    outcome: int,
    length: int,  # of the episode, with this step
) -> Step:
    legal = mdp.action[mdp.first_pair[next_state] : mdp.first_pair[int64(next_state) + 1]]
    seen, next_seen = int64(rows[state]), int64(rows[next_state])
    ends = outcome != _PLAYING, outcome == _PLAYING and length == mdp.step_limit
    return Step(seen, action, reward, next_seen, legal, next_action, ends[0], ends[1], length - 1)


@jitable
def play_greedily(
    mdp: MDP, rows: Indices, Q: QTable, rng: Generator, scores: Floats, outcomes: Outcomes
) -> int:
    """Fill `scores` and `outcomes` with test episodes. Returns the steps taken."""
    mdp, rows, Q, rng = borrowed((mdp, rows, Q, rng))
    steps = 0
    for episode in range(len(scores)):
        state, score, outcome = sample_start(mdp, rng), 0.0, 0
        for _ in range(mdp.step_limit):
            action = uint64(greedy(listed(Q[rows[state]]), rng))
            if mdp.pair[state, action] == ILLEGAL:
                break
            state, reward, outcome, _ = sample_step(mdp, state, action, rng)
            score, steps = score + reward, steps + 1
            if outcome:
                break
        scores[episode], outcomes[episode] = score, outcome
    return steps


def with_tests(learn: Any, actions: int) -> Any:
    """A loop that trains and tests in turn, so that many short rounds need only one call."""

    def learn_and_test(
        tables: Any,  # Numba is slow to take in a tuple with a generator, so those come apart
        memory: tuple[Any, ...],
        rng: Generator,
        progress: EpisodeProgress,
        scores: Floats,
        outcomes: Outcomes,
        max_steps: int,
        test_mdp: MDP,
        test_rng: Generator,
        tests: Floats,
    ) -> tuple[EpisodeProgress, int, int, int]:
        """Each row of `scores` and `tests` is a round. The last result is the tests' steps."""
        learner: Any
        learner, test_mdp, test_rng = borrowed(((*tables, memory, rng), test_mdp, test_rng))
        rows, Q, test_outcomes = learner[1], learner[2], np.zeros(tests.shape[1], np.int8)
        assert Q.shape[1] == actions  # a constant, so the compiler unrolls loops over the actions
        episodes = steps = test_steps = 0
        for index in range(len(scores)):
            progress, played, taken = learn(*learner, progress, scores[index], outcomes, max_steps)
            episodes, steps = episodes + played, steps + taken
            test_steps += play_greedily(test_mdp, rows, Q, test_rng, tests[index], test_outcomes)
        return progress, episodes, steps, test_steps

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
