"""Short ways for tests to get at games and tables."""

from functools import cache, partial

from lookaround_play.core.chance import Seed, every_branch
from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.games.catalog import GameSpec, choose_game
from lookaround_play.run.opening import open_training
from lookaround_play.run.options import Options


@cache
def _clean_arena(layout, opponent):
    return GridEnvironment(choose_game(layout=layout, opponent=opponent))


def env(layout="v3", opponent=None, noise=0.0):
    """A shipped board. Its table is made once for all tests."""
    return _clean_arena(layout, opponent).with_noise(noise)


def options_of(**given):
    """As a command has them: settings such as alpha are named beside the other options."""
    return Options.among(given)


def new_learner(place=None, seed=0, **given):
    """A new learner, in an environment or on the board that the options name."""
    if place is None:
        return open_training(options_of(seed=seed, **given)).learner
    asked = options_of(**given)
    return asked.algorithm().learner(place, asked.learner_settings(place)[0], Seed(seed))


def learn(learner, steps, episodes=10**9):
    """Learn for this many more steps, or episodes."""
    last_step, last_episode = learner.steps + steps, learner.episodes + episodes
    while learner.steps < last_step and learner.episodes < last_episode:
        learner.advance(last_episode - learner.episodes, last_step - learner.steps)
    return learner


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
