import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
from boards import env, learn, new_learner

from lookaround_play.core.errors import InputError
from lookaround_play.core.storage import atomic_write
from lookaround_play.run.checkpoints import load_agent, snapshot_of

SAMPLE = Path(__file__).parents[1] / "samples" / "tabular-agent-1.agent"


@pytest.fixture
def learner():
    return learn(new_learner(env(), agent="sarsa"), 3_000)


def rewritten(path, member, change):
    with zipfile.ZipFile(SAMPLE) as source, zipfile.ZipFile(path, "w") as copy:
        for name in source.namelist():
            copy.writestr(name, change(source.read(name)) if name == member else source.read(name))
    return path


def test_an_agent_comes_back_whole(tmp_path, learner):
    snapshot_of(learner).save(tmp_path / "a.agent", overwrite=False)
    saved = load_agent(tmp_path / "a.agent")
    policy = saved.policy(env())
    assert saved.settings == {"agent": "sarsa", **learner.settings.values()}
    assert saved.content["episodes"] == learner.episodes
    assert np.array_equal(policy.Q, learner.Q)
    assert np.array_equal(policy.visits(), learner.policy().visits())


def test_its_values_follow_the_states_to_another_opponent(tmp_path, learner):
    snapshot_of(learner).save(tmp_path / "a.agent", overwrite=False)
    moved = load_agent(tmp_path / "a.agent").policy(env(opponent="teleporting:0.2"))
    for state in learner.env.space.states:
        assert np.array_equal(moved.values(state), learner.policy().values(state))


def test_the_stored_sample_still_opens_and_wins(cli_json):
    assert cli_json("evaluate --agent", SAMPLE)["win_rate"] > 0.95


def test_a_saved_agent_brings_its_board_noise_and_seed(cli_json, tmp_path):
    board, agent = tmp_path / "mine.lay", tmp_path / "mine.agent"
    board.write_text("%%%%%%\n%P  .%\n%. G %\n%%%%%%")
    trained = cli_json("train --noise 0.2 --seed 7 --rules paper --layout", board, "--out", agent)
    same_file = cli_json("evaluate --agent", agent, "--layout", board)
    board.unlink()
    assert cli_json("evaluate --agent", agent)["mean_reward"] == trained["mean_reward"]
    assert same_file["mean_reward"] == trained["mean_reward"]
    assert cli_json("evaluate --noise 0 --agent", agent)["mean_reward"] != trained["mean_reward"]


def test_another_board_or_other_rules_are_named(refusal):
    assert "trained on another board, PacMan v3" in refusal("evaluate --layout v4 --agent", SAMPLE)
    assert "--rules paper" in refusal("evaluate --rules classic --agent", SAMPLE)


@pytest.mark.parametrize("kept", [0, 1, 30, 2_000, -1])
def test_a_file_that_is_cut_short(refusal, tmp_path, kept):
    (tmp_path / "cut.agent").write_bytes(SAMPLE.read_bytes()[:kept])
    assert "cut short" in refusal("evaluate --agent", tmp_path / "cut.agent")


def test_a_newer_file(refusal, tmp_path):
    def newer(header):
        return json.dumps(json.loads(header) | {"version": 99, "content": "anything"})

    path = rewritten(tmp_path / "new.agent", "header.json", newer)
    assert "saved by a newer lookaround-play" in refusal("evaluate --agent", path)


def test_some_other_file(refusal):
    assert "not a file that lookaround-play saved" in refusal(
        "evaluate --agent", Path(__file__).parents[2] / "LICENSE"
    )


def test_loading_never_unpickles(tmp_path):
    class Trap:
        def __reduce__(self):
            return Path.touch, (tmp_path / "sprung",)

    pickled = io.BytesIO()
    np.save(pickled, np.array([Trap()]), allow_pickle=True)
    with pytest.raises(InputError, match="damaged"):
        load_agent(rewritten(tmp_path / "trap.agent", "q.npy", lambda _: pickled.getvalue()))
    assert not (tmp_path / "sprung").exists()


def test_nothing_is_overwritten_unasked(cli, refusal, tmp_path):
    path = tmp_path / "mine.agent"
    path.write_text("my work")
    assert "--force" in refusal("train --episodes 5 --out", path)
    assert path.read_text() == "my work"
    assert cli("train --episodes 5 --force --out", path)[0] == 0
    assert load_agent(path).content["episodes"] == 5


def test_an_interrupted_save_leaves_the_earlier_file_whole(tmp_path):
    path = tmp_path / "mine.agent"
    path.write_text("my work")
    with pytest.raises(KeyboardInterrupt), atomic_write(path, overwrite=True) as file:
        file.write(b"half of something new")
        file.flush()
        assert path.read_text() == "my work"  # what a kill at this moment would leave
        raise KeyboardInterrupt
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [
        (path.name, "my work")
    ]
