import numpy as np
import pytest
from scipy import stats

from lookaround_play.experiments.baselines import baselines, clean_environments
from lookaround_play.experiments.compare import compare, first_agents_gradually
from lookaround_play.experiments.experiment import choose_experiment
from lookaround_play.mdp.noise import transition_row, with_noise


def experiment(**options):
    return choose_experiment({"agents": 10, "episodes": 100} | options)


@pytest.mark.parametrize(
    "options",
    [
        {"noise": 0.5, "train_noise": 0.1},
        {"opponent": "teleporting:0.5", "train_opponent": "random"},
        {"opponent": "directional:0.6", "train_opponent": "random", "noise": 0.3},
    ],
)
def test_the_distance_is_the_mean_total_variation_of_the_rows(options, sweep_file):
    maze = sweep_file("%%%%%%\n%P  .%\n%   G%\n%%%%%%", "maze.lay")
    spec = experiment(layout=maze, rules="paper", **options)
    train, test = (table.mdp for table in clean_environments(spec))
    train, test = with_noise(train, spec.train_noise, 0), with_noise(test, spec.noise, 0)
    rows = [transition_row(train, i) - transition_row(test, i) for i in range(test.pair_count)]
    drawn = np.abs(rows).sum(axis=1).mean() / 2
    assert drawn > 0.05
    assert baselines(spec).distance == pytest.approx(drawn, abs=0.01)


def test_the_optimum_is_the_best_score_whatever_the_discount(sweep_file):
    corridor = sweep_file("%%%%%%\n%P  .%\n%%%%%%", "corridor.lay")
    assert baselines(experiment(layout=corridor, gamma=0.1)) == (-3 + 10 + 500, 0)


def test_no_agent_beats_the_optimum():
    result = compare(experiment(layout="v4", noise=0.1, episodes=1_000, exploration="boltzmann"))
    assert 0 < result.shortfall(result.generalization) < 100
    assert result.shortfall(result.learnability) > 150


@pytest.mark.parametrize(
    "shift", ["--layout v3 --opponent teleporting:0.5", "--layout p1 --opponent following:0.6"]
)
def test_only_g_trains_against_the_training_opponent(cli_json, shift):
    command = f"compare {shift} --agents 10 --episodes 200"
    same, shifted = cli_json(command), cli_json(command, "--train-opponent random")
    assert (same["distance"], same["winner"]) == (0, None)
    assert shifted["distance"] > 0.1
    assert shifted["learnability"] == pytest.approx(same["learnability"])
    assert shifted["generalization"] != same["generalization"]


def test_without_a_shift_a_gap_shows_at_the_stated_error_rate():
    results = [compare(experiment(episodes=30, seed=seed), jobs=1) for seed in range(200)]
    alarms = sum(result.gap_is_clear for result in results)
    assert stats.binomtest(alarms, len(results), 0.05).pvalue > 0.05
    assert stats.kstest([result.p_value for result in results], "uniform").pvalue > 0.05
    assert all(result.verdict.startswith("Neither wins") for result in results)
    finals = results[0].learnability.finals, results[0].generalization.finals
    assert results[0].p_value == pytest.approx(stats.ttest_rel(*finals).pvalue)


def test_watching_the_first_agents_does_not_change_them():
    spec = experiment(noise=0.1, episodes=105)
    looks = list(first_agents_gradually(spec, 4))
    assert [episodes for episodes, _ in looks] == [30, 60, 90, 100, 105]
    result = compare(spec)
    sides = result.learnability, result.generalization
    assert np.array_equal(looks[-1][1], [side.first_explored for side in sides])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--layout b1 --train-opponent random", "no opponent"),
        ("--layout p1 --train-opponent teleporting:0.2", "Unknown opponent"),
        ("--train-noise -1", "train_noise must be"),
        ("--exploration boltzmann --epsilon 0.2", "--epsilon does not apply"),
        ("--force", "no file is to be written"),
    ],
)
def test_bad_options_are_refused(refusal, options, cause):
    assert cause in refusal("compare", options)
