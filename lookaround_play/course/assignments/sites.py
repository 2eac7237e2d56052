"""How each course site names the files in a download, and the columns in its gradebook."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from lookaround_play.course.assignments.entries import Entry, UnreadableError

CANVAS, MOODLE, BLACKBOARD, BRIGHTSPACE = "Canvas", "Moodle", "Blackboard", "Brightspace"

_CANVAS_FILE = r"_(?:\d+_(?P<file>.+\.\w+)|(?:text|link)\.html)"
_FILE_NAMES = [
    # Ann Lee_31_assignsubmission_file/, or with _FILE in the place of the slash
    (MOODLE, r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)"),
    # HW 2_alee_attempt_2027-01-10-09-00-00_FILE; `id` includes the title until it is split off
    (BLACKBOARD, r"(?P<id>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)?"),
    # 271836-442356 - Ann Lee - Dec 5, 2026 1149 AM - FILE, or a folder without the last part
    (
        BRIGHTSPACE,
        r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- "
        r"(?P<time>[^-]*?\b20\d\d\b(?:-\d\d-\d\d)?[^-]*?)(?: - (?P<file>.+))?",
    ),
    # LATE_anon_aB3dE_9001_FILE, or leeann_LATE_1007_9001_FILE. A group's name can end in _1.
    (CANVAS, rf"(?P<late>LATE_)?(?P<id>anon_[A-Za-z0-9]{{5}}){_CANVAS_FILE}"),
    (CANVAS, rf"(?P<name>[^\s.]*?)_(?P<late>LATE_)?(?P<id>\d{{3,}}){_CANVAS_FILE}"),
    (CANVAS, rf"(?P<name>[^\s.]*?)_(?P<late>LATE_)?(?P<id>\d+){_CANVAS_FILE}"),
]
_DATES = ("%Y-%m-%d", "%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y")
_TIME_FORMATS = [f"{date}{time}" for date in _DATES for time in (" %I%M %p", " %H%M", "-%H-%M-%S")]


class RosterLayout(NamedTuple):
    site: str
    signature: tuple[str, ...]  # the headings by which it is known
    ids: tuple[str, ...]
    names: tuple[str, ...]
    mark: str  # matches the heading of a column of marks
    shares_ids: bool = True  # whether the download's file names hold the same ids


ROSTER_LAYOUTS = [
    RosterLayout(
        CANVAS,
        ("ID", "Section"),
        ("ID",),
        ("Student", "LastName", "FirstName"),
        r"(?P<title>.+) \(\d+\)",
    ),
    RosterLayout(
        MOODLE, ("Identifier", "Grade"), ("Identifier",), ("Full name",), "(?P<title>Grade)"
    ),
    RosterLayout(
        MOODLE,
        ("Last downloaded from this course",),
        ("Email address", "ID number", "Username"),
        ("First name", "Last name", "Surname"),
        r"Assignment: (?P<title>.+) \(Real\)",
        shares_ids=False,
    ),
    RosterLayout(
        BRIGHTSPACE,
        ("End-of-Line Indicator",),
        ("OrgDefinedId", "Username"),
        ("First Name", "Last Name"),
        r"(?P<title>.+) Points Grade(?: <Numeric MaxPoints:(?P<points>[\d.,]+).*)?",
        shares_ids=False,
    ),
    RosterLayout(
        BLACKBOARD,
        ("Username", "Last Name"),
        ("Username",),
        ("First Name", "Last Name"),
        r"(?P<title>.+?) *\[Total Pts: (?P<points>[\d.,]+)[^]]*\] *\|\d+",
    ),
]


class Student(NamedTuple):
    """Whose work a file is, as far as the download says. It may be a group."""

    name: str
    id: str = ""
    site: str = ""
    section: str = ""  # the folders above a student's own, each followed by a slash

    @property
    def label(self) -> str:
        return self.section + "_".join(filter(None, (self.name, self.id)))


class SiteName(NamedTuple):
    student: Student
    file: str  # what the student called it; empty for a folder, or a page that the site made
    attempt: str
    late: bool

    def stamp(self, entry: Entry) -> Entry:
        return entry._replace(attempt=self.attempt, late=self.late or entry.late)


def parse_name(name: str) -> SiteName | None:
    for site, pattern in _FILE_NAMES:
        if match := re.fullmatch(pattern, name):
            part = {"name": "", "time": "", "late": ""} | match.groupdict("")
            student = Student(part["name"], part["id"], site)
            return SiteName(student, part["file"], _iso_time(part["time"]), bool(part["late"]))
    return None


def _iso_time(time: str) -> str:
    """As 2027-01-31 23:59:00. A time that cannot be parsed is returned as it is."""
    words = " ".join(time.replace(",", " ").replace("Sept ", "Sep ").split())
    # Unpadded, 110 PM would be read as 11:00.
    words = re.sub(
        r" (\d\d?)[:_]?(\d\d)( [AP]M)?$", lambda m: f" {m[1]:0>2}{m[2]}{m[3] or ''}", words
    )
    for time_format in _TIME_FORMATS if time else ():
        with suppress(ValueError):
            return str(datetime.strptime(words, time_format))
    return time


def is_sortable(attempt: str) -> bool:
    return bool(re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", attempt))


def with_blackboard_usernames(files: dict[Student, list[Entry]]) -> dict[Student, list[Entry]]:
    """Cut each Blackboard id from `TITLE_USERNAME` to the username. Both can hold underscores.

    Blackboard's receipt has the username. Without one, the title is the ids' common prefix.
    """
    ids = [student.id for student in files if student.site == BLACKBOARD]
    title = os.path.commonprefix(ids).rpartition("_")[0] if len(ids) > 1 else ""  # noqa: RUF071
    merged: dict[Student, list[Entry]] = defaultdict(list)
    for student, entries in files.items():
        if student.site == BLACKBOARD:
            stated = (n for n in _receipt_usernames(entries) if student.id.endswith(f"_{n}"))
            rest = student.id[len(title) + 1 :] if title else student.id.partition("_")[2]
            student = student._replace(id=next(stated, rest))
        merged[student] += entries
    return merged


def _receipt_usernames(entries: Iterable[Entry]) -> Iterator[str]:
    for entry in entries:
        if entry.has_suffix(".txt") and parse_name(entry.name):
            with suppress(UnreadableError):
                first_line = entry.read().decode(errors="replace").partition("\n")[0]
                yield from re.findall(r"\(([^()]+)\)\s*$", first_line)
