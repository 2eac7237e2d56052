import numpy as np
import pytest
from boards import env, maze, walled

from lookaround_play.games.catalog import GameSpec
from lookaround_play.games.grid import Outcome
from lookaround_play.learning.policies import optimal_policy
from lookaround_play.mdp import solver
from lookaround_play.mdp.enumeration import enumerate_states
from lookaround_play.mdp.noise import MEAN_HALF_NORMAL, epsilon, first_key, score_jump, with_noise
from lookaround_play.mdp.solver import forecast, solve
from lookaround_play.run.training import evaluate


def test_a_corridor_by_hand():
    mdp = enumerate_states(maze("P ..")).mdp
    solution = solve(mdp, gamma=0.9)
    assert solution.values[0] == pytest.approx(-1 + 0.9 * 9 + 0.81 * 509)
    assert forecast(mdp, solution.q) == pytest.approx((517, 1))


def test_a_board_that_cannot_be_won_is_cut_at_the_step_limit():
    mdp = enumerate_states(maze("P %.")).mdp
    assert solve(mdp, gamma=0.9).values[0] == pytest.approx(-10)
    assert solve(mdp, gamma=1).values[0] == pytest.approx(-1000)


def plain_backup(mdp, gamma, values, size_of):
    """One Bellman backup, straight from the noise formula."""
    q, count = [], mdp.state_count
    for pair, state in enumerate(mdp.pair_states()):
        terms = [
            (count * mdp.probability[b], mdp.reward[b] + gamma * values[mdp.next_state[b]])
            for b in range(mdp.first_branch[pair], mdp.first_branch[pair + 1])
        ]
        for target in range(count):
            reward, outcome = score_jump(mdp, state, target)
            ahead = values[target] if outcome == Outcome.PLAYING else 0
            terms.append((size_of(pair, target), reward + gamma * ahead))
        weights, returns = zip(*terms, strict=True)
        q.append(np.average(returns, weights=weights))
    return q


@pytest.mark.parametrize("mean", [False, True])
@pytest.mark.parametrize(
    "game",
    [
        maze("P .", ". G"),
        GameSpec("pong", "test", walled("| |", "| |", "| |", "   "), opponent="random").build(),
        GameSpec("breakout", "test", walled("### ", "    ", " ===")).build(),
    ],
    ids=["pacman", "pong", "breakout"],
)
def test_noisy_solutions_satisfy_the_bellman_equation(game, mean):
    mdp = with_noise(enumerate_states(game).mdp, 0.5, seed=2)

    def size_of(pair, target):
        return 0.5 * MEAN_HALF_NORMAL if mean else epsilon(mdp.noise, first_key(mdp, pair) + target)

    solution = solve(mdp, 0.9, mean=mean)
    assert solution.q == pytest.approx(plain_backup(mdp, 0.9, solution.values, size_of), abs=1e-6)


@pytest.mark.parametrize("noise", [0, 0.1])
def test_the_optimal_policy_scores_what_the_solver_forecasts(noise):
    place = env("v4", noise=noise)
    agent = optimal_policy(place, 0.9)
    expected, played = forecast(place.mdp, agent.Q[np.isfinite(agent.Q)]), evaluate(agent, 100_000)
    assert played.mean_reward == pytest.approx(expected.score, abs=5)
    assert played.win_rate == pytest.approx(expected.win_rate, abs=0.005)


def test_a_big_noisy_board_gets_the_mean_world_and_says_so(cli, cli_json, monkeypatch):
    drawn = cli_json("inspect --noise 0.1")
    monkeypatch.setattr(solver, "MAX_DRAWN_SIZE", 1_000)
    mean = cli_json("inspect --noise 0.1")
    assert (drawn["exact"], mean["exact"]) == (True, False)
    assert 0 < abs(drawn["optimal_value"] - mean["optimal_value"]) < 2
    assert "mean noisy world" in cli("inspect --noise 0.1")[1]


def test_a_reward_far_away_is_still_found():
    mdp = enumerate_states(maze("P" + " " * 119, "%" * 119 + " ", "." + " " * 119)).mdp
    assert forecast(mdp, solve(mdp, gamma=0.9).q) == pytest.approx((510 - 240, 1))


@pytest.mark.parametrize("gamma", [0.1, 0.9, 0.999, 1])
def test_a_reward_too_far_for_a_float_is_still_found(gamma):
    mdp = enumerate_states(
        maze("P" + " " * 180, "%" * 180 + " ", "." + " " * 180, rules="classic")
    ).mdp
    assert forecast(mdp, solve(mdp, gamma).q) == pytest.approx((148, 1))


@pytest.mark.parametrize("layout", ["shortcut", "cliff", "patience", "textbook"])
def test_with_no_discount_the_optimum_does_not_go_round_in_circles(cli_json, layout):
    facts = cli_json("inspect --gamma 1 --layout", layout)
    assert facts["optimal_win_rate"] == pytest.approx(1, abs=1e-9)
    assert facts["optimal_reward"] == pytest.approx(facts["optimal_value"])


def test_the_highest_win_rate_is_not_that_of_the_discounted_optimum():
    mdp = env("textbook").mdp
    assert forecast(mdp, solve(mdp, 0.9).q).win_rate < 0.99
    assert solver.highest_win_rate(mdp) == pytest.approx(1)
