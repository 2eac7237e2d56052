"""Turn keys and the mouse into pushes on an arcade paddle.

A terminal does not report that a key was released. A held key arrives as one press, a gap of up to
0.7 seconds, and then fast repeats. So one press gives a short push that fades to a weak one, which
lasts through the gap. Repeats give a full push, and the push ends when they stop.
"""

import math
from collections.abc import Mapping

from lookaround_play.games.arcade.physics import DRAG, THRUST

_LONGEST_GAP = 0.7  # seconds before a held key starts to repeat,
_SLOWEST_REPEAT = 0.13  # and between its repeats
_SHORTEST_HOLD = 0.06
_NUDGE = 0.07  # seconds in which a single press fades
_DRIFT = 0.14  # to this fraction of a full push

# With no push, a paddle slides on for this many times the length of its last step.
_COAST = DRAG / (1 - DRAG)


class Paddle:
    def __init__(self, keys: Mapping[str, int], *, latched: bool = False) -> None:
        """`keys` gives each key's push. A `latched` key holds until it is released or opposed."""
        self.keys, self._latched = keys, latched
        self._held: list[str] | None = None  # None until the front end reports a release
        self._direction = 0
        self._age = math.inf  # seconds since the last press
        self._hold = 0.0  # how long a repeat lasts; 0 for a single press
        self._target: float | None = None

    def press(self, key: str) -> None:
        direction = self.keys[key]
        if self._held is not None:
            self._held = [*(other for other in self._held if other != key), key]
        elif self._latched and direction == -self._direction:
            direction = 0
        repeats = direction == self._direction and self._age <= _SLOWEST_REPEAT
        self._hold = min(max(2 * self._age, _SHORTEST_HOLD), _SLOWEST_REPEAT) if repeats else 0.0
        self._direction, self._age, self._target = direction, 0.0, None

    def release(self, key: str) -> None:
        if self._held is None and key not in self.keys and self._direction:
            return  # the key that is moving the paddle may still be down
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
