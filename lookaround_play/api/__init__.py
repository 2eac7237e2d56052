"""What `import lookaround_play` offers. Keyword arguments are named as the command's options."""

from lookaround_play.api.agents import Agent
from lookaround_play.api.comparing import NoiseMap, Result, compare
from lookaround_play.api.films import Film
from lookaround_play.api.games import Game, make_game
from lookaround_play.api.racing import Race, race
from lookaround_play.api.training import evaluate, train
from lookaround_play.games.pacman_view import PacManView
from lookaround_play.run.facts import Facts
from lookaround_play.run.training import Report

__all__ = [
    "Agent",
    "Facts",
    "Film",
    "Game",
    "NoiseMap",
    "PacManView",
    "Race",
    "Report",
    "Result",
    "compare",
    "evaluate",
    "make_game",
    "race",
    "train",
]
