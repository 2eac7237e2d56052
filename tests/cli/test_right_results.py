"""Nothing is silently wrong: numbers keep their meaning, and disposable things break nothing."""

import os
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from boards import learn, new_learner, walled

import lookaround_play as lp
from lookaround_play.core import jit
from lookaround_play.run.training import train

SAMPLES = Path(__file__).parents[1] / "samples"
COMMAND = [sys.executable, "-m", "lookaround_play"]


def test_a_table_wins_against_another_opponent_in_gymnasium():
    table = np.nan_to_num(lp.train(layout="v4", episodes=3000).q_values(), nan=-np.inf)
    env, wins = gymnasium.make("Lookaround/PacMan-v0", layout="v4", opponent="directional:0.3"), 0
    for seed in range(300):
        state, done = env.reset(seed=seed)[0], False
        while not done:
            state, _, terminated, truncated, info = env.step(table[state].argmax())
            done = terminated or truncated
        wins += info["is_success"]
    assert wins / 300 > 0.8


@pytest.mark.parametrize(
    ("layout", "change"),
    [
        ("v4", {"opponent": "directional:0.3"}),
        ("v4", {"opponent": "following:1"}),
        ("v4", {"opponent": "following:1", "noise": 0.1}),
        ("v3", {"opponent": "teleporting:0.2"}),
        ("p1", {"opponent": "following:1"}),
        ("textbook", {"slip": 0}),
    ],
)
def test_a_state_has_one_number_on_a_board(layout, change):
    usual, game = lp.make_game(layout=layout), lp.make_game(layout=layout, **change)
    states, env = usual.env().unwrapped.states, game.env().unwrapped
    assert env.states[: len(states)] == states
    agent = lp.train(game, episodes=30)
    policy, table = agent._learner.policy(), agent.q_values()
    state, done = env.reset(seed=0)[0], False
    for _ in range(50):
        if done:
            state, _ = env.reset()
        assert table[state][env.action_masks()].tolist() == policy.values(env.states[state])
        state, _, done, *_ = env.step(env.action_space.sample(env.action_masks().astype(np.int8)))


def test_the_states_that_only_teleporting_reaches_have_one_number_too():
    some, all_ = (lp.make_game(layout="v3", opponent=f"teleporting:{p}").env() for p in (0.2, 1))
    assert some.unwrapped.states == all_.unwrapped.states


@pytest.mark.parametrize("opponent", ["random", "following:1"])
def test_setting_s_moves_the_game_as_on_frozen_lake(opponent):
    env = gymnasium.make("Lookaround/PacMan-v0", layout="v4", opponent=opponent).unwrapped
    env.reset(seed=0)
    for state, row in env.P.items():
        for action, branches in row.items():
            env.s = state
            assert env.step(action)[:3] in [branch[1:] for branch in branches]


def test_a_saved_agent_takes_its_opponent_and_rules_to_another_maze(cli_json, tmp_path):
    agent = tmp_path / "a.agent"
    cli_json(
        "train --agent approximate-q --layout small --opponent directional:0.9 --rules paper",
        "--episodes 5 --out",
        agent,
    )
    played = cli_json("evaluate --layout medium --episodes 2 --agent", agent)
    assert [played[key] for key in ("layout", "opponent", "rules")] == [
        "medium",
        "directional:0.9",
        "paper",
    ]
    assert (
        cli_json("evaluate --layout medium --episodes 2 --opponent random --agent", agent)[
            "opponent"
        ]
        == "random"
    )


def test_a_saved_network_brings_its_test_opponent_and_seed(cli_json, tmp_path):
    options = "--train-opponent self --opponent random --seed 4 --generations 1 --batch 10"
    trained = cli_json("train --agent reinforce", options, "--out", tmp_path / "a.agent")
    played = cli_json("evaluate --episodes 2000 --agent", tmp_path / "a.agent")
    assert (played["opponent"], played["mean_reward"]) == ("random", trained["mean_reward"])


@pytest.mark.parametrize(
    "command",
    [
        "compare --agent sarsa --agent q-learning",
        "train --alpha 0.1 --alpha 0.2",
        "train --alpha 0.1 --set alpha=0.2",
        "train --set gamma=0.1 --set Gamma=0.2",
        "--layout v2 --layout v3",
        "assignment check --json --json",
    ],
)
def test_a_repeated_option_is_refused(refusal, command):
    assert "given twice" in refusal(command)


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_signs_and_verdicts_survive_any_encoding(encoding):
    script = (
        "from lookaround_play.cli.main import main; import atexit; "
        "atexit.register(print, '✓ ✗ γ Ж'); main()"
    )
    command = [sys.executable, "-c", script, "evaluate", "--agent", "random", "--episodes", "20"]
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    out = subprocess.check_output(command, env=environment, encoding=encoding)
    assert " -4" in out or " -5" in out
    assert out.endswith("OK FAIL gamma \\u0416\n")


@pytest.mark.parametrize("damage", ["empty index", "cut data", "full disk", "no folder"])
def test_a_broken_compile_cache_breaks_nothing(damage, tmp_path, monkeypatch):
    from numba.core import caching

    def double(number):
        return 2 * number

    folder = tmp_path / "cache"
    monkeypatch.setattr(jit, "_cache_folder", lambda: folder)
    assert jit._Kernel(double)(2) == 4
    (index,), (data,) = folder.rglob("*.nbi"), folder.rglob("*.nbc")
    if damage == "empty index":
        index.write_bytes(b"")
    elif damage == "cut data":
        data.write_bytes(data.read_bytes()[:100])
    else:

        def refuse(*_):
            raise OSError(28, "No space left on device")

        index.unlink()
        where = (caching.IndexDataCacheFile, "save") if damage == "full disk" else (os, "makedirs")
        monkeypatch.setattr(*where, lambda *args, **_: refuse())
    assert jit._Kernel(double)(3) == 6


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_recording_a_big_level_keeps_few_frames_in_memory(tmp_path):
    (tmp_path / "big.level").write_text(walled(" " * 58, *["#" * 58] * 40, *[" " * 58] * 10))
    script = (
        "from lookaround_play.cli.main import run; "
        "from lookaround_play.play.recording import evaluation; evaluation.MAX_FRAMES = 9_000; "
        "from lookaround_play.games.arcade import breakout; "
        "breakout.step_limit = lambda _: 9_000; "
        "run('evaluate --agent predict --layout big.level --episodes 10 --record b'.split()); "
        "print(open('/proc/self/status').read())"  # `getrusage` would count the parent's too
    )
    out = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert int(out.split("VmHWM:")[1].split()[0]) / 2**10 < 400
    assert (tmp_path / "b").stat().st_size


@pytest.mark.parametrize("agent", ["sarsa", "approximate-q", "own.py:A"])
def test_every_kind_of_learner_obeys_boltzmann(agent, tmp_path, monkeypatch):
    """At a huge temperature it picks as if at random, where ε-greedy would mostly pick the best."""
    monkeypatch.chdir(tmp_path)
    code = "class A:\n def value(self, s, a): return len(a)\n def learn(self, step): pass"
    (tmp_path / "own.py").write_text(code)
    shares = []
    for temperature in (0.001, 10**6):
        learner, worst = (
            learn(new_learner(agent=agent, layout="v3", temperature=temperature), 20_000),
            [],
        )
        for _ in range(300):
            learner.step()
            if len(set(learner.latest.choices)) > 1:
                worst.append(learner.latest.terms["Q"] < max(learner.latest.choices))
        shares.append(np.mean(worst))
    assert shares[0] < 0.02 < 0.35 < shares[1]


@pytest.mark.parametrize("keep_best", [True, False])
def test_keep_best_keeps_the_best_network_checked(keep_best):
    settings = {
        "batch": 20,
        "alpha": 0.05,
        "check_every": 1,
        "check_episodes": 100,
        "generations": 12,
    }
    learner, networks = new_learner(agent="reinforce", keep_best=keep_best, **settings), {}
    train(
        learner,
        240,
        lambda _: networks.setdefault(learner.now.generation, learner.now.network) and None,
    )
    best = max(reversed(learner.now.checks), key=lambda check: (check.win_rate, check.mean_reward))
    assert best.generation < 12
    assert learner.policy().network is networks[best.generation if keep_best else 12]


def test_a_lesson_can_still_name_the_first_releases_functions():
    from lookaround_play.course.lessons.source import excerpt

    names = (SAMPLES / "lesson-1-functions.txt").read_text().split()
    assert len(names) > 50
    assert all(excerpt(name).startswith("def ") for name in names)


@pytest.mark.parametrize("kind", ["tabular-agent", "linear-agent", "policy"])
@pytest.mark.parametrize("version", [1, 2])
def test_every_sample_agent_opens_and_wins(cli_json, kind, version):
    assert (
        cli_json("evaluate --episodes 50 --agent", SAMPLES / f"{kind}-{version}.agent")["win_rate"]
        > 0.5
    )


@pytest.mark.parametrize("game", ["grid", "breakout"])
def test_a_network_of_version_1_resumes_on_any_board(cli_json, game):
    assert (
        cli_json("train --generations 1 --agent", SAMPLES / f"policy-{game}-1.agent")["generations"]
        == 2
    )
