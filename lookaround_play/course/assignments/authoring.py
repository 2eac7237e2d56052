"""Make an assignment's key from its solution, and prove that the assignment works."""

import itertools
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from lookaround_play.core.errors import InputError
from lookaround_play.core.names import require_name
from lookaround_play.core.storage import MAX_TEXT_BYTES, atomic_write, read_text
from lookaround_play.core.user_code import explain, load_module
from lookaround_play.course.assignments import format as fmt
from lookaround_play.course.assignments.child import Files, Reply, Runner, run_in_child
from lookaround_play.course.assignments.feedback import cause, total
from lookaround_play.course.assignments.format import Case, Cases, Manifest, Question
from lookaround_play.course.assignments.marking import (
    TOLERANCE,
    alike,
    answer_of,
    job_for,
    mark_work,
)
from lookaround_play.course.assignments.submissions import code_in
from lookaround_play.course.assignments.values import nested, plain, records_in, show
from lookaround_play.course.assignments.variants import disguise

SIZES = (1, 2, 3, 4)
TRIES_A_SIZE = 30
VISIBLE_A_SIZE = 3
SPARES_A_SIZE = 6
PROOF_VARIANTS = 3


class Edit(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A known mistake: the solution, with one piece of its text changed."""

    question: str
    name: str
    advice: str
    old: str
    new: str


class _Edits(msgspec.Struct, forbid_unknown_fields=True):
    mistake: list[Edit] = []


class Sources:
    """The teacher's side of an assignment's folder."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.teacher = folder, folder / "teacher"
        if not self.teacher.is_dir():
            raise InputError(
                f"{folder} has no teacher folder. Those of the shipped assignments are in the "
                "project's repository, not in the installed package."
            )
        self.manifest: Manifest = fmt.read_toml(folder / fmt.MANIFEST, Manifest)
        self.solution = read_text(self.teacher / "solution.py")
        path = self.teacher / "mistakes.toml"
        edits = fmt.read_toml(path, _Edits).mistake if path.exists() else []
        functions = [question.function for question in self.manifest.questions]
        for edit in edits:
            edit_question = require_name(f"question in {path}:", edit.question, functions)
            msgspec.structs.force_setattr(edit, "question", edit_question)
            if (count := self.solution.count(edit.old)) != 1:
                raise InputError(
                    f"{path}: the old text of '{edit.name}' is in solution.py {count} times. "
                    "It must be there exactly once."
                )
        self.edits = sorted(edits, key=lambda edit: functions.index(edit.question))

    def files(self, code: str) -> Files:
        return {**code_in(self.folder / "starter"), self.manifest.file: code.encode()}

    def mistaken(self, edit: Edit) -> Files:
        return self.files(self.solution.replace(edit.old, edit.new))


def build(folder: Path, seed: int = 0, run: Runner = run_in_child) -> None:
    sources = Sources(folder)
    key = fmt.Key(
        fmt.VERSION,
        fmt.fingerprint(folder, sources.manifest),
        [fmt.Mistake(edit.name, edit.advice) for edit in sources.edits],
        {q.function: _Builder(sources, q, seed, run).cases() for q in sources.manifest.questions},
    )
    if len(fmt.as_json(fmt.Assignment(fmt.VERSION, sources.manifest, key))) > MAX_TEXT_BYTES:
        raise InputError(f"The key would pass {MAX_TEXT_BYTES:,} bytes. Make the cases smaller.")
    with atomic_write(folder / fmt.KEY, overwrite=True) as file:
        file.write(fmt.as_json(key))


class _Builder:
    """Makes the cases of one question."""

    def __init__(self, sources: Sources, question: Question, seed: int, run: Runner) -> None:
        self.sources, self.question, self.run = sources, question, run
        self.rng = random.Random(f"{seed} {question.function}")

    def cases(self) -> Cases:
        tries, spare = self._solved(TRIES_A_SIZE), self._solved(SPARES_A_SIZE)
        self._require_symmetry(spare)
        return Cases(self._telling(tries), spare)

    def _solved(self, count: int) -> list[Case]:
        path = (self.sources.teacher / "cases.py").resolve()
        try:
            make = getattr(load_module(path), self.question.function)
            made = [make(self.rng, size) for size in SIZES for _ in range(count)]
            cases = [Case(plain(dict(args), records=True), None) for args in made]
        except Exception as error:
            what, lines = explain(error, path.parent)
            raise InputError(f"{path}: {'; '.join([what, *lines[-1:]])}") from None
        return [
            Case(case.args, answer) for case, answer in zip(cases, self._right(cases), strict=True)
        ]

    def _ask(self, files: Files, question: Question, cases: list[Case], who: str) -> list[Reply]:
        patient = msgspec.structs.replace(question, seconds=question.seconds * 10)
        replies = self.run(files, job_for(self.sources.manifest, patient, cases))
        if len(replies) <= len(cases):
            raise _failed(who, question, replies[-1])
        return replies[1:]

    def _right(self, cases: list[Case]) -> list[Any]:
        question = self.question
        if question.random:  # sampling would only estimate the answer
            question = Question(f"{question.function}_odds", question.points)
        replies = self._ask(
            self.sources.files(self.sources.solution), question, cases, "solution.py"
        )
        if failure := next((reply for reply in replies if reply.error), None):
            raise _failed("solution.py", question, failure)
        return [reply.value for reply in replies]

    def _require_symmetry(self, spare: list[Case]) -> None:
        rename = self.sources.manifest.rename
        disguised = [disguise(case, self.question, rename, self.rng) for case in spare]
        for case, answer in zip(disguised, self._right(disguised), strict=True):
            if not alike(self.question, case.answer, answer, tolerance=1e-6):
                self._require_floats(case)
                raise InputError(
                    f"By `units` and `rename`, {self.question.function} should give "
                    f"{show(case.answer, 1_000)} on {show(case.args, 1_000)}, but the solution "
                    f"gives {show(answer, 1_000)}. Correct them, or leave them out."
                )

    def _require_floats(self, case: Case) -> None:
        for fields in (case.args, {"answer": case.answer}, *records_in(case.args)):
            for name, power in self.question.units.items():
                if power and any(type(item) is int for item in nested(fields.get(name))):
                    raise InputError(
                        f"`units` rescales only floats, but in {self.question.function}, {name} "
                        "holds integers. Write 3.0 for 3, or wrap them in float()."
                    )

    def _telling(self, tries: list[Case]) -> list[Case]:
        """A few cases of each size, and the smallest that tells each two algorithms apart."""
        question, edits = self.question, self.sources.edits
        own = [n for n, edit in enumerate(edits) if edit.question == question.function]
        functions = [each.function for each in self.sources.manifest.questions]
        for n, edit in enumerate(edits):  # an earlier function's mistake can show here too
            if functions.index(edit.question) <= functions.index(question.function):
                replies = self._ask(self.sources.mistaken(edit), question, tries, f"'{edit.name}'")
                for case, reply in zip(tries, replies, strict=True):
                    if not alike(question, case.answer, answer_of(reply), TOLERANCE / 3):
                        case.wrong[n] = answer_of(reply)

        def tells_apart(case: Case, pair: tuple[int, int]) -> bool:
            one, other = (case.wrong.get(n, case.answer) for n in pair)
            return not alike(question, one, other, 2 * TOLERANCE)

        few = 1 if question.random else VISIBLE_A_SIZE  # a random case is thousands of calls
        chosen = {n for n in range(len(tries)) if n % TRIES_A_SIZE < few}
        by_size = sorted(range(len(tries)), key=lambda n: len(repr(tries[n].args)))
        names = {-1: "the solution"} | {n: f"'{edit.name}'" for n, edit in enumerate(edits)}
        inherited = {n for case in tries for n in case.wrong}
        for pair in itertools.combinations(sorted({-1, *own, *inherited}), 2):
            telling = next((n for n in by_size if tells_apart(tries[n], pair)), None)
            if telling is None and {*pair} <= {-1, *own} and names[pair[0]] != names[pair[1]]:
                raise InputError(
                    f"No case of {question.function} tells {names[pair[1]]} from "
                    f"{names[pair[0]]}. Make cases.py more varied, or drop the mistake."
                )
            told = pair[0] != -1 and any(tells_apart(tries[n], pair) for n in chosen)
            if telling is not None and not told:
                chosen.add(telling)
        return [tries[n] for n in by_size if n in chosen]


def _failed(who: str, question: Question, reply: Reply) -> InputError:
    return InputError(
        f"{who} fails in {question.function}: {'; '.join([reply.what, *reply.lines[-1:]])}"
    )


def proofs(folder: Path, run: Runner = run_in_child) -> Iterator[tuple[bool, str]]:
    """Each thing that must be true of an assignment, and whether it is."""
    sources, assignment = Sources(folder), fmt.load_assignment(folder)
    read_text(folder / fmt.HANDOUT)
    starter = sources.files(fmt.starter_code(folder, sources.manifest).decode())
    marks = mark_work(assignment, starter, run=run)
    yield not any(mark.score for mark in marks), f"The starter scores {total(marks)}"
    yield all(mark.case for mark in marks), "The starter loads"
    for path in sorted(sources.teacher.glob("solution*.py")):
        files = sources.files(read_text(path))
        tries = [
            mark_work(assignment, files, variant=str(n), run=run) for n in range(PROOF_VARIANTS)
        ]
        marks = min(tries, key=lambda marks: sum(mark.score for mark in marks))
        faults = "".join(f"; {m.question.function}: {cause(m)}" for m in marks if m.failure)
        yield not faults, f"{path.name} scores {total(marks)}{faults}"
    for edit in sources.edits:
        question = sources.manifest.question(edit.question)
        [mark] = mark_work(assignment, sources.mistaken(edit), questions=[question], run=run)
        named = cause(mark) == edit.name
        verdict = "named" if named else f"taken for '{cause(mark) or 'correct'}'"
        yield named, f"{edit.question}: '{edit.name}' is {verdict}"
