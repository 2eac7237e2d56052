from collections import Counter
from functools import partial

import numpy as np
import pytest
from boards import env, maze
from scipy.stats import chisquare

from lookaround_play.core.chance import Dice, Stream, every_branch, generator
from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.games.catalog import choose_game
from lookaround_play.learning.policies import random_policy
from lookaround_play.mdp import enumeration as tables
from lookaround_play.mdp.enumeration import TooBigError, enumerate_states, enumerate_together
from lookaround_play.mdp.model import ILLEGAL
from lookaround_play.mdp.noise import transition_row
from lookaround_play.render.scene import Direction


@pytest.mark.parametrize(
    ("layout", "states", "terminal", "pairs"),
    [("v2", 982, 96, 2874), ("v3", 466, 66, 816), ("v4", 626, 72, 1148)],
)
def test_the_papers_counts(cli_json, layout, states, terminal, pairs):
    facts = cli_json("inspect --layout", layout)
    counts = (facts["states"], facts["terminal_states"], facts["state_actions"])
    assert counts == (states, terminal, pairs)


@pytest.mark.parametrize(
    ("layout", "opponent"),
    [
        ("v2", "random"),
        ("v2", "following:0.6"),
        ("v3", "teleporting:0.5"),
        ("v2", "directional:0.3"),
    ],
)
def test_sampled_play_agrees_with_the_enumerated_rows(layout, opponent):
    table = env(layout, opponent).space
    dice, draws = Dice(generator(1, Stream.PLAY)), 3_000
    checked = 0
    for number in (0, 7, 40, 200):
        for action in map(Direction, np.flatnonzero(table.mdp.pair[number] != ILLEGAL)):
            row = transition_row(table.mdp, table.mdp.pair[number, action])
            steps = (table.game.step(table.states[number], action, dice) for _ in range(draws))
            seen = Counter(table.numbers[state] for state, _ in steps)
            assert set(seen) == set(np.flatnonzero(row))
            if len(seen) > 1:
                assert chisquare(list(seen.values()), draws * row[list(seen)]).pvalue > 1e-4
                checked += 1
    assert checked >= 4


def test_two_opponents_share_one_numbering():
    games = [choose_game(opponent=name).build() for name in ("random", "teleporting:0.2")]
    random, teleporting = enumerate_together(games)
    assert random.states is teleporting.states
    assert random.mdp.state_count > 466  # a teleport can change the ghost's chessboard colour
    assert np.array_equal(random.mdp.first_pair, teleporting.mdp.first_pair)
    assert np.count_nonzero(transition_row(random.mdp, 0)) == 2
    assert np.count_nonzero(transition_row(teleporting.mdp, 0)) == 18


@pytest.mark.parametrize("command", ["inspect", "train", "compare"])
def test_a_big_maze_is_refused_with_the_limit_and_an_agent_that_can_play_it(refusal, command):
    message = refusal(command, "--layout full")
    assert "300,000 states" in message
    assert "--agent" in message


@pytest.mark.parametrize("limit", ["MAX_STATES", "MAX_BRANCHES"])
def test_the_limits_hold_where_the_quick_guess_lets_a_board_through(monkeypatch, limit):
    monkeypatch.setattr(tables, limit, 500)
    with pytest.raises(TooBigError, match="more than 500"):
        enumerate_states(maze("Po   ", "  %  ", ".   G", rules="classic"))


@pytest.mark.parametrize("layout", ["v2", "v3", "v4", "tiny"])
def test_the_quick_guess_never_refuses_a_board_that_fits(layout):
    table = env(layout).space
    assert not table.game.has_far_more_states_than(table.mdp.state_count)


@pytest.mark.parametrize("layout", ["tiny", "p1", "b1"])
def test_a_turn_in_two_halves_is_the_whole_turn(layout):
    space = enumerate_states(choose_game(layout=layout).build())
    game, mdp = space.game, space.mdp
    for pair, number in list(enumerate(mdp.pair_states()))[::7]:
        turn = partial(game.step, space.states[number], Direction(mdp.action[pair]))
        stored = range(mdp.first_branch[pair], mdp.first_branch[pair + 1])
        assert list(every_branch(turn)) == [
            ((space.states[mdp.next_state[n]], mdp.reward[n]), mdp.probability[n]) for n in stored
        ]


def test_a_random_player_does_not_wait_for_a_big_table():
    env = GridEnvironment(choose_game(layout="capsule"))
    assert len(random_policy(env).values(env.game.start)) == 3
    assert not env.is_enumerated
