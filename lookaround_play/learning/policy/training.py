"""The one loop: play a generation of episodes, weigh their steps, and climb."""

import copy
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from lookaround_play.core.chance import Stream, generator
from lookaround_play.learning.policy.adam import Adam
from lookaround_play.learning.policy.network import Array, Network, one_thread, random_network
from lookaround_play.learning.policy.rollouts import (
    Rollouts,
    Score,
    evaluate,
    greedy,
    play_episodes,
    sampling,
)
from lookaround_play.learning.policy.settings import Settings
from lookaround_play.learning.policy.simulator import ActionRepeat, VectorEnvironment
from lookaround_play.learning.policy.updates import (
    discounted_returns,
    mean_gradient,
    rewarded_by_outcome,
    step_weights,
)

TEST_EPISODES = 2000
MAX_GENERATION_STEPS = 12_000_000
_MAX_CHECKS_KEPT = 1000


class Simulators(NamedTuple):
    training: VectorEnvironment
    testing: VectorEnvironment


class Check(NamedTuple):
    """How the greedy policy did on fresh episodes, and what had been spent by then."""

    generation: int
    episodes: int
    seconds: float
    win_rate: float
    mean_reward: float


@dataclass(frozen=True)
class PolicyLearner:
    """Training between two generations. Nothing changes one, so it is safe to save or to show."""

    settings: Settings
    seed: int
    network: Network
    adam: Adam
    agent: Network  # the network to play with: see `Settings.keep_best`
    generation: int = 0
    episodes: int = 0
    steps: int = 0
    seconds: float = 0.0
    checks: tuple[Check, ...] = ()
    best: Check | None = None


class Generation(NamedTuple):
    learner: PolicyLearner
    outcomes: Array  # of each training episode
    succeeded: Array


def new_learner(settings: Settings, simulator: VectorEnvironment, seed: int) -> PolicyLearner:
    settings.check()
    sizes = (simulator.inputs, *settings.hidden, len(simulator.moves))
    network = random_network(sizes, generator(seed, Stream.TRAINING, 0))
    return PolicyLearner(settings, seed, network, Adam.at_rest(network.theta), network)


def most_episodes(settings: Settings, simulator: VectorEnvironment) -> int:
    """How large a generation can be, since its steps are all in memory at once."""
    return MAX_GENERATION_STEPS * settings.hold // (simulator.step_limit * simulator.seats)


def improve(
    network: Network,
    adam: Adam,
    episodes: Rollouts,
    succeeded: Array,
    settings: Settings,
    rng: np.random.Generator,
) -> None:
    """Learn from one generation's episodes, changing `network` and `adam`."""
    if settings.by_outcome:
        episodes = rewarded_by_outcome(episodes, succeeded)
    returns = discounted_returns(episodes, settings.gamma)
    in_a_success = np.repeat(succeeded, episodes.lengths)
    weights = step_weights(returns, in_a_success, settings.failure_weight, settings.baseline)
    kept = np.flatnonzero(weights)
    if not len(kept):
        return
    entropy = settings.entropy * float(np.abs(weights[kept]).mean())
    for _ in range(settings.updates):
        steps = kept
        if settings.updates > 1:
            steps = kept.take(rng.integers(len(kept), size=settings.minibatch))
        gradient = mean_gradient(network, episodes, weights, steps, entropy)
        network.theta += adam.step(gradient, settings.learning_rate)


def next_generation(learner: PolicyLearner, simulator: VectorEnvironment) -> Generation:
    settings = learner.settings
    rng = generator(learner.seed, Stream.TRAINING, learner.generation + 1)
    network, adam = learner.network.copy(), copy.deepcopy(learner.adam)

    episodes = play_episodes(simulator, sampling(network), settings.episodes, rng)
    succeeded = simulator.successes(episodes.outcomes, episodes.scores)
    improve(network, adam, episodes, succeeded, settings, rng)

    learner = replace(
        learner,
        network=network,
        adam=adam,
        agent=learner.agent if settings.keep_best and learner.best else network,
        generation=learner.generation + 1,
        episodes=learner.episodes + settings.episodes,
        steps=learner.steps + len(episodes.actions),
    )
    return Generation(learner, episodes.outcomes, succeeded)


def train(learner: PolicyLearner, simulators: Simulators, generations: int) -> Iterator[Generation]:
    """Yield each of `generations` more generations. Stopping and resuming changes nothing."""
    settings = learner.settings
    simulator = (
        ActionRepeat(simulators.training, settings.hold)
        if settings.hold > 1
        else simulators.training
    )
    for _ in range(generations):
        started = time.perf_counter()
        with one_thread():
            learner, outcomes, succeeded = next_generation(learner, simulator)
        if (
            learner.generation % settings.check_every == 0
            or learner.generation == settings.generations
        ):
            learner = _noting(check(learner, simulators.testing), learner)
        learner = replace(learner, seconds=learner.seconds + time.perf_counter() - started)
        yield Generation(learner, outcomes, succeeded)


def final_test(
    learner: PolicyLearner, simulator: VectorEnvironment, episodes: int = TEST_EPISODES
) -> Score:
    """Score the agent on episodes that played no part in training or in choosing it."""
    rng = generator(learner.seed, Stream.TESTING)
    return evaluate(simulator, greedy(learner.agent), episodes, rng)


def check(learner: PolicyLearner, simulator: VectorEnvironment) -> Check:
    """Try the latest network greedily, on episodes of this generation's own."""
    rng = generator(learner.seed, Stream.TESTING, learner.generation)
    score = evaluate(simulator, greedy(learner.network), learner.settings.check_episodes, rng)
    return Check(
        learner.generation, learner.episodes, learner.seconds, score.win_rate, score.mean_reward
    )


def _noting(latest: Check, learner: PolicyLearner) -> PolicyLearner:
    earlier = learner.checks[::2] if len(learner.checks) >= _MAX_CHECKS_KEPT else learner.checks
    learner = replace(learner, checks=(*earlier, latest))
    best = learner.best
    if best is None or (latest.win_rate, latest.mean_reward) >= (best.win_rate, best.mean_reward):
        return replace(learner, best=latest, agent=learner.network)
    return learner
