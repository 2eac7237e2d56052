"""A student's class trained and tested as the check does it, for the project's experiment."""

from typing import Any

from lookaround_play.course.assignments.contestant import CLASS, PACMAN, Contestant
from lookaround_play.course.assignments.referee import MazeGame, play_maze
from lookaround_play.learning.free_form import FreeForm
from lookaround_play.learning.own_code import code_of_class


def trial(kind: type, games: int) -> tuple[Any, list[MazeGame]]:
    """Returns the trained instance, and its games. The mazes are the same in every call."""
    contestant = Contestant(FreeForm.of(kind, code_of_class(kind), CLASS), PACMAN)
    contestant.train()
    played = [play_maze(contestant, f"trial {number}") for number in range(games)]
    return contestant.policy.instance, played
