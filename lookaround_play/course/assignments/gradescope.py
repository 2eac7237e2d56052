"""Build a Gradescope autograder. Run as a program, this module is that autograder."""

import json
import sys
import zipfile
from contextlib import suppress
from pathlib import Path

from lookaround_play.core.storage import atomic_write
from lookaround_play.course.assignments import format as fmt
from lookaround_play.course.assignments.entries import walk
from lookaround_play.course.assignments.feedback import results
from lookaround_play.course.assignments.marking import mark_work, unmarkable
from lookaround_play.course.assignments.sites import Student
from lookaround_play.course.assignments.submissions import Starter, read_submission
from lookaround_play.course.assignments.variants import variant_of

_SETUP = """#!/usr/bin/env bash
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive
python=python3
python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' || python=python3.11
apt-get update
apt-get install -y "$python" "$python-venv"
cd /autograder/source
"$python" -m venv venv
venv/bin/pip install -r requirements.txt
# Matplotlib lists the fonts at its first import, which must not be on a student's time.
venv/bin/python -c 'import matplotlib.pyplot' 2>/dev/null || true
"""
_RUN = """#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
if [ -d source ]; then cd source; fi
PATH="$PWD/venv/bin:$PATH" exec python3 -m lookaround_play.course.assignments.gradescope ..
"""
_GRADER_CODE = (
    "*.py",
    "*/__init__.py",
    "core/*.py",
    "gym/registration.py",
    "course/assignments/*.py",
)
_GAME_CODE = ("render/*.py", "games/**/*.py", "mdp/*.py", "environments/*.py", "learning/*.py")
_GRADER_NEEDS = ("msgspec>=0.19", "platformdirs>=4.2", "psutil>=6.0")


def export(folder: Path, path: Path, seed: int, *, force: bool) -> None:
    """The zip includes the grader's own code, so it marks as this release does."""
    assignment = fmt.load_assignment(folder)
    plays = any(question.play for question in assignment.manifest.questions)
    libraries = ({"numpy": fmt.LIBRARIES["numpy"]} if plays else {}) | assignment.manifest.libraries
    files = {
        "setup.sh": _SETUP.encode(),
        "run_autograder": _RUN.encode(),
        "requirements.txt": "\n".join([*_GRADER_NEEDS, *libraries.values(), ""]).encode(),
        "assignment.json": fmt.as_json(assignment),
        "starter.txt": Starter.of(folder, assignment.manifest).code,
        "seed.txt": str(seed).encode(),
    }
    package = Path(__file__).parents[2]
    for pattern in _GRADER_CODE + _GAME_CODE * plays:
        for module in sorted(package.glob(pattern)):
            files[module.relative_to(package.parent).as_posix()] = module.read_bytes()
    with atomic_write(path, overwrite=force) as file, zipfile.ZipFile(file, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, or its permissions would be ignored
            member.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)


def autograde(root: Path) -> None:
    source, student = root / "source", ""
    assignment = fmt.read_json(source / "assignment.json", fmt.Assignment)
    with suppress(OSError, ValueError, LookupError):  # a teacher's trial run has no student
        student = str(
            json.loads((root / "submission_metadata.json").read_bytes())["users"][0]["id"]
        )
    manifest, starter = assignment.manifest, Starter((source / "starter.txt").read_bytes())
    work = read_submission(Student(student), list(walk(root / "submission")), manifest, starter)
    if work.files:
        seed = int((source / "seed.txt").read_bytes())
        variant = variant_of(seed, student, work.files)
        marks = mark_work(assignment, work.files, variant=variant, seed=seed)
    else:  # the student sees why at once, and can hand it in again
        marks = unmarkable(manifest.questions, work.note)
    report = json.dumps(results(manifest, marks, work.note))
    fmt.write_file(root / "results" / "results.json", report.encode())


if __name__ == "__main__":
    autograde(Path(sys.argv[1]))
