"""Match the names that people type: `SARSA`, `qlearning` and `q_learning` all count."""

import difflib
import re
from collections.abc import Iterable
from typing import TypeVar

from lookaround_play.errors import InputError

Name = TypeVar("Name", bound=str)


def find_name(typed: str, known: Iterable[Name]) -> Name | None:
    return next((name for name in known if _plain(name) == _plain(typed)), None)


def require_name(what: str, typed: str, known: Iterable[Name]) -> Name:
    """The known name that `typed` spells, or an error that lists the choices."""
    choices = list(known)
    if (name := find_name(typed, choices)) is not None:
        return name
    close = difflib.get_close_matches(typed.lower(), choices, n=1)
    hint = f"Did you mean {close[0]}? " if close else ""
    raise InputError(f"Unknown {what} '{typed}'. {hint}Choose from: {', '.join(choices)}.")


def _plain(name: str) -> str:
    return re.sub(r"[-_\s]", "", name).casefold()
