"""A course site's gradebook export: find each student's row, and fill in one column."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from lookaround_play.core.errors import InputError, spreadsheet_text
from lookaround_play.course.assignments.sites import (
    BLACKBOARD,
    CANVAS,
    MOODLE,
    ROSTER_LAYOUTS,
    RosterLayout,
    Student,
)
from lookaround_play.course.assignments.tables import Table, number_in, read_table

_WANTED = (
    "a CSV export, with English headings, of a Canvas, Moodle, Blackboard or Brightspace gradebook"
)
_EXCUSED = ("EX", "N/A", "Exempt")
_GROUP = "Group"  # Moodle's worksheet has this column. For other sites the teacher may add it.
_ID_DECORATION = re.compile(r"^(#|Participant\s*)|(?<=\d)\.0$")
_NOT_A_PERSON = re.compile(r"(?i)((class|grand) )?(totals?|averages?|median):?|Student,? Test")


def _layout(table: Table) -> RosterLayout | None:
    return next((layout for layout in ROSTER_LAYOUTS if table.has(layout.signature)), None)


def _words(text: str) -> str:
    """A key for matching names: `Lee, Ann` and `ann_lee` both give `ann lee`."""
    letters = unicodedata.normalize("NFC", text).casefold()
    return " ".join(sorted(re.sub(r"['’]", "", re.sub(r"[-_,.]", " ", letters)).split()))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFC", text).casefold()))


class Matches(NamedTuple):
    rows: dict[Student, set[int]]  # where each submission's mark goes: several rows for a group
    notes: dict[Student, str]
    absent: list[Student]  # those in the roster whom no submission matches
    may_be_groups: bool = False

    @property
    def absence(self) -> str:
        return "handed in nothing" + (", or worked in a group" if self.may_be_groups else "")


class Roster:
    """Students are identified by the index of their row."""

    def __init__(self, path: Path, title: str, column: str | None, encoding: str) -> None:
        self._path, self._table = path, read_table(path, _layout, _WANTED, encoding)
        layout = _layout(self._table)
        assert layout
        self._layout, self._students = layout, {}
        self._by_spelling: dict[str, set[int]] = defaultdict(set)
        self._by_id: dict[str, set[int]] = defaultdict(set)
        self._by_group: dict[str, set[int]] = defaultdict(set)
        for index, row in enumerate(self._table.rows):
            if ids := [_ID_DECORATION.sub("", cell) for cell in self._cells(row, layout.ids)]:
                name = " ".join(self._cells(row, layout.names))
                self._students[index] = Student(name, ids[-1], layout.site)
                self._by_id[ids[-1].casefold()].add(index)
                if group := _letters(self._table.cell(row, _GROUP)):
                    self._by_group[group].add(index)
                for spelling in filter(None, (name, *ids, *(f"{each} {name}" for each in ids))):
                    self._by_spelling[_words(spelling)].add(index)
        if not self._students:
            raise InputError(f"{path} lists no student with an id. Export it again, with the ids.")
        self._column, match = self._mark_column(title, column)
        self.heading = self._table.header[self._column].strip()
        self.points = self._points(match.groupdict().get("points"))

    def _cells(self, row: list[str], headings: Sequence[str]) -> list[str]:
        return [cell for heading in headings if (cell := self._table.cell(row, heading))]

    def _enrolled(self) -> dict[int, Student]:
        """The rows that are people. A row such as "Total" has no name, or a well-known one."""
        has_names = any(each.name for each in self._students.values())
        return {
            n: each
            for n, each in self._students.items()
            if (each.name or not has_names) and not _NOT_A_PERSON.fullmatch(each.name or each.id)
        }

    def _mark_column(self, title: str, wanted: str | None) -> tuple[int, re.Match[str]]:
        headings = enumerate(self._table.header)
        matches = ((n, re.fullmatch(self._layout.mark, each.strip(), re.I)) for n, each in headings)
        columns = [(n, match) for n, match in matches if match]
        if wanted:
            chosen = [(n, m) for n, m in columns if _letters(wanted) == _letters(m["title"])]
            chosen = chosen or [(n, m) for n, m in columns if _letters(wanted) in _letters(m[0])]
        elif len(chosen := columns) > 1:
            # One that has marks already may be a quiz on the same topic.
            chosen = [
                (n, match)
                for n, match in columns
                if _letters(title) in _letters(match["title"]) and not self._has_marks(n)
            ]
        if len(chosen) == 1:
            return chosen[0]
        if not columns:
            raise InputError(f"{self._path} has no column for an assignment's points.")
        choices = ", ".join(f"'{match[0].partition(' <')[0]}'" for _, match in chosen or columns)
        raise InputError(f"Which column of {self._path}? Give --column and one of: {choices}.")

    def _has_marks(self, column: int) -> bool:
        return any(number_in(self._table.rows[n][column]) is not None for n in self._enrolled())

    def _points(self, stated: str | None) -> float | None:
        """What the column is out of, if the file says."""
        for row in self._table.rows:
            if "Points Possible" in map(str.strip, row):
                stated = stated or row[self._column]
            stated = stated or self._table.cell(row, "Maximum Grade")
        if self._table.has(["Scale"]) or (stated and number_in(stated) is None):
            raise InputError(
                f"Cannot tell how many points '{self.heading}' in {self._path} is worth."
            )
        return number_in(stated or "") or None

    def match(self, students: Sequence[Student]) -> Matches:
        site = self._layout.site
        if others := {student.site for student in students} - {"", site}:
            raise InputError(f"The work is from {min(others)}, but {self._path} is from {site}.")
        rows, notes, claims, may_be_groups = {}, {}, defaultdict(list), False
        candidates = {each: self._members(each) or self._candidates(each) for each in students}
        for student, found in candidates.items():
            for row in found:
                claims[row].append(student.label)
        for student, found in candidates.items():
            rivals = [label for row in found for label in claims[row] if label != student.label]
            if not found:
                notes[student] = "No row of the roster matches. Enter this mark yourself."
            elif len(found) > 1 and not self._members(student):
                notes[student] = "Several rows of the roster match. Enter this mark yourself."
            elif rivals:
                notes[student] = f"{rivals[0]} matches the same row. Enter one mark yourself."
            else:
                rows[student] = {row for row in found if self._mark(row) not in _EXCUSED}
                notes[student] = " ".join(filter(None, (self._note(student, n) for n in found)))
                may_be_groups |= any(self._may_be_group(student, row) for row in found)
        absent = [each for n, each in self._enrolled().items() if n not in claims]
        return Matches(rows, notes, absent, may_be_groups)

    def _members(self, group: Student) -> set[int]:
        """Blackboard's files have no name: a group's is in the place of the username."""
        return self._by_group[_letters(group.id if group.site == BLACKBOARD else group.name)]

    def _candidates(self, student: Student) -> set[int]:
        if not (student.site and self._layout.shares_ids):
            return self._by_spelling[_words(student.name)]
        found, name = self._by_id[student.id.casefold()], _letters(student.name)
        if student.site == MOODLE and self._table.has([_GROUP]):  # a group's id can be a student's
            return {n for n in found if name.endswith(_letters(self._students[n].name))}
        return found

    def _mark(self, row: int) -> str:
        return self._table.rows[row][self._column].strip()

    def _may_be_group(self, student: Student, row: int) -> bool:
        """Canvas names a group's files after the group, with the id of one member."""
        letters = _letters(self._students[row].name)
        spellings = letters, "".join(filter(str.isascii, letters))
        is_own = _letters(student.name) in spellings
        return student.site == CANVAS and not is_own and not self._members(student)

    def _note(self, student: Student, row: int) -> str:
        name = self._students[row].name
        if self._mark(row) in _EXCUSED:
            return f"The roster has {self._mark(row)} for {name}, which is kept."
        if self._may_be_group(student, row):
            return (
                f"This may be a group's work, but it is matched to {name} only. Give the "
                f"roster a column called {_GROUP}, with {student.name} for each member."
            )
        return ""

    def is_late(self, row: int) -> bool:
        """Moodle records lateness in the worksheet, and not in the download."""
        return bool(re.search(r"\blate\b", self._table.cell(self._table.rows[row], "Status")))

    def filled(self, marks: Mapping[int, float]) -> Table:
        """With the marks in, and without a column of groups that the teacher added."""
        names = [self._table.column(heading) for heading in self._layout.names]
        header = self._table.header.copy()
        rows = [
            [str(spreadsheet_text(cell)) if n in names else cell for n, cell in enumerate(row)]
            for row in self._table.rows
        ]
        for row, mark in marks.items():
            rows[row][self._column] = f"{round(mark, 2):g}"
        if self._layout.site != MOODLE and (added := self._table.column(_GROUP)) is not None:
            for cells in (header, *rows):
                del cells[added]
        return Table(header, rows, self._table.encoding)
