"""What a front end needs from anything that runs on screen."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial

from lookaround_play.render.controls import Control
from lookaround_play.render.scene import Direction, Scene, Sound

LONGEST_FRAME = 0.1  # seconds; after a stall the game slows down, and does not leap ahead
ARROW_KEYS = {
    "up": Direction.UP,
    "down": Direction.DOWN,
    "left": Direction.LEFT,
    "right": Direction.RIGHT,
}
WASD_KEYS = dict(zip("wsad", ARROW_KEYS.values(), strict=True))
CLICK, FOCUS_LOST = "click", "focus lost"  # a front end sends these as it sends keys


def press_among(controls: Sequence[Control], key: str) -> bool:
    """Returns whether the key meant anything. A capital with no use of its own is Caps Lock."""
    actions = {key: act for control in controls for key, act in control.actions.items()}
    if action := actions.get(key) or actions.get(key.lower()):
        action()
    return action is not None


def steering(
    steer: Callable[[Direction], None], keys: dict[str, Direction]
) -> dict[str, Callable[[], None]]:
    return {key: partial(steer, direction) for key, direction in keys.items()}


def speed_control(label: str, change: Callable[[int], None]) -> Control:
    slower, faster = partial(change, -1), partial(change, 1)
    return Control("-/+", label, {"-": slower, "+": faster, "=": faster}, "Slower or faster.")


class Match(ABC):
    """A match never sleeps, reads a clock or draws. Its front end calls these in a loop."""

    about = ""  # for the help screen: what is going on
    _unheard: tuple[Sound, ...] = ()

    @property
    def has_movement_keys(self) -> bool:
        """Whether w, a, s and d mean places on the keyboard, whatever is printed there."""
        return False

    @property
    @abstractmethod
    def controls(self) -> Sequence[Control]: ...

    @abstractmethod
    def advance(self, seconds: float) -> None:
        """Move on by this much time."""

    @abstractmethod
    def scene(self) -> Scene: ...

    def still(self) -> Scene:
        """The game as the rules have it, with nothing in mid-glide: what a recording keeps."""
        return self.scene()

    def summary(self) -> str:
        """A line to leave in the terminal when the match is closed."""
        return ""

    def sound(self, name: Sound) -> None:
        """Report an event. One of each kind is kept, so a silent front end need never ask."""
        if name not in self._unheard:
            self._unheard += (name,)

    def sounds(self) -> Sequence[Sound]:
        """The events since the last call, oldest first."""
        unheard, self._unheard = self._unheard, ()
        return unheard

    def press(self, key: str) -> bool:
        """Returns whether the key meant anything."""
        return press_among(self.controls, key)

    def release(self, key: str) -> None:  # noqa: B027
        """A key came up. Only the window can tell."""

    def point(self, x: float, y: float) -> None:  # noqa: B027
        """The mouse is at this place on the board."""

    def close(self) -> None:  # noqa: B027
        """Stop any work in the background."""


class MatchWrapper(Match):
    """Hands everything on to another match. A subclass overrides what it adds."""

    inner: Match

    @property
    def about(self) -> str:  # type: ignore[override]
        return self.inner.about

    @property
    def has_movement_keys(self) -> bool:
        return self.inner.has_movement_keys

    @property
    def controls(self) -> Sequence[Control]:
        return self.inner.controls

    def advance(self, seconds: float) -> None:
        self.inner.advance(seconds)

    def scene(self) -> Scene:
        return self.inner.scene()

    def still(self) -> Scene:
        return self.inner.still()

    def summary(self) -> str:
        return self.inner.summary()

    def sounds(self) -> Sequence[Sound]:
        return self.inner.sounds()

    def press(self, key: str) -> bool:
        return self.inner.press(key)

    def release(self, key: str) -> None:
        self.inner.release(key)

    def point(self, x: float, y: float) -> None:
        self.inner.point(x, y)

    def close(self) -> None:
        self.inner.close()
