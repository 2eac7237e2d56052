"""The keys that a screen lists, with what each does."""

from collections.abc import Callable, Mapping
from typing import NamedTuple


class Control(NamedTuple):
    """One entry in the list of keys on screen."""

    shown: str  # the keys as they are listed: "+ -"
    label: str
    actions: Mapping[str, Callable[[], None]]  # by the character typed, or "up", "enter"...
    help: str = ""  # a sentence for the help screen

    @property
    def meaning(self) -> str:
        return self.help or f"{self.label.capitalize()}."


def screen_keys(leave: str, *, q_may_move: bool = False) -> list[Control]:
    """The keys that every screen lists last. `leave` is the label of q and Esc."""
    return [Control("?", "help", {}), Control("esc" if q_may_move else "q", leave, {})]
