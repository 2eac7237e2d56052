from contextlib import suppress

import numpy as np
import pytest
from boards import branches, env, walled
from hypothesis import given
from hypothesis import strategies as st

from lookaround_play.core.errors import InputError
from lookaround_play.experiments.compare import compare
from lookaround_play.experiments.experiment import choose_experiment
from lookaround_play.games.breakout import Breakout, BreakoutState, parse_wall
from lookaround_play.games.catalog import choose_game
from lookaround_play.games.court import Ball, rolled
from lookaround_play.games.grid import Outcome
from lookaround_play.games.opponents import Opponent
from lookaround_play.games.pong import Pong, PongState, parse_court
from lookaround_play.mdp.enumeration import TooBigError, enumerate_states
from lookaround_play.mdp.noise import score_jump
from lookaround_play.mdp.solver import forecast, solve
from lookaround_play.render.scene import Board, Direction

UP, DOWN, LEFT, RIGHT, STAY = Direction


@pytest.mark.parametrize(
    ("layout", "counts"), [("p1", (1469, 88, 3470)), ("p2", (4153, 184, 9946))]
)
def test_pong_has_the_papers_state_counts(layout, counts):
    mdp = env(layout).mdp
    assert (mdp.state_count, np.count_nonzero(mdp.outcome), mdp.pair_count) == counts


@pytest.mark.parametrize("layout", ["p1", "p2"])
def test_a_paddle_that_always_follows_never_loses(layout):
    assert set(env(layout, "following:1").mdp.outcome) == {Outcome.PLAYING, Outcome.LOST}


def test_a_following_paddle_is_otherwise_random():
    state = PongState(Ball(4, 5, -1, 0), paddle=1, rival=2)
    turn = branches(choose_game(layout="p1", opponent="following:0.4").build(), state, STAY)
    assert {after.rival: p for after, _, p in turn} == pytest.approx({1: 0.2, 2: 0.2, 3: 0.6})


def test_only_the_agents_paddle_may_leave_the_balls_slant_alone():
    game = choose_game(layout="p1", opponent="following:1").build()
    mine = branches(game, PongState(Ball(8, 3, 1, 0), paddle=2, rival=3), STAY)
    assert {(after.ball, p) for after, _, p in mine} == {((7, 4, -1, 1), 0.5), ((7, 3, -1, 0), 0.5)}
    theirs = branches(game, PongState(Ball(0, 4, -1, 1), paddle=2, rival=4), STAY)
    assert [after.ball for after, _, _ in theirs] == [(1, 4, 1, 0)]


@pytest.mark.parametrize(
    ("layout", "state", "action"),
    [
        ("p1", PongState(Ball(8, 3, 1, 0), paddle=2, rival=2), UP),
        ("b1", BreakoutState(Ball(6, 4, 0, 1), paddle=5, bricks=1), LEFT),
    ],
)
def test_moving_away_from_a_caught_ball_loses(layout, state, action):
    game = env(layout).game
    [(after, reward, _)] = branches(game, state, action)
    assert (game.outcome(after), reward, after.ball) == (Outcome.LOST, -501, state.ball)


@pytest.mark.parametrize(("layout", "model"), [("p1", 450), ("p2", 430)])
def test_q_learning_scores_what_an_independent_model_does(layout, model):
    comparison = compare(
        choose_experiment({"layout": layout, "exploration": "boltzmann", "agents": 40}), 1
    )
    assert comparison.generalization.final_reward.mean == pytest.approx(model, abs=12)


@pytest.mark.parametrize("layout", ["b1", "b2", "b3"])
def test_the_solver_proves_breakout_winnable(layout):
    mdp = env(layout).mdp
    assert forecast(mdp, solve(mdp, 0.9).q).win_rate == 1


def test_a_brick_breaks_whole_and_turns_the_ball_back():
    game = Breakout(parse_wall(walled("######", "      ", "===   "), "test"))
    [(after, reward, _)] = branches(game, BreakoutState(Ball(2, 1, 1, -1), 1, 0b11), STAY)
    assert (after, reward) == (((3, 0, 1, 1), 1, 0b01), 9)
    [(after, reward, _)] = branches(game, BreakoutState(Ball(1, 1, 0, -1), 1, 0b01), STAY)
    assert (game.outcome(after), reward) == (Outcome.WON, 509)


def test_a_jump_onto_a_standing_brick_scores_it():
    table = env("b1").space
    playing = [state for state in table.states if not table.game.outcome(state)]
    for row, reward in ((1, 9), (3, -1)):
        target = next(state for state in playing if state.ball.y == row and state.paddle > 5)
        assert score_jump(table.mdp, 0, table.numbers[target]) == (reward, Outcome.PLAYING)


@pytest.mark.parametrize(
    ("walls", "ball"),
    [
        ([], (2, 2, 1, 1)),
        ([(2, 1), (2, 2)], (0, 2, -1, 1)),
        ([(1, 2), (2, 2)], (2, 0, 1, -1)),
        ([(2, 2)], (0, 0, -1, -1)),
    ],
)
def test_walls_reflect_the_ball(walls, ball):
    assert rolled(Ball(1, 1, 1, 1), Board(3, 3, frozenset(walls))) == ball


cells = st.tuples(st.integers(0, 2), st.integers(0, 2))


@given(cells, st.frozensets(cells), st.integers(-1, 1), st.sampled_from([-1, 1]))
def test_the_ball_keeps_its_speed_and_out_of_walls(cell, walls, dx, dy):
    board, ball = Board(3, 3, walls - {cell}), Ball(*cell, dx, dy)
    after = rolled(ball, board)
    assert board.is_open(*after.cell)
    assert (abs(after.dx), abs(after.dy)) == (abs(dx), 1)
    assert after == ball or (after.x - after.dx, after.y - after.dy) == cell


@given(st.lists(st.text(" %", min_size=2, max_size=2), min_size=3, max_size=3))
def test_any_walls_in_mid_court_make_a_sound_game_of_pong(middles):
    court = parse_court(walled(*(f"| {middle} |" for middle in middles)), "test")
    for state in enumerate_states(Pong(court, Opponent())).states:
        assert court.board.is_open(*state.ball.cell)


@given(st.lists(st.text(" %#=|", min_size=4, max_size=4), min_size=1, max_size=4))
def test_any_drawing_is_read_or_refused(rows):
    for parse in (parse_court, parse_wall):
        with suppress(InputError):
            assert parse(walled(*rows), "test").drawing.text == walled(*rows)


@pytest.mark.parametrize(
    ("parse", "rows", "message"),
    [
        (parse_court, ["|   ", "|   ", "|   "], "missing.*last column"),
        (parse_court, ["|  |", "|  |", "|   "], "line 2, column 5: this paddle is not 3"),
        (parse_court, ["|  |", "   |", "|  |", "|   "], "line 2, column 2: this paddle is not 3"),
        (parse_court, ["|  |", "|| |", "|  |"], "line 3, column 3: a paddle belongs"),
        (parse_court, ["|%  |", "|   |", "|   |"], "line 2, column 3: keep the two columns"),
        (parse_court, ["||", "||", "||"], "at least 3 cells wide"),
        (parse_wall, ["    ", "=== "], "no brick"),
        (parse_wall, ["####", "=== "], "line 2, column 5: this brick is short"),
        (parse_wall, ["### ", "=== ", "    "], "line 3, column 2: the paddle belongs"),
        (parse_wall, ["### ", "===%"], "line 3, column 5: keep the bottom row free"),
        (parse_wall, ["### ", "===="], "not 3 cells long"),
        (
            parse_wall,
            ["###%   ", "%%%%   ", "===    "],
            "line 2, column 3: this brick is walled in",
        ),
    ],
)
def test_a_faulty_court_is_refused_with_its_place(parse, rows, message):
    with pytest.raises(InputError, match=message):
        parse(walled(*rows), "test")


def test_a_huge_court_is_refused_without_counting_its_states():
    rows = [f"|{' ' * 60}|"] * 3 + [" " * 62] * 40
    with pytest.raises(TooBigError):
        enumerate_states(Pong(parse_court(walled(*rows), "test"), Opponent()))
