import numpy as np
import pytest
from scipy import stats

from lookaround_play.experiments.compare import compare, explored_shares
from lookaround_play.experiments.experiment import choose_experiment

# Final rewards (G, L) from an independent implementation: Q-learning, Boltzmann, noise 0.1.
REFERENCE = {
    "v2": {"random": (268, 335), "directional:0.3": (239, 354), "directional:0.6": (184, 363)},
    "v3": {"random": (154, 81), "directional:0.3": (124, 101), "directional:0.6": (5, 130)},
    "v4": {"random": (231, 45), "directional:0.3": (231, 62), "directional:0.6": (139, 84)},
}
REFERENCE_D_LG = {"v2": 0.65, "v3": 0.09, "v4": 0.02}


@pytest.mark.parametrize("opponent", REFERENCE["v2"])
@pytest.mark.parametrize("layout", REFERENCE)
@pytest.mark.slow
def test_the_papers_table(cli_json, layout, opponent):
    result = cli_json(
        "compare --agent q-learning --exploration boltzmann --noise 0.1",
        f"--layout {layout} --opponent {opponent}",
    )
    g, l = (result[side]["final_reward"] for side in ("generalization", "learnability"))  # noqa: E741
    assert (g, l) == pytest.approx(REFERENCE[layout][opponent], abs=12)
    assert result["reward_gap"] == pytest.approx(l - g)
    assert result["winner"] == ("learnability" if l > g else "generalization")
    if opponent == "random":
        assert result["d_lg"] == pytest.approx(REFERENCE_D_LG[layout], abs=0.01)


# The same with --observe positions: the model's (G, L), and for Pong the published ones.
BALL_GAMES = [
    ("p1 --opponent random", (303, 310), (304, 309)),
    ("p1 --opponent following:0.3", (283, 255), (289, 263)),
    ("p1 --opponent following:0.6", (226, 179), (233, 164)),
    ("p2 --opponent random", (162, 226), (153, 238)),
    ("p2 --opponent following:0.3", (60, 187), (57, 193)),
    ("p2 --opponent following:0.6", (50, 121), (78, 107)),
    ("b1", (-159, -246), None),
    ("b2", (-192, -248), None),
    ("b3", (-275, -310), None),
]


@pytest.mark.parametrize(("board", "model", "published"), BALL_GAMES)
@pytest.mark.slow
def test_the_papers_pong_and_our_breakout(cli_json, board, model, published):
    result = cli_json(
        "compare --exploration boltzmann --noise 0.1 --observe positions --layout", board
    )
    ours = [result[side]["final_reward"] for side in ("generalization", "learnability")]
    assert ours == pytest.approx(model, abs=12)
    if published:
        assert (ours[0] > ours[1]) == (published[0] > published[1])


def test_two_agents_that_score_alike_are_too_few_to_tell(cli, cli_json):
    command = "compare --layout cliff --noise 0.01 --agents 2 --episodes 10"
    result = cli_json(command)
    assert (result["winner"], result["p_value"] >= 0.5) == (None, True)
    assert "Too little to tell" in cli(command)[1]
    assert "± 0.00" not in cli(command)[1]


def small(**changes):
    return choose_experiment({"noise": 0.1, "agents": 12, "episodes": 200} | changes)


def test_the_number_of_workers_changes_nothing():
    one, two = (compare(small(), jobs) for jobs in (1, 2))
    assert one.summary() | {"seconds": 0} == two.summary() | {"seconds": 0}
    assert np.array_equal(one.learnability.curve, two.learnability.curve)


def test_testing_more_does_not_change_training():
    few, many = (compare(small(test_episodes=count)) for count in (1, 20))
    assert few.overlap == many.overlap
    assert few.steps < many.steps


@pytest.mark.parametrize(("episodes", "tests"), [(105, 1), (205, 2), (1005, 10), (3005, 10)])
def test_the_final_reward_is_the_mean_of_the_last_tests(episodes, tests):
    result = compare(small(episodes=episodes))
    side = result.generalization
    assert result.experiment.test_points[-2:] == [episodes - 5, episodes]
    assert side.final_reward.mean == pytest.approx(side.curve[-tests:].mean())
    assert side.final_reward.stderr == pytest.approx(stats.sem(side.finals))
    interval = stats.ttest_rel(result.learnability.finals, side.finals).confidence_interval()
    assert result.reward_gap.margin == pytest.approx((interval.high - interval.low) / 2)


def test_shares_count_only_pairs_that_somebody_explored():
    overlap = explored_shares(np.array([1, 1, 1, 0, 0], bool), np.array([1, 0, 0, 1, 0], bool))
    assert (*overlap, overlap.d_lg) == (0.25, 0.5, 0.25, 0.75)


def test_the_report_has_curves_intervals_and_a_verdict(cli):
    status, out, _ = cli("compare --layout v4 --noise 0.1 --exploration boltzmann --agents 20")
    assert status == 0
    assert sum("\u2801" <= char <= "\u28ff" for char in out) > 100  # Braille dots
    assert all(part in out for part in ("±", "D_LG", "Generalization wins"))
    assert "Neither wins" in cli("compare --agents 20")[1]
