"""Let an experiment use any function that the checks accept."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any


def as_checked(function: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap a function so that it gets copies of its arguments, and its iterables become lists."""
    return lambda *args: _fresh(function(*map(_fresh, args)))


def _fresh(value: Any) -> Any:
    if isinstance(value, float | int | str):
        return value
    if isinstance(value, Mapping):
        return {key: _fresh(item) for key, item in value.items()}
    if hasattr(value, "_make"):  # a named tuple
        return value._make(map(_fresh, value))
    if hasattr(value, "tolist"):  # NumPy's
        return value.tolist()
    return [_fresh(item) for item in value] if isinstance(value, Iterable) else value
