"""A user's class beyond the tables: saved on any maze, on screen, and in arcade Pong."""

import builtins
import re
import threading
from collections import defaultdict, deque
from contextlib import closing
from pathlib import Path

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lookaround_play as lp
from lookaround_play.learning.attributes import attributes_of, restore_attributes
from lookaround_play.learning.free_form import FreeForm
from lookaround_play.play.launch import open_match
from lookaround_play.play.watch import guard
from lookaround_play.run.options import Options

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "tests" / "samples" / "class-agent-2.agent"
FOLLOWS = """
class MyAgent:
    def choose(self, state, actions):
        view = self.game.view(state)
        return "up" if view.ball[1] > view.paddle else "down"
"""


def agent_in(tmp_path, code):
    (tmp_path / "my_agent.py").write_text(code, "utf-8")
    return f"{tmp_path / 'my_agent.py'}:MyAgent"


def example(page):
    return re.search(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)[1]


@pytest.fixture
def agent(tmp_path, monkeypatch):
    monkeypatch.setattr(FreeForm, "test_episodes", 5)
    return agent_in(tmp_path, example("docs/your-agent.md"))


class Holder:
    def __init__(self):
        self.table, self.recent = defaultdict(lambda: defaultdict(float)), deque(maxlen=2)


keys = st.text(max_size=3) | st.integers() | st.tuples(st.integers(), st.booleans())
data = st.recursive(
    keys | st.none() | st.floats(allow_nan=False),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
)


@given(data)
def test_attributes_come_back_as_they_were(value):
    old, new = Holder(), Holder()
    old.value, old.array, old.table[1, 2]["up"] = value, np.eye(2), 3.0
    restore_attributes(new, msgspec.json.decode(msgspec.json.encode(attributes_of(old))))
    assert repr(new.value) == repr(value)
    assert (new.table[1, 2]["up"], new.table[1, 2]["new"], new.recent.maxlen) == (3, 0, 2)
    assert new.array.tolist() == [[1, 0], [0, 1]]


def test_a_saved_class_plays_a_maze_that_it_never_saw(agent, cli_json, refusal, tmp_path):
    cli_json("train --layout small --episodes 20 --agent", agent, "--out", tmp_path / "a.agent")
    for file in (tmp_path / "a.agent", SAMPLE):
        line = "evaluate --layout generated:3 --episodes 10 --agent", agent, "--resume", file
        assert cli_json(*line)["win_rate"] >= 0.7
    assert "needs its class" in refusal("evaluate --agent", SAMPLE)


def test_python_scores_a_trained_class_on_another_maze(agent):
    trained = lp.train(agent=agent, layout="generated:1", episodes=3)
    assert lp.evaluate(trained, layout="small", episodes=10).win_rate >= 0.7


def test_its_weights_are_on_the_screen_under_their_own_names(agent):
    match = open_match(Options(agent=agent, layout="small"), watch=True, train=None)
    for _ in range(20):
        match.advance(0.2)
    assert "toward dot" in repr(match.scene().panels)


def test_a_class_plays_arcade_pong_on_either_side(cli_json, tmp_path):
    own, line = agent_in(tmp_path, FOLLOWS), "evaluate --game pong --layout arcade --episodes 30"
    assert cli_json(line, "--opponent random --agent", own)["win_rate"] > 0.75
    assert cli_json(line, "--agent random --opponent", own)["loss_rate"] > 0.75


def test_a_class_that_is_stuck_in_a_match_leaves_the_screen_answering(tmp_path, monkeypatch):
    monkeypatch.setattr(guard, "_STUCK_AFTER", 0)
    monkeypatch.setattr(builtins, "gate", gate := threading.Event(), raising=False)
    waits = FOLLOWS.replace("        view =", "        gate.wait(20)\n        view =")
    options = Options(game="pong", opponent=agent_in(tmp_path, waits))
    with closing(open_match(options)) as match:
        match.press("space")
        for _ in range(4):
            match.advance(0.2)
        assert "line 4: gate.wait(20)" in repr(match.scene().panels)
        gate.set()


def test_a_berkeley_agent_is_sent_to_a_guide_whose_example_wins(cli_json, refusal, tmp_path):
    berkeley = "from game import Agent\nclass MyAgent(Agent):\n    def getAction(self, s): ...\n"
    assert "FROM-BERKELEY.md" in refusal("evaluate --agent", agent_in(tmp_path, berkeley))
    ported = agent_in(tmp_path, example("lessons/FROM-BERKELEY.md"))
    assert cli_json("evaluate --layout small --episodes 10 --agent", ported)["win_rate"] >= 0.8
