import time

import numpy as np
import pytest
from boards import learn, new_learner, options_of

from lookaround_play.games.grid import Outcome
from lookaround_play.learning.learner import Episodes
from lookaround_play.play.launch import open_match
from lookaround_play.play.watch.history import History
from lookaround_play.render.scene import Direction
from lookaround_play.render.words import brief, number


def watch(**options):
    return open_match(options_of(**{"agent": "sarsa"} | options), watch=True, train=None)


def run_for(match, seconds):
    """Yields after each frame."""
    for _ in range(round(seconds * 20)):
        match.advance(1 / 20)
        yield


def press(match, *keys):
    for key in keys:
        assert match.press(key)


def text_of(panel):
    return "\n".join("".join(text for text, _ in line) for line in panel.lines)


def test_left_alone_it_goes_from_blundering_to_winning_in_thirty_seconds():
    match = watch()
    endings = [(match.ending, bool(match.greedy_game)) for _ in run_for(match, 30) if match.ending]
    assert endings[0] == ("Lost", False)
    assert ("Won!", True) in endings
    assert match.history.win_rate > 0.85


def test_watching_learns_the_same_table_as_training_without_a_screen():
    match = watch(noise=0.1, seed=3)
    for keys in ("", "sss", "g", "g+++", "vv++", "---"):
        press(match, *keys)
        if match.paused:
            press(match, "space")
        for _ in run_for(match, 1.5):
            match.scene()
    headless = new_learner(agent="sarsa", noise=0.1, seed=3)
    learn(headless, match.learner.steps, 10**6)
    assert match.learner.steps > 100
    assert np.array_equal(match.learner.Q, headless.Q)


def test_pause_and_single_step():
    match = watch()
    press(match, "space")
    list(run_for(match, 3))
    assert match.learner.steps == 0
    press(match, "s", "s")
    list(run_for(match, 3))
    assert match.learner.steps == 2


def test_steering_takes_legal_moves_and_learns_from_them():
    match = watch()
    press(match, "up")  # a wall
    assert match.learner.steps == 0
    press(match, "left", "down")
    assert match.learner.state.pacman == (0, 1)
    assert "↓ steered by you" in text_of(match.scene().panels[0])
    assert np.count_nonzero(np.nan_to_num(match.learner.Q, neginf=0)) == 2


def test_the_equation_has_the_updates_own_numbers():
    match = watch(alpha=0.5)
    press(match, "left", "A")  # a later change of α must not rewrite what happened
    text = text_of(match.scene().panels[0])
    assert "−1 = −1 + 0.9·0" in text
    assert "−0.50 = 0 + 0.5·(−1−0)" in text


def test_moves_are_called_explored_or_exploited_and_jumps_are_marked():
    match, seen = watch(noise=0.5, epsilon=0.5), set()
    learn(match.learner, 3_000)
    for _ in range(80):
        press(match, "s")
        latest, panel = match.learner.latest, match.scene().panels[0]
        assert ("NOISE JUMP" in panel.title) == latest.transition.jumped
        if len(set(latest.choices)) > 1:
            explored = latest.terms["Q"] < max(latest.choices)
            assert ("not its best" in text_of(panel)) == explored
            seen.add((explored, latest.transition.jumped))
    assert len(seen) == 4


def test_cells_show_the_tables_values_for_the_present_ghost_and_dots():
    match = watch()
    assert all(mark.whole is None for mark in match.scene().overlay.marks.values())
    learn(match.learner, 20_000)
    press(match, "s")
    game, overlay = match.env.game, match.scene().overlay
    assert "the ghost and dots as they are now" in overlay.caption
    shown = {cell: mark for cell, mark in overlay.marks.items() if mark.whole and not mark.footnote}
    assert len(shown) >= 4
    for cell, mark in shown.items():
        state = game.place(match.animation.state, cell)
        values = dict(zip(game.actions(state), match.policy.values(state), strict=True))
        assert mark.arrows[0] == max(values, key=values.get)
        assert all(r.text == brief(values[a]) for a, r in mark.actions.items() if r)
    starred = [cell for cell, mark in overlay.marks.items() if mark.footnote]
    assert starred
    assert not any(game.place(match.animation.state, c) in match.env.space.numbers for c in starred)


def test_the_views_end_with_the_optimum_which_needs_no_learning():
    match, titles = watch(), []
    for _ in range(3):
        titles.append(match.scene().overlay.title)
        press(match, "v")
    assert titles == ["Q-values", "State values", "Visits"]
    for _ in range(3_000):
        if marks := match.scene().overlay.marks:
            break
        time.sleep(0.01)
    assert marks[1, 0].whole.text == "56"


def test_dials_change_the_running_learner():
    match = watch()
    press(match, "E", "a", "N", "N", "x", "E")
    spec = match.learner.settings
    assert (spec.epsilon, spec.alpha, spec.exploration) == (0.2, 0.02, "boltzmann")
    assert (spec.temperature, match.learner.env.mdp.noise) == (5, 0.1)


def test_the_greedy_game_learns_nothing_and_hands_back():
    match = watch()
    press(match, "left", "g")
    list(run_for(match, 2))
    assert (match.learner.steps, match.greedy_game.steps > 0) == (1, True)
    press(match, "g")
    assert match.animation.state == match.learner.state


def test_it_stops_learning_after_the_episodes_asked_for():
    match = watch(episodes=30)
    list(run_for(match, 25))
    assert (match.learner.episodes, match.greedy_game is not None) == (30, True)


def test_any_keys_in_any_order_leave_it_working():
    match, rng = watch(layout="v2", episodes=40), np.random.default_rng(0)
    keys = [key for control in match.controls for key in control.actions if key not in "N="]
    for key in rng.choice(keys, 400):
        press(match, str(key))
        match.advance(0.1)
        assert match.scene().sprites
    assert Direction.STAY not in match.env.game.actions(match.learner.state)


def test_the_history_keeps_its_shape_in_bounded_memory():
    history = History()
    for first in range(0, 100_000, 5_000):
        scores = np.arange(first, first + 5_000.0)
        history.add(Episodes(scores, np.full(5_000, Outcome.WON)))
    [series] = history.panel().series
    assert (len(series.x) <= 256, series.x[-1], history.win_rate) == (True, 100_000, 1)
    assert series.y[-1] == pytest.approx(97_000, abs=500)


def test_numbers_as_they_are_written():
    assert [number(v) for v in (-1, 0.05, -0.001, 1234.56)] == ["−1", "0.05", "0.00", "1,234.6"]
    assert [brief(v) for v in (-0.5, 9.96, -499.7, 999.7, 2e6)] == [
        "−.50",
        "10",
        "−500",
        "1k",
        "2M",
    ]
