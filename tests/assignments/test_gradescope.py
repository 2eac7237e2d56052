"""The exported autograder, and the hidden cases that it shares with `grade`."""

import json
import os
import re
import subprocess
import sys
import zipfile
from importlib.util import find_spec
from pathlib import Path

import pytest
from coursework import ASSIGNMENT, FILE, SOLUTION, write_tree

from lookaround_play.course.assignments.variants import hidden_cases, variant_of


def test_hidden_cases_depend_on_the_seed_the_student_and_the_code_and_nothing_else():
    def cases(*who):
        return repr(hidden_cases(ASSIGNMENT, ASSIGNMENT.manifest.questions[0], variant_of(*who)))

    kinds = [(1, "Al", {}), (1, "Al", {}), (2, "Al", {}), (1, "Bo", {}), (1, "Al", {FILE: b"#"})]
    assert len({cases(*kind) for kind in kinds}) == 4


def autograded(cli, tmp_path, name, files):
    assert cli("assignment export --seed 9", name, "--gradescope", tmp_path / "grader.zip")[0] == 0
    with zipfile.ZipFile(tmp_path / "grader.zip") as archive:
        archive.extractall(tmp_path / "source")
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        assert archive.read("setup.sh").startswith(b"#!")
    (tmp_path / "source" / "run_autograder").rename(tmp_path / "run_autograder")
    (tmp_path / "run_autograder").chmod(0o755)
    write_tree(tmp_path, {f"submission/hw/{file}": code for file, code in files.items()})
    # In the place of setup.sh: a Python that has only what requirements.txt asks for.
    source = tmp_path / "source"
    write_tree(source, {"venv/bin/python3": f'#!/bin/sh\nexec "{sys.executable}" -S "$@"\n'})
    (source / "venv" / "bin" / "python3").chmod(0o755)
    for name in re.findall(r"^\w+", (source / "requirements.txt").read_text(), re.M):
        (source / name).symlink_to(Path(find_spec(name).origin).parent)
    assert all((source / name).exists() for name in ASSIGNMENT.manifest.libraries)
    subprocess.run(["./run_autograder"], cwd=tmp_path, env={"PATH": os.environ["PATH"]}, check=True)
    return json.loads((tmp_path / "results" / "results.json").read_text())


@pytest.mark.skipif(sys.platform == "win32", reason="links and bash")
def test_the_exported_autograder_brings_the_game_for_a_question_on_play(cli, tmp_path):
    code = "class MyAgent:\n    def choose(self, state, actions): return actions[0]"
    results = autograded(cli, tmp_path, "pacman", {"my_agent.py": code})
    assert results["tests"][5]["output"].count("0 of ") == 1


@pytest.mark.skipif(sys.platform == "win32", reason="links and bash")
def test_the_exported_autograder_writes_gradescopes_results(cli, tmp_path):
    results = autograded(cli, tmp_path, "1", {FILE: SOLUTION.replace(" if p > 0", "")})
    assert results["score"] == 14
    assert [test["status"] for test in results["tests"]] == ["passed"] * 3 + ["failed"]
    assert "fearing the impossible" in results["tests"][3]["output"]
    assert {"name", "score", "max_score", "visibility"} < results["tests"][0].keys()
