"""What the screen shows of an update: its equation, the numbers in that, and its moves."""

import math
import sys
from collections.abc import Callable, Mapping, Sequence
from numbers import Real
from types import FrameType
from typing import Any, NamedTuple


class Equation:
    """Lines of Python such as `"target = reward + gamma * next_value"`.

    They can use the update's local variables, the settings, `reward`, and the value of the action
    before and after the update: `Q` and `new_Q`. A keyword gives a name other words on screen.
    `note` is a sentence to go under the sums. `otherwise` is what to say in their place, after a
    step in which the update did not get that far.
    """

    def __init__(self, *lines: str, note: str = "", otherwise: str = "", **labels: str) -> None:
        self.lines, self.labels, self.note, self.otherwise = lines, labels, note, otherwise


Move = tuple[int, int]  # a state and an action, as indices into Q


class Moves(NamedTuple):
    """Moves for the board to show after an update.

    `function(step, settings, *memory)` returns a list, and the board shows how each one's Q has
    changed. Or it returns a dictionary that gives each a number from 0 to 1.
    """

    title: str
    caption: str
    function: Callable[..., Sequence[Move] | Mapping[Move, float]]
    others: str = ""  # a word for all but the move just played, which then get a star


def is_true(line: str, terms: Mapping[str, float]) -> bool:
    """The screen never shows a false sum, such as the old equation of an edited update."""
    try:
        left, right = (eval(side, {}, dict(terms)) for side in line.split(" = "))
        return math.isclose(left, right, rel_tol=1e-9, abs_tol=1e-9)
    except Exception:  # it may name something that this update did not work out
        return False


def local_numbers(update: Callable[..., object], *args: Any) -> dict[str, float]:
    """Call `update`, and return the numbers that its local variables held at its end.

    This is how a debugger would read them. It leaves the update free of any code for the screen.
    """
    found: dict[str, Any] = {}

    def on_event(frame: FrameType, event: str, _: Any) -> Any:
        if frame.f_code is not update.__code__:
            return None
        if event == "return":
            found.update(frame.f_locals)
        return on_event

    usual = sys.gettrace()
    sys.settrace(on_event)
    try:
        update(*args)
    finally:
        sys.settrace(usual)
    return {name: float(value) for name, value in found.items() if isinstance(value, Real)}
