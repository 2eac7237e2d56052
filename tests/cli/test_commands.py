import subprocess
import sys

import pytest

from lookaround_play.cli import running

RUN_KEYS = {"episodes", "steps", "seconds", "mean_reward", "win_rate"}


def test_train_and_evaluate_give_the_promised_keys(cli_json):
    trained = cli_json("train --agent sarsa --episodes 50")
    evaluated = cli_json("evaluate --agent optimal --episodes 30")
    assert trained.keys() & evaluated.keys() >= RUN_KEYS
    assert (trained["episodes"], evaluated["episodes"]) == (50, 30)


def test_a_seed_fixes_the_result(cli_json):
    first, again, other = (cli_json("train --episodes 50 --seed", seed) for seed in (1, 1, 2))
    assert first["steps"] == again["steps"] != other["steps"]


@pytest.mark.parametrize("name", ["q-learning", "qlearning", "Q_Learning"])
def test_names_may_be_spelt_loosely(cli, name):
    out = cli("train --episodes 1 --layout V4 --exploration BOLTZMANN --agent", name)[1]
    assert out.startswith("Q-learning (Boltzmann) on PacMan v4")


def test_a_temperature_alone_means_boltzmann(cli):
    assert "Boltzmann" in cli("train --episodes 1 --temperature 3")[1]


def test_the_random_agent_plays_a_maze_too_big_for_a_table(cli_json):
    assert cli_json("evaluate --agent random --layout full --episodes 3")["loss_rate"] == 1


def test_watching_with_no_terminal_trains_and_prints_a_summary(cli):
    status, out, _ = cli("--agent sarsa --watch")
    assert status == 0
    assert "SARSA" in out
    assert "1,000 episodes" in out


def test_playing_with_no_terminal_says_that_it_needs_one(refusal):
    assert "needs a terminal" in refusal("--game pacman")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("train --noise -0.1", "noise must be from 0 to 10"),
        ("train --noise nan", "noise must be from 0 to 10"),
        ("train --alpha 2", "alpha must be from 0 to 1"),
        ("train --temperature 0", "temperature must be from"),
        ("inspect --gamma inf", "gamma must be from 0 to 1"),
        ("train --episodes 0", "episodes must be from 1"),
        ("train --episodes many", "--episodes"),
        ("train --seed -1", "seed must be from 0"),
        ("compare --agents 0", "agents must be from 2"),
        ("compare --jobs 0", "jobs must be from 1"),
        ("train --agent sarza", "Did you mean sarsa?"),
        ("train --agent optimal", "does not learn"),
        ("evaluate --agent sarsa", "has to learn first"),
        ("evaluate", "--agent optimal"),
        ("evaluate --agent random --gamma 0.5", "--gamma does not apply"),
        ("evaluate --agent missing.agent", "Cannot read missing.agent"),
        ("inspect --layout v9", "Unknown layout 'v9'"),
        ("inspect --layout missing.lay", "Cannot read missing.lay"),
        ("inspect --game chess", "Unknown game 'chess'"),
        ("inspect --opponent following", "needs a probability"),
        ("inspect --opponent following:1.5", "needs a probability"),
        ("train --out .", "is a folder"),
        ("--agnet sarsa", "--agent"),
        ("tarin", "train"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(refusal, command, message):
    assert message in refusal(command)


@pytest.mark.skipif(sys.platform == "win32", reason="no file there can have this name")
def test_a_name_that_looks_like_markup_stays_text(cli, tmp_path):
    path = tmp_path / "[red]:smile:\x1b[31m.lay"
    path.write_text("%%%%\n%P.%\n%%%%")
    assert r"[red]:smile:\x1b[31m.lay" in cli("inspect --layout", path)[1]


def test_ctrl_c_gives_status_130(cli, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(running, "train", interrupted)
    assert cli("train")[0] == 130


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "lookaround_play", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "compare" in result.stdout
    assert "typer" in imported
    assert not imported & {"numpy", "numba", "scipy", "textual", "pygame", "matplotlib"}


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_in_compiled_code_is_no_crash():
    script = """
import os, signal, threading
from lookaround_play.run.opening import open_training
from lookaround_play.run.options import Options

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
learner, _ = open_training(Options())
learner.compile()
threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    while True:
        learner.advance(10**6)
except KeyboardInterrupt:
    print("stopped")
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, "stopped\n")
