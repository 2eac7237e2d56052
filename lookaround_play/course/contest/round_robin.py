"""The Pong contest: everyone plays everyone, and each serve is played from both sides."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import Any, NamedTuple

from lookaround_play.course.assignments.child import Reply
from lookaround_play.course.assignments.contestant import PONG, Player
from lookaround_play.course.assignments.referee import (
    AgentError,
    checked_choice,
    luck,
    remote_player,
)
from lookaround_play.course.contest.entrants import MANIFEST, Entrant, Performance, unreadable
from lookaround_play.experiments.parallel import in_parallel
from lookaround_play.games.arcade import pong
from lookaround_play.games.arcade.pong_rules import PUSHES, ArcadePong, Court, serve
from lookaround_play.learning.learner import Frame
from lookaround_play.render.scene import Board
from lookaround_play.run.agents import RANDOM, find_player
from lookaround_play.run.training import Progress

OURS = (RANDOM, "follow", "predict", "champion")
_AT_ONCE = 6  # entries that stay running while the others come to play them
_PUSHES = [*PUSHES.values()]


class Point(NamedTuple):
    """As one player sees it, from the right-hand side."""

    first: Court
    choices: bytes
    rival_choices: bytes
    result: int

    @property
    def board(self) -> Board:
        return pong.BOARD

    def mirrored(self) -> "Point":
        return Point(self.first.mirrored(), self.rival_choices, self.choices, -self.result)

    def frames(self) -> Iterator[Frame]:
        court, rules = self.first, ArcadePong()
        yield Frame(rules.sprites(court))
        for choice, rival in zip(self.choices, self.rival_choices, strict=True):
            court = court.after(_PUSHES[choice], _PUSHES[rival])
            yield Frame(rules.sprites(court), court.result, rules.outcome(court))


Matches = dict[tuple[int, int], list[Point]]  # by the places of two entrants; the first's side


class _Side(NamedTuple):
    place: int
    entrant: Entrant
    learnt: Any = None


class _Ours:
    def __init__(self, name: str) -> None:
        self._player: Any = find_player(name, PONG)

    def begin(self, drawing: str) -> None:
        self._rng = luck("ours")

    def choose(self, state: Court) -> int:
        return _PUSHES.index(self._player(state[:-1], self._rng.random()))


def usual_points(entrants: int) -> int:
    """For each pair. A big class has many pairs, so each plays fewer."""
    return min(max(2 * (5_000 // entrants**2), 2), 20)


def play_all(
    entrants: Sequence[Entrant], seed: int, points: int, jobs: int | None, progress: Progress
) -> tuple[list[Performance], Matches]:
    """An entry that fails is taken out with all its matches, so that it costs nobody else."""
    failures: dict[int, Reply] = {}
    sides, matches = list[_Side](), Matches()
    with closing(in_parallel(_train, entrants, jobs, threads=False)) as results:
        for place, learnt in enumerate(results):
            if isinstance(learnt, Reply):
                failures[place] = learnt
            else:
                sides.append(_Side(place, entrants[place], learnt))
            progress((place + 1) // 2)
    tasks = [sides[first:] for first in range(0, len(sides), _AT_ONCE)]
    with closing(
        in_parallel(partial(_play_hosts, seed, points), tasks, jobs, threads=False)
    ) as parts:
        for done, (played, failed) in enumerate(parts, 1):
            matches, failures = matches | played, failed | failures
            progress(len(entrants) * (len(tasks) + done) // (2 * len(tasks)))

    matches = {pair: own for pair, own in matches.items() if failures.keys().isdisjoint(pair)}
    matches |= {(b, a): [*map(Point.mirrored, own)] for (a, b), own in matches.items()}
    by_place: list[list[Point]] = [[] for _ in entrants]
    for (place, _), own in sorted(matches.items()):
        by_place[place] += own
    return [_performance(own, failures.get(place)) for place, own in enumerate(by_place)], matches


def _performance(points: list[Point], failure: Reply | None) -> Performance:
    """Its best point is its longest rally that it won."""
    if failure:
        return Performance([-1.0], [False], None, failure)
    best = max(points, key=lambda point: (point.result, len(point.choices)))
    return Performance([float(p.result) for p in points], [p.result > 0 for p in points], best)


def _train(entrant: Entrant, stop: threading.Event) -> Any:
    """What it has learnt, or why it failed. A trial point finds most faults early."""
    if entrant.ours or not entrant.files:
        return unreadable(entrant)
    try:
        with remote_player(entrant.files, MANIFEST, PONG) as player:
            player.train()
            learnt = player.ask(b"save")
            _play_point(serve(luck("trial")), player, _Ours("follow"))
    except AgentError as error:
        return error.reply
    return learnt


@contextmanager
def _ready(side: _Side) -> Iterator[Player]:
    if side.entrant.ours:
        yield _Ours(side.entrant.name)
    else:
        with remote_player(side.entrant.files, MANIFEST, PONG) as player:
            player.ask(b"restore", side.learnt)
            yield player


def _play_hosts(
    seed: int, points: int, sides: list[_Side], stop: threading.Event
) -> tuple[Matches, dict[int, Reply]]:
    """The first few are the hosts. Each plays all those after it."""
    serves = [serve(luck(f"contest {seed} {number}")) for number in range(-(-points // 2))]
    matches, failures, hosts = Matches(), dict[int, Reply](), dict[int, Player]()
    with ExitStack() as staying:
        for number, side in enumerate(sides):
            with ExitStack() as visiting:
                try:
                    guest = (staying if number < _AT_ONCE else visiting).enter_context(_ready(side))
                except AgentError as error:
                    failures[side.place] = error.reply
                    continue
                for place, host in hosts.items():
                    if failures.keys().isdisjoint((place, side.place)):
                        try:
                            both = (
                                court for first in serves for court in (first, first.mirrored())
                            )
                            matches[place, side.place] = [_play_point(c, host, guest) for c in both]
                        except AgentError as error:
                            failures[place if error.player is host else side.place] = error.reply
                if number < _AT_ONCE:
                    hosts[side.place] = guest
    return matches, failures


def _play_point(first: Court, right: Player, left: Player) -> Point:
    right.begin("")
    left.begin("")
    court, choices, rival_choices = first, bytearray(), bytearray()
    while not court.result and len(choices) < pong.STEP_LIMIT:
        choices.append(checked_choice(right, court, len(_PUSHES)))
        rival_choices.append(checked_choice(left, court.mirrored(), len(_PUSHES)))
        court = court.after(_PUSHES[choices[-1]], _PUSHES[rival_choices[-1]])
    return Point(first, bytes(choices), bytes(rival_choices), court.result)
