"""Train one agent, or score one, with no display."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from lookaround_play.core.chance import Stream, generator
from lookaround_play.core.jit import compiled
from lookaround_play.environments.grid import GridEnvironment, Transition
from lookaround_play.games.grid import Outcome
from lookaround_play.learning.agents import Agent, GreedyGame, RandomAgent, TableAgent
from lookaround_play.learning.learner import Learner
from lookaround_play.learning.tabular import Episodes, play_greedily
from lookaround_play.mdp.enumeration import TooBigError

DEFAULT_EPISODES = 1_000

_PLAIN_STEPS = 100_000  # plain Python takes these in about the time that Numba takes to load
_PLAIN_STRETCH = 2_000
# Ctrl-C has to wait for compiled code, so it runs in short stretches.
_STRETCH_STEPS = 2_000_000
_STRETCH_EPISODES = 5_000

Progress = Callable[[int], None]
"""Called with the amount of work done so far."""


def no_progress(done: int) -> None:
    """The `Progress` for when nobody is looking."""


class _Gearbox:
    """Decides when to change from plain Python to compiled code, which gives the same results.

    A short job is over before Numba could be imported. A long one, or many short ones, repay it.
    """

    def __init__(self) -> None:
        self.steps_so_far = 0

    def fast(self, steps: int, episodes: int, of: int) -> bool:
        """Whether to compile, for a job whose first `episodes` took `steps`."""
        if self.steps_so_far + steps * (of - episodes) / max(episodes, 1) >= _PLAIN_STEPS:
            self.steps_so_far = _PLAIN_STEPS
        return self.steps_so_far >= _PLAIN_STEPS


_gearbox = _Gearbox()


class Report(NamedTuple):
    episodes: int
    steps: int
    seconds: float
    mean_reward: float
    win_rate: float
    loss_rate: float
    draw_rate: float  # cut off by the step limit


def train(
    learner: Learner,
    episodes: int,
    progress: Progress = no_progress,
    keep: Callable[[Episodes], None] = lambda played: None,
) -> Report:
    """Learn up to this many episodes, then test the greedy policy on fresh ones."""
    began = time.perf_counter()
    while learner.episodes < episodes:
        fast = learner.compiles and _gearbox.fast(learner.steps, learner.episodes, of=episodes)
        before, stretch = learner.steps, _STRETCH_STEPS if fast else _PLAIN_STRETCH
        keep(learner.run(stretch, episodes - learner.episodes, fast=fast))
        if learner.compiles:
            _gearbox.steps_so_far += learner.steps - before
        learner.require_sound()
        progress(learner.episodes)
    seconds = time.perf_counter() - began
    test = evaluate(learner.agent, learner.env, learner.test_episodes)
    return test._replace(episodes=learner.episodes, steps=learner.steps, seconds=seconds)


def evaluate(
    agent: Agent, env: GridEnvironment, episodes: int, progress: Progress = no_progress
) -> Report:
    began = time.perf_counter()
    rng = generator(env.seed, Stream.TESTING)
    q = _table_of(agent, env)
    played = steps = 0
    total, outcomes = 0.0, np.zeros(len(Outcome), int)
    while played < episodes:
        fast = q is not None and _gearbox.fast(steps, played, of=episodes)
        results = Episodes.blank(min(_STRETCH_EPISODES if fast else 10, episodes - played))
        if q is None:
            steps += _play_by_the_rules(agent, env, rng, results)
        else:
            play = compiled(play_greedily) if fast else play_greedily
            taken = play(env.mdp, q, rng, results)
            steps += taken
            _gearbox.steps_so_far += taken
        played += len(results.scores)
        total += float(results.scores.sum())
        outcomes += np.bincount(results.outcomes, minlength=len(Outcome))
        progress(played)
    draws, wins, losses = (outcomes / episodes).tolist()
    seconds = time.perf_counter() - began
    return Report(episodes, steps, seconds, total / episodes, wins, losses, draws)


def tested_turns(agent: Agent, env: GridEnvironment, episodes: int) -> Iterator[list[Transition]]:
    """The first episodes that `evaluate` scores, turn by turn."""
    rng, in_table = generator(env.seed, Stream.TESTING), _table_of(agent, env) is not None
    for _ in range(episodes):
        game, turns = GreedyGame(agent, env.game.start, rng), []
        while not game.over:
            turns.append(game.move(env, in_table=in_table))
        yield turns


def _table_of(agent: Agent, env: GridEnvironment) -> np.ndarray | None:
    if isinstance(agent, TableAgent):
        return agent.all_values()
    if isinstance(agent, RandomAgent):
        with suppress(TooBigError):
            return np.zeros(env.mdp.pair_count)
    return None


def _play_by_the_rules(
    agent: Agent, env: GridEnvironment, rng: np.random.Generator, results: Episodes
) -> int:
    steps = 0
    for episode in range(len(results.scores)):
        game = GreedyGame(agent, env.game.start, rng)
        while not game.over:
            game.move(env)
        results.scores[episode], results.outcomes[episode] = game.score, game.outcome
        steps += game.steps
    return steps
