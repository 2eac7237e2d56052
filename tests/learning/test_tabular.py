from itertools import pairwise

import numpy as np
import pytest
from boards import env, maze_spec

from lookaround_play.core.chance import Stream, generator
from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.games.grid import STEP_LIMIT, Outcome
from lookaround_play.learning.settings import ALGORITHMS, EXPLORATIONS, LearnerSpec
from lookaround_play.learning.table_learner import TableLearner
from lookaround_play.learning.tabular import UNCHOSEN, Knowledge, learn_step
from lookaround_play.learning.updates import move_toward, td_target
from lookaround_play.mdp.solver import solve
from lookaround_play.render.scene import Direction
from lookaround_play.run.runs import evaluate, train

LEARNERS = [LearnerSpec(agent, way) for agent in ALGORITHMS for way in EXPLORATIONS]
every_learner = pytest.mark.parametrize("spec", LEARNERS, ids=lambda spec: spec.title)


def test_the_arithmetic():
    assert td_target(reward=1, gamma=0.9, value_ahead=10, ended=False) == 10
    assert td_target(reward=1, gamma=0.9, value_ahead=10, ended=True) == 1
    assert move_toward(value=4, target=10, alpha=0.5) == 7


@pytest.mark.parametrize(("agent", "values_ahead"), [("q-learning", {30}), ("sarsa", {20, 30})])
def test_what_each_algorithm_looks_ahead_to(agent, values_ahead):
    mdp = GridEnvironment(maze_spec("P  .")).mdp
    rule, rng = LearnerSpec(agent, alpha=0.5, epsilon=1).rule, generator(0, Stream.TRAINING)
    seen = set()
    for _ in range(30):
        knowledge = Knowledge.blank(mdp)
        knowledge.q[:3] = 4, 20, 30  # the start's one move, then left and right from the next cell
        update = learn_step(mdp, rule, knowledge, 0, UNCHOSEN, rng)
        assert knowledge.q[0] == update.new_value == (4 - 1 + 0.9 * update.value_ahead) / 2
        seen.add(update.value_ahead)
    assert seen == values_ahead


@every_learner
def test_the_step_limit_is_a_truncation_and_illegal_actions_never_count(spec):
    learner = TableLearner(GridEnvironment(maze_spec("P %.")), spec)
    learner.knowledge.q[:] = -500  # a 0 for an illegal action would beat every legal one
    finished = learner.run(10 * STEP_LIMIT, 1)
    assert (learner.steps, finished.outcomes.tolist()) == (STEP_LIMIT, [Outcome.PLAYING])
    assert learner.latest.value_ahead < -10
    assert learner.latest.target == -1 + 0.9 * learner.latest.value_ahead


def test_sarsa_plays_the_action_that_its_update_used():
    learner = TableLearner(env("v2"), LearnerSpec("sarsa", epsilon=1))
    experiences = []
    for _ in range(500):
        learner.run(1, 1)
        experiences.append(learner.latest)
    ongoing = [(a, b) for a, b in pairwise(experiences) if a.turn.outcome == Outcome.PLAYING]
    assert len(ongoing) > 400
    assert all(first.next_action == then.turn.action for first, then in ongoing)


def test_steering_sarsa_redoes_its_update_with_the_steered_action():
    learner = TableLearner(
        GridEnvironment(maze_spec("P  .")), LearnerSpec("sarsa", alpha=0.5, epsilon=0)
    )
    learner.knowledge.q[:3] = 4, 20, 30
    learner.run(1, 1)
    assert learner.knowledge.q[0] == (4 - 1 + 0.9 * 30) / 2
    learner.steer(Direction.LEFT)
    assert learner.knowledge.q[0] == (4 - 1 + 0.9 * 20) / 2
    learner.run(1, 1)
    assert learner.latest.turn.action == Direction.LEFT


@every_learner
def test_stepped_plain_python_and_compiled_code_learn_the_same_bits(spec):
    stepped, fast = (TableLearner(env(noise=0.1), spec) for _ in range(2))
    for _ in range(4_000):
        stepped.run(1, 1)
    fast.run(4_000, 4_000, fast=True)
    assert stepped.episodes == fast.episodes > 100
    assert stepped.knowledge.q.tobytes() == fast.knowledge.q.tobytes()
    assert np.array_equal(stepped.visits(), fast.visits())


@every_learner
def test_each_learner_learns_to_win_v3(spec):
    learner = TableLearner(env(), spec)
    assert evaluate(learner.agent, learner.env, 200).win_rate < 0.3
    assert train(learner, 3_000).win_rate > 0.95


def test_q_learning_finds_the_solvers_values():
    place = GridEnvironment(maze_spec("P .", ".  "))
    learner = TableLearner(place, LearnerSpec(alpha=0.5, epsilon=1))
    train(learner, 3_000)
    assert learner.knowledge.q == pytest.approx(solve(place.mdp, 0.9).q)


def test_testing_changes_nothing():
    tested, left_alone = (TableLearner(env(), LearnerSpec("sarsa")) for _ in range(2))
    train(tested, 20)
    train(tested, 40)
    left_alone.run(10**6, 40)
    assert np.array_equal(tested.knowledge.q, left_alone.knowledge.q)
