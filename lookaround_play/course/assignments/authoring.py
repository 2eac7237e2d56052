"""Make an assignment's key from its solution."""

import itertools
import random
from pathlib import Path
from typing import Any

import msgspec

from lookaround_play.core.errors import InputError
from lookaround_play.core.storage import MAX_TEXT_BYTES
from lookaround_play.course.assignments import format as fmt
from lookaround_play.course.assignments.answers import TOLERANCE, alike, answer_of, plainly_differ
from lookaround_play.course.assignments.case_changes import changed_arguments
from lookaround_play.course.assignments.child import Reply, Runner, run_in_child
from lookaround_play.course.assignments.diagnosis import situations
from lookaround_play.course.assignments.format import Case, Cases, Mistake, Question
from lookaround_play.course.assignments.marking import job_for
from lookaround_play.course.assignments.mutants import ADVICE, mutants
from lookaround_play.course.assignments.sources import Sources
from lookaround_play.course.assignments.values import nested, records_in, show
from lookaround_play.course.assignments.variants import disguise

CANDIDATES_A_SIZE = 60
VISIBLE_A_SIZE = 3
VISIBLE_A_SITUATION = 2
SPARES_A_SIZE = 6
SOLUTION = -1  # in the place of a mistake's index


def build(folder: Path, seed: int = 0, run: Runner = run_in_child) -> None:
    sources = Sources(folder)
    mistakes = [Mistake(edit.name, edit.advice) for edit in sources.edits]
    cases = {
        question.function: _Builder(sources, question, seed, run).cases(mistakes)
        for question in sources.manifest.called
    }
    key = fmt.Key(fmt.VERSION, fmt.fingerprint(folder, sources.manifest), mistakes, cases)
    if len(fmt.as_json(fmt.Assignment(fmt.VERSION, sources.manifest, key))) > MAX_TEXT_BYTES:
        raise InputError(f"The key would pass {MAX_TEXT_BYTES:,} bytes. Make the cases smaller.")
    fmt.write_file(folder / fmt.KEY, fmt.as_json(key))


class _Builder:
    """Makes the cases of one question."""

    def __init__(self, sources: Sources, question: Question, seed: int, run: Runner) -> None:
        self.sources, self.question, self.run = sources, question, run
        self.rng = random.Random(f"{seed} {question.function}")

    def cases(self, mistakes: list[Mistake]) -> Cases:
        """Also appends the mistakes that are generated for this question to `mistakes`."""
        candidates, spare = self._solved(CANDIDATES_A_SIZE), self._solved(SPARES_A_SIZE)
        self._require_correct_units(spare)
        self._add_listed_mistakes(candidates)
        self._add_argument_mistakes(candidates, mistakes)
        visible = self._choose_visible(candidates, mistakes)
        # Where the answer is only a choice, quite different slips give the same one.
        numbers = (n for case in visible for n in nested(case.answer) if isinstance(n, float))
        if any(numbers) and not self.question.random:
            self._add_mutants(visible, mistakes)
        return Cases(visible, spare)

    def _solved(self, count: int) -> list[Case]:
        cases = self.sources.new_cases(self.question, self.rng, count)
        answers = zip(cases, self._right(cases), strict=True)
        return [msgspec.structs.replace(case, answer=answer) for case, answer in answers]

    def _right(self, cases: list[Case]) -> list[Any]:
        replies = self.sources.solve(self.question, cases, self.run)
        if failure := next((reply for reply in replies if reply.error), None):
            raise _failed("solution.py", self.question, failure)
        return [reply.value for reply in replies]

    def _require_correct_units(self, spare: list[Case]) -> None:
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

    def _wrong_answers(self, cases: list[Case], replies: list[Reply]) -> dict[int, Any]:
        answers = enumerate(map(answer_of, replies))
        return {
            n: a for n, a in answers if not alike(self.question, cases[n].answer, a, TOLERANCE / 3)
        }

    def _add_listed_mistakes(self, cases: list[Case]) -> None:
        functions = self.sources.manifest.functions
        for index, edit in enumerate(self.sources.edits):
            # An earlier function's mistake can show here too.
            if functions.index(edit.question) <= functions.index(self.question.function):
                replies = self.sources.ask(
                    self.sources.mistaken(edit), self.question, cases, self.run
                )
                if replies[-1].error in ("SyntaxError", "IndentationError", "Timeout"):
                    raise _failed(f"'{edit.name}'", self.question, replies[-1])
                for n, answer in self._wrong_answers(cases, replies).items():
                    cases[n].wrong[index] = answer

    def _add_argument_mistakes(self, cases: list[Case], mistakes: list[Mistake]) -> None:
        changes = [dict(changed_arguments(case.args)) for case in cases]
        for mistake in (each for each in changes[0] if all(each in other for other in changes)):
            changed = [
                Case(c.args | new[mistake], None) for c, new in zip(cases, changes, strict=True)
            ]
            self._add_if_new(
                cases, self.sources.solve(self.question, changed, self.run), mistake, mistakes
            )

    def _add_mutants(self, cases: list[Case], mistakes: list[Mistake]) -> None:
        functions = self.sources.manifest.functions
        later = functions[functions.index(self.question.function) + 1 :]
        known_words = {
            name for c in cases for fields in (c.args, *records_in(c.args)) for name in fields
        }
        job = job_for(self.sources.manifest, self.question, cases)
        for mutant in (
            each for each in mutants(self.sources.solution) if each.function not in later
        ):
            words = [f"`{word}`" for word in dict.fromkeys(mutant.words) if word in known_words]
            where = f" Look at where you use {', '.join(words)}." if words else ""
            replies = self.run(self.sources.files(mutant.code), job)[1:]
            self._add_if_new(
                cases, replies, Mistake(mutant.kind, ADVICE[mutant.kind] + where), mistakes
            )

    def _add_if_new(
        self, cases: list[Case], replies: list[Reply], mistake: Mistake, mistakes: list[Mistake]
    ) -> None:
        """Add a mistake, unless it raises an error or answers like the solution or a known one."""
        if not replies or any(reply.error for reply in replies):
            return
        for index in {SOLUTION, *(index for case in cases for index in case.wrong)}:
            if all(
                alike(self.question, case.wrong.get(index, case.answer), reply.value, 2 * TOLERANCE)
                for case, reply in zip(cases, replies, strict=True)
            ):
                return
        for n, answer in self._wrong_answers(cases, replies).items():
            cases[n].wrong[len(mistakes)] = answer
        mistakes.append(mistake)

    def _choose_visible(self, cases: list[Case], mistakes: list[Mistake]) -> list[Case]:
        """A few of each size and situation, and the smallest that tell the algorithms apart."""
        question, edits = self.question, self.sources.edits
        own = {SOLUTION, *(n for n, edit in enumerate(edits) if edit.question == question.function)}

        def answers(n: int, pair: tuple[int, int]) -> list[Any]:
            return [cases[n].wrong.get(index, cases[n].answer) for index in pair]

        def tells_apart(n: int, pair: tuple[int, int]) -> bool:
            one, other = answers(n, pair)
            return not alike(question, one, other, 2 * TOLERANCE)

        few = 1 if question.random else VISIBLE_A_SIZE  # a random case is thousands of calls
        chosen = {n for n in range(len(cases)) if n % CANDIDATES_A_SIZE < few}
        by_size = sorted(range(len(cases)), key=lambda n: len(repr(cases[n].args)))
        special = [situations(case) for case in cases]
        for situation in sorted({each for found in special for each in found}):
            examples = [n for n in range(len(cases)) if situation in special[n]]
            chosen |= {*examples[:: max(1, len(examples) // min(few, VISIBLE_A_SITUATION))]}
        names = {SOLUTION: "the solution"} | {
            n: f"'{each.name}'" for n, each in enumerate(mistakes)
        }
        for pair in itertools.combinations(sorted(own.union(*(c.wrong for c in cases))), 2):
            if pair[0] != SOLUTION and any(tells_apart(n, pair) for n in chosen):
                continue
            if telling := [n for n in by_size if tells_apart(n, pair)]:
                clear = (n for n in telling if plainly_differ(question, *answers(n, pair)))
                chosen.add(next(clear, telling[0]))
            elif {*pair} <= own and names[pair[0]] != names[pair[1]]:
                raise InputError(
                    f"No case of {question.function} tells {names[pair[1]]} from "
                    f"{names[pair[0]]}. Make cases.py more varied, or drop the mistake."
                )
        return list({repr(cases[n].args): cases[n] for n in by_size if n in chosen}.values())


def _failed(who: str, question: Question, reply: Reply) -> InputError:
    return InputError(
        f"{who} fails in {question.function}: {'; '.join([reply.what, *reply.lines[-1:]])}"
    )
