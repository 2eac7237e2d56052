"""The marks that a teacher types in. A run adds rows to their file, and never changes a mark."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lookaround_play.core.errors import InputError, printable, spreadsheet_text
from lookaround_play.course.assignments.tables import Table, number_in, read_table

_HEADER = ["student", "write_up_mark", "code_mark"]


class ManualMark(NamedTuple):
    write_up: float | None = None
    code: float | None = None  # takes the place of the grader's


def _tidy(label: str) -> str:
    return printable(" ".join(unicodedata.normalize("NFC", label).split()))


def _key(label: str) -> str:
    """A key that survives a spreadsheet, which drops the quote of '=1+1 and the zeros of 007."""
    label = _tidy(label).removeprefix("'")
    return label.lstrip("0") if label.isdigit() else label


class ManualMarks:
    def __init__(self, path: Path, write_up_points: float, code_points: float) -> None:
        self._path, self._table = path, Table(_HEADER, [])
        self._marks: dict[str, ManualMark] = {}
        if path.exists():
            wanted = f"a CSV file with the columns {_HEADER[0]} and {_HEADER[1]}"
            self._table = read_table(path, lambda table: table.has(_HEADER[:2]), wanted)
        for row in self._table.rows:
            student = self._table.cell(row, "student")
            if not student:
                raise InputError(f"{path} has a row with no student. Name them, or delete it.")
            mark = ManualMark(
                self._number(row, "write_up_mark", write_up_points or 1_000),
                self._number(row, "code_mark", code_points),
            )
            if self._marks.setdefault(_key(student), mark) != mark:
                raise InputError(f"{path} has two rows for {student}. Keep one.")

    def _number(self, row: list[str], heading: str, most: float) -> float | None:
        cell = self._table.cell(row, heading)
        number = number_in(cell)
        if cell and (number is None or number > most):
            raise InputError(
                f"{self._path}: the {heading} of {self._table.cell(row, 'student')} is '{cell}'. "
                f"Write a number from 0 to {most:g}, or leave it empty."
            )
        return number

    def of(self, label: str) -> ManualMark:
        return self._marks.get(_key(label), ManualMark())

    def unused(self, labels: Sequence[str]) -> list[str]:
        """The students who have a mark in the file, and are not among `labels`."""
        present = {*map(_key, labels)}
        return [k for k, mark in self._marks.items() if k not in present and mark != ManualMark()]

    def add_rows(self, labels: Sequence[str]) -> None:
        table = self._table
        if new := [_tidy(label) for label in labels if _key(label) not in self._marks]:
            rows = [[""] * len(table.header) for _ in new]
            for row, label in zip(rows, new, strict=True):
                row[table.column("student") or 0] = str(spreadsheet_text(label))
            Table(table.header, table.rows + rows).write(self._path, overwrite=True)
