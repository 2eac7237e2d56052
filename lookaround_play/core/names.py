"""Match the names that people type: `SARSA`, `qlearning` and `q_learning` all count."""

import difflib
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from lookaround_play.core.errors import InputError
from lookaround_play.core.storage import user_path

Name = TypeVar("Name", bound=str)

CODE = re.compile(r"(?P<file>.+\.py)(:(?P<name>\w*))?")  # an agent that is a user's own
WITH_OPTIONS = (
    "exploration", "observe", "alpha", "gamma", "epsilon", "temperature", "generations", "batch",
    "failure_weight", "updates", "baseline", "entropy",
)  # fmt: skip
"""The settings that have an option of their own: `--alpha 0.1` is `--set alpha=0.1`."""


def find_name(typed: str, known: Iterable[Name]) -> Name | None:
    return next((name for name in known if _plain(name) == _plain(typed)), None)


def require_name(what: str, typed: str, known: Iterable[Name]) -> Name:
    """The known name that `typed` spells, or an error that lists the choices."""
    choices = list(known)
    if (name := find_name(typed, choices)) is not None:
        return name
    hint = suggestion(typed, choices)
    raise InputError(f"Unknown {what} '{typed}'. {hint}Choose from: {', '.join(choices)}.")


def suggestion(typed: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(typed.lower(), known, n=1)
    return f"Did you mean {close[0]}? " if close else ""


def named_file(typed: str) -> Path | None:
    """The file that is meant, or None for a bare word such as `sarza` or `following:0.6`."""
    path = user_path(typed)
    has_suffix = path.suffix and ":" not in typed
    return path if has_suffix or path.name != typed or path.is_file() else None


def _plain(name: str) -> str:
    return re.sub(r"[-_\s]", "", name).casefold()
