"""`assignment grade`: the marks, the feedback, the write-ups, and runs that stop."""

import shutil
from pathlib import Path

import pytest
from coursework import (
    FILE,
    FOLDER,
    NO_DISCOUNT,
    SAMPLES,
    SOLUTION,
    STARTER,
    read_rows,
    write_tree,
    zipped,
)

from lookaround_play.core.errors import InputError
from lookaround_play.course.assignments import gradebook
from lookaround_play.course.assignments.class_marking import read_progress
from lookaround_play.course.assignments.feedback_folder import FeedbackFolder
from lookaround_play.course.assignments.similarity import similar_pairs

CLASS = {
    f"José/{FILE}": SOLUTION,
    "José/writeup.md": "It went [red]round. <script>x</script> ![a](http://example.com/a.png)",
    f"=1+1/{FILE}": NO_DISCOUNT,
    "=1+1/writeup.pdf": "%PDF",
    "Bo.zip": zipped({FILE: "def ("}),
    "Cy/value_iteration.ipynb": "{}",
    "index.html": "",
}


@pytest.fixture
def grade(tmp_path):
    return "assignment grade 1", write_tree(tmp_path, CLASS), "--csv", tmp_path / "marks.csv"


@pytest.fixture
def feedback(tmp_path):
    return tmp_path / "marks-feedback"


def columns(path, *names):
    return [tuple(row[name] for name in names) for row in read_rows(path)]


def test_a_class_gets_marks_feedback_and_a_summary(grade, feedback, cli_json, refusal, tmp_path):
    summary = cli_json(*grade, "--seed 5")
    assert columns(tmp_path / "marks.csv", "student", "score", "mistakes", "write_up") == [
        ("'=1+1", "0", "no discount", "yes"),
        ("Bo", "0", "SyntaxError", "no"),
        ("Cy", "", "", "no"),
        ("José", "20", "", "yes"),
    ]
    assert summary["mistakes"] == {"no discount": 1, "SyntaxError": 1}
    assert (summary["unmarked"], summary["stray_files"]) == (["Cy"], ["index.html"])
    assert "is missing" in summary["notes"]["Cy"]
    assert "known mistake: no discount" in (feedback / "_1_1.txt").read_text(encoding="utf-8")
    assert "[red]round" in (feedback / "_write-ups.txt").read_text(encoding="utf-8")
    assert len(read_rows(feedback / "_files.csv")) == len(CLASS)
    assert "--force" in refusal(*grade)
    assert cli_json(*grade, "--force --jobs 1") == summary


def test_what_is_not_a_class_is_refused(refusal, tmp_path):
    grade = ("assignment grade 1 --csv", tmp_path / "marks.csv")
    assert "no submissions" in refusal(*grade, tmp_path)
    assert "Cannot read" in refusal(*grade, tmp_path / "absent")
    assert "--due needs" in refusal(*grade, tmp_path, "--due 1/2/27")
    assert "one student's work" in refusal(*grade, write_tree(tmp_path, {FILE: ""}))


def test_the_page_has_each_write_up_as_text_beside_the_rubric(grade, feedback, cli, quick_grading):
    assert "2 to mark" in cli(*grade)[1]
    page = (feedback / "_write-ups.html").read_text(encoding="utf-8")
    assert "Rubric: 10 points" in page and "tied to the length of the shortest route" in page
    assert "&lt;script&gt;" in page and "<script" not in page and "<img" not in page
    [copy] = (feedback / "_write-ups").iterdir()
    assert f'href="_write-ups/{copy.name}"' in page and copy.read_text() == "%PDF"
    copy.write_text("%PDF with comments")
    assert cli(*grade, "--force")[0] == 0
    assert copy.read_text() == "%PDF with comments"


def test_a_teachers_marks_are_kept_and_added_in(
    grade, feedback, cli_json, refusal, quick_grading, tmp_path
):
    cli_json(*grade)
    path = feedback / "_write-up-marks.csv"
    assert columns(path, "student") == [("'=1+1",), ("Bo",), ("Cy",), ("José",)]
    typed = (
        "student;write_up_mark;code_mark;why\nJose\u0301\xa0;7,5;;good\n=1+1;3\nCy;;12\nGone;4\n"
    )
    path.write_text(typed, encoding="utf-8")
    assert cli_json(*grade, "--force")["unused_marks"] == ["Gone"]
    assert columns(tmp_path / "marks.csv", "total") == [("3",), ("0",), ("12",), ("27.5",)]
    kept = [("7.5", "good"), ("3", ""), ("", ""), ("4", ""), ("", "")]
    assert columns(path, "write_up_mark", "why") == kept
    for bad, said in {"José;11": "from 0 to 10", "José;A": "is 'A'", "Cy;1": "two rows"}.items():
        path.write_text(typed + bad, encoding="utf-8")
        assert said in refusal(*grade, "--force")


def test_an_interrupted_run_goes_on_from_where_it_stopped(
    grade, feedback, cli, quick_grading, monkeypatch, tmp_path
):
    write = FeedbackFolder.write_feedback

    def write_and_stop(*args):
        write(*args)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(FeedbackFolder, "write_feedback", write_and_stop)
        assert cli(*grade)[0] == 130
    assert (feedback / "_1_1.txt").exists()
    with (feedback / "_progress.jsonl").open("ab") as file:
        file.write(b'\n{"version":1,"made_f')
    quick_grading.clear()
    assert cli(*grade)[0] == 0
    assert len(quick_grading) == 1 + 4  # Bo's file does not load, and José has four questions
    assert columns(tmp_path / "marks.csv", "mistakes")[0] == ("no discount",)


def test_a_blocked_file_loses_no_mark_and_changed_work_is_marked_again(
    grade, cli_json, refusal, quick_grading, monkeypatch, tmp_path
):
    def blocked(path, *args, **options):
        raise InputError(f"Cannot write {path}: Permission denied.")

    with monkeypatch.context() as patch:
        patch.setattr(gradebook, "write_table", blocked)
        assert "the marks are kept" in refusal(*grade)
    quick_grading.clear()
    write_tree(tmp_path, {f"=1+1/{FILE}": SOLUTION})
    assert cli_json(*grade)["passed"]["q_value"] == 2
    assert len(quick_grading) == 4


def test_the_first_progress_format_is_read():
    [result] = read_progress(SAMPLES / "grading-progress-1.jsonl").values()
    assert result.scores == [4, 6, 4, 6]


def test_a_student_who_has_left_leaves_no_feedback(grade, feedback, cli, quick_grading, tmp_path):
    cli(*grade)
    shutil.rmtree(tmp_path / "=1+1")
    write_tree(feedback, {"my notes.txt": "Ask Bo\n"})
    cli(*grade, "--force")
    names = {path.stem for path in feedback.glob("*.txt")}
    assert names == {"Bo", "Cy", "José", "my notes", "_write-ups"}


def test_copies_are_pointed_out_and_honest_answers_are_not(cli_json, quick_grading, tmp_path):
    honest = sorted(FOLDER.glob("teacher/other_answers/*.py"))
    work = {path.stem: path.read_text() for path in honest}
    work["copy"] = work["answer_1"].replace("new_values", "fresh").replace(":\n", ":  # mine\n")
    work |= {"leak": SOLUTION.replace("worth", "w"), "idle": STARTER, "idle too": STARTER}
    write_tree(tmp_path, {f"{name}/{FILE}": code for name, code in work.items()})
    summary = cli_json("assignment grade 1", tmp_path, "--csv", tmp_path / "marks.csv")
    pairs = {(pair["student"], pair["other"]) for pair in summary["similar"]}
    assert pairs == {("answer_1", "copy"), ("leak", "teacher/solution.py")}
    assert set(summary["passed"].values()) == {5}


def test_a_large_ring_of_copies_is_not_taken_for_common_code():
    work = {str(n): {FILE: SOLUTION.replace("worth", f"w{n}").encode()} for n in range(10)}
    assert len(similar_pairs(work, STARTER.encode(), {})) == 45


def test_the_marks_never_take_the_place_of_the_download(refusal, tmp_path):
    download = write_tree(tmp_path, {"all.zip": zipped(CLASS)}) / "all.zip"
    assert "holds the submissions" in refusal(
        "assignment grade 1", download, "--force --csv", download
    )


def test_a_deadline_that_cannot_be_applied_is_reported(grade, cli, quick_grading):
    assert "--due was not used" in cli(*grade, "--due", Path("2027-01-10 23:59"))[1]


def test_a_note_is_shown_with_the_write_up_that_it_is_about(
    grade, feedback, cli, quick_grading, tmp_path
):
    write_tree(tmp_path, {"José/writeup.pdf": "%PDF"})
    cli(*grade)
    for name in ("_write-ups.html", "_write-ups.txt"):
        page = (feedback / name).read_text(encoding="utf-8")
        assert "writeup.pdf was handed in too" in page and "[red]round" in page
