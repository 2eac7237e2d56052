"""Run one piece of code two ways: as ordinary Python, or compiled by Numba.

A function marked `@jitable` stays plain Python, to be read, stepped and shown. `compiled(loop)`
gives a machine-code copy of it and of everything that it calls. Numba is imported only then.

Compiled code does no reference counting, which halves the cost of a step. In return it cannot
allocate or return arrays: callers pass in the arrays to be filled.
"""

import hashlib
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
import platformdirs

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_PLAIN_TYPES = frozenset({np.ndarray, int, float})
_unregistered: list[Callable[..., Any]] = []
_compiled: dict[Callable[..., Any], Callable[..., Any]] = {}
_lock = threading.Lock()


def jitable(function: Function) -> Function:
    _unregistered.append(function)
    return function


def int64(number: Any) -> int:
    """Like `int`, which in compiled code would leave a narrower integer as it is."""
    return int(number)


def uint64(number: Any) -> int:
    """Like `int64`, but unsigned in compiled code."""
    return int(number)


def compiled(function: Function) -> Function:
    """The compiled copy of `function`. It releases the GIL, so threads use every core."""
    with _lock:
        if function not in _compiled:
            _compiled[function] = _holding_ctrl_c(_compile(function))
        return cast(Function, _compiled[function])


def _compile(function: Callable[..., Any]) -> Any:
    import numba
    from numba.extending import overload, register_jitable

    if not _compiled:
        overload(int64, inline="always")(lambda number: lambda number: np.int64(number))
        overload(uint64, inline="always")(lambda number: lambda number: np.uint64(number))
    while _unregistered:
        register_jitable(forceinline=True, **_OPTIONS)(_unregistered.pop())
    # Numba reads the folder as it wraps the function; other code keeps its own setting.
    usual_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(_cache_folder())
    try:
        return numba.njit(cache=True, nogil=True, **_OPTIONS)(function)
    finally:
        numba.config.CACHE_DIR = usual_folder


def _holding_ctrl_c(kernel: Any) -> Callable[..., Any]:
    """Numba crashes if Ctrl-C lands while it converts a named tuple or a generator, so it waits.

    Arrays and numbers convert safely. Kernels that take nothing else are called at every step of
    a rollout, where changing the handler would cost more than they do.
    """

    def call(*args: Any) -> Any:
        if threading.current_thread() is not threading.main_thread():
            return kernel(*args)
        if not kernel.overloads:
            _build_aside(kernel, args)
        if _PLAIN_TYPES.issuperset(map(type, args)):
            return kernel(*args)
        held: list[int] = []
        usual = signal.signal(signal.SIGINT, lambda number, _: held.append(number))
        try:
            result = kernel(*args)
        finally:
            signal.signal(signal.SIGINT, usual)
        if held:
            signal.raise_signal(signal.SIGINT)
        return result

    return call


def _build_aside(kernel: Any, args: tuple[Any, ...]) -> None:
    """Compiling takes seconds and can swallow a Ctrl-C, so the main thread only waits for it."""
    pool = ThreadPoolExecutor(1)
    try:
        pool.submit(kernel.compile, tuple(map(kernel.typeof_pyval, args))).result()
    finally:
        pool.shutdown(wait=bool(kernel.overloads))


def _cache_folder() -> Path:
    """Numba misses changes to a callee in another file, so the folder is named by the sources."""
    package = Path(__file__).parents[1]
    sources = [Path(__file__)]
    for layer in ("games", "mdp", "learning"):
        sources += sorted((package / layer).rglob("*.py"))
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources))
    return platformdirs.user_cache_path("lookaround-play") / digest.hexdigest()[:16]
