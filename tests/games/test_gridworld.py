from contextlib import suppress

import pytest
from boards import branches, env, learn, new_learner
from hypothesis import given
from hypothesis import strategies as st

from lookaround_play.core.errors import InputError
from lookaround_play.games.grid import Outcome
from lookaround_play.games.gridworld import EXIT, Gridworld, WalkerState, parse_field
from lookaround_play.render.scene import Direction
from lookaround_play.run.training import evaluate


def test_the_textbook_start_is_worth_the_textbooks_value(cli_json, tmp_path):
    path = tmp_path / "book.txt"
    path.write_text("_\t_\t_\t+1\n_\t#\t_\t−1.0\nS\t_\t_\t_")
    facts = cli_json("inspect --game gridworld --gamma 0.9 --slip 0.2 --layout", path)
    assert facts["optimal_value"] == pytest.approx(0.4907, abs=5e-5)
    assert cli_json("inspect --game gridworld") == facts
    assert cli_json("inspect --layout textbook --slip 0")["optimal_value"] == pytest.approx(0.9**5)


def test_steps_cliffs_and_goals_pay_as_the_file_says():
    field = parse_field("Step=−2\n_ _ _\nS C G\n  goal = 5", "test")
    assert field.text == "_ _ _\nS C G\nstep = -2\ngoal = 5"
    assert parse_field(field.text, "test") == field
    game = Gridworld(field, slip=0)
    assert branches(game, game.start, Direction.UP) == [(WalkerState((0, 0)), -2, 1)]
    assert branches(game, game.start, Direction.RIGHT) == [(game.start, -100, 1)]
    ((after, reward, _),) = branches(game, WalkerState((2, 0)), Direction.DOWN)
    assert (game.outcome(after), reward) == (Outcome.WON, 3)


def test_the_books_boards_have_its_shortest_paths(cli_json):
    assert cli_json("inspect --layout cliff-walk --gamma 1")["optimal_value"] == -13
    maze = cli_json("inspect --layout dyna-maze --gamma 0.95")
    assert (maze["states"], maze["optimal_value"]) == (47, pytest.approx(0.95**13))


def test_a_move_slips_to_either_side_and_a_wall_stops_it():
    game = env("textbook").game
    turn = branches(game, game.start, Direction.UP)
    expected = {(0, 1): 0.8, (1, 2): 0.1, (0, 2): 0.1}
    assert {after.cell: p for after, _, p in turn} == pytest.approx(expected)
    assert {reward for _, reward, _ in turn} == {0}


@pytest.mark.parametrize(("pay", "outcome"), [(2.5, Outcome.WON), (-3, Outcome.LOST)])
def test_an_exit_has_one_action_which_pays_and_ends(pay, outcome):
    game, state = Gridworld(parse_field(f"S {pay}", "test"), 0.5), WalkerState((1, 0))
    assert (game.outcome(state), game.actions(state)) == (Outcome.PLAYING, (EXIT,))
    [(after, reward, _)] = branches(game, state, EXIT)
    assert (game.outcome(after), reward) == (outcome, pay)


def test_q_learning_walks_the_cliffs_edge_and_sarsa_keeps_away():
    def route_length(agent, seed):
        learner = learn(new_learner(layout="cliff", agent=agent, seed=seed), 80_000)
        return evaluate(learner.policy(), 1).steps

    assert [route_length("sarsa", seed) for seed in range(20)] == [9] * 20
    assert [route_length("q-learning", seed) for seed in range(20)].count(7) >= 15


words = st.sampled_from(["_", "#", "1", "-0.5", "+10", "1e2"])
gaps = st.text(" \t", min_size=1, max_size=3)


@given(st.lists(st.lists(words, min_size=2, max_size=2), max_size=3), gaps, st.floats(0, 1))
def test_spacing_changes_nothing_and_chances_add_up(rows, gap, slip):
    rows = [*rows, ["S", "5"]]
    field = parse_field("\n\n".join(gap + gap.join(row) for row in rows), "test")
    assert field == parse_field(field.text, "test")
    assert (field.board.width, field.board.height, field.start) == (
        2,
        len(rows),
        (0, len(rows) - 1),
    )
    game = Gridworld(field, slip)
    for action in game.actions(game.start):
        turn = branches(game, game.start, action)
        assert sum(p for _, _, p in turn) == pytest.approx(1)
        assert all(field.board.is_open(*after.cell) for after, _, _ in turn)


@given(st.text("S_# \n\t-+.019eé٣", max_size=20))
def test_any_text_is_read_or_refused(text):
    with suppress(InputError):
        assert parse_field(text, "test").exits


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "is empty"),
        ("_ 1", "no start"),
        ("S _", "no exit"),
        ("S 1\n_ S", "line 2, column 3: this is a second start"),
        ("S 1\n\n_", "line 3: this row is 1 wide"),
        ("S__1", "line 1, column 1: 'S__1'.*spaces between"),
        ("S nan", "'nan' means nothing"),
        ("S 0,5", "'0,5' means nothing"),
        ("S 1e999", "a reward is from"),
        ("S G\nstep = fast", "line 2: 'fast' means nothing here. Write a number"),
        ("speed = 1\nS G", "line 1: 'speed' is not one of: step, goal, cliff"),
        ("step = 1\nSTEP=2\nS G", "line 2: 'STEP' is given twice"),
        ("step = -1", "no start"),
        ("S 1" + " _" * 200, "limit is 200"),
    ],
)
def test_a_faulty_file_is_refused_with_its_place(text, message):
    with pytest.raises(InputError, match=message):
        parse_field(text, "test")
