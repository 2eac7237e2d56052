"""Hidden cases, made without the solution.

Renaming the states and actions of a problem only renames its answer, and counting its rewards in
other units only rescales it. So one stored case stands for endlessly many whose answers we know.
"""

import hashlib
import random
import string
from typing import Any

from lookaround_play.course.assignments.child import Files
from lookaround_play.course.assignments.format import Assignment, Case, Question
from lookaround_play.course.assignments.values import RECORD, tidy

HIDDEN_CASES = 10
HIDDEN_RANDOM_CASES = 2  # each is thousands of calls


def variant_of(seed: int, student: str, files: Files) -> str:
    """The seed of the hidden cases. It covers the code, so pasting an answer changes it."""
    return hashlib.sha256(repr((seed, student, sorted(files.items()))).encode()).hexdigest()


def hidden_cases(assignment: Assignment, question: Question, variant: str) -> list[Case]:
    rng = random.Random(f"{variant} {question.function}")
    spare = assignment.key.cases[question.function].spare
    count = min(len(spare), HIDDEN_RANDOM_CASES if question.random else HIDDEN_CASES)
    chosen = sorted(rng.sample(range(len(spare)), count))
    return [disguise(spare[index], question, assignment.manifest.rename, rng) for index in chosen]


def disguise(case: Case, question: Question, rename: bool, rng: random.Random) -> Case:
    factor = rng.randrange(105, 300) / 100
    names: dict[str, str] = {}

    def renamed(name: str, may_add: bool) -> str:
        while rename and may_add and name not in names:
            new = "".join(rng.choices(string.ascii_uppercase, k=4))
            if new not in names.values():
                names[name] = new
        return names.get(name, name)

    def changed(value: Any, power: int, may_add: bool) -> Any:
        if isinstance(value, float):
            return tidy(value * factor**power)
        if isinstance(value, str):
            return renamed(value, may_add)
        if isinstance(value, list):
            return [changed(item, power, may_add) for item in value]
        if isinstance(value, dict) and RECORD in value:
            return fields(value) | {RECORD: value[RECORD]}
        if isinstance(value, dict):
            return {
                renamed(key, may_add): changed(item, power, may_add) for key, item in value.items()
            }
        return value

    def fields(record: dict[str, Any]) -> dict[str, Any]:
        return {
            key: changed(item, question.units.get(key, 0), True) for key, item in record.items()
        }

    args = fields(case.args)
    return Case(args, changed(case.answer, question.units.get("answer", 0), False))
