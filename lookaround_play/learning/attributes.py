"""What an instance of a user's class has learnt, as plain data: saving it keeps no code."""

import inspect
import math
from collections import deque
from collections.abc import Mapping
from typing import Any

import numpy as np

from lookaround_play.core.errors import InputError

_GIVEN = ("game", "rng")
_COLLECTIONS: dict[str, Any] = {
    each.__name__: each for each in (list, tuple, set, frozenset, deque)
}
_DEEPEST = 50


def attributes_of(instance: Any) -> dict[str, Any]:
    """Numbers, texts, arrays, collections of those, and objects that hold only such things."""
    stored = {}
    for name, value in _members(instance).items():
        try:
            stored[name] = _encoded(value, 0)
        except TypeError as error:
            raise InputError(
                f"{type(instance).__name__}.{name} holds {error}, which cannot be saved. "
                "Keep what it learns in numbers, lists, dictionaries and NumPy arrays."
            ) from None
    return stored


def restore_attributes(instance: Any, stored: Mapping[str, Any]) -> None:
    """The instance is new. Its own containers are refilled, so a `defaultdict` stays one."""
    for name, value in stored.items():
        if name.startswith("__"):
            raise ValueError(f"'{name}' is not an attribute")
        setattr(instance, name, _decoded(value, getattr(instance, name, None)))


def _members(instance: Any) -> dict[str, Any]:
    """A class's own containers count, since its instance may have filled them."""
    names = (n for n in dir(instance) if not n.startswith("__") and n not in _GIVEN)
    found = {name: inspect.getattr_static(instance, name, None) for name in names}
    own = getattr(instance, "__dict__", {})
    return {
        name: getattr(instance, name)
        for name, value in found.items()
        if (name in own and not callable(value))
        or isinstance(value, dict | list | set | deque | np.ndarray)
        or (inspect.ismemberdescriptor(value) and hasattr(instance, name))
    }


def _encoded(value: Any, depth: int) -> Any:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float) and not math.isfinite(value):
        return {"float": str(value)}
    if value is None or isinstance(value, bool | str | float):
        return value
    if isinstance(value, int):
        return int(value) if abs(value) < 2**63 else {"int": hex(value)}
    if depth == _DEEPEST:
        raise TypeError("something that holds itself")
    if isinstance(value, Mapping):
        return {"dict": [[_encoded(part, depth + 1) for part in pair] for pair in value.items()]}
    if isinstance(value, np.ndarray) and value.dtype.kind in "biuf":
        return {"array": [value.dtype.str, value.shape, _encoded(value.ravel().tolist(), depth)]}
    for name, kind in _COLLECTIONS.items():
        if isinstance(value, kind):
            return {name: [_encoded(item, depth + 1) for item in value]}
    if type(value).__module__.startswith(("lookaround_play.", "random", "numpy.random")):
        return {"object": {}}  # a view or a generator is not something learnt
    if not hasattr(value, "__dict__") or callable(value) or inspect.ismodule(value):
        raise TypeError(f"a {type(value).__name__}")
    return {"object": {k: _encoded(v, depth + 1) for k, v in _members(value).items()}}


def _decoded(stored: Any, fresh: Any = None) -> Any:
    """`fresh` is what a new instance has in this place."""
    if not isinstance(stored, dict):
        return stored
    ((kind, content),) = stored.items()
    if kind in ("float", "int"):
        return float(content) if kind == "float" else int(content, 16)
    if kind == "array":
        return np.array(_decoded(content[2]), content[0]).reshape(content[1])
    if kind == "object":
        if fresh is None and content:
            raise ValueError("it holds an object that `__init__` does not make")
        restore_attributes(fresh, content)
        return fresh
    if kind == "dict":
        table = fresh if isinstance(fresh, dict) else {}
        makes = getattr(table, "default_factory", None)
        pairs = ((_decoded(key), value) for key, value in content)
        filled = {k: _decoded(v, table.get(k, makes() if makes else None)) for k, v in pairs}
        table.clear()
        dict.update(table, filled)
        return table
    like = list(fresh) if isinstance(fresh, list | tuple) and len(fresh) == len(content) else None
    items = [*map(_decoded, content, like or [None] * len(content))]
    if isinstance(fresh, deque):
        return deque(items, fresh.maxlen)
    return getattr(fresh if like else None, "_make", _COLLECTIONS[kind])(items)
