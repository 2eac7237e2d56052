"""`--game gymnasium:ID`, and an environment object in Python."""

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Discrete
from gymnasium.wrappers import TimeLimit, TransformReward

import lookaround_play as lp

TAXI = next(name for name in gymnasium.registry if name.startswith("Taxi"))


class Coin(gymnasium.Env):
    """It begins in either state. Action 1 ends the game, and wins only from state 1."""

    observation_space = action_space = Discrete(2)

    def __init__(self):
        self.P = {s: {0: [(1.0, s, 0, False)], 1: [(1.0, 0, 2 * s - 1, True)]} for s in (0, 1)}

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.s = int(self.np_random.random() < 0.25)
        return self.s, {}

    def step(self, action):
        _, self.s, reward, terminated = self.P[self.s][action][0]
        return self.s, reward, terminated, False, {}


def test_frozen_lake_keeps_its_numbers_and_its_step_limit(cli_json):
    facts = cli_json("inspect --game gymnasium:FrozenLake-v1 --gamma 0.99")
    assert (facts["states"], facts["terminal_states"]) == (16, 5)
    assert facts["optimal_value"] == pytest.approx(0.542, abs=0.001)
    assert facts["optimal_win_rate"] == pytest.approx(0.74, abs=0.005)  # 0.82 with no limit


def test_what_is_learnt_on_taxi_plays_gymnasiums_own(tmp_path, cli_json):
    agent = lp.train(f"gymnasium:{TAXI}", episodes=20_000, alpha=0.5, gamma=0.99)
    Q, taxi, scores = agent.q_values(), gymnasium.make(TAXI), np.zeros(300)
    assert Q.shape == (500, 6)
    for seed in range(len(scores)):
        state, over = taxi.reset(seed=seed)[0], False
        while not over:
            state, reward, *ends, _ = taxi.step(Q[state].argmax())
            scores[seed], over = scores[seed] + reward, any(ends)
    assert scores.mean() == pytest.approx(7.93, abs=0.5)  # the optimum, over all its starts
    agent.save(tmp_path / "taxi.agent")
    again = cli_json("evaluate --agent", tmp_path / "taxi.agent")
    assert again["mean_reward"] == agent.report.mean_reward == pytest.approx(7.93, abs=0.3)


def test_an_object_brings_its_starts_limit_and_endings():
    game = lp.make_game(TimeLimit(Coin(), 7))
    assert game.inspect(gamma=1).optimal_value == pytest.approx(0.25, abs=0.02)
    report = lp.train(game, episodes=200).report
    assert (report.win_rate, report.loss_rate) == (pytest.approx(0.25, abs=0.05), 0)
    assert lp.evaluate("optimal", game, episodes=200).steps == pytest.approx(200 * 5.5, rel=0.1)
    race = lp.race(game, agent=["sarsa", "dqn"], agents=2, episodes=4, jobs=1, alpha=0.01)
    assert [len(each.training.mean) for each in race.entries] == [4, 4]


def test_a_class_is_given_gymnasiums_numbers():
    class Ends:
        def choose(self, state, actions):
            assert actions == [0, 1]
            return 1

    assert lp.evaluate(Ends, Coin(), episodes=50).steps == 50


def test_a_table_that_is_not_the_game_is_refused():
    with pytest.raises(lp.InputError, match="does not play as its table"):
        lp.train(TransformReward(Coin(), lambda reward: 2 * reward))
    broken = Coin()
    broken.P[0][0] = [(0.5, 0, 0, False)]
    with pytest.raises(lp.InputError, match="must add up to 1"):
        lp.train(broken)


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("train --game gymnasium:CartPole-v1", "no table of transitions"),
        ("train --game gymnasium:FrozenLak-v1", "Did you mean"),
        ("train --game gymnasium", "Name the environment"),
        ("train --game gymnasium:FrozenLake-v1 --noise 0.1", "--noise does not apply"),
        ("train --game gymnasium:FrozenLake-v1 --layout v3", "--layout does not apply"),
        ("train --game gymnasium:FrozenLake-v1 --agent approximate-q", "PacMan only"),
        ("compare --game gymnasium:FrozenLake-v1 --noise 0.1 --agents 2", "--noise does not"),
    ],
)
def test_what_does_not_apply_is_refused(command, said, refusal):
    assert said in refusal(command)
