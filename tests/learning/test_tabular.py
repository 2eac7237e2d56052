from itertools import pairwise

import numpy as np
import pytest
from boards import env, learn, maze_spec, new_learner

from lookaround_play.algorithms import q_learning, sarsa
from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.games.grid import STEP_LIMIT, Outcome
from lookaround_play.learning.tabular import Step
from lookaround_play.mdp.solver import solve
from lookaround_play.render.scene import Direction
from lookaround_play.run.training import evaluate, final_test, train

LEFT, RIGHT = Direction.LEFT, Direction.RIGHT


@pytest.fixture(
    params=[
        "q-learning epsilon-greedy",
        "q-learning boltzmann",
        "sarsa epsilon-greedy",
        "sarsa boltzmann",
    ]
)
def method(request):
    return dict(zip(("agent", "exploration"), request.param.split(), strict=True))


@pytest.mark.parametrize(
    ("algorithm", "terminated", "truncated", "expected"),
    [
        (q_learning, False, False, 7),
        (q_learning, False, True, 7),  # the target is 10: a cut still looks ahead
        (q_learning, True, False, 2.5),
        (sarsa, False, False, 4.75),
        (sarsa, False, True, 4.75),
        (sarsa, True, False, 2.5),
    ],
)
def test_the_arithmetic(algorithm, terminated, truncated, expected):
    Q = np.array([[4, -np.inf, 0, 0, 0], [5, 10, -np.inf, 0, 0]])
    step = Step(0, 0, 1, 1, np.array([0, 1]), 0, terminated, truncated, 0)
    algorithm.update(Q, step, algorithm.Settings(alpha=0.5, gamma=0.9))
    assert Q.tolist() == [[expected, -np.inf, 0, 0, 0], [5, 10, -np.inf, 0, 0]]


def corridor(**settings):
    learner = new_learner(GridEnvironment(maze_spec("P  .")), alpha=0.5, **settings)
    learner.Q[0, RIGHT], learner.Q[1, LEFT], learner.Q[1, RIGHT] = 4, 20, 30
    return learner


@pytest.mark.parametrize(("agent", "next_values"), [("q-learning", {30}), ("sarsa", {20, 30})])
def test_what_each_algorithm_looks_ahead_to(agent, next_values):
    seen = set()
    for seed in range(30):
        learner = corridor(agent=agent, epsilon=1, seed=seed)
        learner.step()
        terms = learner.latest.terms
        assert learner.Q[0, RIGHT] == terms["new_Q"] == (4 - 1 + 0.9 * terms["next_value"]) / 2
        seen.add(terms["next_value"])
    assert seen == next_values


def test_the_step_limit_is_a_truncation_and_illegal_actions_never_count(method):
    learner = new_learner(GridEnvironment(maze_spec("P %.")), **method)
    learner.Q -= 500  # a 0 for an illegal action would beat every legal one
    finished = learn(learner, STEP_LIMIT - 1).step()
    assert finished.outcomes.tolist() == [Outcome.PLAYING]
    assert learner.latest.terms["next_value"] < -10
    assert learner.latest.terms["target"] == -1 + 0.9 * learner.latest.terms["next_value"]


def test_sarsa_plays_the_action_that_its_update_used():
    learner, updates = new_learner(env("v2"), agent="sarsa", epsilon=1), []
    for _ in range(500):
        learner.step()
        updates.append(learner.latest)
    ongoing = [(a, b) for a, b in pairwise(updates) if a.transition.outcome == Outcome.PLAYING]
    assert len(ongoing) > 400
    assert all(first.next_action == then.transition.action for first, then in ongoing)


def test_steering_sarsa_redoes_its_update_with_the_steered_action():
    learner = corridor(agent="sarsa", epsilon=0)
    learner.step()
    assert learner.Q[0, RIGHT] == (4 - 1 + 0.9 * 30) / 2
    learner.step(LEFT)
    assert learner.Q[0, RIGHT] == (4 - 1 + 0.9 * 20) / 2
    assert learner.latest.transition.action == LEFT


@pytest.mark.parametrize("observe", ["state", "positions"])
def test_stepped_plain_python_and_compiled_code_learn_the_same_bits(method, observe):
    place = env("p1", noise=0.1)
    stepped, fast = (new_learner(place, observe=observe, **method) for _ in range(2))
    for _ in range(2_000):
        stepped.step()
    fast.compile()
    fast.advance(2_000, 2_000)
    assert stepped.episodes == fast.episodes > 100
    assert stepped.Q.tobytes() == fast.Q.tobytes()
    assert np.array_equal(stepped.visits(), fast.visits())


def test_each_learner_learns_to_win_v3(method):
    learner = new_learner(env(), **method)
    assert evaluate(learner.policy(), 200).win_rate < 0.3
    train(learner, 3_000)
    assert final_test(learner).win_rate > 0.95


def test_q_learning_finds_the_solvers_values():
    place = GridEnvironment(maze_spec("P .", ".  "))
    train(learner := new_learner(place, alpha=0.5, epsilon=1), 3_000)
    assert learner.Q[np.isfinite(learner.Q)] == pytest.approx(solve(place.mdp, 0.9).q)


def test_testing_changes_nothing():
    tested, left_alone = (new_learner(env(), agent="sarsa") for _ in range(2))
    for episodes in (20, 40):
        train(tested, episodes)
        final_test(tested)
    assert np.array_equal(tested.Q, learn(left_alone, 10**6, 40).Q)


@pytest.mark.parametrize(("observe", "alike"), [("positions", True), ("state", False)])
def test_seeing_positions_only_hides_the_balls_heading(observe, alike, cli_json, tmp_path):
    policy = learn(new_learner(env("p1"), observe=observe), 20_000).policy()
    space, by_picture = policy.env.space, {}
    for state in space.states:
        if not space.game.outcome(state):
            by_picture.setdefault((state.ball.cell, *state[1:]), set()).add(
                (*policy.values(state),)
            )
    assert (max(map(len, by_picture.values())) == 1) == alike

    trained = cli_json("train --layout p1 --observe", observe, "--out", tmp_path / "a.agent")
    assert (
        cli_json("evaluate --agent", tmp_path / "a.agent")["mean_reward"] == trained["mean_reward"]
    )
