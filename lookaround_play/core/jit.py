"""Run one piece of code two ways: as ordinary Python, or compiled by Numba.

A function marked `@jitable` stays plain Python, to be read, stepped and shown. `compiled(loop)`
gives a machine-code copy of `loop` and of everything that it calls. Numba is imported only then.
"""

import hashlib
import os
import shutil
import threading
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
import platformdirs

Function = TypeVar("Function", bound=Callable[..., Any])
Value = TypeVar("Value")

_COMPILED_PACKAGES = ("core", "games", "mdp", "environments", "learning", "algorithms")
_INLINED = {"forceinline": True, "no_cfunc_wrapper": True}
_unregistered: list[tuple[Callable[..., Any], dict[str, Any]]] = []
_lock = threading.Lock()

# To colour its notes on Windows, Numba swaps `sys.stdout` as it compiles. From a background thread,
# that can undo a screen's or a command's own redirection.
os.environ.setdefault("NUMBA_DISABLE_ERROR_MESSAGE_HIGHLIGHTING", "1")


def jitable(function: Function, **options: Any) -> Function:
    """Let compiled code call this function. Without `boundscheck=True` a bad index can crash."""
    _unregistered.append((function, options))
    return function


def int64(number: Any) -> int:
    """Like `int`, which in compiled code would leave a narrower integer as it is."""
    return int(number)


def uint64(number: Any) -> int:
    """Like `int64`, but unsigned in compiled code."""
    return int(number)


def listed(array: Any) -> Sequence[Any]:
    """In plain Python a list, which is much faster to read. In compiled code the array itself."""
    return array.tolist()  # type: ignore[no-any-return]


def borrowed(value: Value, /) -> Value:
    """The same arrays and generators, for a loop whose caller keeps them alive.

    Compiled code then counts no references to them, which would cost more than the loop's work.
    What is borrowed must never be returned or stored.
    """
    return value


class _Kernel:
    """A compiled function. It releases the GIL, so threads can use every core."""

    def __init__(self, function: Callable[..., Any]) -> None:
        import numba

        self._function = function
        # Numba reads the folder as it wraps the function; other code keeps its own setting.
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(_cache_folder())
        try:
            self._dispatcher = self._wrap(cached=True)
        except RuntimeError:  # no folder can be written
            self._dispatcher = self._wrap(cached=False)
        finally:
            numba.config.CACHE_DIR = usual

    def __call__(self, *args: Any) -> Any:
        dispatcher = self._dispatcher
        try:
            return dispatcher(*args)
        except Exception as error:
            from numba.core.errors import NumbaError

            ran = tuple(map(dispatcher.typeof_pyval, args)) in dispatcher.signatures
            if isinstance(error, NumbaError) or (ran and not isinstance(error, OSError)):
                raise
        # The cache is damaged, or its disk is full. It only saves time, so do without it.
        shutil.rmtree(_cache_folder(), ignore_errors=True)
        self._dispatcher = self._wrap(cached=False)
        return self._dispatcher(*args)

    def _wrap(self, *, cached: bool) -> Any:
        import numba

        return numba.njit(cache=cached, nogil=True, error_model="numpy", no_cfunc_wrapper=True)(
            self._function
        )


_kernels: dict[Callable[..., Any], _Kernel] = {}


def compiled(function: Function) -> Function:
    """The compiled copy of `function`. Its first call takes seconds, unless it is in the cache."""
    with _lock:
        if function not in _kernels:
            _register()
            # Numba misses an edit to a callee in another file, so the sources name the entry.
            function.__qualname__ += f"_{_sources_digest()}"
            _kernels[function] = _Kernel(function)
        return cast(Function, _kernels[function])


def _register() -> None:
    from numba.extending import intrinsic, overload, register_jitable

    if not _kernels:
        overload(int64, inline="always")(lambda number: lambda number: np.int64(number))
        overload(uint64, inline="always")(lambda number: lambda number: np.uint64(number))
        overload(listed, inline="always")(lambda array: lambda array: array)
        without_count = intrinsic(lambda _, value: (value(value), _without_count))
        overload(borrowed, _INLINED, inline="always")(lambda x: lambda x: without_count(x))
    while _unregistered:
        function, options = _unregistered.pop()
        register_jitable(**_INLINED, error_model="numpy", **options)(function)


def _without_count(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """An array with no `meminfo` is one that Numba does not own, as `numba.carray` makes them."""
    from numba import types
    from numba.core import cgutils

    def strip(kind: Any, value: Any) -> Any:
        if isinstance(kind, types.BaseTuple):
            parts = map(strip, kind, cgutils.unpack_tuple(builder, value))
            return context.make_tuple(builder, kind, list(parts))
        if isinstance(kind, types.Array | types.NumPyRandomGeneratorType):
            fields = cgutils.create_struct_proxy(kind)(context, builder, value)
            fields.meminfo = cgutils.get_null_value(fields.meminfo.type)
            return fields._getvalue()
        context.nrt.incref(builder, kind, value)
        return value

    return strip(signature.return_type, values[0])


@cache
def _sources_digest() -> str:
    package = Path(__file__).parents[1]
    sources = (
        file for name in _COMPILED_PACKAGES for file in sorted(package.glob(f"{name}/**/*.py"))
    )
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:16]


def _cache_folder() -> Path:
    return platformdirs.user_cache_path("lookaround-play") / _sources_digest()
