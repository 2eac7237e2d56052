"""Grade a class: from the course site's download to the file that goes back into it."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from lookaround_play.core.errors import InputError
from lookaround_play.core.storage import require_writable
from lookaround_play.course.assignments.class_marking import Result, mark_class
from lookaround_play.course.assignments.download import read_download
from lookaround_play.course.assignments.feedback_folder import FeedbackFolder, write_table
from lookaround_play.course.assignments.format import HANDOUT, load_assignment, read_rubric
from lookaround_play.course.assignments.manual_marks import ManualMark, ManualMarks
from lookaround_play.course.assignments.roster import Matches, Roster
from lookaround_play.course.assignments.similarity import Pair, similar_pairs
from lookaround_play.course.assignments.sites import CANVAS, Student, is_sortable
from lookaround_play.course.assignments.submissions import Starter, Submission


@dataclass(frozen=True)
class Settings:
    csv: Path
    feedback: Path
    roster: Path | None = None
    column: str | None = None
    encoding: str = "utf-8"
    due: datetime | None = None
    seed: int = 0
    jobs: int | None = None
    force: bool = False


class Row(NamedTuple):
    work: Submission
    result: Result | None  # none if the code could not be marked
    manual: ManualMark
    late: bool | None  # none if that is not known
    note: str

    @property
    def label(self) -> str:
        return self.work.student.label

    @property
    def score(self) -> float | None:
        if self.manual.code is not None or self.result is None:
            return self.manual.code
        return sum(self.result.scores)

    @property
    def total(self) -> float | None:
        return None if self.score is None else self.score + (self.manual.write_up or 0)


class Gradebook:
    """The constructor reads and checks all input, so that errors come before the slow marking."""

    def __init__(self, source: Path, download: Path, settings: Settings) -> None:
        self.source, self.settings = source, settings
        self.assignment, self.rubric = load_assignment(source), read_rubric(source)
        self.manifest = manifest = self.assignment.manifest
        for module, package in manifest.libraries.items():
            if not find_spec(module):
                raise InputError(f"Students may import {module}, so install {package} first.")
        if settings.csv.resolve() == download.resolve():
            raise InputError(f"{download} holds the submissions. Give --csv another name.")
        require_writable(settings.csv, overwrite=settings.force)
        if settings.column and not settings.roster:
            raise InputError("--column does not apply without --roster.")
        self.roster = None
        if path := settings.roster:
            self.roster = Roster(path, manifest.title, settings.column, settings.encoding)
        self.starter = Starter.of(source, manifest)
        own = [settings.csv, settings.feedback, *filter(None, [settings.roster])]
        self.submissions, self.strays = read_download(download, manifest, self.starter, own)
        self.markable = [work for work in self.submissions if work.files]
        students = [work.student for work in self.submissions]
        self.labels = [student.label for student in students]
        self.folder = FeedbackFolder(settings.feedback, manifest, self.labels, force=settings.force)
        if settings.csv.resolve() == self.folder.manual_marks.resolve():
            raise InputError(f"{settings.csv} holds your own marks. Give --csv another name.")
        self.manual = self._read_manual_marks()
        self.matches = self.roster.match(students) if self.roster else Matches({}, {}, [])
        self.rows: list[Row] = []
        self.similar: list[Pair] | None = None  # none if copydetect is not installed

    def _read_manual_marks(self) -> ManualMarks:
        marks = ManualMarks(self.folder.manual_marks, self.rubric.points, self.manifest.points)
        any_marked = any(marks.of(label).write_up for label in self.labels)
        if self.roster and any_marked and not self.rubric.points:
            raise InputError(
                f"Cannot tell what the write-up is out of. Add a table with the headings Rubric "
                f"and Points to {self.source / HANDOUT}."
            )
        return marks

    def grade(self, progress: Callable[[int], None]) -> None:
        settings, results = self.settings, dict[Student, Result]()
        marking = mark_class(
            self.assignment, settings.seed, self.markable, settings.jobs, self.folder.progress
        )
        with closing(marking):
            for work, result in marking:
                results[work.student] = result
                self.folder.write_feedback(work.student.label, result.feedback)
                progress(len(results))
        self.manual = self._read_manual_marks()  # the teacher may have saved more meanwhile
        self.rows = [self._row(work, results.get(work.student)) for work in self.submissions]
        if find_spec("copydetect"):
            paths = sorted(self.source.glob("teacher/solution*.py"))
            solutions = {f"teacher/{path.name}": path.read_bytes() for path in paths}
            code = {work.student.label: work.files for work in self.markable}
            self.similar = similar_pairs(code, self.starter.code, solutions)
        try:
            self._write()
        except InputError as error:
            raise InputError(
                f"{error} Close it if it is open, and run this again: the marks are kept."
            ) from None
        self.folder.progress.unlink()

    def _row(self, work: Submission, result: Result | None) -> Row:
        student, due = work.student, self.settings.due
        late: bool | None = work.late or (False if student.site == CANVAS else None)
        if self.roster and any(map(self.roster.is_late, self.matches.rows.get(student, ()))):
            late = True
        if due and is_sortable(work.attempt):
            late = work.attempt[:16] > str(due)[:16]  # to the minute
        manual = self.manual.of(student.label)
        notes = [work.note, work.write_up.note, self.matches.notes.get(student)]
        if manual.code is not None:
            notes.append("The score is your code_mark.")
        return Row(work, result, manual, late, " ".join(filter(None, notes)))

    @property
    def out_of(self) -> float:
        """What a total is out of: code and write-up, unless the column is for the code alone."""
        no_write_ups = all(row.manual.write_up is None for row in self.rows)
        if self.roster and self.roster.points == self.manifest.points and no_write_ups:
            return self.manifest.points
        return self.manifest.points + self.rubric.points

    def _write(self) -> None:
        settings, folder = self.settings, self.folder
        self.manual.add_rows(self.labels)
        for row in self.rows:
            if row.result is None:
                text = f"{self.manifest.title}: not marked\n\n{row.work.note}\n"
                folder.write_feedback(row.label, text)
        folder.remove_stale_files()
        folder.write_write_ups(self.submissions, self.rubric, self.manual)
        folder.write_reports(self.submissions, self.strays, self.similar)
        self._write_marks(folder.marks if self.roster else settings.csv)
        if self.roster:
            scale = (self.roster.points or self.out_of) / self.out_of
            marks = {
                index: row.total * scale
                for row in self.rows
                for index in self.matches.rows.get(row.work.student, ())
                if row.total is not None
            }
            self.roster.filled(marks).write(settings.csv, overwrite=settings.force)

    def _write_marks(self, path: Path) -> None:
        functions, words = self.manifest.functions, {True: "yes", False: "no", None: ""}
        header = ["student", "score", "max_score", *functions, "mistakes", "write_up", "note"]
        header += ["id", "late", "attempt", "total"]
        rows: list[list[object]] = []
        for row in self.rows:
            work, result = row.work, row.result
            scores = result.scores if result else [""] * len(functions)
            rows.append(
                [
                    *(row.label, row.score, self.manifest.points, *scores),
                    "; ".join(result.causes if result else []),
                    *(words[work.write_up.handed_in], row.note),
                    *(work.student.id, words[row.late], work.attempt, row.total),
                ]
            )
        note = f"{self.matches.absence.capitalize()}."
        for student in self.matches.absent:
            cells = {"student": student.label, "note": note, "id": student.id}
            rows.append([cells.get(heading) for heading in header])
        write_table(path, header, rows, overwrite=self.settings.force or bool(self.roster))
