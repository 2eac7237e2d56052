"""The child process in which a student's agent trains, and then answers with one move at a time.

It is told each state, and nothing else. The game, its luck and its score stay in the parent.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from lookaround_play.core.errors import InputError
from lookaround_play.core.user_code import load_module
from lookaround_play.course.assignments.contestant import CLASS, GAME_SECONDS, PACMAN, Contestant
from lookaround_play.course.assignments.worker import Stopwatch, confine, failure, send
from lookaround_play.games.arcade.pong_rules import Court
from lookaround_play.games.pacman import PacManState
from lookaround_play.learning.attributes import attributes_of
from lookaround_play.learning.free_form import FreeForm
from lookaround_play.learning.own_code import UserCode, berkeley_style


def _load(path: Path, game: str) -> Contestant:
    source = path.read_text("utf-8", "replace")
    if "def getAction(" in source and not re.search(r"def (value|choose)\(", source):
        raise berkeley_style(path.name)
    if not isinstance(kind := getattr(load_module(path), CLASS, None), type):
        raise InputError(f"{path.name} has no class called {CLASS}.")
    sources = {str(file): file.read_text("utf-8", "replace") for file in path.parent.rglob("*.py")}
    return Contestant(FreeForm.of(kind, UserCode(path, sources), CLASS), game)


def _answers(
    file: str, game: str, requests: Any, decode: Any, stopwatch: Stopwatch
) -> Iterator[Any]:
    contestant = _load(Path.cwd() / file, game)
    with contestant.policy.own_state:
        yield None
        for line in requests:
            request, _, content = line.partition(b" ")
            if request == b"choose":
                yield contestant.choose(decode(content))
            elif request == b"begin":
                stopwatch.allow(GAME_SECONDS)
                contestant.begin(msgspec.json.decode(content))
                yield None
            elif request == b"train":
                contestant.train(lambda: stopwatch.allow(GAME_SECONDS))
                yield None
            elif request == b"weights":
                yield contestant.policy.weights
            elif request == b"save":
                yield attributes_of(contestant.policy.instance) if contestant.learner else {}
            else:
                yield contestant.policy.restore(file, {"attributes": msgspec.json.decode(content)})


def main() -> None:
    requests = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # so that input() cannot take a request
    file, game, libraries = msgspec.json.decode(requests.readline())
    decode = msgspec.json.Decoder(PacManState if game == PACMAN else Court).decode
    channel, stopwatch = confine(libraries)
    try:
        for answer in _answers(file, game, requests, decode, stopwatch):
            send({"value": answer}, channel)
    except BaseException as error:
        # An error in their code has been put into words already, but the grader has its own.
        original = error.__context__ if isinstance(error, InputError) else None
        reply = failure(original or error, Path.cwd())
        if isinstance(error, InputError) and not original:
            reply["what"] = str(error)
        send(reply, channel)
    os._exit(0)
