"""The one reader of the TOML that users write: sweeps, lessons, courses and assignments."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from lookaround_play.core.errors import InputError
from lookaround_play.core.names import find_name, require_name, suggestion
from lookaround_play.core.storage import read_text

BACKSLASHES = "A backslash between double quotes is an escape: put a path in single quotes."
_SLIPS = {  # what a word processor, a Windows path or a habit of Python brings
    r"[“”„‘’]": 'Change the curly quotes to straight ones: ".',
    r'"[^"]*\\': BACKSLASHES,
    r"[=,\[]\s*(True|TRUE)\b": "Write true, in lower case.",
    r"[=,\[]\s*(False|FALSE)\b": "Write false, in lower case.",
}
_EXAMPLE = 'Lines look like layout = ["v2", "v3"] or noise = 0.1.'


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        mends = (
            mend
            for line in text.split("\n")
            for slip, mend in _SLIPS.items()
            if re.search(slip, line) and not _is_toml(line)
        )
        raise InputError(f"{path} is not valid TOML: {error}. {next(mends, _EXAMPLE)}") from None


def _is_toml(line: str) -> bool:
    try:
        tomllib.loads(line)
    except tomllib.TOMLDecodeError:
        return False
    return True


def spell_key(typed: str, known: Iterable[str], taken: Iterable[str]) -> str:
    """A key in its usual spelling: `train-noise` is `train_noise`."""
    known = list(known)
    if not find_name(typed, known) and (hint := suggestion(typed, known)):
        raise InputError(f"Unknown setting '{typed}'. {hint.strip()}")
    if (name := require_name("setting", typed, known)) in taken:
        raise InputError(f"{name} is given twice. Keep one.")
    return name
