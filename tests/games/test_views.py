"""The board as a user's agent reads it, and the mazes that it has never seen."""

import math
import random

import pytest
from boards import maze
from hypothesis import given
from hypothesis import strategies as st

from lookaround_play.games.catalog import choose_game

MEDIUM = choose_game(layout="medium").build()
VIEW = MEDIUM.view(MEDIUM.start)
cells = st.sampled_from(list(MEDIUM.maze.exits))


def test_a_view_says_what_the_drawing_shows():
    game = maze("Po .", " % G")
    view = game.view(game.start)
    assert (view.pacman, view.dots, view.capsules) == ((0, 0), {(3, 0)}, {(1, 0)})
    assert (view.walls, view.width, view.height) == ({(1, 1)}, 4, 2)
    assert view.next_cell("down") == (0, 1)
    assert view.distance((0, 1), (2, 1)) == 4
    assert view.toward(view.dots) == ["right"]
    assert view.distance_to_nearest((0, 0), []) == math.inf
    for _, after, reward in view.outcomes("right"):
        [ghost] = after.ghosts
        assert (ghost.scared_moves, ghost.home, reward, after.capsules) == (39, (3, 1), -1, set())
    with pytest.raises(ValueError, match="not one of the legal actions"):
        view.next_cell("North")


@given(cells, st.sets(cells, min_size=1, max_size=4), st.integers(0, 12))
def test_searches_agree_with_a_plain_one(start, goals, moves):
    distances = MEDIUM.maze.distances_from(start)
    assert set(VIEW.within(moves, start)) == {c for c in distances if distances[c] <= moves}
    assert VIEW.distance_to_nearest(start, goals) == min(map(distances.get, goals))


@given(st.lists(st.integers(0, MEDIUM.start.dots), min_size=2, max_size=4))
def test_the_dots_do_not_depend_on_what_was_seen_before(dot_sets):
    for dots in dot_sets:
        left = {cell for bit, cell in enumerate(MEDIUM.maze.dots) if dots >> bit & 1}
        assert set(MEDIUM.view(MEDIUM.start._replace(dots=dots)).dots) == left


@pytest.mark.parametrize("layout", ["small", "p1", "b1", "cliff"])
def test_a_sampled_move_is_one_of_the_outcomes(layout):
    game, rng = choose_game(layout=layout).build(), random.Random(0)
    view = game.view(game.start)
    for _ in range(30):
        action = rng.choice(view.actions)
        outcomes = view.outcomes(action)
        assert sum(each.probability for each in outcomes) == pytest.approx(1)
        view, reward = view.sample(action, rng)
        assert (view.state, reward) in [(each.view.state, each.reward) for each in outcomes]
        view = game.view(game.start) if view.over else view


@given(st.integers(0, 10**9))
def test_a_generated_maze_is_connected_and_has_no_dead_end(seed):
    drawn = choose_game(layout=f"generated:{seed}").build().maze
    assert drawn.distances_from(drawn.pacman).keys() == drawn.exits.keys()
    assert min(map(len, drawn.exits.values())) >= 2
    assert (len(drawn.ghosts), len(drawn.capsules)) == (2, 4)
