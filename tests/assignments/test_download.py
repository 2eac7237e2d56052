"""From a download to each student's own files."""

import sys
import unicodedata
import zipfile
from datetime import datetime

import pytest
from coursework import ASSIGNMENT, FILE, SOLUTION, STARTER, write_tree, zipped
from hypothesis import given
from hypothesis import strategies as st

from lookaround_play.course.assignments.download import read_download
from lookaround_play.course.assignments.sites import parse_name
from lookaround_play.course.assignments.submissions import Starter


def read(source):
    return read_download(source, ASSIGNMENT.manifest, Starter(STARTER.encode(), "# Title\n"))


def by_label(folder, files):
    return {each.student.label: each for each in read(write_tree(folder, files)).submissions}


def collected(source):
    work = read(source).submissions
    return {each.student.label: each.files.get(FILE, b"").decode() or each.note for each in work}


DELIVERIES = {
    "folders": {f"Zoë Ng/{FILE}": "1", f"Al/hw 1/final/{FILE}": "2", ".DS_Store": ""},
    "zips": {
        "Zoë Ng.zip": zipped({f"a\\{FILE}": "1"}),
        "Al.ZIP": zipped({"b.zip": zipped({FILE: "2"})}),
    },
    "wrapped": {
        f"Class/Week 1/Zoë Ng/{FILE}": "1",
        f"Class/Week 1/Al/{FILE}": "2",
        "index.html": "",
    },
    "loose": {"Zoë Ng.py": "def q_value(1", "Al.py": "def q_value(2", "index.html": ""},
    "a Mac": {
        unicodedata.normalize("NFD", f"Zoë Ng/{FILE}"): "1",
        f"__MACOSX/Al/._{FILE}": "\0",
        "Al.zip": zipped({f"x/{FILE}": "2", f"__MACOSX/x/{FILE}": "\0"}),
    },
    "copies": {
        f"Zoë Ng/{FILE}": STARTER,
        "Zoë Ng/done/Value_Iteration (1).py": "1",
        f"Al/{FILE}": "2",
        f"Al/old/{FILE}": "3",
        f"Al/.venv/{FILE}": "4",
    },
    "renamed": {
        f"Zoë Ng/{FILE}": "\ufeff" + STARTER.replace("\n", "\r\n") + "\n",
        "Zoë Ng/value_iteration_final.py": "def q_value(1",
        f"Al/{FILE}": "2",
        "Al/draft.py": "def q_value(3",
    },
    "Blackboard": {
        f"HW 1_Zoë Ng_attempt_2026-01-02-10-11-12_{FILE}": "1",
        "HW 1_Al_attempt_2026-01-02-10-11-13.txt": "",
        "HW 1_Al_attempt_2026-01-02-10-11-13_hw.zip": zipped({FILE: "2"}),
    },
}


@pytest.mark.parametrize("as_zip", [False, True])
@pytest.mark.parametrize("files", DELIVERIES.values(), ids=DELIVERIES)
def test_every_kind_of_delivery_gives_each_student_their_own_file(files, as_zip, tmp_path):
    write_tree(tmp_path, {"all.zip": zipped(files)} if as_zip else files)
    found = collected(tmp_path / "all.zip" if as_zip else tmp_path)
    assert {student: code[-1] for student, code in found.items()} == {"Al": "2", "Zoë Ng": "1"}


def test_moodle_and_canvas_names_keep_namesakes_apart(tmp_path):
    files = {
        f"Li Wei_11_assignsubmission_file_/{FILE}": "1",
        f"Li Wei_12_assignsubmission_file/{FILE}": "2",
        "liwei_LATE_130_900_value_iteration-2.py": "3",
        "liwei_130_901_writeup.md": "words",
    }
    assert collected(write_tree(tmp_path, files)) == {
        "Li Wei_11": "1",
        "Li Wei_12": "2",
        "liwei_130": "3",
    }


def test_sections_hold_students_but_a_students_drafts_are_not_students(tmp_path):
    files = {f"A/ann/{FILE}": "1", "A/bo.zip": zipped({FILE: "2"}), "A/index.html": ""}
    files |= {f"B/ann/{FILE}": "3", f"B/cy/hw/{FILE}": "4", f"C/di/{FILE}": "5"}
    found = collected(write_tree(tmp_path / "sections", files))
    assert found == {"A/ann": "1", "A/bo": "2", "B/ann": "3", "B/cy": "4", "C/di": "5"}
    files = {f"ann/v1/{FILE}": "1", f"ann/v2/{FILE}": "2", f"bo/hw/{FILE}": "3"}
    assert list(collected(write_tree(tmp_path / "drafts", files))) == ["ann", "bo"]
    files = {f"{who}/{copy}/{FILE}": copy for who in ("ann", "bo") for copy in ("draft", "final")}
    assert list(collected(write_tree(tmp_path / "all drafts", files))) == ["ann", "bo"]


@pytest.mark.parametrize(
    ("files", "handed_in", "text", "note"),
    [
        ({}, False, "", ""),
        ({"Writeup.txt": "Mine"}, True, "Mine", ""),
        ({"write-up (1).pdf": "%PDF"}, True, "", "(1).pdf is not plain text"),
        ({"writeup.md": "Mine".encode("utf-16")}, True, "", "not saved as UTF-8"),
        ({"essay.docx": ""}, False, "", "could be the write-up"),
        ({"README.md": "The handout", "requirements.txt": "numpy"}, False, "", ""),
        ({"report.md": "Mine"}, False, "Mine", "report.md could be the write-up"),
        ({"writeup/answers.txt": "Mine"}, False, "Mine", "answers.txt could be the write-up"),
        ({"write-up-1.png": "", "writeup.pdf": "%PDF"}, True, "", "writeup.pdf is not plain text"),
        ({"writeup.md": "See", "writeup.pdf": "%PDF"}, True, "See", "pdf was handed in too"),
        ({"writeup.md": "Old", "writeup2.md": "New"}, True, "Old", "2.md was handed in too"),
        ({"writeup.md": "Same", "copy/writeup.md": "Same"}, True, "Same", ""),
    ],
)
def test_a_write_up_is_copied_or_noted(files, handed_in, text, note, tmp_path):
    write_tree(tmp_path / "Al", {FILE: "1", "writeup.md": "# Title\r\n"} | files)
    [work] = read(tmp_path).submissions
    assert (work.write_up.handed_in, work.write_up.text) == (handed_in, text)
    assert note in work.write_up.note and bool(note) == bool(work.write_up.note)


def test_one_bad_submission_is_noted_and_holds_up_nobody(tmp_path):
    files = {
        "bomb.zip": zipped({FILE: bytes(5_000_000)}),
        "bzip.zip": zipped({FILE: "1"}, zipfile.ZIP_BZIP2),
        "cut.zip": zipped({FILE: SOLUTION})[:200],
        "escape.zip": zipped({f"../../{FILE}": "fine", "/../evil.py": ""}),
        "essay/answers.docx": "",
        "rar.rar": "",
        f"twice/draft/{FILE}": "1",
        f"twice/final/{FILE}": "2",
    }
    folder = write_tree(tmp_path / "a" / "class", files)
    (folder / "empty").mkdir()
    before = sorted(tmp_path.rglob("*"))
    found = collected(folder)
    assert sorted(tmp_path.rglob("*")) == before
    notes = {
        "bomb": "larger than the limit",
        "bzip": "not compressed in the standard way",
        "cut": "Cannot read cut.zip",
        "empty": "Found nothing",
        "escape": "fine",
        "essay": "Found answers.docx",
        "rar": "Found rar.rar",
        "twice": "could be the work",
    }
    assert list(found) == list(notes)
    assert [name for name in notes if notes[name] not in found[name]] == []


@pytest.mark.skipif(sys.platform == "win32", reason="links and bash")
def test_a_link_to_another_students_work_is_not_followed(tmp_path):
    write_tree(tmp_path, {f"Al/{FILE}": "1", "Bo/notes.txt": ""})
    (tmp_path / "Bo" / FILE).symlink_to(tmp_path / "Al" / FILE)
    assert "is missing" in collected(tmp_path)["Bo"]


@pytest.mark.parametrize(
    ("places", "students"),
    [
        ("ann Late/dee Late/eve", "ann Late/dee Late/eve"),
        ("ann Late/dee", "ann Late/dee"),
        ("ann bo/hw Smith/dee Smith/eve", "ann bo Smith/dee Smith/eve"),
        ("A/ann B/bo", "A/ann B/bo"),
        ("Section_1/ann Section_2/bo Section_2/cy", "Section_1/ann Section_2/bo Section_2/cy"),
        ("ann/rl bo/mdp", "ann bo"),
        ("ann/value-iteration ann/old", "ann"),
        ("submissions/ann", "ann"),
    ],
)
def test_small_sections_give_each_student(places, students, tmp_path):
    found = by_label(tmp_path, {f"{place}/{FILE}": "1" for place in places.split()})
    assert list(found) == students.split()
    assert [each.late for each in found.values()] == ["Late/" in name for name in found]


def blackboard(user, day, file):
    return f"HW 2_{user}_attempt_2027-01-{day}-09-00-00{file}"


@pytest.mark.parametrize("zip_first", [False, True])
@pytest.mark.parametrize("zip_last", [False, True])
def test_the_latest_of_each_file_is_used_zipped_or_not(zip_first, zip_last, tmp_path):
    first = {FILE: "import tools # old", "tools.py": "kept", "writeup.md": "old"}
    last = {FILE: "import tools # new", "writeup.md": "new"}
    files = {}
    for day, own, as_zip in ((10, first, zip_first), (11, last, zip_last)):
        own = {"hw.zip": zipped({f"hw/{name}": own[name] for name in own})} if as_zip else own
        files |= {blackboard("bbaker", day, f"_{name}"): own[name] for name in own}
    work = by_label(tmp_path, files)["bbaker"]
    assert work.files == {FILE: b"import tools # new", "tools.py": b"kept"}
    assert (work.write_up.text, work.attempt) == ("new", "2027-01-11 09:00:00")
    assert "2 attempts" in work.note


def test_a_damaged_zip_matters_only_if_it_is_the_later_attempt(tmp_path):
    days = {"ann": (10, 11), "bo": (11, 10)}
    files = {blackboard(user, good, f"_{FILE}"): "1" for user, (good, _) in days.items()}
    files |= {blackboard(user, bad, "_hw.zip"): "cut" for user, (_, bad) in days.items()}
    found = by_label(tmp_path, files)
    assert not found["ann"].files and "A later attempt" in found["ann"].note
    assert found["bo"].files


def test_blackboard_usernames_keep_their_underscores(tmp_path):
    files = {blackboard(user, 10, f"_{FILE}"): user for user in ("ann_lee", "bo_lee")}
    assert list(by_label(tmp_path / "two", files)) == ["ann_lee", "bo_lee"]
    stem = "HW_2_ann_lee_attempt_2027-01-10-09-00-00"
    files = {f"{stem}_{FILE}": "1", f"{stem}.txt": "Name: Ann Lee (ann_lee)\r\nAssignment: HW_2"}
    assert list(by_label(tmp_path / "one", files)) == ["ann_lee"]


def test_canvas_names_of_every_kind(tmp_path):
    owners = ["anon_aB3dE", "LATE_anon_x9Y8z", "group1_4411", "team_2_4412", "bakerbob_LATE_1002"]
    files = {f"{owner}_9000_{FILE}": "1" for owner in owners}
    files |= {f"{owner}_9001_writeup.md": owner for owner in owners}
    files |= {"jonkim_1011_text.html": "", "foxgil_1007_50011_tools-2.py": "2"}
    found = by_label(tmp_path, files | {"foxgil_1007_50010_value_iteration-2.py": "import tools"})
    assert [(w.student.id, w.late, w.write_up.text) for w in found.values()] == [
        ("anon_aB3dE", False, "anon_aB3dE"),
        ("anon_x9Y8z", True, "LATE_anon_x9Y8z"),
        ("1002", True, "bakerbob_LATE_1002"),
        ("1007", False, ""),
        ("4411", False, "group1_4411"),
        ("1011", False, ""),
        ("4412", False, "team_2_4412"),
    ]
    assert found["foxgil_1007"].files["tools.py"] == b"2"
    assert "Found jonkim_1011_text.html" in found["jonkim_1011"].note


@pytest.mark.parametrize("between", [" - ", "/"])
def test_brightspace_attempts_are_one_student_in_the_order_of_time(between, tmp_path):
    def name(time, file):
        return f"271836-442356 - Ann Lee - {time}{between}{file}"

    files = {name("Dec 5, 2026 1149 AM", FILE): "1", name("Dec 5, 2026 1149 AM", "writeup.md"): "w"}
    [work] = by_label(tmp_path, files | {name("Dec 5, 2026 110 PM", FILE): "2"}).values()
    assert (work.files[FILE], work.write_up.text, work.student.id) == (b"2", "w", "271836")
    [work] = by_label(tmp_path, {name("6 déc. 2026 1310", FILE): "3"}).values()
    assert not work.files and "which attempt is last" in work.note


@given(
    st.from_regex(r"[A-Zé][a-z]{1,5}([ -][A-Z][a-z]{1,5}){0,2}", fullmatch=True),
    st.integers(100, 10**9),
    st.datetimes(datetime(2020, 1, 1), datetime(2099, 1, 1)),
    st.from_regex(r"[a-z0-9_]{1,9}( - [a-z]+)?\.(py|md)", fullmatch=True),
)
def test_each_sites_names_are_read_back(name, number, time, file):
    time = time.replace(second=0, microsecond=0)
    letters = "".join(filter(str.isalpha, name.lower()))
    when = f"{time:%b} {time.day}, {time.year} {int(f'{time:%I}')}{time:%M %p}"
    for text, attempt in {
        f"{name}_{number}_assignsubmission_file_{file}": "",
        f"{letters}_{number}_77001_{file}": "",
        f"{number}-44 - {name} - {when} - {file}": str(time),
        f"HW_{number}_attempt_{time:%Y-%m-%d-%H-%M-%S}_{file}": str(time),
    }.items():
        parsed = parse_name(text)
        assert (parsed.student.id.removeprefix("HW_"), parsed.file) == (str(number), file)
        assert parsed.attempt == attempt


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_code_in_another_encoding_is_left_with_a_note(encoding, tmp_path):
    work = by_label(tmp_path, {f"Al/{FILE}": f"{SOLUTION}name = 'é'".encode(encoding)})["Al"]
    assert not work.files and "Save it as UTF-8" in work.note


def test_only_what_is_imported_comes_along_and_every_file_is_accounted_for(tmp_path):
    files = {
        f"Al/{FILE}": "from utils.sums import *\nresults = 1",
        "Al/utils/sums.py": "import os, \\\n  more",
        "Al/more.py": "",
        "Al/results.py": "#" * 2_000_000,
        "Al/data.zip": "cut",
        "index.html": "",
    }
    files |= {f"Al/env/module_{n}.py": "" for n in range(210)}
    [work], strays = read(write_tree(tmp_path, files))
    assert set(work.files) == {FILE, "utils/sums.py", "more.py"}
    assert {*work.uses, *strays} == set(files)
    assert (work.uses["Al/results.py"], strays) == ("not used", ["index.html"])


def test_a_helper_that_holds_the_functions_is_not_a_rival_copy(tmp_path):
    files = {f"Al/{FILE}": "from helper import *", "Al/helper.py": SOLUTION}
    work = by_label(tmp_path, files)["Al"]
    assert (set(work.files), work.note) == ({FILE, "helper.py"}, "")


def test_unmarked_work_keeps_its_time_and_its_note_has_short_names(tmp_path):
    work = by_label(tmp_path, {blackboard("ann", 11, "_hw.ipynb"): "{}"})["ann"]
    assert (work.attempt, work.note) == (
        "2027-01-11 09:00:00",
        f"{FILE} is missing. Found hw.ipynb.",
    )
