"""Plain data: all that passes between the grader and a student's code.

It is what JSON holds. A named tuple among a function's arguments travels as a dictionary with
its class's name under "@".
"""

import math
from collections import namedtuple
from collections.abc import Iterable, Iterator, Mapping
from numbers import Real
from types import ModuleType
from typing import Any

RECORD = "@"
NOT_FINITE = ("nan", "inf", "-inf")  # JSON has no such numbers, so they travel as text


def plain(value: Any, *, records: bool = False) -> Any:
    """Tuples, sets, generators and NumPy's arrays all become lists, so any of them will do."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, str):
        return str(value)
    if value is None or (isinstance(value, int) and abs(value) < 2**53):
        return value
    if isinstance(value, Real):
        return tidy(float(value)) if math.isfinite(value) else str(float(value))
    if records and hasattr(value, "_asdict"):
        value = {RECORD: type(value).__name__, **value._asdict()}
    if isinstance(value, Mapping):
        return {str(key): plain(item, records=records) for key, item in value.items()}
    if isinstance(value, Iterable):
        return [plain(item, records=records) for item in value]
    return f"<{type(value).__name__}>"


def tidy(number: float) -> float:
    return float(f"{number:.12g}")


def revive(value: Any, module: ModuleType) -> Any:
    """A fresh copy of an argument, with the module's own named tuples."""
    if isinstance(value, list):
        return [revive(item, module) for item in value]
    if not isinstance(value, dict):
        return value
    items = {key: revive(item, module) for key, item in value.items() if key != RECORD}
    if RECORD not in value:
        return items
    kind = getattr(module, value[RECORD], None) or namedtuple(value[RECORD], items)
    return kind(*items.values())


def nested(value: Any) -> Iterator[Any]:
    """The value, and everything inside it."""
    yield value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from nested(item)


def records_in(value: Any) -> list[dict[str, Any]]:
    return [item for item in nested(value) if isinstance(item, dict) and RECORD in item]


def with_records(answer: Any, records: list[dict[str, Any]]) -> Any:
    """For display: turn each list in an answer back into the named tuple that it equals."""
    if not isinstance(answer, list):
        return answer
    for record in records:
        if answer == [item for key, item in record.items() if key != RECORD]:
            return record
    return [with_records(item, records) for item in answer]


def difference(expected: Any, actual: Any, tolerance: float = 1e-5) -> tuple[str, Any, Any] | None:
    """The first place where two answers differ, as in `['A'][2]`, and what each has there."""
    keys: Iterable[Any]
    if isinstance(expected, dict) and isinstance(actual, dict) and expected.keys() == actual.keys():
        keys = expected
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        keys = range(len(expected))
    elif isinstance(expected, int | float) and isinstance(actual, int | float):
        close = math.isclose(expected, actual, rel_tol=tolerance, abs_tol=1e-6)
        return None if close else ("", expected, actual)
    else:
        return None if expected == actual else ("", expected, actual)
    for key in keys:
        if found := difference(expected[key], actual[key], tolerance):
            return f"[{key!r}]{found[0]}", found[1], found[2]
    return None


def show(value: Any, width: int = 72, digits: int = 6, label: str = "") -> str:
    """Python's notation, on one line if it fits. A call is shown as a record of its arguments."""
    if isinstance(value, dict) and RECORD in value:
        opening, closing = f"{value[RECORD]}(", ")"
        items = [(f"{key}=", item) for key, item in value.items() if key != RECORD]
    elif isinstance(value, dict):
        opening, closing, items = "{", "}", [(f"{key!r}: ", item) for key, item in value.items()]
    elif isinstance(value, list):
        opening, closing, items = "[", "]", [("", item) for item in value]
    elif isinstance(value, float):
        return label + repr(float(f"{value:.{digits}g}"))
    else:
        return label + (value if value in NOT_FINITE else repr(value))
    parts = [show(item, width - 3, digits, name) for name, item in items]
    line = f"{label}{opening}{', '.join(parts)}{closing}"
    if len(line) <= width and "\n" not in line:
        return line
    body = "".join(f"\n{part}," for part in parts).replace("\n", "\n  ")
    return f"{label}{opening}{body}\n{closing}"
