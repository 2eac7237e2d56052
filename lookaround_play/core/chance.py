"""The one source of randomness."""

import enum
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol, TypeVar

import numpy as np

from lookaround_play.core.errors import require_between

T = TypeVar("T")
Odds = Sequence[tuple[T, float]]
"""The things that may happen, each with a probability above zero."""


class Stream(enum.IntEnum):
    """Each purpose draws from its own stream, so testing or watching never changes training."""

    TRAINING = 0
    TESTING = 1
    NOISE = 2
    PLAY = 3


def require_seed(seed: int) -> None:
    require_between("seed", seed, 0, 2**63 - 1)


def generator(seed: int, stream: Stream, *index: int) -> np.random.Generator:
    """An independent generator for each seed, purpose and index (which agent, say)."""
    sequence = np.random.SeedSequence(seed, spawn_key=(stream, *index))
    return np.random.Generator(np.random.SFC64(sequence))


class Seed(NamedTuple):
    """The seed of one learner: the user's number, and which of many learners this is."""

    number: int
    learner: tuple[int, ...] = ()

    def generator(self, stream: Stream, *more: int) -> np.random.Generator:
        return generator(self.number, stream, *self.learner, *more)

    def for_python(self) -> int | str:
        """A seed for the standard library's `random`."""
        return repr(tuple(self)) if self.learner else self.number


class Chance(Protocol):
    """Every random event in a grid game's rules is one call to `pick`."""

    def pick(self, odds: Odds[T]) -> T: ...


class Dice:
    """Chance for playing: picks at random."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._random = rng.random

    def pick(self, odds: Odds[T]) -> T:
        draw = self._random()
        for event, probability in odds:
            draw -= probability
            if draw < 0:
                return event
        return odds[-1][0]


def every_branch(rules: Callable[[Chance], T]) -> Iterator[tuple[T, float]]:
    """Run `rules` once for each way that its picks can fall; yield each result and its chance."""
    script = _Script()
    while True:
        script.depth, script.probability = 0, 1.0
        yield rules(script), script.probability
        # Count down like an odometer: the last pick that has options left takes its next one.
        while script.picks and script.picks[-1] == 0:
            script.picks.pop()
        if not script.picks:
            return
        script.picks[-1] -= 1


class _Script:
    """Chance for enumerating: repeats the picks so far, then takes the last option of new ones."""

    def __init__(self) -> None:
        self.picks: list[int] = []
        self.depth = 0
        self.probability = 1.0

    def pick(self, odds: Odds[T]) -> T:
        if self.depth == len(self.picks):
            self.picks.append(len(odds) - 1)
        event, probability = odds[self.picks[self.depth]]
        self.depth += 1
        self.probability *= probability
        return event
