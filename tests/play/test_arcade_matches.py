import pytest
from matches import find, match_of, run, run_until

from lookaround_play.games.arcade import breakout, pong
from lookaround_play.games.arcade.physics import PADDLE_RANGE, X
from lookaround_play.play.human.breakout import BreakoutMatch
from lookaround_play.play.human.campaign import Campaign
from lookaround_play.play.human.grid import HumanMatch
from lookaround_play.play.human.pong import PongMatch

ONE_BRICK = "%%%%%\n%###%\n%   %\n%   %\n%   %\n%%%%%"


def height(match):
    return match.state[pong.RIGHT]


@pytest.mark.parametrize(
    ("options", "kind", "title"),
    [
        ({"game": "pong"}, PongMatch, "Pong: follow against you"),
        ({"game": "Pong", "opponent": "HUMAN"}, PongMatch, "Pong: Left against Right"),
        ({"agent": "predict", "opponent": "human"}, PongMatch, "Pong: you against predict"),
        ({"agent": "predict", "game": "pong"}, PongMatch, "Pong: follow against predict"),
        ({"agent": "follow", "layout": "gates"}, BreakoutMatch, "follow plays Breakout gates"),
        ({"game": "breakout"}, BreakoutMatch, "Breakout arcade"),
        ({"game": "pacman"}, Campaign, "PacMan full"),
        ({"layout": "v2"}, HumanMatch, "PacMan v2"),
        ({"noise": 0.1}, HumanMatch, "PacMan v3, noise 0.1"),
        ({"game": "pong", "noise": 0.1}, HumanMatch, "Pong p1, noise 0.1"),
        ({"game": "pong", "opponent": "following:0.6"}, HumanMatch, "Pong p1"),
    ],
)
def test_a_request_opens_the_game_that_it_means(options, kind, title):
    match = match_of(**options)
    assert (type(match), match.scene().title) == (kind, title)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--game pong", "needs a terminal"),
        ("--agent predict --opponent human", "needs a terminal"),
        ("--game pong --opponent predikt", "Did you mean predict"),
        ("--game pong --opponent self", "Choose from"),
        ("--game pong --opponent human --watch", "--watch does not apply"),
        ("--game pong --points 0", "--points must be from 1"),
        ("--game pong --alpha 0.1", "--alpha does not apply"),
        ("--game breakout --opponent human", "no opponent"),
        ("--game breakout --points 3", "--points does not apply"),
        ("--game pacman --points 3", "--points does not apply"),
        ("--layout arcade --noise 0.1", "--noise does not apply"),
        ("--layout full --noise 0.1", "too big"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused(refusal, options, cause):
    assert cause in refusal(options)


def test_a_held_key_neither_stalls_in_the_gap_nor_runs_away():
    match = match_of(game="pong")
    match.state[pong.RIGHT] = -PADDLE_RANGE
    match.press("up")
    for _ in range(5):  # the 500 ms before the key repeats
        before = height(match)
        run(match, 0.1)
        assert height(match) > before + 0.01
    assert height(match) < -0.3
    for _ in range(10):
        match.press("up")
        run(match, 0.025)
    run(match, 0.4)
    stopped = height(match)
    run(match, 0.3)
    assert 0.1 < stopped < PADDLE_RANGE
    assert height(match) == pytest.approx(stopped, abs=0.005)


def test_a_tap_moves_the_paddle_by_about_its_length():
    match = match_of(game="pong")
    match.press("down")
    run(match, 1.2)
    assert -0.45 < height(match) < -0.25


def test_where_keys_come_up_the_paddle_moves_while_one_is_down():
    match = match_of(game="pong")
    match.release("enter")
    match.press("up")
    run(match, 0.2)
    assert height(match) > 0.4
    match.press("down")
    run(match, 0.2)
    match.release("down")  # up is still held
    run(match, 0.15)
    assert match.state[pong.RIGHT_VY] > 0
    match.release("up")
    run(match, 0.4)
    assert match.state[pong.RIGHT_VY] == pytest.approx(0, abs=0.001)


def test_two_people_do_not_interrupt_each_other():
    match = match_of(game="pong", opponent="human")
    match.press("w")
    match.press("down")
    run(match, 0.15)
    match.press("s")  # stops the left paddle
    run(match, 0.8)
    assert 0.2 < match.state[pong.LEFT] < 0.6
    assert height(match) == -PADDLE_RANGE


@pytest.mark.parametrize(("game", "axis", "place"), [("pong", "y", 14), ("breakout", "x", 6)])
def test_the_paddle_comes_to_rest_under_the_mouse(game, axis, place):
    match = match_of(game=game)
    match.press("space")
    match.point(place, place)
    run(match, 0.9)
    assert getattr(find(match.scene(), "paddle")[0], axis) == pytest.approx(place, abs=0.1)


def test_play_does_not_depend_on_the_frame_rate_and_glides_between_steps():
    coarse, fine = (match_of(agent="predict", game="pong") for _ in range(2))
    for _ in range(32):
        coarse.advance(1 / 16)
    places = set()
    for _ in range(512):
        fine.advance(1 / 256)
        places.add(find(fine.scene(), "ball")[0].x)
    assert coarse.state.tolist() == fine.state.tolist()
    assert len(places) > 200


def test_pong_waits_for_a_key_pauses_before_a_serve_and_ends_at_its_score():
    match = match_of(game="pong", opponent="predict", points=2)
    run(match, 2)
    match.press("space")
    run(match, 0.8)
    assert match.state[X] == 0
    first_markings = find(match.scene(), "chalk")
    run_until(match, lambda: match.over)
    assert match.points_won == [2, 0]
    assert match.scene().banner == "predict wins, 2 to 0."
    assert find(match.scene(), "chalk") != first_markings
    assert {"start", "miss", "lost"} <= set(match.sounds())
    assert not match.sounds()


def test_breakout_keeps_its_bricks_between_lives_and_ends_with_the_last():
    match = match_of(game="breakout")
    match.press("space")
    run_until(match, lambda: match.over)
    broken = match.level.bricks - len(find(match.scene(), "brick"))
    assert (match.lives, match.scene().banner) == (0, "Game over.")
    assert match.score == 10 * broken >= 30


def test_a_cleared_level_leads_to_the_next_with_another_life():
    match = match_of(agent="predict", game="breakout")
    match.state[breakout.BRICKS_LEFT] = 1
    run_until(match, lambda: "pyramid" in match.title)
    assert (match.lives, match.score) == (6, 510)


def test_a_level_file_is_a_whole_game(tmp_path):
    (path := tmp_path / "mine.level").write_text(ONE_BRICK)
    match = match_of(agent="predict", layout=str(path))
    run_until(match, lambda: match.over)
    assert (match.score, match.scene().banner) == (530, "Every brick is gone!")
    assert match.scores is None
