"""Give things numbers, in the order in which they are first met."""

from typing import Generic, TypeVar

T = TypeVar("T")


class Numbering(Generic[T], dict[T, int]):
    """Looking up a new key gives it the next number. `listed[number]` is the way back."""

    def __init__(self) -> None:
        self.listed: list[T] = []

    def __missing__(self, key: T) -> int:
        self[key] = number = len(self.listed)
        self.listed.append(key)
        return number
