"""The game that plays itself beside the home screen's menu."""

from dataclasses import replace
from typing import Any

from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.games.catalog import is_arcade
from lookaround_play.games.pacman import PacMan
from lookaround_play.learning.policies import ValuePolicy, optimal_policy
from lookaround_play.play.launch import open_match
from lookaround_play.play.match import Match
from lookaround_play.play.watch.evaluation import ValueEvaluation
from lookaround_play.run.options import Options

_WARY = 4  # moves from a ghost


class NearestDotPolicy(ValuePolicy):
    """A PacMan who heads for the nearest dot unless a ghost is close. He needs no training."""

    def __init__(self, env: GridEnvironment, game: PacMan) -> None:
        self.name, self.env, self.game = "A script", env, game

    def values(self, state: Any) -> list[float]:
        maze, dots = self.game.maze, self.game.dots_left(state.dots)
        threats = [ghost.cell for ghost in state.ghosts if ghost.fright < _WARY]
        values: list[float] = []
        for action in self.game.actions(state):
            away = maze.distances_from(maze.exits[state.pacman].get(action, state.pacman))
            safety = min([_WARY, *(away.get(cell, _WARY) for cell in threats)])
            values.append(len(away) * safety - min(away.get(dot, len(away)) for dot in dots))
        return values


def preview(options: Options) -> Match:
    """Competent play on the options' board. It may take a moment to open."""
    if is_arcade(options.layout or ""):
        rival = None if options.against_person else options.opponent
        return open_match(replace(options, agent="predict", opponent=rival))
    env, gamma = replace(options, noise=None).grid(), options.discount
    game = env.game
    policy = NearestDotPolicy(env, game) if isinstance(game, PacMan) else optimal_policy(env, gamma)
    return ValueEvaluation(policy, gamma, bare=True)
