"""Prove that an assignment works, and look for wrong code that it would pass."""

import random
from collections.abc import Iterator
from pathlib import Path

from lookaround_play.core.storage import read_text
from lookaround_play.course.assignments.answers import answer_of, is_right
from lookaround_play.course.assignments.case_changes import edge_cases
from lookaround_play.course.assignments.child import Files, Runner, run_in_child
from lookaround_play.course.assignments.feedback import cause, total
from lookaround_play.course.assignments.format import HANDOUT, Case, Question, load_assignment
from lookaround_play.course.assignments.marking import mark_work
from lookaround_play.course.assignments.mutants import mutants
from lookaround_play.course.assignments.sources import Sources
from lookaround_play.course.assignments.submissions import Starter
from lookaround_play.course.assignments.values import RECORD, show

SOLUTION_VARIANTS = 3
PROBES_A_SIZE = 40
RANDOM_PROBES_A_SIZE = 4


def proofs(folder: Path, run: Runner = run_in_child) -> Iterator[tuple[bool, str]]:
    """Each thing that must be true of an assignment, and whether it is."""
    sources, assignment = Sources(folder), load_assignment(folder)
    read_text(folder / HANDOUT)
    starter = sources.files(Starter.of(folder, sources.manifest).code.decode())
    marks = mark_work(assignment, starter, run=run)
    yield not any(mark.score for mark in marks), f"The starter scores {total(marks)}"
    yield all(mark.case or mark.question.play for mark in marks), "The starter loads"
    for path in sorted(sources.teacher.glob("solution*.py")):
        files = sources.files(read_text(path))
        tries = [
            mark_work(assignment, files, variant=str(n), run=run, seed=n)
            for n in range(SOLUTION_VARIANTS)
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


def try_mutants(folder: Path, run: Runner = run_in_child) -> Iterator[tuple[str, str | None]]:
    """Yield each mutant's change, with a call that it gets wrong if it still has full marks."""
    sources, assignment = Sources(folder), load_assignment(folder)
    probes = [(q, _probes(sources, q, run)) for q in sources.manifest.called]
    for mutant in mutants(sources.solution):
        files = sources.files(mutant.code)
        questions = sorted(sources.manifest.called, key=lambda q: q.function != mutant.function)
        marks = (
            mark_work(assignment, files, variant="0", questions=[each], run=run)[0]
            for each in questions
        )
        if any(mark.failure for mark in marks):
            yield mutant.change, None
        else:
            calls = (call for probe in probes for call in _wrong_calls(sources, files, *probe, run))
            yield mutant.change, next(calls, None)


def _probes(sources: Sources, question: Question, run: Runner) -> list[Case]:
    """New cases and edge cases, without those on which the solution raises an error."""
    rng = random.Random(f"probes {question.function}")
    count = RANDOM_PROBES_A_SIZE if question.random else PROBES_A_SIZE
    cases = sources.new_cases(question, rng, count)
    cases = sorted(cases + edge_cases(cases, rng), key=lambda case: len(repr(case.args)))
    solved = zip(cases, sources.solve(question, cases, run), strict=True)
    return [Case(case.args, reply.value) for case, reply in solved if not reply.error]


def _wrong_calls(
    sources: Sources, files: Files, question: Question, cases: list[Case], run: Runner
) -> Iterator[str]:
    for case, reply in zip(cases, sources.ask(files, question, cases, run), strict=True):
        if not is_right(question, case, answer_of(reply)):
            yield show({RECORD: question.function, **case.args}, width=10_000)
