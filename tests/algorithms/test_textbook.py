"""The textbook's methods, against its equations and against an independent implementation."""

import gymnasium
import numpy as np
import pytest
from boards import env, learn, new_learner, options_of
from matches import words

from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.games.catalog import GameSpec
from lookaround_play.learning.tabular import Step
from lookaround_play.play.launch import open_match
from lookaround_play.render.scene import Direction
from lookaround_play.run.agents import built_in

CLIFF = {  # the mean training return of episodes 1 to 100, and 401 to 500
    "q-learning": (-80.7, -50.3),
    "sarsa": (-71.6, -26.8),
    "expected-sarsa": (-56.4, -20.8),
    "double-q": (-106.0, -24.8),
    "n-step-sarsa": (-83.7, -44.3),
    "sarsa-lambda": (-59.0, -30.2),
    "dyna-q": (-63.4, -50.4),
}

CLIFF_WALKING = max(name for name in gymnasium.registry if name.startswith("CliffWalking-"))


@pytest.mark.parametrize("world", ["--layout cliff-walk", f"--game gymnasium:{CLIFF_WALKING}"])
def test_the_cliff_table(world, cli_json):
    agents = " ".join(f"--agent {name}" for name in CLIFF)
    race = cli_json("race --episodes 500 --agents 500 --alpha 0.5 --gamma 1", world, agents)
    assert race["optimum"] == -13
    for entry in race["entries"]:
        rewards = np.reshape(entry["training_reward"], (5, 100)).mean(axis=1)
        assert rewards[[0, -1]] == pytest.approx(CLIFF[entry["agent"]], abs=3), entry["agent"]


@pytest.mark.parametrize(
    ("special", "general"),
    [
        ({"agent": "sarsa"}, {"agent": "n-step-sarsa", "n": 1}),
        ({"agent": "sarsa"}, {"agent": "sarsa-lambda", "lambda": 0}),
        ({"agent": "q-learning"}, {"agent": "dyna-q", "planning": 0}),
    ],
)
def test_a_method_contains_a_simpler_one(special, general):
    one, other = (learn(new_learner(env(noise=0.1), **each), 3000).Q for each in (special, general))
    assert np.array_equal(one, other)
    assert (one[np.isfinite(one)] != 0).sum() > 100


def after_a_walk(agent, *, terminated, states=(0, 1, 2), **given):
    """Action 0 pays 1, 2 and then 4. It ends in state 3, which has Q = [8, 16]."""
    algorithm, Q = built_in(agent), np.zeros((4, 2))
    Q[3] = 8, 16
    settings = algorithm.settings().changed({"alpha": 1, "gamma": 0.5} | given)
    memory = algorithm.memory(Q, settings, np.random.default_rng(0)) if algorithm.memory else ()
    for time, (state, after) in enumerate(zip(states, (*states[1:], 3), strict=True)):
        ends = time == 2 and terminated, time == 2 and not terminated
        legal = np.arange(0 if ends[0] else 2)
        algorithm.update(
            Q, Step(state, 0, 2.0**time, after, legal, 0, *ends, time), settings, *memory
        )
    return Q[:3, 0].tolist()


@pytest.mark.parametrize(
    ("agent", "given", "at_the_end", "at_a_cut"),
    [
        ("expected-sarsa", {"epsilon": 0.5}, [1, 2, 4], [1, 2, 11]),  # 4 + (8/4 + 16·3/4) / 2
        ("n-step-sarsa", {"n": 2}, [2, 4, 4], [2, 6, 8]),
        ("n-step-sarsa", {"n": 9}, [3, 4, 4], [4, 6, 8]),
        ("monte-carlo", {}, [3, 4, 4], [4, 6, 8]),
        ("sarsa-lambda", {"lambda": 1}, [3, 4, 4], [4, 6, 8]),
        ("sarsa-lambda", {"lambda": 0.5}, [1.75, 3, 4], [2, 4, 8]),
        ("double-q", {}, [0.5, 1, 2], [0.5, 1, 6]),  # the mean of a table that learnt, and 0
        ("dyna-q", {"planning": 99}, [3, 4, 4], [5, 8, 12]),
    ],
)
def test_the_arithmetic(agent, given, at_the_end, at_a_cut):
    assert after_a_walk(agent, terminated=True, **given) == at_the_end
    assert after_a_walk(agent, terminated=False, **given) == at_a_cut


def test_monte_carlo_counts_a_repeated_move_as_it_is_told():
    def first_state(**given):  # its two returns are 3 and 4
        return after_a_walk("monte-carlo", terminated=True, states=(0, 1, 0), **given)[0]

    assert first_state(sample_average=True) == 3
    assert first_state(sample_average=True, first_visit=False) == 3.5


def test_double_q_does_not_overrate_a_gamble():
    gamble = GridEnvironment(GameSpec("gridworld", "test", "_ 9 _\n-9 S 9\n_ -9 _", slip=1.0))

    def value_of_the_start(agent):  # which is truly 0
        learners = (
            new_learner(gamble, seed, agent=agent, alpha=0.5, epsilon=1) for seed in range(9)
        )
        return np.mean([learn(each, 300).Q[0].max() for each in learners])

    assert value_of_the_start("q-learning") > value_of_the_start("double-q") + 1


def steered(agent, moves, **given):
    match = open_match(options_of(agent=agent, layout="dyna-maze", **given), watch=True)
    for move in moves:
        match.steer(Direction("UDLR".index(move)))
    marks = match.scene().overlay.marks
    return match, {cell: mark.whole and mark.whole.text for cell, mark in marks.items()}


def test_the_board_shows_a_trace_fading():
    assert steered("sarsa-lambda", "UUR")[1] == {(0, 2): ".52", (0, 1): ".72", (0, 0): "1"}


def test_the_board_shows_a_whole_path_change_at_its_end():
    path = "DDRRRURRRRRUUU"
    assert set(steered("monte-carlo", path[:-1])[1].values()) == {"…"}
    changes = steered("monte-carlo", path, alpha=1)[1]
    assert (len(changes), changes[8, 1], changes[8, 2]) == (len(path), "+1", "+.90")


def test_the_board_tells_imagined_moves_from_the_real_one():
    marks = steered("dyna-q", "UUR", planning=50)[0].scene().overlay.marks
    assert {cell: mark.footnote for cell, mark in marks.items()} == {
        (0, 2): True,
        (0, 1): True,
        (0, 0): False,
    }


def test_both_tables_are_shown():
    match, _ = steered("double-q", "DDRRRURRRRRUUU", alpha=1)
    panel = match.scene().panels[1]
    assert sorted(words(line).split()[1] for line in panel.lines[1:]) == ["0", "1"]
    shown = []
    for _ in range(2):
        match.press("v")
        shown.append(match.scene().overlay.marks[8, 1].whole.text)
    assert sorted(shown) == ["0", "1"]
