"""Collecting, grading, exporting, and writing an assignment of one's own."""

import csv
import json
import os
import re
import subprocess
import sys
import unicodedata
import zipfile
from importlib.util import find_spec
from pathlib import Path

import pytest
from coursework import ASSIGNMENT, FILE, NO_DISCOUNT, SOLUTION, STARTER, write_tree, zipped

from lookaround_play.core.errors import InputError
from lookaround_play.course.assignments import authoring
from lookaround_play.course.assignments.submissions import read_class
from lookaround_play.course.assignments.variants import hidden_cases, variant_of


def collected(source):
    work = read_class(source, ASSIGNMENT.manifest, STARTER.encode(), skip=source / "feedback")
    return {each.student: each.files.get(FILE, b"").decode() or each.note for each in work}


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
    ],
)
def test_a_write_up_is_copied_or_noted(files, handed_in, text, note, tmp_path):
    write_tree(tmp_path / "Al", {FILE: "1", "writeup.md": "# Title\r\n"} | files)
    [work] = read_class(tmp_path, ASSIGNMENT.manifest, b"", tmp_path / "out", "# Title\n")
    assert (work.write_up.handed_in, work.write_up.text) == (handed_in, text)
    assert note in work.notes and bool(note) == bool(work.notes)


def test_one_bad_submission_is_noted_and_holds_up_nobody(tmp_path):
    files = {
        "bomb.zip": zipped({FILE: bytes(5_000_000)}),
        "bzip.zip": zipped({FILE: "1"}, zipfile.ZIP_BZIP2),
        "cut.zip": zipped({FILE: SOLUTION})[:200],
        "escape.zip": zipped({f"../../{FILE}": "fine", "/../evil.py": ""}),
        "essay/answers.docx": "",
        "rar.rar": "",
        f"section/Ann/{FILE}": "1",
        f"section/Bo/{FILE}": "2",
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
        "essay": "Found essay/answers.docx",
        "rar": "Found rar.rar",
        "section": "could be the work",
    }
    assert list(found) == list(notes)
    assert [name for name in notes if notes[name] not in found[name]] == []


@pytest.mark.skipif(sys.platform == "win32", reason="links and bash")
def test_a_link_to_another_students_work_is_not_followed(tmp_path):
    write_tree(tmp_path, {f"Al/{FILE}": "1", "Bo/notes.txt": ""})
    (tmp_path / "Bo" / FILE).symlink_to(tmp_path / "Al" / FILE)
    assert "is missing" in collected(tmp_path)["Bo"]


def test_a_class_gets_marks_feedback_and_a_summary(cli_json, refusal, tmp_path):
    files = {
        f"José/{FILE}": SOLUTION,
        "José/writeup.md": "It went [red]round.",
        f"=1+1/{FILE}": NO_DISCOUNT,
        "Bo.zip": zipped({FILE: "def ("}),
    }
    command = ("assignment grade 1", write_tree(tmp_path, files), "--csv", tmp_path / "marks.csv")
    summary = cli_json(*command, "--seed 5")
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig") as file:
        rows = [
            (r["student"], r["score"], r["mistakes"], r["write_up"]) for r in csv.DictReader(file)
        ]
    assert rows == [
        ("'=1+1", "0", "no discount", "no"),
        ("Bo", "0", "SyntaxError", "no"),
        ("José", "20", "", "yes"),
    ]
    assert summary["mistakes"] == {"no discount": 1, "SyntaxError": 1}
    feedback = tmp_path / "marks-feedback"
    assert "known mistake: no discount" in (feedback / "_1_1.txt").read_text(encoding="utf-8")
    assert "[red]round" in (feedback / "_write-ups.txt").read_text(encoding="utf-8")
    assert "--force" in refusal(*command)
    assert cli_json(*command, "--force --jobs 1") == summary


def test_what_is_not_a_class_is_refused(refusal, tmp_path):
    grade = ("assignment grade 1 --csv", tmp_path / "marks.csv")
    assert "no submissions" in refusal(*grade, tmp_path)
    assert "Cannot read" in refusal(*grade, tmp_path / "absent")
    assert "one student's work" in refusal(*grade, write_tree(tmp_path, {FILE: ""}))


def test_hidden_cases_depend_on_the_seed_the_student_and_the_code_and_nothing_else():
    def cases(*who):
        return repr(hidden_cases(ASSIGNMENT, ASSIGNMENT.manifest.questions[0], variant_of(*who)))

    kinds = [(1, "Al", {}), (1, "Al", {}), (2, "Al", {}), (1, "Bo", {}), (1, "Al", {FILE: b"#"})]
    assert len({cases(*kind) for kind in kinds}) == 4


@pytest.mark.skipif(sys.platform == "win32", reason="links and bash")
def test_the_exported_autograder_writes_gradescopes_results(cli, tmp_path):
    assert cli("assignment export 1 --seed 9 --gradescope", tmp_path / "grader.zip")[0] == 0
    with zipfile.ZipFile(tmp_path / "grader.zip") as archive:
        archive.extractall(tmp_path / "source")
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        assert archive.read("setup.sh").startswith(b"#!")
    (tmp_path / "source" / "run_autograder").rename(tmp_path / "run_autograder")
    (tmp_path / "run_autograder").chmod(0o755)
    write_tree(tmp_path, {f"submission/hw/{FILE}": SOLUTION.replace(" if p > 0", "")})
    # In the place of setup.sh: a Python that has only what requirements.txt asks for.
    source = tmp_path / "source"
    write_tree(source, {"venv/bin/python3": f'#!/bin/sh\nexec "{sys.executable}" -S "$@"\n'})
    (source / "venv" / "bin" / "python3").chmod(0o755)
    for name in re.findall(r"^\w+", (source / "requirements.txt").read_text(), re.M):
        (source / name).symlink_to(Path(find_spec(name).origin).parent)
    assert all((source / name).exists() for name in ASSIGNMENT.manifest.libraries)
    subprocess.run(["./run_autograder"], cwd=tmp_path, env={"PATH": os.environ["PATH"]}, check=True)
    results = json.loads((tmp_path / "results" / "results.json").read_text())
    assert results["score"] == 14
    assert [test["status"] for test in results["tests"]] == ["passed"] * 3 + ["failed"]
    assert "fearing the impossible" in results["tests"][3]["output"]
    assert {"name", "score", "max_score", "visibility"} < results["tests"][0].keys()


@pytest.fixture
def own(tmp_path):
    """The example in the teachers' guide."""
    guide = (Path(__file__).parents[2] / "docs" / "grading.md").read_text(encoding="utf-8")
    files = dict(re.findall(r"^`mine/(\S+)`:\n\n```\w+\n(.*?)^```", guide, re.M | re.S))
    return write_tree(tmp_path / "mine", files)


def test_the_guides_example_builds_and_can_be_handed_out(cli, refusal, own, tmp_path):
    assert "assignment build" in refusal("assignment verify", own)
    status, out, _ = cli("assignment build --seed 3", own)
    assert (status, out.count("is named")) == (0, 2)
    assert cli("assignment start", own, tmp_path / "out")[0] == 0
    assert cli("assignment check", tmp_path / "out")[0] == 1

    solution = own / "teacher" / "solution.py"
    (own / "starter" / "discounting.py").write_bytes(solution.read_bytes())
    status, out, _ = cli("assignment verify", own)
    assert (status, out.splitlines()[0]) == (1, "✗ The starter scores 5/5")
    solution.write_bytes(solution.read_bytes() + b"# changed")
    assert "needs a new key.json" in refusal("assignment start", own, tmp_path / "out")


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("assignment.toml", "answer = 1", "answer = 2", "`units`"),
        ("assignment.toml", "points", "marks", "unknown field `marks`"),
        ("assignment.toml", "title =", "title", "line 1"),
        ("teacher/mistakes.toml", 'old = "gamma**t"', 'old = "gone"', "0 times"),
        ("teacher/mistakes.toml", 'new = "1"', 'new = "gamma**t"', "No case"),
        ("teacher/cases.py", "float(", "(", "rewards holds integers"),
        ("teacher/cases.py", "rng.choice", "rng.chose", "cases.py, line"),
        ("teacher/solution.py", "* reward", "* prize", "NameError"),
    ],
)
def test_a_fault_in_ones_own_assignment_is_named(own, in_process, file, old, new, said):
    (own / file).write_text((own / file).read_text().replace(old, new))
    with pytest.raises(InputError, match=said):
        authoring.build(own, run=in_process)
