"""Questions that are marked on how well the student's agent plays mazes that it has never seen.

Games go on until the result is sure enough, by Wald's sequential test. An agent whose true share
of good games is `target` or more fails, and one whose share is `floor` or less passes, with a
chance of about `RISK` each.
"""

import math
import threading
from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple

from lookaround_play.course.assignments.child import Files, Reply
from lookaround_play.course.assignments.contestant import MAZE_MOVES, PACMAN, maze_environment
from lookaround_play.course.assignments.format import Manifest, Play, Question
from lookaround_play.course.assignments.referee import (
    AgentError,
    MazeGame,
    play_maze,
    remote_player,
)
from lookaround_play.render.scene import Sprite

RISK, MOST_GAMES = 0.0025, 600
_REPLAYED = 5
_SYMBOLS = {"dot": ".", "capsule": "o", "pacman": "P", "ghost": "G", "scared": "g", "flashing": "g"}


class Verdict(NamedTuple):
    summary: str
    failure: Reply | None = None
    games: Sequence[MazeGame] = ()  # a few that went wrong


def decision(play: Play, good: int, games: int) -> bool | None:
    """Whether it passes, or None if more games are needed."""
    evidence = good * math.log(play.target / play.floor)
    evidence += (games - good) * math.log((1 - play.target) / (1 - play.floor))
    return evidence > 0 if abs(evidence) >= -math.log(RISK) or games == MOST_GAMES else None


def judge(
    manifest: Manifest,
    files: Files,
    questions: Sequence[Question],
    seed: int | None,
    cancelled: threading.Event | None = None,
) -> list[Verdict]:
    """The agent trains once, and the questions share its games. At home there is no seed."""
    games: list[MazeGame] = []

    def verdict(play: Play) -> Verdict:
        bad = []
        for played in count(1):
            if len(games) < played:
                games.append(
                    play_maze(player, f"test {'at home' if seed is None else seed} {played}")
                )
            if (game := games[played - 1]).failure:
                return Verdict(f"It failed in game {played}.", game.failure, [game])
            bad += [game] * (not game.won or game.ghosts_eaten < play.ghosts)
            if (passed := decision(play, played - len(bad), played)) is not None:
                break
        goal = f" with {play.ghosts} or more ghosts eaten" * bool(play.ghosts)
        summary = (
            f"{played - len(bad)} of {played} games were good. A good game is a win{goal}, on an "
            f"unseen maze. The target is {play.target:.0%}."
        )
        return Verdict(summary) if passed else _failed(summary + _described(weights), bad)

    try:
        with remote_player(files, manifest, PACMAN, cancelled) as player:
            player.train()
            weights = player.ask(b"weights")
            return [verdict(question.play) for question in questions if question.play]
    except AgentError as error:
        return [Verdict("It failed before its first test game.", error.reply)] * len(questions)


def _described(weights: Any) -> str:
    if not isinstance(weights, dict) or not all(type(w) is float for w in weights.values()):
        return ""
    if weights and not any(weights.values()):
        return " Its weights are all still 0. Does `learn` store the new ones?"
    listed = ", ".join(f"{name:.30} {weight:+.3g}" for name, weight in weights.items())
    return f" Its weights: {listed}." if weights else ""


def _failed(summary: str, bad: list[MazeGame]) -> Verdict:
    """Show games of the commonest kind."""
    kinds: dict[str, list[MazeGame]] = {}
    for game in bad:
        timed_out = len(game.choices) == MAZE_MOVES
        kind = "TooFewGhosts" if game.won else "Unfinished" if timed_out else "Caught"
        kinds.setdefault(kind, []).append(game)
    kind = max(kinds, key=lambda kind: len(kinds[kind]))
    game = kinds[kind][0]
    what = {
        "TooFewGhosts": f"it won, and ate only {game.ghosts_eaten}",
        "Unfinished": f"dots were still left after {MAZE_MOVES} moves",
        "Caught": f"it was caught at move {len(game.choices)}",
    }[kind]
    *_, before, _ = game.frames()
    reply = Reply(
        error=kind,
        what=f"In a typical game that went wrong, {what}. This is one move before the end. "
        "G is a ghost, g a scared one, and o a capsule:",
        lines=_picture(game, before.sprites),
    )
    return Verdict(summary, reply, kinds[kind][:_REPLAYED])


def _picture(game: MazeGame, sprites: Sequence[Sprite]) -> list[str]:
    drawing = maze_environment(game.seed).spec.drawing
    rows = [[symbol if symbol == "%" else " " for symbol in row] for row in drawing.split("\n")]
    for sprite in sprites:
        rows[int(sprite.y) + 1][int(sprite.x) + 1] = _SYMBOLS[sprite.role]
    return ["".join(row) for row in rows]
