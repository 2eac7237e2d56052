"""The compiled loop of one tabular algorithm, or the reason why it has none."""

import re
import threading
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lookaround_play.core.jit import compiled, jitable
from lookaround_play.learning.own_code import UserCode, first_line
from lookaround_play.learning.own_state import own_functions
from lookaround_play.learning.table_loop import PLAIN_PYTHON, make_loop, with_tests

if TYPE_CHECKING:
    from lookaround_play.learning.tabular import Tabular

# Compiled code would draw from a generator of Numba's own, which no seed of ours reaches.
_GLOBAL_DRAW = r"[^#]*(\b(np|numpy)\.random\.[a-z]|(?<![.\w])random\.[a-z])"


class NotCompiledWarning(UserWarning):
    """A user's algorithm works, but only at the speed of plain Python."""


class Kernels:
    def __init__(self, algorithm: "Tabular", actions: int) -> None:
        self._code, self._lock = algorithm.code, threading.Lock()
        self.ready, self.obstacle, self._told = False, "", False
        checked = algorithm.code is not None
        file = algorithm.update.__code__.co_filename
        own = own_functions(algorithm.code or UserCode(Path(file), {file: ""}), algorithm.update)
        self._functions = [*dict.fromkeys([algorithm.update, *own])]
        for function in self._functions:
            jitable(function, boundscheck=checked)
        learn = make_loop(algorithm.update, on_policy=algorithm.on_policy, keep_last=checked)
        self._loop = with_tests(jitable(learn), actions)
        self._loop.__qualname__ = f"learn_{_key(algorithm, actions)}"  # which names its cache

    def __deepcopy__(self, memo: object) -> "Kernels":
        """A copy of a learner shares its algorithm's code."""
        return self

    def learn_and_test(self, *arguments: Any) -> Any:
        return compiled(self._loop)(*arguments)

    def compile(self, *arguments: Any) -> None:
        """The arguments are for a run of no steps."""
        with self._lock:
            if self.ready or self.obstacle:
                return
            self.obstacle = self._global_draw()
            try:
                if not self.obstacle:
                    self.learn_and_test(*arguments)
                    self.ready = True
                    PLAIN_PYTHON.use_up()
            except Exception as error:
                if self._code is None:
                    raise
                self.obstacle = f"Numba cannot compile {_place(error, self._code, self._functions)}"

    def tell_why_not_compiled(self) -> None:
        if self.obstacle and not self._told:
            self._told = True
            warnings.warn(
                f"Running as plain Python, which is slow. {self.obstacle}", NotCompiledWarning, 2
            )

    def _global_draw(self) -> str:
        where = self._code and first_line(self._code, self._functions, _GLOBAL_DRAW)
        return f"To be compiled, it must draw from the rng of `memory`: {where}" if where else ""


_kernels: dict[str, Kernels] = {}


def kernels_of(algorithm: "Tabular", actions: int) -> Kernels:
    key = _key(algorithm, actions)
    return _kernels.get(key) or _kernels.setdefault(key, Kernels(algorithm, actions))


def _key(algorithm: "Tabular", actions: int) -> str:
    name = algorithm.code.digest if algorithm.code else algorithm.name.replace("-", "_")
    return f"{name}_{actions}"


def _place(error: Exception, code: UserCode, functions: list[Any]) -> str:
    """Numba's report quotes the places that it was working on, from the innermost outward."""
    file, first = functions[0].__code__.co_filename, functions[0].__code__.co_firstlineno
    name = re.escape(code.path.name)
    quoted = re.search(rf'{name}(?:", line | \()(\d+)', str(error))
    if quoted and int(quoted[1]) != first:
        return code.place(file, int(quoted[1]))
    limits = "it takes only numbers and arrays, and cannot change a global"
    return f"{code.place(file, first)} ({limits})"
