"""A round trip for each site: its download and its roster in, and a file to import out."""

import csv
import io
from pathlib import Path

import pytest
from coursework import FILE, NO_DISCOUNT, SAMPLES, SOLUTION, read_rows, write_tree, zipped
from hypothesis import given
from hypothesis import strategies as st

from lookaround_play.course.assignments.tables import Table, read_table

CANVAS = """\
Student,ID,SIS Login ID,Section,Quiz (70),Value iteration (71),Current Score
,,,,,Manual Posting,
    Points Possible,,,,10.00,30.00,(read only)
"Ng, Zoë",1001,zng,A,7.50,,75.00
"Baker, Bob",1002,bb,A,8.00,,80.00
"Kim, Jon",1003,jk,A,EX,,
"""
MOODLE = """\
Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 11,Zoë Ng,Submitted for grading,,30.00,-,
Participant 12,Bob Baker,Submitted for grading - 2 hours late,,30.00,-,"- one,
- two"
Participant 13,Jon Kim,No submission,,30.00,-,
"""
MOODLE_EXPORT = """\
First name,Last name,Email address,Assignment: HW 1 (Real),Last downloaded from this course
Zoë,Ng,z@example.edu,-,1800000000
Bob,Baker,b@example.edu,-,1800000000
Jon,Kim,j@example.edu,-,1800000000
"""
BLACKBOARD = """\
Last Name,First Name,Username,Total [Total Pts: up to 30 Score] |5,HW 1 [Total Pts: 30 Score] |6
Ng,Zoë,z_ng,,Needs Grading
Baker,Bob,b_baker,,Needs Grading
Kim,Jon,j_kim,,
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,HW 1 Points Grade <Numeric MaxPoints:30>,End-of-Line Indicator
#001,#zng,Ng,Zoë,,#
#002,#bb,Baker,Bob,,#
#003,#jk,Kim,Jon,,#
"""  # noqa: E501
IN_MOODLE = ("Zoë Ng_11_assignsubmission_file/", "Bob Baker_12_assignsubmission_file/")
SITES = {  # the roster, its column of marks, and what starts the names of Zoë's and Bob's files
    "Canvas": (CANVAS, 5, "ngzoë_1001_501_", "bakerbob_LATE_1002_502_"),
    "Moodle": (MOODLE, 3, *IN_MOODLE),
    "Moodle's export": (MOODLE_EXPORT, 3, *IN_MOODLE),
    "Blackboard": (
        BLACKBOARD,
        4,
        "HW 1_z_ng_attempt_2027-01-10-09-00-00_",
        "HW 1_b_baker_attempt_2027-01-11-09-00-00_",
    ),
    "Brightspace": (
        BRIGHTSPACE,
        4,
        "31-9 - Zoë Ng - Jan 10, 2027 900 AM - ",
        "32-9 - bb Bob Baker - Jan 11, 2027 900 AM - ",
    ),
}


def cells(text):
    return list(csv.reader(io.StringIO(text)))


def saved(rows, delimiter=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode(encoding)


@pytest.fixture
def command(tmp_path, quick_grading):
    def make(roster, right, *wrong):
        files = {right + FILE: SOLUTION} | {each + FILE: NO_DISCOUNT for each in wrong}
        write_tree(tmp_path, {"all.zip": zipped(files), "roster.csv": roster})
        paths = ["--roster", tmp_path / "roster.csv", "--csv", tmp_path / "out.csv"]
        return ["assignment grade 1", tmp_path / "all.zip", *paths]

    return make


@pytest.mark.parametrize("form", [(",", "utf-8-sig"), ("\t", "utf-16")])
@pytest.mark.parametrize("site", SITES)
def test_a_round_trip_changes_only_the_marks(site, form, command, cli_json, tmp_path):
    roster, column, *names = SITES[site]
    expected = cells(roster)
    summary = cli_json(*command(saved(expected, *form), *names), "--due", Path("2027-01-10 23:59"))
    expected[-3][column], expected[-2][column] = "20", "0"
    assert (tmp_path / "out.csv").read_bytes() == saved(expected, encoding="utf-8-sig")
    assert len(summary["absent"]) == 1 and "Kim" in summary["absent"][0]
    assert ["baker" in name.lower() for name in summary["late"]] == [True] * (
        site != "Moodle's export"
    )
    assert read_rows(tmp_path / "out-feedback" / "_marks.csv")[-1]["note"] == "Handed in nothing."


def test_a_roster_that_excel_resaved_in_europe_comes_back_importable(
    command, cli_json, refusal, tmp_path
):
    roster, column, *names = SITES["Canvas"]
    expected = cells(roster)
    resaved = [[cell.replace(".", ",") for cell in row] for row in expected]
    grade = command(b"sep=;\r\n" + saved([*resaved, [""] * 7], ";", "cp1252"), *names)
    assert "is not UTF-8 text. Save it as CSV UTF-8" in refusal(*grade)
    assert "--encoding needs" in refusal(*grade, "--encoding excel")
    cli_json(*grade, "--encoding cp1252")
    expected[-3][column], expected[-2][column] = "20", "0"
    assert (tmp_path / "out.csv").read_bytes() == saved(expected, encoding="cp1252")


@pytest.mark.parametrize(
    ("points", "first", "then"), [(30, "20", "27.5"), (100, "66.67", "91.67"), (20, "20", "18.33")]
)
def test_write_ups_are_added_and_the_mark_is_scaled_to_the_column(
    points, first, then, command, cli_json, tmp_path
):
    grade = command(MOODLE.replace("30.00", str(points)), IN_MOODLE[0])
    cli_json(*grade)
    assert read_rows(tmp_path / "out.csv")[0]["Grade"] == first
    write_tree(
        tmp_path, {"out-feedback/_write-up-marks.csv": "student,write_up_mark\nZoë Ng_11,7.5"}
    )
    cli_json(*grade, "--force")
    assert read_rows(tmp_path / "out.csv")[0]["Grade"] == then


def test_a_moodle_groups_mark_goes_to_its_members_not_to_the_student_with_its_id(
    command, cli_json, tmp_path
):
    rows = [
        [*row, group]
        for row, group in zip(cells(MOODLE), ["Group", "Red", "Red", "Blue"], strict=True)
    ]
    cli_json(
        *command(saved(rows), "Red_13_assignsubmission_file/", "Gone_13_assignsubmission_file/")
    )
    assert [row["Grade"] for row in read_rows(tmp_path / "out.csv")] == ["20", "20", ""]


@pytest.mark.parametrize(
    ("roster", "names", "said"),
    [
        (
            BRIGHTSPACE.replace("Kim,Jon", "Ng,Zoë"),
            ["31-9 - Zoë Ng - Jan 1, 2027 900 AM/"],
            "Several rows",
        ),
        (BRIGHTSPACE, [f"{n}-9 - Zoë Ng - Jan 1, 2027 900 AM/" for n in (31, 35)], "the same row"),
        (CANVAS, ["anon_aB3dE_501_"], "No row"),
        (CANVAS.replace("7.50,,", "7.50,EX,"), ["ngzoë_1001_501_"], "EX for Ng, Zoë"),
    ],
    ids=["namesakes", "rivals", "anonymous", "excused"],
)
def test_no_mark_is_entered_on_a_guess(roster, names, said, command, cli_json, tmp_path):
    notes = cli_json(*command(roster, *names))["notes"]
    assert [said in note for note in notes.values()] == [True] * len(names)
    assert (tmp_path / "out.csv").read_bytes() == saved(cells(roster))


def test_a_column_with_marks_in_it_is_filled_only_when_named(command, cli_json, refusal, tmp_path):
    grade = command(CANVAS.replace("8.00,,", "8.00,9,").replace("Kim, Jon", "=1+1"), "team_1001_5_")
    assert "--column and one of: 'Quiz (70)', 'Value iteration (71)'" in refusal(*grade)
    assert (
        "Ng, Zoë only. Give the roster a column called Group"
        in cli_json(*grade, "--column 71")["notes"]["team_1001"]
    )
    rows = read_rows(tmp_path / "out.csv")[2:]
    assert [row["Value iteration (71)"] for row in rows] == ["20", "9", ""]
    assert rows[2]["Student"] == "'=1+1"


@pytest.mark.parametrize(
    ("roster", "said"),
    [
        (CANVAS, "is from Canvas"),
        (zipped({"xl/workbook.xml": ""}), "CSV"),
        ("", "is not a CSV export"),
        (MOODLE.replace('two"', "two"), "not a whole CSV file"),
        (MOODLE.replace("Zoë Ng", "Ng, Zoë"), "line 2: there are more cells"),
        (MOODLE.replace("Maximum Grade", "Scale"), "how many points"),
        (MOODLE_EXPORT.encode("cp1252"), "Save it as CSV UTF-8"),
    ],
    ids=range(7),
)
def test_a_bad_roster_is_refused_before_any_marking(roster, said, command, refusal, quick_grading):
    assert said in refusal(*command(roster, *IN_MOODLE))
    assert quick_grading == []


CELL = st.text('aé ,;\t"\r\n', max_size=6)


@given(st.lists(st.tuples(st.just("x"), CELL).map(list)), st.sampled_from(",;\t"))
def test_any_cells_are_read_as_they_were_saved(tmp_path_factory, rows, delimiter):
    path = tmp_path_factory.getbasetemp() / "table.csv"
    path.write_bytes(saved([["A title"], ["one", "two"], *rows], delimiter))
    table = read_table(path, lambda table: table.has(["ONE", "two"]), "")
    assert table == Table(["one", "two"], rows, "utf-8")


def test_moved_columns_and_ids_with_a_decimal_point_change_nothing(command, cli_json, tmp_path):
    rows = [row[::-1] for row in cells(CANVAS.replace("1001", "1001.0").replace("30.00", "60"))]
    cli_json(*command(saved(rows), "ngzoë_1001_501_"))
    assert read_rows(tmp_path / "out.csv")[2]["Value iteration (71)"] == "40"


def test_a_write_ups_mark_is_not_scaled_without_a_rubric(refusal, tmp_path):
    files = {"class/zng/discounting.py": "", "roster.csv": BRIGHTSPACE}
    write_tree(
        tmp_path, files | {"out-feedback/_write-up-marks.csv": "student,write_up_mark\nzng,8"}
    )
    paths = ["--roster", tmp_path / "roster.csv", "--csv", tmp_path / "out.csv"]
    grade = ["assignment grade", SAMPLES / "assignment-1", tmp_path / "class", *paths]
    assert "what the write-up is out of" in refusal(*grade)


@pytest.mark.parametrize("actual", ["cp1252", "utf-8-sig", "utf-16"])
def test_names_are_read_in_the_stated_encoding_unless_the_file_states_its_own(
    actual, command, cli_json
):
    grade = command(BRIGHTSPACE.encode(actual), SITES["Brightspace"][3])
    assert cli_json(*grade, "--encoding cp1252")["absent"] == ["Zoë Ng_zng", "Jon Kim_jk"]


@pytest.mark.parametrize(
    ("site", "junk"),
    [
        ("Canvas", "Total,3006,,,15.50,0,"),
        ("Canvas", '"Student, Test",99,abc,A,,,'),
        ("Moodle", "Total"),
        ("Moodle", "Summe,,,0"),
        ("Blackboard", "Class average,,3,,0"),
        ("Brightspace", "Checked on 5 May"),
    ],
)
def test_a_row_that_is_not_a_person_is_not_absent(site, junk, command, cli_json, tmp_path):
    roster, _, *names = SITES[site]
    [absent] = cli_json(*command(roster + junk, *names))["absent"]
    assert "Kim" in absent
    assert junk in (tmp_path / "out.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("site", "group", "bob"),
    [
        ("Canvas", "redteam1_1001_501_", "bakerbob_1002_502_"),
        ("Blackboard", "HW 1_Red team 1_attempt_2027-01-10-09-00-00_", SITES["Blackboard"][3]),
    ],
)
def test_an_added_column_of_groups_gives_each_member_the_mark(
    site, group, bob, command, cli_json, tmp_path
):
    roster, column, *_ = SITES[site]
    expected = cells(roster)
    groups = ["Group", *[""] * (len(expected) - 4), "Red Team 1", "", "Red Team 1"]
    rows = [[name, *row] for name, row in zip(groups, expected, strict=True)]
    summary = cli_json(*command(saved(rows), group, bob))
    expected[-3][column], expected[-2][column], expected[-1][column] = "20", "0", "20"
    assert (tmp_path / "out.csv").read_bytes() == saved(expected)
    assert (summary["absent"], summary["notes"]) == ([], {})


@pytest.mark.parametrize(("name", "is_group"), [("team", True), ("ngzoë", False), ("ngzo", False)])
def test_the_others_are_not_simply_called_absent_if_work_may_be_a_groups(
    name, is_group, command, cli
):
    summary = cli(*command(CANVAS, f"{name}_1001_501_"))[1]
    assert ("handed in nothing, or worked in a group" in summary) == is_group
    assert ("may be a group's work" in summary) == is_group
