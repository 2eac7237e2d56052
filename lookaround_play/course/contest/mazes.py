"""The PacMan contest: everyone plays the same unseen mazes, with the same luck."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial

from lookaround_play.course.assignments.contestant import (
    MAZE_MOVES,
    PACMAN,
    Contestant,
    Player,
    PolicyPlayer,
)
from lookaround_play.course.assignments.referee import (
    AgentError,
    MazeGame,
    play_maze,
    remote_player,
)
from lookaround_play.course.contest.entrants import MANIFEST, Entrant, Performance, unreadable
from lookaround_play.experiments.parallel import in_parallel
from lookaround_play.learning.policies import RandomPolicy
from lookaround_play.run.agents import RANDOM, built_in
from lookaround_play.run.training import Progress

OURS = (RANDOM, "approximate-q")
GAMES = 100
FORFEIT = -500.0 - MAZE_MOVES  # the score of a game that an entry could not finish


def seeds(seed: int, games: int) -> list[str]:
    return [f"contest {seed} {game}" for game in range(games)]


def play_all(
    entrants: Sequence[Entrant], seed: int, games: int, jobs: int | None, progress: Progress
) -> list[Performance]:
    found: list[Performance] = []
    with closing(
        in_parallel(partial(_play, seeds(seed, games)), entrants, jobs, threads=False)
    ) as results:
        for performance in results:
            found.append(performance)
            progress(len(found))
    return found


def _play(mazes: list[str], entrant: Entrant, stop: threading.Event) -> Performance:
    games: list[MazeGame] = []
    try:
        with _trained(entrant) as player:
            for maze in mazes:
                if (game := play_maze(player, maze)).failure:
                    raise AgentError(game.failure)
                games.append(game)
        failure = None
    except AgentError as error:
        failure = error.reply
    missing = len(mazes) - len(games)
    scores, wins = [game.score for game in games], [game.won for game in games]
    best = max(games, key=lambda game: game.score, default=None)
    return Performance(scores + [FORFEIT] * missing, wins + [False] * missing, best, failure)


@contextmanager
def _trained(entrant: Entrant) -> Iterator[Player]:
    if failure := unreadable(entrant):
        raise AgentError(failure)
    if not entrant.ours:
        with remote_player(entrant.files, MANIFEST, PACMAN) as player:
            player.train()
            yield player
    elif entrant.name == RANDOM:
        yield PolicyPlayer(RandomPolicy)
    else:
        (contestant := Contestant(built_in(entrant.name), PACMAN)).train()
        yield contestant
