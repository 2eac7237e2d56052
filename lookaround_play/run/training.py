"""Train a learner, or evaluate a policy, of any kind, with no display."""

import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from lookaround_play.core.chance import Stream, generator
from lookaround_play.core.errors import InputError
from lookaround_play.games.grid import Outcome
from lookaround_play.learning.learner import Episodes, Learner, Policy
from lookaround_play.mdp.model import Floats

DEFAULT_EPISODES = 1_000
_EPISODES_AT_ONCE = 4_000  # of compiled rounds, between chances to stop

Progress = Callable[[int], None]
"""Called with the amount of work done so far."""


def no_progress(done: int) -> None:
    """The `Progress` for when nobody is looking."""


class Report(NamedTuple):
    episodes: int
    steps: int
    seconds: float
    mean_reward: float
    win_rate: float
    loss_rate: float
    draw_rate: float  # cut off by the step limit
    # What was played. An option that the game does not have is None.
    game: str
    layout: str
    seed: int
    rules: str | None = None
    opponent: str | None = None
    slip: float | None = None
    noise: float | None = None


def train(
    learner: Learner, episodes: int, after_each: Callable[[Episodes], None] = lambda played: None
) -> None:
    """Learn until this many episodes have been played in all, a part at a time."""
    while learner.episodes < episodes:
        began = time.perf_counter()
        played = learner.advance(episodes - learner.episodes)
        learner.seconds += time.perf_counter() - began
        if learner.failure:
            raise InputError(learner.failure)
        if not played.steps:  # too few episodes are left for a whole generation
            return
        after_each(played)


def final_test_size(learner: Learner) -> int:
    """A board with no table has long games, and only plain Python can play them."""
    slow = learner.env.kind == "grid" and not learner.env.is_enumerated
    return min(learner.algorithm.test_episodes, 200) if slow else learner.algorithm.test_episodes


def final_test(learner: Learner) -> Report:
    """The greedy policy's results on fresh episodes, with what its training cost."""
    report = evaluate(learner.policy(), final_test_size(learner))
    return report._replace(episodes=learner.episodes, steps=learner.steps, seconds=learner.seconds)


def evaluate(
    policy: Policy, episodes: int, progress: Progress = no_progress, rng: Generator | None = None
) -> Report:
    began, env = time.perf_counter(), policy.env
    rng = rng or generator(env.seed, Stream.TESTING)
    done = steps = 0
    total, outcomes = 0.0, np.zeros(len(Outcome), int)
    while done < episodes:
        played = policy.play(episodes - done, rng)
        done, steps, total = (
            done + len(played.scores),
            steps + played.steps,
            total + played.scores.sum(),
        )
        outcomes += np.bincount(played.outcomes, minlength=len(Outcome))
        progress(done)
    draws, wins, losses = (outcomes / done).tolist()
    results = float(total / done), wins, losses, draws
    return Report(done, steps, time.perf_counter() - began, *results, seed=env.seed, **env.options)


class Rounds(NamedTuple):
    """Some rounds of training, each followed by a greedy test."""

    scores: Floats  # of each training episode
    tests: Floats  # the mean score of each test
    steps: int  # of both kinds


def train_and_test(
    learner: Learner,
    test_env: Any,
    rng: Generator,
    episodes: int,
    test_every: int,
    test_episodes: int,
    most_rounds: int = _EPISODES_AT_ONCE,
) -> Iterator[Rounds]:
    """Test after every `test_every` episodes and after the last. Yields a few rounds at a time."""
    done = 0
    while done < episodes:
        size = min(test_every, episodes - done)
        if learner.compiles:
            fitting = max(_EPISODES_AT_ONCE // (test_every + test_episodes), 1)
            count = min((episodes - done) // size, fitting, most_rounds)
            scores, tests = np.zeros((count, size)), np.zeros((count, test_episodes))
            steps = learner.train_and_test(scores, test_env, rng, tests)  # type: ignore[attr-defined]
            yield Rounds(scores.ravel(), tests.mean(axis=1), steps)
            done += scores.size
        else:
            parts, before = list[Episodes](), learner.steps
            train(learner, done := done + size, parts.append)
            report = evaluate(learner.policy(test_env), test_episodes, rng=rng)
            scores = np.concatenate([np.zeros(0), *(part.scores for part in parts)])
            yield Rounds(
                scores, np.array([report.mean_reward]), learner.steps - before + report.steps
            )
