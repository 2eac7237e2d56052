"""Play games in this process, with a student's agent in a child process that only names moves."""

import hashlib
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any, NamedTuple

import msgspec

from lookaround_play.core.chance import Stream, generator
from lookaround_play.course.assignments import child as limits
from lookaround_play.course.assignments.child import Files, Reply
from lookaround_play.course.assignments.contestant import (
    MAZE_MOVES,
    MEAN_GAME_SECONDS,
    TRAINING_SECONDS,
    Player,
    maze_environment,
)
from lookaround_play.course.assignments.format import Manifest
from lookaround_play.course.assignments.worker import LOADING_SECONDS, TOO_BIG
from lookaround_play.games.grid import Outcome
from lookaround_play.games.pacman import GHOST_REWARD
from lookaround_play.learning.learner import Frame
from lookaround_play.render.scene import Board

_WORKER = "lookaround_play.course.assignments.contestant_worker"
_LONGEST_REPLY = 50_000_000  # bytes, for all that an agent has learnt
_MOST_SAVED = 5  # seconds that quick games can save up for slow ones
_SLOW = (
    f"It may use {TRAINING_SECONDS} s to train, and then {MEAN_GAME_SECONDS} s a game on average."
)
_decode = msgspec.json.Decoder(Reply).decode


class AgentError(Exception):
    def __init__(self, reply: Reply, player: object = None) -> None:
        self.reply, self.player = reply, player


class RemotePlayer:
    """Any of its methods may raise `AgentError`. After that, the child is gone."""

    def __init__(self, child: "subprocess.Popen[bytes]") -> None:
        self._child: Any = child
        self._allowed, self._used = float(LOADING_SECONDS), 0.0  # seconds of processor time
        self._stop: Reply | None = None
        self._waited, self._asked_at = 0.0, 0.0

    def train(self) -> None:
        self._allowed += TRAINING_SECONDS
        self.ask(b"train")

    def begin(self, drawing: str) -> None:
        self._allowed = min(self._allowed + MEAN_GAME_SECONDS, self._used + _MOST_SAVED)
        self.ask(b"begin", drawing)

    def choose(self, state: Any) -> int:
        return self.ask(b"choose", state)  # type: ignore[no-any-return]

    def ask(self, request: bytes, content: Any = None) -> Any:
        self._asked_at, reply = monotonic(), None
        with suppress(OSError, ValueError, RecursionError, msgspec.DecodeError):
            self._child.stdin.write(b"%b %b\n" % (request, msgspec.json.encode(content)))
            self._child.stdin.flush()
            reply = _decode(self._child.stdout.readline(_LONGEST_REPLY))
        self._waited, self._asked_at = self._waited + monotonic() - self._asked_at, 0.0
        if reply is None or reply.error:
            raise AgentError(reply or self._stop or self._last_words(), self)
        return reply.value

    def supervise(self, done: threading.Event, cancelled: threading.Event) -> None:
        while not done.wait(0.1) and self._stop is None:
            (used, memory), asked_at = limits.usage(self._child), self._asked_at
            self._used = used
            waited = self._waited + (monotonic() - asked_at if asked_at else 0)
            if memory > limits.MAX_MEMORY:
                self._stop = Reply(error="MemoryError", what=TOO_BIG)
            elif used > self._allowed:
                self._stop = Reply(error="Timeout", what=f"It is too slow. {_SLOW}")
            elif (used and waited > limits.WALL_TIME_FACTOR * max(used, 1)) or cancelled.is_set():
                self._stop = Reply(error="Timeout", what=limits.WAITING)
        limits.kill(self._child)

    def _last_words(self) -> Reply:
        """A child that ran out of time between two requests has said so, and then ended."""
        limits.kill(self._child)
        with suppress(OSError, ValueError, RecursionError, msgspec.DecodeError):
            if (reply := _decode(self._child.stdout.readline(limits.MAX_REPLY_BYTES))).error:
                return reply
        return Reply(error="Exited", what=limits.EXITED.format(self._child.returncode))


@contextmanager
def remote_player(
    files: Files, manifest: Manifest, game: str, cancelled: threading.Event | None = None
) -> Iterator[RemotePlayer]:
    """Its file is loaded, and it has not trained yet."""
    with limits.child_process(files, _WORKER, subprocess.PIPE, subprocess.PIPE) as child:
        player, done = RemotePlayer(child), threading.Event()
        events = done, cancelled or threading.Event()
        threading.Thread(target=player.supervise, args=events, daemon=True).start()
        try:
            player.ask(b"", [manifest.file, game, list(manifest.libraries)])
            yield player
        finally:
            done.set()
            limits.kill(child)
            for pipe in filter(None, (child.stdin, child.stdout)):
                with suppress(OSError):
                    pipe.close()


def checked_choice(player: Player, state: Any, legal: int) -> int:
    choice = player.choose(state)
    if type(choice) is not int or not 0 <= choice < legal:
        raise AgentError(Reply(error="IllegalMoveError", what="Its move is not legal."), player)
    return choice


class MazeGame(NamedTuple):
    """The seed gives the maze and the ghosts' luck, so the moves are enough to replay it."""

    seed: str
    choices: bytes = b""
    score: float = 0.0
    won: bool = False
    ghosts_eaten: int = 0  # counted only in a win
    failure: Reply | None = None

    @property
    def board(self) -> Board:
        return maze_environment(self.seed).board

    def frames(self) -> Iterator[Frame]:
        env, rng = maze_environment(self.seed), luck(self.seed)
        state = env.game.start
        yield Frame(env.game.sprites(state))
        for choice in self.choices:
            _, action, state, reward, outcome, _ = env.step(
                state, env.game.actions(state)[choice], rng
            )
            yield Frame(env.game.sprites(state), reward, outcome, action)


def luck(seed: str) -> Any:
    return generator(int.from_bytes(hashlib.sha256(seed.encode()).digest()), Stream.PLAY)


def play_maze(player: Player, seed: str) -> MazeGame:
    env, rng = maze_environment(seed), luck(seed)
    game: Any = env.game
    state, choices, score, outcome = game.start, bytearray(), 0.0, Outcome.PLAYING
    try:
        player.begin(env.spec.drawing)
        while not outcome and len(choices) < MAZE_MOVES:
            actions = game.actions(state)
            choices.append(checked_choice(player, state, len(actions)))
            _, _, state, reward, outcome, _ = env.step(state, actions[choices[-1]], rng)
            score += reward
    except AgentError as error:
        return MazeGame(seed, bytes(choices), score, failure=error.reply)
    points, won = game.scoring, outcome == Outcome.WON
    without_ghosts = points.turn * len(choices) + points.prize * len(game.maze.dots) + points.win
    eaten = round((score - without_ghosts) / GHOST_REWARD) if won else 0
    return MazeGame(seed, bytes(choices), score, won, eaten)
