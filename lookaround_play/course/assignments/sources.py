"""The teacher's side of an assignment: its solution, its cases and its known mistakes."""

import random
from pathlib import Path
from typing import Any

import msgspec

from lookaround_play.core.errors import InputError
from lookaround_play.core.names import require_name
from lookaround_play.core.storage import read_text
from lookaround_play.core.user_code import explain, load_module
from lookaround_play.course.assignments import format as fmt
from lookaround_play.course.assignments.child import Files, Reply, Runner
from lookaround_play.course.assignments.entries import walk
from lookaround_play.course.assignments.format import Case, Question
from lookaround_play.course.assignments.marking import job_for
from lookaround_play.course.assignments.values import plain

SIZES = (1, 2, 3, 4)


class Edit(msgspec.Struct, forbid_unknown_fields=True):
    """A known mistake: the solution, with one piece of its text changed."""

    question: str
    name: str
    advice: str
    old: str
    new: str


class _Edits(msgspec.Struct, forbid_unknown_fields=True):
    mistake: list[Edit] = []


class Sources:
    def __init__(self, folder: Path) -> None:
        self.folder, self.teacher = folder, folder / "teacher"
        if not self.teacher.is_dir():
            raise InputError(
                f"{folder} has no teacher folder. Those of the shipped assignments are in the "
                "project's repository, not in the installed package."
            )
        self.manifest = fmt.read_manifest(folder)
        self.solution = read_text(self.teacher / "solution.py")
        path = self.teacher / "mistakes.toml"
        edits = fmt.read_toml_as(path, _Edits).mistake if path.exists() else []
        functions = self.manifest.functions
        for edit in edits:
            edit.question = require_name(f"question in {path}:", edit.question, functions)
            if (count := self.solution.count(edit.old)) != 1:
                raise InputError(
                    f"{path}: the old text of '{edit.name}' is in solution.py {count} times. "
                    "It must be there exactly once."
                )
        self.edits = sorted(edits, key=lambda edit: functions.index(edit.question))
        starter = (entry for entry in walk(folder / "starter") if entry.has_suffix(".py"))
        self._starter = {entry.path: entry.read() for entry in starter}

    def files(self, code: str) -> Files:
        return {**self._starter, self.manifest.file: code.encode()}

    def mistaken(self, edit: Edit) -> Files:
        return self.files(self.solution.replace(edit.old, edit.new))

    def new_cases(self, question: Question, rng: random.Random, count: int) -> list[Case]:
        """`count` cases of each size from cases.py, without their answers."""
        path = (self.teacher / "cases.py").resolve()
        try:
            module = load_module(path)
            make = getattr(module, question.function)
            describe: Any = getattr(module, f"{question.function}_situations", lambda **_: {})
            cases = []
            for args in (dict(make(rng, size)) for size in SIZES for _ in range(count)):
                special = [str(words) for words, holds in describe(**args).items() if holds]
                cases.append(Case(plain(args, records=True), None, situations=special))
        except Exception as error:
            what, lines = explain(error, path.parent)
            raise InputError(f"{path}: {'; '.join([what, *lines[-1:]])}") from None
        return cases

    def ask(self, files: Files, question: Question, cases: list[Case], run: Runner) -> list[Reply]:
        """A reply for each case, with ten times the usual time. A fatal error fills the rest."""
        slower = msgspec.structs.replace(question, seconds=question.seconds * 10)
        replies = run(files, job_for(self.manifest, slower, cases))
        return replies[1:] + replies[-1:] * (len(cases) + 1 - len(replies))

    def solve(self, question: Question, cases: list[Case], run: Runner) -> list[Reply]:
        if question.random:  # sampling would only estimate the answer
            question = Question(f"{question.function}_odds", question.points)
        return self.ask(self.files(self.solution), question, cases, run)
