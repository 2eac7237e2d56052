import numpy as np
import pytest
from boards import new_learner, options_of
from matches import words

from lookaround_play.play.launch import open_match
from lookaround_play.play.watch.network import NetworkEvaluation
from lookaround_play.run.checkpoints import load_agent
from lookaround_play.run.opening import open_policy

SMALL = {"agent": "success-learning", "generations": 1, "batch": 40, "updates": 3}


def watched(**options):
    match = open_match(options_of(**SMALL, **options), watch=True)
    match.press("t")
    match.scene()
    match.training.result()
    match.advance(0.2)
    return match


def titles(match):
    return " | ".join(panel.title for panel in match.scene().panels)


def test_watching_shows_the_learning_and_does_not_change_it(data_folder):
    match = watched()
    for title in ("Action probabilities", "Policy map", "kept to copy", "score against follow"):
        assert title in titles(match)
    assert match.scene().ribbon == "Learning: the right paddle"
    assert words(match.scene().status).endswith("speed ×1")
    unwatched = new_learner(**SMALL)
    unwatched.advance(40)

    before = titles(match)
    match.press("k")
    assert titles(match) == before
    assert "Saved to" in match.scene().ribbon
    (kept,) = (data_folder / "agents").iterdir()
    assert np.array_equal(load_agent(kept).arrays["latest"], unwatched.now.network.theta)


def test_the_screen_says_when_there_is_nothing_to_imitate():
    assert "Every episode thrown away" in titles(watched(opponent="predict"))


def test_the_curve_has_points_before_the_first_check_and_they_change_nothing():
    options = {"agent": "actor-critic", "layout": "textbook", "generations": 3, "batch": 5}
    match, unwatched = open_match(options_of(**options), watch=True), new_learner(**options)
    match.press("t")
    match.training.result()
    for _ in range(3):
        unwatched.advance(5)
    assert [*match.progress.results] == [0, 1, 2, 3]
    assert [check.generation for check in match.learner.now.checks] == [3]
    assert np.array_equal(match.learner.now.kept.theta, unwatched.now.kept.theta)


def test_a_grid_board_carries_the_policy_map():
    marks = watched(layout="v3").scene().overlay.marks
    assert len(marks) > 5
    assert all(len(mark.arrows) == 1 for mark in marks.values())


@pytest.mark.parametrize("options", [{"agent": "random", "game": "breakout"}, {"agent": "rookie"}])
def test_a_policy_plays_game_after_game(options):
    match = NetworkEvaluation(open_policy(options_of(layout="arcade", **options)))
    match.warm.result()
    for _ in range(160):
        match.advance(0.25)
    assert match.history.count >= 1
    assert "won" in match.summary()
    assert any(sprite.role == "ball" for sprite in match.scene().sprites)


@pytest.mark.parametrize("keys", ["", "k"])
def test_leaving_keeps_the_agent_once_and_says_where(data_folder, keys):
    match = watched()
    match.press(keys)
    match.close()
    (kept,) = (data_folder / "agents").iterdir()
    assert str(kept) in match.summary()
