"""Writing an assignment of one's own."""

import re
import shutil
from pathlib import Path

import pytest
from coursework import SAMPLES, write_tree

from lookaround_play.core.errors import InputError
from lookaround_play.course.assignments import authoring
from lookaround_play.course.assignments.verification import try_mutants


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
    assert "Advice:" in out and "`max(-100, sum(" in out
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


def test_a_hole_in_the_cases_is_found_and_wider_cases_close_it(own, in_process):
    def survivors():
        authoring.build(own, run=in_process)
        return [change for change, call in try_mutants(own, in_process) if call]

    assert any("min(100, " in change for change in survivors())
    cases = own / "teacher" / "cases.py"
    wider = "rng.choice([0, 4, 4, -900, 900])"
    cases.write_text(cases.read_text().replace("rng.randint(-9, 9)", wider).replace("0.9", "1.0"))
    assert survivors() == []


def test_an_assignment_built_by_the_first_release_still_starts_checks_and_grades(
    cli, cli_json, tmp_path
):
    old = shutil.copytree(SAMPLES / "assignment-1", tmp_path / "old")
    solution = (old / "teacher" / "solution.py").read_text()
    assert cli("assignment start", old, tmp_path / "class" / "ann")[0] == 0
    files = {"ann/discounting.py": solution, "bo/discounting.py": solution.replace("**t", "**0")}
    write_tree(tmp_path / "class", files)
    assert cli_json("assignment check", tmp_path / "class" / "ann")["score"] == 5
    summary = cli_json("assignment grade", old, tmp_path / "class", "--csv", tmp_path / "m.csv")
    assert (summary["mean_score"], summary["mistakes"]) == (2.5, {"no discount": 1})
