"""`race --agent`, from the command line and from Python."""

import csv

import numpy as np
import pytest
from scipy import stats

import lookaround_play as lp
from lookaround_play.core.chance import Seed
from lookaround_play.run.agents import built_in
from lookaround_play.run.options import Options

STUDY = (
    "race --layout cliff --agent sarsa --agent dyna-q --agents 12 --episodes 30 --set alpha=0.1,0.5"
)


def test_the_curve_and_its_band_are_those_of_the_runs():
    (entry,) = lp.race(layout="cliff", agent="sarsa", agents=12, episodes=30).entries
    sarsa, env = built_in("sarsa"), Options(layout="cliff").grid()
    learners = [sarsa.learner(env, sarsa.settings(), Seed(0, (run,))) for run in range(12)]
    scores = np.array([learner.advance(30).scores for learner in learners])
    assert entry.training.mean == pytest.approx(scores.mean(axis=0))
    margin = stats.t.ppf(0.975, 11) * stats.sem(scores.mean(axis=1))
    assert entry.overall.margin == pytest.approx([margin])


def test_a_study_is_the_same_everywhere(cli, cli_json, tmp_path):
    entries = cli_json(STUDY, "--jobs 1")["entries"]
    named = [(each["agent"], each["settings"]["alpha"]) for each in entries]
    assert named == [("sarsa", 0.1), ("sarsa", 0.5), ("dyna-q", 0.1), ("dyna-q", 0.5)]
    race = lp.race(
        layout="cliff", agent=["sarsa", "dyna-q"], agents=12, episodes=30, alpha=[0.1, 0.5]
    )
    assert [each.test.mean.tolist() for each in race.entries] == [e["test_reward"] for e in entries]

    status, out, _ = cli(STUDY, "--out", tmp_path / "a.csv", "--out", tmp_path / "a.svg")
    assert status == 0 and "dyna-q, alpha=0.5" in out and "exact optimum" in out
    assert "Over all the training episodes" in (tmp_path / "a.svg").read_text()
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    last = [r for r in rows if (r["agent"], r["alpha"], r["kind"]) == ("dyna-q", "0.5", "training")]
    assert [float(row["mean_reward"]) for row in last] == entries[-1]["training_reward"]
    with pytest.raises(lp.InputError, match="force=True"):
        race.save(tmp_path / "a.csv")


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--agent sarsa --set n=1,2", "none of these agents has that setting"),
        ("--agent sarsa --agent sarsa", "given twice"),
        ("--agent sarsa --set alpha=0.1,,0.5", "alpha must be a number"),
        ("--agent sarsa --out race.txt", ".csv"),
        ("--agent sarsa --agent approximate-q --layout cliff --agents 9999", "PacMan only"),
    ],
)
def test_a_mistake_is_refused_before_any_work(options, said, refusal):
    assert said in refusal("race", options)


def test_a_study_of_several_agents_draws_the_best_of_each_and_explains_low_tests(cli):
    agents = "--agent sarsa --agent q-learning --set alpha=0.1,0.5"
    _, out, _ = cli("race --layout cliff-walk --gamma 1 --episodes 30 --agents 4", agents)
    plots, table = out.split("Mean reward, with")
    assert "gamma=1, epsilon=0.1" in plots
    assert ("alpha=0.5" in plots, "alpha=0.1" in plots) == (True, False)
    assert "sarsa, alpha=0.1" in table
    assert "walk in circles" in table
