"""The game that plays itself beside the home screen's menu."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lookaround_play.games.catalog import is_arcade
from lookaround_play.games.pacman import PacMan
from lookaround_play.learning.agents import Agent, optimal_agent
from lookaround_play.mdp.model import Floats
from lookaround_play.play.launch import open_match
from lookaround_play.play.match import Match
from lookaround_play.play.watch.exhibition import Exhibition
from lookaround_play.run.request import Request

_WARY = 4  # moves from a ghost


@dataclass(frozen=True)
class Grazer:
    """A PacMan who heads for the nearest dot unless a ghost is close. He needs no training."""

    game: PacMan
    name: str = "Grazer"

    def values(self, state: Any) -> Floats:
        maze, dots = self.game.maze, self.game.dots_left(state.dots)
        threats = [ghost.cell for ghost in state.ghosts if ghost.fright < _WARY]
        values = []
        for action in self.game.actions(state):
            away = maze.distances_from(maze.exits[state.pacman].get(action, state.pacman))
            safety = min([_WARY, *(away.get(cell, _WARY) for cell in threats)])
            values.append(len(away) * safety - min(away.get(dot, len(away)) for dot in dots))
        return np.array(values, float)


def preview(request: Request) -> Match:
    """Competent play on the request's board. It may take a moment to open."""
    if is_arcade(request.layout or ""):
        rival = None if request.against_person else request.opponent
        return open_match(replace(request, agent="predict", opponent=rival))
    env, gamma = replace(request, noise=None).env(), request.discount()
    game = env.game
    agent: Agent = Grazer(game) if isinstance(game, PacMan) else optimal_agent(env, gamma)
    match = Exhibition(agent, env, gamma)
    match.view = "board"
    return match
