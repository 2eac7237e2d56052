"""Q-learning and SARSA on a table with one value for each legal state-action pair.

The screen runs these functions as they stand; experiments run them compiled. From one seed, the
two give the same table to the last bit.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lookaround_play.core.jit import jitable
from lookaround_play.games.grid import STEP_LIMIT, Outcome
from lookaround_play.learning.exploration import best_value, boltzmann, epsilon_greedy, greedy
from lookaround_play.learning.settings import Rule
from lookaround_play.learning.updates import move_toward, td_target
from lookaround_play.mdp.model import MDP, START, Floats, pairs_of
from lookaround_play.mdp.sampling import Step, sample_step

UNCHOSEN = -1


class Knowledge(NamedTuple):
    """By pair: its Q-value, and how often it has been taken in training."""

    q: Floats
    visits: NDArray[np.int64]

    @classmethod
    def blank(cls, mdp: MDP) -> "Knowledge":
        return cls(np.zeros(mdp.pair_count), np.zeros(mdp.pair_count, np.int64))


class Position(NamedTuple):
    """How far an episode has come."""

    state: int = START
    pair: int = UNCHOSEN  # SARSA has chosen its next action before it takes it
    steps: int = 0
    score: float = 0.0


class Update(NamedTuple):
    """The record of one step of learning."""

    state: int
    pair: int
    step: Step
    next_pair: int
    old_value: float
    value_ahead: float
    target: float
    new_value: float


class Episodes(NamedTuple):
    """Room for the results of some episodes."""

    scores: Floats
    outcomes: NDArray[np.int8]

    @classmethod
    def blank(cls, count: int) -> "Episodes":
        return cls(np.zeros(count), np.zeros(count, np.int8))


@jitable
def choose(mdp: MDP, rule: Rule, q: Floats, state: int, rng: np.random.Generator) -> int:
    values = q[pairs_of(mdp, state)]
    if rule.softmax:
        return int(mdp.first_pair[state]) + boltzmann(values, rule.temperature, rng)
    return int(mdp.first_pair[state]) + epsilon_greedy(values, rule.epsilon, rng)


@jitable
def learn_step(
    mdp: MDP, rule: Rule, knowledge: Knowledge, state: int, pair: int, rng: np.random.Generator
) -> Update:
    """Act, see what happens, and move that action's value toward what it now seems worth."""
    q = knowledge.q
    if pair == UNCHOSEN:
        pair = choose(mdp, rule, q, state, rng)
    step = sample_step(mdp, state, pair, rng)
    ended = step.outcome != Outcome.PLAYING

    next_pair, value_ahead = UNCHOSEN, 0.0
    if not ended:
        if rule.on_policy:  # SARSA looks ahead to the action that it will really take,
            next_pair = choose(mdp, rule, q, step.next_state, rng)
            value_ahead = q[next_pair]
        else:  # and Q-learning to the best one.
            value_ahead = best_value(q[pairs_of(mdp, step.next_state)])

    old_value = q[pair]
    target = td_target(step.reward, rule.gamma, value_ahead, ended)
    q[pair] = move_toward(old_value, target, rule.alpha)
    knowledge.visits[pair] += 1
    return Update(state, pair, step, next_pair, old_value, value_ahead, target, q[pair])


@jitable
def learn(
    mdp: MDP,
    rule: Rule,
    knowledge: Knowledge,
    position: Position,
    rng: np.random.Generator,
    results: Episodes,
    max_steps: int,
) -> tuple[Position, int, int, Update]:
    """Learn until `results` is full or `max_steps` are taken, which must both allow one step.

    Returns where to go on from, the episodes finished, the steps taken and the last update.
    """
    episodes = steps = 0
    while True:
        update = learn_step(mdp, rule, knowledge, position.state, position.pair, rng)
        step = update.step
        steps += 1
        score = position.score + step.reward
        position = Position(step.next_state, update.next_pair, position.steps + 1, score)
        if step.outcome != Outcome.PLAYING or position.steps == STEP_LIMIT:
            results.scores[episodes], results.outcomes[episodes] = score, step.outcome
            episodes += 1
            position = Position(START, UNCHOSEN, 0, 0.0)
        if episodes == len(results.scores) or steps == max_steps:
            return position, episodes, steps, update


@jitable
def play_greedily(mdp: MDP, q: Floats, rng: np.random.Generator, results: Episodes) -> int:
    """Fill `results` with test episodes, in which nothing is learnt. Returns the steps taken."""
    steps = 0
    for episode in range(len(results.scores)):
        state, score = START, 0.0
        for _ in range(STEP_LIMIT):
            pair = int(mdp.first_pair[state]) + greedy(q[pairs_of(mdp, state)], rng)
            step = sample_step(mdp, state, pair, rng)
            state, score, steps = step.next_state, score + step.reward, steps + 1
            if step.outcome != Outcome.PLAYING:
                break
        results.scores[episode], results.outcomes[episode] = score, step.outcome
    return steps


@jitable
def learn_and_test(
    worlds: tuple[MDP, MDP],
    rule: Rule,
    knowledge: Knowledge,
    rngs: tuple[np.random.Generator, np.random.Generator],
    results: tuple[Episodes, Episodes],
    curve: Floats,
) -> int:
    """The paper's protocol: a round of training and a round of tests for each point of `curve`.

    Each pair of arguments is for training, then for testing. Returns the steps taken in all.
    """
    training, tests = results
    steps = 0
    for point in range(len(curve)):
        start = Position(START, UNCHOSEN, 0, 0.0)
        enough = len(training.scores) * STEP_LIMIT
        steps += learn(worlds[0], rule, knowledge, start, rngs[0], training, enough)[2]
        steps += play_greedily(worlds[1], knowledge.q, rngs[1], tests)
        curve[point] = np.mean(tests.scores)
    return steps
