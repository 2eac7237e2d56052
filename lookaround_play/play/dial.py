"""Settings that keys turn up and down."""

from collections.abc import Sequence


def next_notch(value: float, notches: Sequence[float], way: int) -> float:
    """The next notch above `value` (way 1) or below it (way -1), or `value` if there is none."""
    beyond = [notch for notch in notches if (notch - value) * way > 0]
    return min(beyond, key=lambda notch: abs(notch - value), default=value)
