import re

import numpy as np
import pytest
from matches import find, match_of, run, run_until, words

from lookaround_play.games.grid import Outcome
from lookaround_play.learning.policies import optimal_policy
from lookaround_play.play.human.review import Review, mistakes
from lookaround_play.play.match import FOCUS_LOST
from lookaround_play.render.scene import Direction

FORK = "%%%%%%%%\n%%%%.%%%\n%P    .%\n%%%%%%%%"
CORRIDOR = "%%%%%%%\n%. P  %\n%%%%%%%"


def on_board(tmp_path, drawing):
    (path := tmp_path / "board.lay").write_text(drawing)
    return match_of(layout=str(path))


def take(match, *keys):
    for key in keys:
        turns = len(match.turns)
        match.press(key)
        run_until(match, lambda: len(match.turns) > turns)  # noqa: B023


def test_a_turn_pressed_early_is_taken_at_the_junction_whatever_came_before(tmp_path):
    match = on_board(tmp_path, FORK)
    take(match, "right")
    for key in ["right"] * 50 + ["up"]:
        match.press(key)
    run_until(match, lambda: len(match.turns) == 4)
    assert [turn.action for turn in match.turns] == [Direction.RIGHT] * 3 + [Direction.UP]
    assert "dot" in match.sounds()


def test_a_pause_holds_the_game_and_an_arrow_ends_it():
    match = match_of(game="pacman")
    match.press("left")
    run(match, 0.25)
    match.press("space")
    held = match.scene()
    run(match, 1)
    assert match.scene() == held
    assert held.banner == "Paused"
    assert find(held, "pacman")[0].x % 1  # between two cells
    match.press("left")
    run(match, 0.1)
    assert match.scene().sprites != held.sprites


def test_eaten_dots_stay_eaten_and_the_last_life_ends_the_game():
    match = match_of(layout="medium", opponent="following:1")
    match.press("left")
    run_until(match, lambda: match.scene().banner == "Ready!")
    start, state = match.env.game.start, match.animation.state
    assert (match.lives, state.pacman, state.ghosts) == (2, start.pacman, start.ghosts)
    assert match.score == 10 * (start.dots.bit_count() - state.dots.bit_count()) > 0
    run_until(match, lambda: match.over)
    assert (match.lives, match.scene().banner) == (0, "Game over.")
    assert match.scores.best == match.score


@pytest.mark.parametrize(
    ("opponent", "ghosts"),
    [(None, ["directional:0.3", "directional:0.45"]), ("random", ["random", "random"])],
)
def test_the_next_level_is_full_again_and_harder_unless_the_ghosts_were_chosen(opponent, ghosts):
    match = match_of(game="pacman", opponent=opponent)
    first, game = match.env.spec.opponent, match.env.game
    x, y = game.start.pacman
    match.place(game.start._replace(dots=1 << game.maze.dots.index((x - 1, y))))
    match.press("left")
    run_until(match, lambda: match.scene().banner == "Level 2")
    assert [first, match.env.spec.opponent] == ghosts
    assert (match.score, match.lives, match.animation.state) == (510, 4, game.start)
    assert "level 2" in words(match.scene().status)


def test_a_noise_jump_is_announced():
    match = match_of(layout="v2", noise=5)
    match.press("left")
    run_until(match, lambda: "Noise jump!" in match.scene().banner)
    assert match.turns[-1].jumped


def test_a_walker_waits_for_each_key_and_takes_an_exit_unasked():
    match = match_of(layout="textbook", slip=0)
    take(match, "up")
    run(match, 1)
    assert len(match.turns) == 1
    take(match, "up", "right", "right", "right")
    run_until(match, lambda: match.over)
    assert (match.outcome, match.score) == (Outcome.WON, 1)


def test_a_grid_paddle_moves_one_cell_a_press_or_follows_the_mouse():
    match = match_of(layout="p2", opponent="following:1")
    match.press("down")
    run(match, 0.7)
    assert [turn.action for turn in match.turns] == [Direction.DOWN, Direction.STAY, Direction.STAY]
    match.point(0, 5.2)
    run(match, 1)
    assert find(match.scene(), "paddle")[0].y == 4


def test_the_review_prices_a_wasted_move_exactly(tmp_path):
    match = on_board(tmp_path, CORRIDOR)
    take(match, "right", "left", "left", "left")
    run_until(match, lambda: match.over)
    match.press("v")
    (mistake,) = match.review.finding.result()
    assert (mistake.move, mistake.best, mistake.cost) == (1, Direction.LEFT, pytest.approx(2))
    marks = match.scene().overlay.marks
    assert {cell: mark.whole.text for cell, mark in marks.items()} == {
        (3, 0): "yours",
        (1, 0): "best",
    }
    assert find(match.scene(), "pacman")[0].x == 2
    match.press("r")
    assert (match.scene().overlay, match.turns) == (None, [])


@pytest.mark.parametrize("layout", ["v3", "p1", "b1"])
def test_the_review_finds_no_fault_in_perfect_play(layout):
    match = match_of(layout=layout)
    optimum, game = optimal_policy(match.env, 1.0), match.env.game
    match.press("space")
    while match.outcome == Outcome.PLAYING:
        best = game.actions(match.animation.state)[np.argmax(optimum.values(match.animation.state))]
        take(match, best.name.lower())
    assert match.outcome == Outcome.WON
    assert mistakes(match.env, match.turns) == []


def test_the_review_gives_the_risk_of_a_move_and_calls_its_points_an_average():
    env = match_of(layout="cliff", slip=0.2).env
    turn = env.step(env.game.start, Direction.RIGHT, np.random.default_rng(0))
    review = Review(env, [turn])
    (mistake,) = review.finding.result()
    assert 0.8 <= mistake.risks[Direction.RIGHT] < 0.85  # it falls, unless it slips
    assert mistake.risks[mistake.best] < 0.15
    assert re.search(
        r"on average.* risk of losing is 8\d% after yours", review.scene().overlay.caption
    )


@pytest.mark.parametrize(
    ("options", "won", "announced"),
    [
        ({"layout": "v3"}, True, True),
        ({"layout": "v3"}, False, False),
        ({"game": "pong"}, False, False),
        ({"game": "breakout"}, False, True),  # its last life ends every game
    ],
)
def test_a_loss_is_not_a_new_high_score(options, won, announced):
    match = match_of(**options)
    match.scores.add(5)
    match.score = 10
    match.finish("Over.", won=won)
    match.advance(0)
    assert ("new high score" in match.message) == announced


def test_a_match_of_scripts_goes_on_without_the_focus():
    match = match_of(game="pong", agent="predict")
    run(match, 0.1)
    match.press(FOCUS_LOST)
    assert (match.started, match.paused) == (True, False)
