"""What a front end needs from anything that runs on screen."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from lookaround_play.scene import Direction, Scene

ARROW_KEYS = {
    "up": Direction.UP,
    "down": Direction.DOWN,
    "left": Direction.LEFT,
    "right": Direction.RIGHT,
}


class Control(NamedTuple):
    """One entry in the list of keys on screen."""

    shown: str  # the keys as they are listed: "+ -"
    label: str
    actions: dict[str, Callable[[], None]]  # by the character typed, or "up", "space", "enter"...
    help: str = ""  # a sentence for the help screen


def steering(
    steer: Callable[[Direction], None], keys: dict[str, Direction]
) -> dict[str, Callable[[], None]]:
    return {key: partial(steer, direction) for key, direction in keys.items()}


class Match(ABC):
    """A match never sleeps, reads a clock or draws. Its front end calls these in a loop."""

    controls: Sequence[Control] = ()

    @abstractmethod
    def advance(self, seconds: float) -> None:
        """Move on by this much time."""

    @abstractmethod
    def scene(self) -> Scene: ...

    def summary(self) -> str:
        """A line to leave in the terminal when the match is closed."""
        return ""

    def press(self, key: str) -> None:
        for control in self.controls:
            if key in control.actions:
                control.actions[key]()

    def release(self, key: str) -> None:  # noqa: B027
        """A key came up. Only the window can tell."""

    def point(self, x: float, y: float) -> None:  # noqa: B027
        """The mouse is at this place on the board."""

    def close(self) -> None:  # noqa: B027
        """Stop any work in the background."""
