"""Who may visit now. A browser has one place, which is held for a while after it leaves."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

HELD_FOR = 60  # seconds: enough for a reload, or for a network to come back


@dataclass
class _Place:
    give_up: Callable[[], None]  # ends the latest visit
    held_until: float = math.inf
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


class Places:
    def __init__(self, count: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._count, self._clock = count, clock
        self._taken: dict[str, _Place] = {}

    def has_room_for(self, browser: str) -> bool:
        now = self._clock()
        self._taken = {who: place for who, place in self._taken.items() if place.held_until > now}
        return browser in self._taken or len(self._taken) < self._count

    @asynccontextmanager
    async def take(self, browser: str, give_up: Callable[[], None]) -> AsyncIterator[None]:
        """Ends the browser's earlier visit and waits for it, so that two never share a folder."""
        if place := self._taken.get(browser):
            place.give_up()
            place.give_up, place.held_until = give_up, math.inf
        else:
            place = self._taken[browser] = _Place(give_up)
        try:
            async with place.turn:
                yield
        finally:
            if place.give_up is give_up:
                place.held_until = self._clock() + HELD_FOR
