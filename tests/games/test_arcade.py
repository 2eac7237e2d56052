import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lookaround_play.core.errors import InputError
from lookaround_play.games.arcade import batch, breakout, levels, pong
from lookaround_play.games.arcade.physics import LOST, PLAYING, VX, VY, WON, X, Y, reflected

seeded = settings(derandomize=True, deadline=None, max_examples=150)
places = st.floats(-1, 1)
paddles = st.floats(-0.8, 0.8)
speeds = st.floats(1e-3, 300).flatmap(lambda speed: st.sampled_from([speed, -speed]))


def draw(*rows):
    wall = "%" * (len(rows[0]) + 2)
    body = [*rows, *[" " * len(rows[0])] * 3]
    return "\n".join([wall, *(f"%{row}%" for row in body), wall])


@pytest.mark.parametrize(
    ("player", "wins", "draws"),
    [("follow", 0.49, 0.02), ("predict", 0.93, 0.07), ("random", 0.04, 0)],
)
def test_win_rates_against_follow(player, wins, draws):
    rng, episodes, won = np.random.default_rng(0), 10_000, 0
    states = pong.serve(rng, episodes)
    for _ in range(pong.STEP_LIMIT):
        right = batch.pushes(pong.PLAYERS[player], states, rng)
        left = batch.pushes(pong.follow, pong.mirrored(states), rng)
        outcomes = batch.step_pong(states, right, left)
        won += (outcomes == WON).sum()
        states = states[outcomes == PLAYING]
    assert won / episodes == pytest.approx(wins, abs=0.02)
    assert len(states) / episodes == pytest.approx(draws, abs=0.02)


def test_a_hit_is_timed_exactly_and_takes_the_paddles_speed():
    state = np.array([0.99, 0, 0.03, 0, 0, 0, 0, 0])
    assert pong.step(state, 1, 0) == PLAYING
    assert state == pytest.approx([0.98, 0.02, -0.03, 0.03, 0, 0, 0.03, 0.03])


def test_a_wall_stops_a_paddle_dead():
    state = np.array([0, 0, 0.03, 0, -0.79, 0, 0.79, 0])
    pong.step(state, 1, -1)
    assert state[4:].tolist() == [-0.8, 0, 0.8, 0]


@seeded
@given(places, places, speeds, speeds, paddles, paddles)
def test_a_pong_ball_passes_a_paddle_only_where_it_is_not(x, y, vx, vy, left, right):
    state = np.array([x, y, vx, vy, left, 0, right, 0])
    mirror = pong.mirrored(state)
    outcome = pong.step(state, 0, 0)
    assert max(abs(state[X]), abs(state[Y])) <= 1
    if outcome == PLAYING:
        assert state[:2] == pytest.approx([reflected(x + vx), reflected(y + vy)], abs=1e-6)
    else:
        assert state[X] == pytest.approx(-outcome)
        assert abs(state[Y] - (right if outcome == LOST else left)) > 0.2 - 1e-9
    assert pong.step(mirror, 0, 0) == -outcome
    assert pong.mirrored(mirror) == pytest.approx(state)


@seeded
@given(speeds, speeds, st.sampled_from(["%%%%%%%%% ", "##########", "%#%#%#%#%#"]))
def test_a_breakout_ball_never_enters_a_brick_or_a_wall(vx, vy, barrier):
    level = levels.parse_level(draw("##########", barrier), "test")
    (state,) = breakout.serve(level, np.random.default_rng(0))
    state[VX], state[VY] = vx, abs(vy)
    for _ in range(5):
        outcome = breakout.step(state, 0)
        grid = state[breakout.GRID :].reshape(level.grid.shape)
        column, row = (state[X] + 1) * 5, (1 - state[Y]) * 2.5
        assert grid[int(state[breakout.ROW]), int(state[breakout.COLUMN])] == levels.EMPTY
        assert abs(column - state[breakout.COLUMN] - 0.5) <= 0.5 + 1e-9
        assert abs(row - state[breakout.ROW] - 0.5) <= 0.5 + 1e-9
        assert (grid > 0).sum() == state[breakout.BRICKS_LEFT]
        if (grid[1] != levels.EMPTY).all():
            assert (grid[0] > 0).all()
        if outcome == LOST:
            assert state[Y] == pytest.approx(-1)
            assert abs(state[X] - state[breakout.PADDLE]) > 0.2
        if outcome != PLAYING:
            break


@pytest.mark.parametrize("offset", [-0.15, 0, 0.15])
def test_the_paddle_aims_the_ball(offset):
    (state,) = breakout.serve(levels.shipped_level("arcade"), np.random.default_rng(0))
    state[[X, Y, VX, VY]] = offset, -0.99, 0, -0.04
    state[breakout.COLUMN] = (offset + 1) * 6 // 1
    assert breakout.step(state, 0) == PLAYING
    assert (np.sign(state[VX]), np.sign(state[VY])) == (np.sign(offset), 1)


@pytest.mark.parametrize("name", levels.SHIPPED)
def test_every_level_can_be_cleared_and_stays_on_its_board(name):
    level, rng, won = levels.shipped_level(name), np.random.default_rng(0), 0
    states = breakout.serve(level, rng, 20)
    for sprite in breakout.sprites(level, states[0]):
        assert (
            abs(sprite.x - (level.board.width - 1) / 2) + sprite.width / 2 <= level.board.width / 2
        )
        assert 0 <= sprite.y < level.board.height
    for _ in range(breakout.step_limit(level)):
        outcomes = batch.step_breakout(states, batch.pushes(breakout.predict, states, rng))
        won += (outcomes == WON).sum()
        states = states[outcomes == PLAYING]
        if not len(states):
            break
    assert won >= 10


def test_compiled_and_plain_play_agree():
    rng = np.random.default_rng(1)
    states = breakout.serve(levels.shipped_level("gates"), rng)
    plain = states[0].copy()
    for _ in range(500):
        batch.step_breakout(states, batch.pushes(breakout.predict, states, rng))
        breakout.step(plain, breakout.predict(plain, 0))
    assert plain == pytest.approx(states[0])
    assert plain[breakout.BRICKS_LEFT] < plain[breakout.BRICKS_AT_START]


def test_a_persons_game_needs_no_numba():
    script = (
        "import sys, numpy; from lookaround_play.games.arcade import breakout, pong;"
        "pong.step(pong.serve(numpy.random.default_rng())[0], 0, 0);"
        "sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (draw("   "), "no brick"),
        (draw("#%#", "%  "), "line 2, column 2: this brick is walled in"),
        ("%%%\n%#%\n% %\n%%%", "last 3 rows clear"),
        (draw("#x#"), "'x' means nothing"),
        (draw("#" * 61), "limit is 60"),
    ],
)
def test_a_bad_level_is_explained(text, cause):
    with pytest.raises(InputError, match=cause):
        levels.parse_level(text, "mine.level")
