"""Starting, checking and hints, through the command line."""

import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from coursework import ASSIGNMENT, FILE, NO_DISCOUNT, SOLUTION
from rich.console import Console

from lookaround_play.cli import assignment_report
from lookaround_play.course.assignments.marking import mark_work
from lookaround_play.course.assignments.workspace import Workspace

ROOT = Path(__file__).parents[2]


@pytest.fixture
def work(cli, tmp_path):
    assert cli("assignment start Value_Iteration", tmp_path / "my work")[0] == 0
    return tmp_path / "my work"


def test_the_list_names_the_assignments_with_their_lessons(cli_json):
    listed = cli_json("assignment list")["assignments"]
    assert [each["lesson"][0] for each in listed] == list("1234786")


def test_starting_again_restores_what_is_missing_and_overwrites_nothing(cli, refusal, work):
    (work / FILE).write_text("mine")
    (work / "README.md").unlink()
    assert cli("assignment start 1", work)[0] == 0
    assert (work / FILE).read_text() == "mine"
    assert (work / "README.md").exists()
    assert "another assignment" in refusal("assignment start noise", work)
    assert not any(cases.spare for cases in Workspace(work).assignment.key.cases.values())


def test_a_failed_check_names_the_mistake_on_one_screen_and_exits_1(cli, work):
    (work / FILE).write_text(NO_DISCOUNT)
    status, out, _ = cli("assignment check", work)
    assert status == 1
    assert "known mistake: no discount" in out
    assert len(out.splitlines()) <= 23


def test_a_passed_check_exits_0_and_a_missing_file_is_a_result(cli, cli_json, work):
    (work / FILE).write_text(SOLUTION)
    assert cli_json("assignment check", work, "--question 2")["score"] == 6
    (work / FILE).unlink()
    status, out, _ = cli("assignment check --json", work)
    assert status == 1
    assert json.loads(out)["tests"][3]["output"] == f"{FILE} is missing."


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("import scipy", ""),
        ("import rich", ""),
        ("import rich; rich.print()", "may not import rich"),
        ("breakpoint()", "breakpoint(), and"),
    ],
)
def test_a_check_allows_only_what_the_teachers_machine_does(work, line, said):
    (work / FILE).write_text(f"{line}\n{SOLUTION}")
    problem = Workspace(work).problem_with("1")
    assert said in problem and bool(said) == bool(problem)


def test_a_long_failure_leaves_the_scores_on_a_watched_screen(work, in_process, monkeypatch):
    screen = Console(file=io.StringIO(), force_terminal=True, width=80, height=24)
    monkeypatch.setattr(assignment_report, "console", lambda: screen)
    code = SOLUTION.replace("new = {}", "new = values; print('a\\n' * 9)")
    marks = mark_work(ASSIGNMENT, {FILE: code.encode()}, run=in_process)
    assignment_report.print_check(Workspace(work), marks, watching=True)
    out = screen.file.getvalue()
    assert out.count("\n") < 24
    assert "more lines" in out and "known mistake: updating in place" in out


def test_hints_come_one_at_a_time(cli, work):
    out = cli("assignment hint", work)[1]
    assert "Hint 1 of 2" in out and "Hint 2" not in out
    assert "Hint 3 of 3" in cli("assignment hint", work, "--question cautious_values --hints 9")[1]


def test_bad_requests_are_refused(refusal, work, tmp_path):
    assert "Did you mean noise?" in refusal("assignment start nose", work)
    assert "has no checks.json" in refusal("assignment check", tmp_path)
    assert "4 or cautious_values" in refusal("assignment check --question 9", work / FILE)
    assert "does not apply" in refusal("assignment check --watch --json", work)
    checks = work / "checks.json"
    checks.write_bytes(checks.read_bytes()[:500])
    assert "is damaged" in refusal("assignment check", work)
    checks.write_text('{"version": 3}')
    assert "newer" in refusal("assignment check", work)


@pytest.mark.parametrize("version", [1, 2])
def test_a_folder_of_each_version_is_checked(version, cli_json, tmp_path):
    shutil.copy(ROOT / "tests" / "samples" / f"checks-{version}.json", tmp_path / "checks.json")
    (tmp_path / FILE).write_text(SOLUTION)
    assert cli_json("assignment check", tmp_path)["score"] == 4


def test_watching_sees_a_save_by_rename(work):
    saves = Workspace(work).saves()
    next(saves)
    (work / "draft~").write_text(SOLUTION)
    (work / "draft~").replace(work / FILE)
    next(saves)
    saves.close()
    assert Workspace(work).problem_with("q_value") == ""


def python(*args, cwd):
    environment = {"PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, *args]
    return subprocess.run(
        command, cwd=cwd, env=os.environ | environment, capture_output=True, errors="replace"
    )


def test_plain_pytest_gives_the_same_verdicts(cli, work):
    (work / FILE).write_text(SOLUTION.replace("- 1e-9]", "- 1e-9][:1]"))
    cli("assignment start noise", work.parent / "noise")
    out = python("-m", "pytest", "-k", "iteration", cwd=work.parent).stdout
    assert "1 failed, 3 passed, 4 deselected" in out
    assert "keeping only the first of tied actions" in out


def test_a_check_imports_nothing_heavy(work):
    code = "import sys; from lookaround_play.cli.main import run; run(['assignment', 'check'])"
    out = python("-X", "utf8", "-c", f"{code}; print(*sys.modules)", cwd=work).stdout
    assert "not written yet" in out
    assert not {"numba", "textual", "scipy", "numpy"} & set(out.split())
