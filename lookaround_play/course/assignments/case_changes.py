"""Mechanical changes to a question's arguments."""

import itertools
import random
from collections.abc import Iterator
from typing import Any

from lookaround_play.course.assignments.format import Case, Mistake
from lookaround_play.course.assignments.values import RECORD, records_in


def changed_arguments(args: dict[str, Any]) -> Iterator[tuple[Mistake, dict[str, Any]]]:
    """Code that misuses a number answers as the solution does when it is given another one."""

    def mistake(name: str, as_if: str) -> Mistake:
        return Mistake(name, f"Your answers would be right if {as_if}.")

    for name, value in args.items():
        if type(value) is float:
            for fixed in (1.0, 0.0):
                yield mistake(f"ignoring {name}", f"`{name}` were always {fixed:g}"), {name: fixed}
            as_if = f"`{name}` were 1 - {name}"
            yield mistake(f"{name} the wrong way round", as_if), {name: 1 - value}
            yield mistake(f"using {name} twice", f"`{name}` were squared"), {name: value**2}
        elif type(value) is int:
            for step, words in ((1, "one more"), (-1, "one less")):
                yield mistake(f"{name} off by one", f"`{name}` were {words}"), {name: value + step}
            yield mistake(f"ignoring {name}", f"`{name}` were always 1"), {name: 1}
        elif type(value) is bool:
            as_if = f"`{name}` meant the opposite"
            yield mistake(f"{name} the wrong way round", as_if), {name: not value}
    for one, other in itertools.combinations(args, 2):
        if type(args[one]) is type(args[other]) and isinstance(args[one], float | str):
            swapped = mistake(
                f"swapping {one} and {other}", f"`{one}` and `{other}` changed places"
            )
            yield swapped, {one: args[other], other: args[one]}


def edge_cases(cases: list[Case], rng: random.Random) -> list[Case]:
    """Each case with zeros, ties, very large or very negative numbers, or a self-loop.

    A field that only ever holds numbers from 0 to 1 may be a probability, and is left alone.
    """
    floats = (each for case in cases for each in _floats({RECORD: "", **case.args}, ""))
    free = {name for name, number in floats if not 0 <= number <= 1}
    changes = [
        lambda x: 0.0 if rng.random() < 0.4 else -abs(x),
        lambda _: rng.choice([2.0, 3.0]),
        lambda x: abs(x) * 1_000,
        lambda x: abs(x) * -1_000,
    ]

    def changed(value: Any, name: str, change: Any) -> Any:
        if isinstance(value, list):
            return [changed(item, name, change) for item in value]
        if isinstance(value, dict):
            return {k: changed(v, k if RECORD in value else name, change) for k, v in value.items()}
        return change(value) if name in free and type(value) is float else value

    edges = []
    for case in cases:
        change = rng.choice(changes)
        tables = {k: v for k, v in case.args.items() if isinstance(v, list | dict)}
        args = case.args | {name: changed(value, name, change) for name, value in tables.items()}
        if rng.random() < 0.3:
            _add_self_loops(args)
        edges.append(Case(args, None))
    return edges


def _floats(value: Any, name: str) -> Iterator[tuple[str, float]]:
    """Each float, with the name of the argument or field that holds it."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _floats(item, key if RECORD in value else name)
    elif isinstance(value, list):
        for item in value:
            yield from _floats(item, name)
    elif isinstance(value, float):
        yield name, value


def _add_self_loops(args: dict[str, Any]) -> None:
    """Make every field that names a row of a table, such as `next_state`, name its first row."""
    for table in args.values():
        if isinstance(table, dict) and RECORD not in table:
            for record in records_in(args):
                names = [k for k, v in record.items() if isinstance(v, str) and v in table]
                record.update(dict.fromkeys(names, next(iter(table), None)))
