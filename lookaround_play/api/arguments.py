"""Python's arguments, checked and converted as the command line's parser does it for options."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np

from lookaround_play.core.errors import ExistsError, InputError

_COUNTS = ("episodes", "agents", "seed", "jobs", "seconds")
_NUMBERS = ("slip", "noise", "train_noise", "gamma")
_FILES = ("layout", "agent", "opponent", "train_opponent", "resume", "out")


def checked(name: str, value: Any) -> Any:
    """Notebooks are full of NumPy's numbers, and of counts such as 1e4."""
    if isinstance(value, np.generic | np.ndarray) and value.ndim == 0:
        value = value.item()
    if value is None:
        return None
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if name in _COUNTS:
        if is_number and value % 1 == 0:
            return int(value)
        wanted = "a whole number"
    elif name in _NUMBERS:
        if is_number:
            return float(value)
        wanted = "one number"
    elif name == "force":
        if isinstance(value, int):
            return bool(value)
        wanted = "True or False"
    elif isinstance(value, str) or (name == "agent" and isinstance(value, type)):
        return value
    elif name in _FILES and isinstance(value, os.PathLike):
        return Path(value)
    else:
        wanted = "a string or a path" if name in _FILES else "a string"
        wanted += ", or a class and not an instance of it" * (name == "agent")
    raise InputError(f"{name} must be {wanted}, not {value!r:.60}.")


@contextmanager
def saving(out: str | Path, force: bool) -> Iterator[tuple[Path, bool]]:
    """Where to write, and whether over what is there. A refusal names Python's way to insist."""
    try:
        yield Path(checked("out", out)).expanduser(), checked("force", force)
    except ExistsError as error:
        raise ExistsError(error.path, "pass force=True") from None
