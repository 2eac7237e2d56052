"""Questions that are marked on how well an agent plays."""

from collections import defaultdict

import pytest

from lookaround_play.course.assignments import workspace
from lookaround_play.course.assignments.feedback import cause
from lookaround_play.course.assignments.format import Play, load_assignment, shipped_assignments
from lookaround_play.course.assignments.marking import mark_work
from lookaround_play.course.assignments.play_questions import decision

FOLDER = shipped_assignments()["pacman"]
ASSIGNMENT = load_assignment(FOLDER)
PLAYED = [question for question in ASSIGNMENT.manifest.questions if question.play]
LAZY = """
class MyAgent:
    def value(self, state, action):
        view = self.game.view(state)
        near = view.next_cell(action) in view.within(1, *(ghost.cell for ghost in view.ghosts))
        return (action in view.toward(view.dots)) - 2 * near
"""


def chance_of_passing(play, share):
    """Exactly, by following every run of games to its end."""
    running, passed, games = {0: 1.0}, 0.0, 0
    while running:
        games, after = games + 1, defaultdict(float)
        for good, chance in running.items():
            after[good + 1] += chance * share
            after[good] += chance * (1 - share)
        verdicts = {good: decision(play, good, games) for good in after}
        passed += sum(after[good] for good in after if verdicts[good])
        running = {good: after[good] for good in after if verdicts[good] is None}
    return passed


def test_luck_decides_under_one_in_a_hundred_marks_of_the_project():
    unlucky = [1 - chance_of_passing(each.play, each.play.target) for each in PLAYED]
    lucky = [chance_of_passing(each.play, each.play.floor) for each in PLAYED]
    assert max(unlucky + lucky) < 0.003
    assert sum(unlucky) < 0.01


@pytest.mark.parametrize("floor", [0.01, 0.2, 0.425, 0.6, 0.84])
def test_any_question_that_a_teacher_may_set_keeps_luck_under_one_in_a_hundred(floor):
    play = Play(floor + 0.15, floor)
    assert chance_of_passing(play, floor) < 0.01 > 1 - chance_of_passing(play, play.target)


def test_a_floor_too_near_the_target_is_refused():
    with pytest.raises(ValueError, match="luck would decide"):
        Play(0.9, 0.8)


def test_the_solution_gets_full_marks_on_a_private_seed():
    files = {"my_agent.py": (FOLDER / "teacher" / "solution.py").read_bytes()}
    marks = mark_work(ASSIGNMENT, files, questions=PLAYED, seed=73110)
    assert [mark.score for mark in marks] == [6, 8, 8]


def test_a_lazy_agent_fails_the_hunt_and_gets_a_replay_of_it(cli, tmp_path):
    workspace.start(FOLDER, tmp_path)
    (tmp_path / "my_agent.py").write_text(LAZY)
    status, out, _ = cli("assignment check --question 7", tmp_path)
    assert status == 1
    assert "it won, and ate only 0" in out
    assert "%%%%%%%" in out
    assert (
        cli("replay --length 1", tmp_path / workspace.REPLAY, "--gif", tmp_path / "a.gif")[0] == 0
    )


def test_an_agent_that_drops_its_new_weights_is_told_so():
    code = (FOLDER / "teacher" / "solution.py").read_text("utf-8")
    files = {"my_agent.py": code.replace("self.weights = updated_", "updated_").encode()}
    [mark] = mark_work(ASSIGNMENT, files, questions=PLAYED[:1])
    assert "weights are all still 0" in mark.summary
    assert len(mark.games) == 5


def test_an_agent_that_knows_only_the_shipped_mazes_earns_nothing():
    tuned = LAZY.replace("return", "return (view.width, view.height) in {(13, 6), (18, 9)} and")
    marks = mark_work(ASSIGNMENT, {"my_agent.py": tuned.encode()}, questions=PLAYED, seed=1)
    assert [mark.score for mark in marks] == [0, 0, 0]
    assert not any("Error" in cause(mark) for mark in marks)
