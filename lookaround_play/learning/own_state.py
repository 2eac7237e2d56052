"""Global state that a user's code can reach, kept apart for each agent so that seeds repeat."""

import copy
import inspect
import random
import threading
from collections import deque
from functools import partial
from types import CodeType
from typing import Any

import numpy as np

from lookaround_play.core.chance import Seed
from lookaround_play.core.errors import InputError
from lookaround_play.learning.own_code import UserCode, first_line

_PLAIN = (int, float, str, type(None), list, dict, set, deque, tuple)
_CHANGEABLE = (*_PLAIN, np.ndarray, np.generic, np.random.Generator, random.Random)


class OwnState:
    """Inside `with`, the globals are this agent's. Afterwards the caller's are put back.

    `random` and `np.random` follow the agent's seed. In an experiment, each agent also has its own
    copy of the module and class variables that `entries`, its functions or its class, can reach.
    """

    _lock = threading.RLock()

    def __init__(self, code: UserCode | None, seed: Seed, *entries: Any) -> None:
        self._depth, self._randomness = 0, None
        self._variables: list[tuple[Any, str]] = []
        self._values: list[Any] = []
        if code:
            legacy = np.random.RandomState(np.random.MT19937([seed.number, *seed.learner]))
            self._randomness = random.Random(seed.for_python()).getstate(), legacy.get_state()
        if code and seed.learner:
            with self._lock:
                self._variables = _reach(code, entries)[0]
                self._values = copy.deepcopy([_read(*each) for each in self._variables])

    def __deepcopy__(self, memo: dict[int, Any]) -> "OwnState":
        twin = copy.copy(self)  # the variables' homes are shared, and their values are not
        twin._values = copy.deepcopy(self._values, memo)
        return twin

    def __enter__(self) -> None:
        if self._randomness:
            self._lock.acquire()
            if not self._depth:
                self._swap()
            self._depth += 1

    def __exit__(self, *_: object) -> None:
        if self._randomness:
            self._depth -= 1
            if not self._depth:
                self._swap()
            self._lock.release()

    def _swap(self) -> None:
        coming: Any = self._randomness
        self._randomness = random.getstate(), np.random.get_state()
        random.setstate(coming[0])
        np.random.set_state(coming[1])
        values, self._values = self._values, [_read(*each) for each in self._variables]
        for (home, name), value in zip(self._variables, values, strict=True):
            (home.__setitem__ if isinstance(home, dict) else partial(setattr, home))(name, value)


def _read(home: Any, name: str) -> Any:
    return (home if isinstance(home, dict) else vars(home))[name]


def own_functions(code: UserCode, *entries: Any) -> list[Any]:
    """The user's functions that these functions and classes can reach, in the order met."""
    reached = _reach(code, entries)[1]
    return [*dict.fromkeys(f for f in reached if inspect.isfunction(f) and _is_in(f, code))]


def require_on_policy(code: UserCode | None, update: Any, on_policy: bool) -> None:
    functions = own_functions(code, update) if code and not on_policy else []
    if code and (where := first_line(code, functions, r"[^#]*\.next_action\b")):
        raise InputError(
            f"step.next_action needs on_policy=True in ALGORITHM. It is used in {where}"
        )


def _reach(code: UserCode, entries: tuple[Any, ...]) -> tuple[list[tuple[Any, str]], list[Any]]:
    """The variables, each as a class or a module's dictionary and a name; and all else."""
    variables, reached, seen = [], list(entries), set[tuple[int, str]]()
    for thing in reached:
        for home, name in _names_in(thing, code):
            if (id(home), name) not in seen:
                seen.add((id(home), name))
                value = _read(home, name)
                if not isinstance(value, _CHANGEABLE) and not _is_theirs(type(value), code):
                    reached.append(getattr(value, "__func__", value))
                elif not name.startswith("__"):
                    variables.append((home, name))
    return variables, reached


def _names_in(thing: Any, code: UserCode) -> list[tuple[Any, str]]:
    if inspect.isclass(thing):
        own = [base for base in thing.__mro__ if _is_theirs(base, code)]
        return [(base, name) for base in own for name in vars(base)]
    if inspect.ismodule(thing) and getattr(thing, "__file__", None) in code.sources:
        return [(vars(thing), name) for name in vars(thing)]
    if inspect.isfunction(thing) and _is_in(thing, code):
        names = _global_names(thing.__code__)
        return [(thing.__globals__, name) for name in names if name in thing.__globals__]
    return []


def _is_theirs(kind: type, code: UserCode) -> bool:
    methods = (member for _, member in inspect.getmembers_static(kind, inspect.isfunction))
    return any(_is_in(method, code) for method in methods)


def _is_in(function: Any, code: UserCode) -> bool:
    return function.__code__.co_filename in code.sources


def _global_names(body: CodeType) -> list[str]:
    inner = (part for part in body.co_consts if isinstance(part, CodeType))
    return [*body.co_names, *(name for part in inner for name in _global_names(part))]
