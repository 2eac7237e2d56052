"""`--agent my_agent.py:MyAgent`."""

from functools import partialmethod
from itertools import pairwise
from pathlib import Path

import pytest
from boards import learn, new_learner, options_of
from coursework import write_tree

from lookaround_play.core.errors import InputError
from lookaround_play.course.assignments.format import find_assignment
from lookaround_play.play.launch import open_match
from lookaround_play.play.watch.tuning import tuning_controls
from lookaround_play.terminal.app import LookaroundApp, run_screen
from lookaround_play.terminal.match_screen import MatchScreen

RECORDER = """
class A:
    epsilon = 1.0
    def __init__(self): self.steps = []
    def value(self, state, action): return 0
    def learn(self, step): self.steps.append(step)
"""


@pytest.fixture
def agent(tmp_path):
    return lambda code, name=":A": f"{write_tree(tmp_path, {'mine.py': code}) / 'mine.py'}{name}"


@pytest.mark.parametrize("name", ["q-learning", "exploration"])
def test_the_starters_agent_learns_and_is_saved_and_scored(name, tmp_path, cli_json):
    folder, module = find_assignment(name), name.replace("-", "_")
    files = {
        f"{module}.py": (folder / "teacher" / "solution.py").read_bytes(),
        "my_agent.py": (folder / "starter" / "my_agent.py").read_bytes(),
        "hall.lay": "-1 _ S _ _ 1",
    }
    write_tree(tmp_path, files)
    options = ("--game gridworld --slip 0 --layout", tmp_path / "hall.lay")
    options += ("--agent", tmp_path / "my_agent.py:MyAgent")
    trained = cli_json("train", *options, "--episodes 50 --out", tmp_path / "saved")
    assert trained["win_rate"] == 1
    assert cli_json("evaluate --agent", tmp_path / "saved")["win_rate"] == 1
    assert cli_json("evaluate", *options, "--episodes 10")["win_rate"] == 1


def test_steps_tell_an_ending_from_a_cut_and_name_the_action_that_is_played_next(agent, tmp_path):
    learner = new_learner(agent=agent(RECORDER))
    learn(learner, 300)
    steps = learner.policy().instance.steps
    for step, after in pairwise(steps):
        assert step.next_action == (None if step.terminated else after.action)
        assert bool(step.next_actions) != step.terminated
    assert learner.visits().sum() == 300

    walled = write_tree(tmp_path, {"walled.lay": "S # 1"}) / "walled.lay"
    learner = new_learner(game="gridworld", layout=str(walled), agent=agent(RECORDER))
    learn(learner, 1001, 9)
    steps = learner.policy().instance.steps
    assert [n for n, step in enumerate(steps, 1) if step.truncated or step.terminated] == [1000]
    assert steps[999].next_actions


def test_a_class_keeps_its_own_settings_unless_an_option_or_a_key_changes_them(agent):
    assert new_learner(agent=agent(RECORDER)).settings.epsilon == 1
    match = open_match(options_of(agent=agent(RECORDER), epsilon=0.3), watch=True)
    match.inner.press("e")
    match.inner.press("s")
    assert match.inner.policy.instance.epsilon == 0.2


@pytest.mark.parametrize("reads", ["epsilon", "temperature", "nothing"])
def test_with_its_own_choose_a_class_is_offered_only_what_it_reads(agent, refusal, reads):
    mine = agent(RECORDER.replace("epsilon", reads) + "    def choose(self, s, a): return a[0]")
    labels = " ".join(c.label for c in tuning_controls(new_learner(agent=mine), None))
    assert ("ε" in labels, "T=" in labels) == (reads == "epsilon", reads == "temperature")
    for option in {"epsilon", "temperature"} - {reads}:
        assert "never reads it" in refusal(f"train --{option} 0.5 --agent", Path(mine))


def test_watching_has_every_view_and_can_be_steered(agent):
    match = open_match(options_of(agent=agent(RECORDER)), watch=True).inner
    match.press("left")
    assert match.policy.instance.steps[0].action == "left"
    assert {"Q-values", "state values", "visits", "optimum"} < set(match.views)
    assert match.scene().overlay.marks
    assert match.scene().panels[-1].title == "Moves tried 1/816"


def test_an_agent_that_only_chooses_is_scored_on_a_board_of_any_size(agent, cli_json, refusal):
    first = Path(agent("class A:\n def choose(self, state, actions): return actions[0]"))
    assert cli_json("evaluate --layout medium --episodes 3 --agent", first)["win_rate"] == 0
    assert "no learn() method" in refusal("train --agent", first)


@pytest.mark.parametrize(
    ("code", "name", "said"),
    [
        ("x = 1\ndef f(:", ":A", "in mine.py, line 2: def f(:"),
        ("import sys\nsys.exit()", ":A", "sys.exit(). Take that call out, in mine.py, line 2"),
        (RECORDER, ":B", "has no class B. Give --agent mine.py:A"),
        (RECORDER, "", "Give --agent mine.py:A"),
        ("class A: pass", ":A", "needs a method value"),
        (RECORDER.replace("return 0", "pass"), ":A", "A.value() returned None"),
        (RECORDER.replace("self.steps = []", "1 / 0"), ":A", "by zero, in mine.py, line 4"),
        (RECORDER.replace("self, step", "self"), ":A", "takes 1 positional argument"),
        (RECORDER + "    def choose(self, s, a): return 'north'", ":A", "returned 'north'"),
    ],
)
def test_a_fault_in_the_class_is_told_in_one_line(agent, refusal, code, name, said):
    assert said in refusal("train --agent", Path(agent(code, name)))


def test_an_error_in_mid_watch_closes_the_screen_and_shows_their_line(agent, monkeypatch):
    monkeypatch.setattr(LookaroundApp, "run", partialmethod(LookaroundApp.run, headless=True))
    match = open_match(options_of(agent=agent(RECORDER.replace("append", "add"))), watch=True)
    match.inner.until_move = 0
    with pytest.raises(InputError, match=r"mine.py, line 6: .*self.steps.add\(step\)"):
        run_screen(MatchScreen(match))


def test_settings_reach_whatever_init_builds_from_them(agent):
    own = "def __init__(self, alpha=0.5): self.n = 1; self.built = alpha, [0] * self.n"
    name = agent(RECORDER.replace("def __init__(self): self.steps = []", own))
    usual, changed = new_learner(agent=name), new_learner(agent=name, alpha=0.05, n=2)
    assert (usual.settings.alpha, usual.policy().instance.built) == (0.5, (0.5, [0]))
    assert changed.policy().instance.built == (0.05, [0, 0])


def test_the_dial_shows_epsilon_as_the_class_has_changed_it(agent):
    halving = agent(RECORDER.replace("self.steps.append(step)", "self.epsilon /= 2"))
    dial = tuning_controls(learn(new_learner(agent=halving), 2), None)[0]
    assert dial.label == "explore ε=0.25"
