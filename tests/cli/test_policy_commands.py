from pathlib import Path

import numpy as np
import pytest

from lookaround_play.cli import running
from lookaround_play.learning.generations import Generational
from lookaround_play.run.agents import shipped_agents
from lookaround_play.run.checkpoints import load_agent

SAMPLE = Path(__file__).parents[1] / "samples" / "policy-1.agent"
QUICK = "train --agent success-learning --batch 40 --updates 5"


@pytest.fixture(autouse=True)
def short_tests(monkeypatch):
    monkeypatch.setattr(Generational, "test_episodes", 200)


def test_predict_never_loses_to_follow(cli_json):
    result = cli_json("evaluate --game pong --layout arcade --agent predict --opponent follow")
    assert result["win_rate"] == pytest.approx(0.93, abs=0.03)
    assert (result["episodes"], result["loss_rate"]) == (1000, 0)


@pytest.mark.parametrize(
    ("options", "least"),
    [
        ("success-learning --generations 3 --updates 200 --batch 1000 --opponent self", 0.3),
        ("policy-gradient --generations 30", 0.5),
        ("success-learning --layout v3 --generations 5", 0.7),
        ("success-learning --layout textbook --generations 10 --batch 200", 0.9),
        ("policy-gradient --layout p1 --generations 10", 0.8),
        ("policy-gradient --game breakout --generations 20", 0.5),
    ],
)
def test_both_algorithms_learn(cli_json, options, least):
    assert cli_json("train --agent", options)["win_rate"] >= least


def test_the_algorithms_differ_in_two_settings_only(cli, tmp_path):
    article = "train --preset article --generations 2 --batch 30 --agent"
    cli(article, "policy-gradient --out", tmp_path / "a")
    cli(article, "success-learning --failure-weight -1 --updates 1 --out", tmp_path / "b")
    first, second = (load_agent(tmp_path / name) for name in "ab")
    assert first.content["adam_steps"] == 2
    assert np.array_equal(first.arrays["agent"], second.arrays["agent"])


def test_against_predict_there_is_nothing_to_imitate(cli):
    status, out, err = cli(QUICK, "--opponent predict --generations 2")
    assert status == 0
    assert "nothing to imitate" in err
    assert "fresh episodes against follow" in out


def test_a_policy_that_goes_in_circles_is_told_so(cli):
    _, out, err = cli(
        "train --agent success-learning --layout cliff --seed 1 --batch 100 --generations 1"
    )
    assert "round in circles" in err
    assert "100.0%, cut off" in out


def test_ctrl_c_keeps_the_agent_and_resuming_changes_nothing(
    cli, monkeypatch, tmp_path, data_folder
):
    cli(QUICK, "--generations 2 --out", tmp_path / "whole.agent")
    train = running.train

    def interrupted(learner, episodes, after_each):
        train(learner, learner.settings.batch, after_each)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(running, "train", interrupted)
        status, _, err = cli(QUICK, "--generations 2")
    (kept,) = (data_folder / "agents").iterdir()
    assert status == 130
    assert str(kept) in err

    assert cli("train --agent", kept, "--out", kept)[0] == 0
    whole, resumed = load_agent(tmp_path / "whole.agent"), load_agent(kept)
    assert resumed.content["generation"] == 2
    assert np.array_equal(whole.arrays["latest"], resumed.arrays["latest"])


def test_a_checkpoint_survives_a_crash(cli, monkeypatch, tmp_path):
    train = running.train

    def crashing(learner, episodes, after_each):
        train(learner, learner.settings.batch, after_each)
        raise MemoryError

    monkeypatch.setattr(running, "train", crashing)
    monkeypatch.setattr(running, "CHECKPOINT_SECONDS", -1)
    with pytest.raises(MemoryError):
        cli(QUICK, "--out", tmp_path / "a.agent")
    assert load_agent(tmp_path / "a.agent").content["generation"] == 1


def test_a_grid_agent_can_meet_another_opponent_but_not_another_board(cli_json, refusal, tmp_path):
    agent = tmp_path / "v3.agent"
    trained = cli_json(QUICK, "--layout v3 --generations 1 --out", agent)
    again = cli_json("evaluate --episodes 200 --agent", agent)
    assert again["mean_reward"] == trained["mean_reward"]
    assert cli_json("evaluate --episodes 50 --opponent teleporting:0.5 --agent", agent)["steps"] > 0
    assert "another board" in refusal("evaluate --layout v4 --agent", agent)
    assert "cannot play arcade pong" in refusal("evaluate --agent follow --opponent", agent)


def test_the_sample_of_format_1_opens(cli_json):
    assert cli_json("evaluate --episodes 200 --agent", SAMPLE)["win_rate"] > 0.5


@pytest.mark.parametrize(
    ("name", "least"), [("rookie", 0.4), ("veteran", 0.85), ("champion", 0.97), ("wrecker", 0.9)]
)
def test_shipped_agents_win(cli_json, name, least):
    assert name in shipped_agents()
    assert cli_json("evaluate --episodes 100 --agent", name)["win_rate"] >= least


def test_a_shipped_agent_takes_the_left_paddle(cli_json):
    assert cli_json("evaluate --agent follow --opponent champion --episodes 200")["loss_rate"] > 0.9


@pytest.mark.slow
def test_a_race_does_not_depend_on_the_number_of_workers(cli_json, tmp_path):
    race = "race --agents 1 --generations 2 --batch 30 --target 0"
    one, two = cli_json(race, "--jobs 1 --out", tmp_path / "race.svg"), cli_json(race, "--jobs 2")
    assert [run["win_rate"] for run in one["runs"]] == [run["win_rate"] for run in two["runs"]]
    assert [standing["episodes"] for standing in one["standings"]] == [60, 60]
    assert "Generations" in (tmp_path / "race.svg").read_text()


@pytest.mark.slow
def test_a_race_on_a_grid_has_the_tabular_learners_and_the_optimum(cli):
    status, out, _ = cli("race --layout textbook --agents 1 --jobs 1 --generations 2 --batch 20")
    assert status == 0
    for name in ("policy-gradient", "success-learning", "q-learning", "sarsa", "best possible"):
        assert name in out


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("train --agent sarsa --generations 5", "--generations does not apply"),
        ("train --agent sarsa --layout arcade", "cannot learn an arcade game"),
        ("train --agent success-learning --epsilon 0.1", "--epsilon does not apply"),
        ("train --agent success-learning --noise 0.1", "--noise does not apply"),
        ("train --agent success-learning --failure-weight 1", "from -1 to 0"),
        ("train --agent success-learning --preset paper", "Unknown preset"),
        ("train --agent success-learning --opponent folow", "Did you mean follow"),
        ("train --agent success-learning --game breakout --opponent follow", "no opponent"),
        ("train --agent success-learning --game breakout --batch 9000", "at most"),
        ("train --agent champion --alpha 0.1", "goes on as it began"),
        ("evaluate --agent policy-gradient", "has to learn first"),
        ("evaluate --agent predict --layout p1", "arcade games only"),
        ("evaluate --agent optimal --layout arcade", "cannot play an arcade game"),
        ("evaluate --agent champion --game breakout", "another board, arcade Pong"),
        ("evaluate --agent missing.agent", "Cannot read"),
        ("race --out race.txt", ".png"),
    ],
)
def test_refusals(refusal, command, cause):
    assert cause in refusal(command)


def test_a_file_that_is_cut_short_is_refused(refusal, tmp_path):
    (tmp_path / "cut.agent").write_bytes(SAMPLE.read_bytes()[:2000])
    assert "cut short" in refusal("evaluate --agent", tmp_path / "cut.agent")
