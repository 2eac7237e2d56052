from collections import Counter

import pytest
from boards import branches, maze
from hypothesis import given
from hypothesis import strategies as st

from lookaround_play.core.chance import Dice, Stream, generator
from lookaround_play.games.catalog import choose_game, shipped_layouts
from lookaround_play.games.ghosts import Ghost
from lookaround_play.games.grid import Outcome
from lookaround_play.render.scene import Direction

UP, DOWN, LEFT, RIGHT, STAY = Direction


def only(game, state, action):
    [(after, reward, _)] = branches(game, state, action)
    return after, reward


def ghost_odds(game, state, action):
    odds = Counter()
    for after, _, probability in branches(game, state, action):
        odds[after.ghosts[0].x2 / 2, after.ghosts[0].y2 / 2] += probability
    return dict(odds)


def with_ghost(game, *ghost):
    return game.start._replace(ghosts=(Ghost(*ghost),))


def test_turns_dots_and_the_win_are_scored():
    game = maze("P ..")
    state, rewards = game.start, []
    while game.outcome(state) == Outcome.PLAYING:
        state, reward = only(game, state, RIGHT)
        rewards.append(reward)
    assert (rewards, game.outcome(state)) == ([-1, 9, 509], Outcome.WON)


def test_only_classic_rules_let_pacman_stay():
    paper, classic = maze("P ."), maze("P .", rules="classic")
    assert paper.actions(paper.start) == (RIGHT,)
    assert classic.actions(classic.start) == (RIGHT, STAY)


def test_the_papers_mazes_default_to_its_rules():
    assert [choose_game(layout=name).rules for name in ("v2", "tiny")] == ["paper", "classic"]
    assert choose_game(layout="v2", rules="Classic").rules == "classic"


def test_walking_into_a_ghost_ends_the_game_before_it_moves():
    game = maze("PG .")
    after, reward = only(game, game.start, RIGHT)
    assert (reward, game.outcome(after), after.ghosts) == (-501, Outcome.LOST, game.start.ghosts)


def test_a_ghost_catches_him_on_its_own_move_and_the_next_ghost_stays():
    game = maze("P 1%. 2")
    after, reward = only(game, game.start, RIGHT)
    assert (reward, game.outcome(after)) == (-501, Outcome.LOST)
    assert after.ghosts[1] == game.start.ghosts[1]


def test_the_last_dot_wins_even_under_a_ghost():
    game = maze("P.G")
    after, reward = only(game, with_ghost(game, 2, 0), RIGHT)
    assert (reward, game.outcome(after)) == (509, Outcome.WON)


def test_classic_ghosts_reverse_only_at_a_dead_end():
    game = maze("P.%  G", "  %%%%", rules="classic")
    state, visited = game.start, []
    for _ in range(5):
        state, _ = only(game, state, STAY)
        visited.append(state.ghosts[0].cell[0])
    assert visited == [4, 3, 4, 5, 4]


def test_paper_ghosts_may_reverse():
    game = maze("P .%  G")
    state, _ = only(game, game.start, RIGHT)
    assert ghost_odds(game, state, LEFT) == {(4, 0): 0.5, (6, 0): 0.5}


@pytest.mark.parametrize("opponent", ["random", "following:0.6", "directional:0.6"])
def test_a_walled_in_ghost_stays_put(opponent):
    game = maze("P .%G", opponent=opponent)
    assert ghost_odds(game, game.start, RIGHT) == pytest.approx({(4, 0): 1})


OPEN = ("     ", "P  G ", ".    ")
NEARER, OTHERS = (2, 1), [(3, 0), (3, 2), (4, 1)]


@pytest.mark.parametrize(
    ("opponent", "nearer", "each_other"),
    [("random", 0.25, 0.25), ("following:0.7", 0.7, 0.1), ("directional:0.6", 0.7, 0.1)],
)
def test_ghost_kinds(opponent, nearer, each_other):
    game = maze(*OPEN, opponent=opponent)
    expected = {NEARER: nearer} | dict.fromkeys(OTHERS, each_other)
    assert ghost_odds(game, game.start, RIGHT) == pytest.approx(expected)


def test_a_following_ghost_is_uniform_when_every_move_is_best():
    game = maze("P  ", "   ", ". G", opponent="following:0.9")
    assert ghost_odds(game, game.start, RIGHT) == pytest.approx({(2, 1): 0.5, (1, 2): 0.5})


def test_a_teleporting_ghost_leaves_through_walls_to_any_open_cell():
    game = maze("P .G", opponent="teleporting:0.4")
    anywhere = 0.4 * 3 / 4 / 4
    expected = {(0, 0): anywhere, (1, 0): anywhere, (2, 0): 0.7 + anywhere, (3, 0): anywhere}
    assert ghost_odds(game, game.start, RIGHT) == pytest.approx(expected)


def test_a_scared_ghost_flees_at_half_speed_and_goes_straight_on():
    game = maze("Po  G  ", ".%%%%%%", opponent="following:1")
    state, reward = only(game, game.start, RIGHT)
    assert (reward, state.capsules, state.ghosts) == (-1, 0, (Ghost(9, 0, RIGHT, 39),))
    state, _ = only(game, state, LEFT)
    assert state.ghosts == (Ghost(10, 0, STAY, 38),)


def test_fright_lasts_forty_moves_and_ends_on_a_cell():
    game = maze("Po.%   G", rules="classic")
    state, _ = only(game, game.start, RIGHT)
    moves = 1
    while state.ghosts[0].fright:
        state, _ = only(game, state, STAY)
        moves += 1
    assert (moves, state.ghosts[0].between_cells) == (40, False)
    # A second capsule, eaten with the ghost between cells, leaves it an odd number of half moves.
    state, _ = only(game, with_ghost(game, 14, 0, RIGHT, 1), STAY)
    assert state.ghosts == (Ghost(12, 0, LEFT, 0),)


def test_a_scared_ghost_half_a_cell_away_is_eaten_and_restarts_dangerous():
    game = maze("P    .G")
    after, reward = only(game, with_ghost(game, 3, 0, RIGHT, 20), RIGHT)
    assert (reward, after.ghosts) == (199, (Ghost(10, 0),))  # it has made one move from home


@pytest.mark.parametrize("layout", shipped_layouts("pacman"))
def test_every_dot_of_a_shipped_maze_can_be_reached(layout):
    board = choose_game(layout=layout).build().maze
    assert set(board.distances_from(board.pacman)) == set(board.exits)


@given(
    st.sampled_from(["paper", "classic"]),
    st.sampled_from(["random", "following:0.6", "directional:0.3", "teleporting:0.5"]),
    st.integers(0, 10_000),
)
def test_any_game_keeps_the_rules(rules, opponent, seed):
    game = maze("Po. %1", "% % o ", ".2  %.", rules=rules, opponent=opponent)
    rng, state = generator(seed, Stream.PLAY), game.start
    for _ in range(30):
        action = game.actions(state)[rng.integers(len(game.actions(state)))]
        assert sum(p for *_, p in branches(game, state, action)) == pytest.approx(1)
        after, reward = game.step(state, action, Dice(rng))
        assert after.dots & ~state.dots == 0
        assert after.pacman not in game.board.walls
        for ghost in after.ghosts:
            assert ghost.cell not in game.board.walls
            assert ghost.fright or not ghost.between_cells
        ending = {Outcome.PLAYING: 0, Outcome.WON: 500, Outcome.LOST: -500}[game.outcome(after)]
        if ending < 0 and any(ghost.cell == after.pacman for ghost in state.ghosts):
            met = zip(state.ghosts, after.ghosts, strict=True)
            ending *= max(
                sum(a == b and a.cell == after.pacman and not a.fright for a, b in met), 1
            )
        assert reward + 1 - 10 * (after.dots != state.dots) - ending in (0, 200, 400, 600, 800)
        if game.outcome(after):
            break
        state = after


def test_stepping_on_to_two_ghosts_costs_twice():
    game = maze("%%G%%", ".P %%", "%%G%%", rules="classic")
    ((waited, first, _),) = branches(game, game.start, Direction.STAY)
    ((_, second, _),) = branches(game, waited, Direction.RIGHT)
    assert first + second == -1002


def test_ghosts_move_by_digit_then_column_then_from_the_bottom():
    board = maze("2 G G", "G P .", "G 1  ").maze
    order = [board.ghosts[index] for index in board.ghost_order]
    assert order == [(0, 2), (0, 1), (2, 2), (2, 0), (4, 0), (0, 0)]
