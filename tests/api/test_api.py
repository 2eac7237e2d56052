import io
import re

import numpy as np
import pytest
from PIL import Image

import lookaround_play as lp


def scores(report):
    keys = ("episodes", "steps", "mean_reward", "win_rate")
    return [(report if isinstance(report, dict) else report._asdict())[key] for key in keys]


def frames(film):
    return Image.open(io.BytesIO(film.gif)).n_frames


@pytest.mark.parametrize("page", ["python.md", "gymnasium.md", "games.md"])
def test_the_manuals_examples_run(page, pytestconfig, tmp_path, monkeypatch):
    text = (pytestconfig.rootpath / "docs" / page).read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    assert examples
    monkeypatch.chdir(tmp_path)
    exec(compile("\n".join(examples), page, "exec"), {})


def test_training_and_scoring_give_the_commands_numbers(cli_json, tmp_path):
    agent = lp.train(
        lp.make_game(layout="tiny", seed=np.int64(3)),
        agent="SARSA",
        episodes=5e1,
        alpha=np.float64(0.05),
    )
    typed = cli_json("train --layout tiny --seed 3 --agent sarsa --episodes 50")
    assert scores(agent.report) == scores(typed)
    assert len(agent.rewards) == agent.episodes[-1] == 50
    agent.save(path := tmp_path / "my.agent")
    typed = cli_json("evaluate --noise 0.1 --episodes 20 --agent", path)
    for given in (agent, path):
        assert scores(lp.evaluate(given, noise=0.1, episodes=20)) == scores(typed)
    with pytest.raises(lp.InputError, match=r"exists already.*force=True"):
        agent.save(path)
    with pytest.raises(lp.InputError, match=r"^This agent was trained on another board"):
        lp.evaluate(agent, layout="v2")


def test_a_policy_gives_the_commands_numbers(cli_json):
    agent = lp.train(lp.make_game("pong", layout="arcade"), generations=1, batch=200, updates=5)
    typed = cli_json("train --layout arcade --generations 1 --batch 200 --updates 5")
    assert scores(agent.report) == scores(typed)
    assert agent.plot_curve().axes[0].lines[0].get_xydata().tolist() == [[200, agent.rewards[0]]]
    assert lp.evaluate(agent, opponent="predict", episodes=20).win_rate == 0
    with pytest.raises(lp.InputError, match="no Q-values"):
        agent.q_values()
    assert frames(agent.watch(seconds=1)) == 25 + 25


def test_a_film_ends_with_its_episode_and_follows_the_options():
    agent = lp.train("gridworld", slip=0, episodes=200)
    whole, cut = agent.watch(), agent.watch(slip=1, seconds=2)
    assert frames(cut) == 50 + 25 < frames(whole) < 150
    assert cut.gif != agent.watch(seconds=2).gif


def test_a_class_with_no_table_is_scored_against_another_opponent():
    class Still:
        def value(self, state, action):
            return action == "stay"

        def learn(self, step):
            pass

    agent = lp.train("pong", layout="arcade", agent=Still, episodes=1)
    report = lp.evaluate(agent, opponent="predict", episodes=5)
    assert (report.opponent, report.win_rate) == ("predict", 0)


def test_a_game_and_an_agent_show_a_picture_if_they_have_a_board():
    for name, has_board in {"pong": True, "gymnasium:FrozenLake-v1": False}.items():
        game = lp.make_game(name)
        for shown in (game, lp.train(game, episodes=5)):
            assert (shown._repr_png_() or b"").startswith(b"\x89PNG") == has_board


def test_a_game_replaces_all_of_the_world_in_which_an_agent_was_trained():
    agent = lp.train("gridworld", slip=0.5, noise=0.5, episodes=20)
    in_the_game = lp.evaluate(agent, lp.make_game("gridworld"), episodes=20)
    assert scores(in_the_game) == scores(lp.evaluate(agent, slip=0.2, noise=0, episodes=20))
    assert scores(in_the_game) != scores(lp.evaluate(agent, episodes=20))


def test_q_values_play_the_games_environment():
    game = lp.make_game("gridworld", slip=0)
    q, env = lp.train(game, episodes=200).q_values(), game.env()
    (state, info), rewards = env.reset(seed=0), []
    while info["action_mask"].any():
        assert np.array_equal(~np.isnan(q[state]), info["action_mask"])
        state, reward, _, truncated, info = env.step(np.nanargmax(q[state]))
        assert not truncated
        rewards.append(reward)
    assert sum(rewards) == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lp.make_game("tetris"), "Unknown game"),
        (lambda: lp.make_game(noise=float("nan")), "noise must be"),
        (lambda: lp.make_game(layout="arcade").inspect(), "no table of states"),
        (lambda: lp.train(lp.make_game(), layout="v2"), "layout does not apply"),
        (lambda: lp.train(generations=3), "does not apply"),
        (lambda: lp.train(episodes=2.5), "whole number"),
        (lambda: lp.compare(noise="0.1"), "noise must be one number"),
        (lambda: lp.evaluate("random", noise=[0.1, 0.2]), "noise must be one number"),
        (lambda: lp.make_game(layout=2), "layout must be a string or a path"),
        (lambda: lp.make_game().inspect(gamma="0.9"), "gamma must be one number"),
        (lambda: lp.train(seed=float("inf")), "whole number"),
        (lambda: lp.evaluate("sarsa"), "has to learn first"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(lp.InputError, match=message):
        call()
