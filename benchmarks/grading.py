"""How long a student waits for a check, and a teacher for a class of 200.

Run: python benchmarks/grading.py
"""

import csv
import sys
import tempfile
import zipfile
from pathlib import Path

from measure import report, run_command

sys.path.insert(0, str(Path(__file__).parents[1]))
from lookaround_play.course.assignments.format import shipped_assignments
from lookaround_play.course.assignments.sources import Sources

STUDENTS = 200
ACCIDENTS = {  # by student number
    7: "def best_actions(*args):\n    while True: pass",
    57: "def q_value(*args):\n    while True: pass",
    107: "def best_actions(*args):\n    hoard = []\n    while True: hoard.append(b'x' * 10**6)",
    157: "def broken(:",
}


def checks(scratch):
    for name, folder in shipped_assignments().items():
        sources = Sources(folder)
        run_command("assignment", "start", name, scratch / name)
        (scratch / name / sources.manifest.file).write_text(sources.solution, encoding="utf-8")
        run = run_command("assignment", "check", scratch / name)
        report(f"Check {name}", run.seconds, "s", at_most=10 if name == "pacman" else 1)
        report("  processor time", run.cpu_seconds, "s")


def whole_class(scratch):
    """A quarter are right, a quarter are right with NumPy, and the rest made a known mistake."""
    sources = Sources(shipped_assignments()["value-iteration"])
    right = [sources.solution, (sources.teacher / "solution_numpy.py").read_text(encoding="utf-8")]
    file = sources.manifest.file
    with zipfile.ZipFile(scratch / "class.zip", "w") as archive:
        for n in range(STUDENTS):
            edit = sources.edits[n // 2 % len(sources.edits)]
            code = sources.mistaken(edit)[file].decode() if n % 2 else right[n // 2 % 2]
            archive.writestr(
                f"Student é_{n}_assignsubmission_file/{file}", code + ACCIDENTS.get(n, "")
            )
    marks = scratch / "marks.csv"
    run = run_command(
        "assignment", "grade", "1", scratch / "class.zip", "--csv", marks, "--jobs", 2
    )
    with marks.open(encoding="utf-8-sig") as table:
        assert sum(row["score"] == "20" for row in csv.DictReader(table)) == STUDENTS // 2
    report(f"Grade {STUDENTS} submissions on two cores", run.seconds, "s", at_most=60)
    report("  processor time", run.cpu_seconds, "s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        checks(Path(scratch))
        whole_class(Path(scratch))
