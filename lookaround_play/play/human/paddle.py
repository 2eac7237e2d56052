"""Keys and the mouse, turned into the pushes on an arcade paddle.

A terminal never says that a key came up. A held key shows as one press, a gap of up to two thirds
of a second, and then quick repeats. So a press is a nudge that fades to a drift, which lasts
through that gap; repeats are full speed; and the paddle stops as soon as they do.
"""

import math
from collections.abc import Mapping

from lookaround_play.games.arcade.physics import DRAG, THRUST

_LONGEST_GAP = 0.7  # seconds before a held key starts to repeat,
_SLOWEST_REPEAT = 0.13  # and between its repeats
_SHORTEST_HOLD = 0.06
_NUDGE = 0.07  # seconds in which a single press fades
_DRIFT = 0.14  # to this share of a full push

# Under drag, a paddle coasts on for this many times its last step.
_COAST = DRAG / (1 - DRAG)


class Paddle:
    def __init__(self, keys: Mapping[str, int], *, latched: bool = False) -> None:
        """`keys` gives each key's push. A `latched` key holds until it is released or opposed."""
        self.keys, self._latched = keys, latched
        self._held: list[str] | None = None  # known only once a release has been heard
        self._direction = 0
        self._age = math.inf  # seconds since the last press
        self._hold = 0.0  # how long a repeat lasts; 0 for a single press
        self._target: float | None = None

    def press(self, key: str) -> None:
        way = self.keys[key]
        if self._held is not None:
            self._held = [*(other for other in self._held if other != key), key]
        elif self._latched and way == -self._direction:
            way = 0
        repeats = way == self._direction and self._age <= _SLOWEST_REPEAT
        self._hold = min(max(2 * self._age, _SHORTEST_HOLD), _SLOWEST_REPEAT) if repeats else 0.0
        self._direction, self._age, self._target = way, 0.0, None

    def release(self, key: str) -> None:
        if self._held is None and key not in self.keys and self._direction:
            return  # the key that is moving the paddle may well be down still
        self._held = [other for other in self._held or () if other != key]
        self._direction = self.keys[self._held[-1]] if self._held else 0

    def follow(self, position: float) -> None:
        self._target, self._direction = position, 0

    def advance(self, seconds: float) -> None:
        self._age += seconds

    def push(self, position: float, velocity: float) -> float:
        if self._target is not None:
            gap = self._target - (position + _COAST * velocity)
            return min(max(gap / (_COAST * THRUST), -1.0), 1.0)
        if self._latched or self._held is not None:
            return self._direction
        if self._age > (self._hold or _LONGEST_GAP):
            return 0.0
        return self._direction * (1.0 if self._hold else max(math.exp(-self._age / _NUDGE), _DRIFT))
