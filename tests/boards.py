"""Short ways for tests to get at games and tables."""

from functools import cache, partial

from lookaround_play.core.chance import every_branch
from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.games.catalog import GameSpec, choose_game


@cache
def _clean_arena(layout, opponent):
    return GridEnvironment(choose_game(layout=layout, opponent=opponent))


def env(layout="v3", opponent=None, noise=0.0):
    """A shipped board. Its table is made once for all tests."""
    return _clean_arena(layout, opponent).with_noise(noise)


def walled(*rows):
    edge = "%" * (len(rows[0]) + 2)
    return "\n".join([edge, *(f"%{row}%" for row in rows), edge])


def maze_spec(*rows, rules="paper", opponent="random"):
    """PacMan on these rows, with the outer wall added."""
    return GameSpec("pacman", "test", walled(*rows), rules, opponent)


def maze(*rows, **options):
    return maze_spec(*rows, **options).build()


def branches(game, state, action):
    """Every (next state, reward, probability) of one turn."""
    return [(*result, p) for result, p in every_branch(partial(game.step, state, action))]
