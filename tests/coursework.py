"""What the tests of assignments share."""

import csv
import io
import zipfile
from pathlib import Path

from lookaround_play.course.assignments.format import find_assignment, load_assignment

SAMPLES = Path(__file__).parent / "samples"
FOLDER = find_assignment("value-iteration")
ASSIGNMENT = load_assignment(FOLDER)
FILE = ASSIGNMENT.manifest.file
STARTER = (FOLDER / "starter" / FILE).read_text(encoding="utf-8")
SOLUTION = (FOLDER / "teacher" / "solution.py").read_text(encoding="utf-8")
NO_DISCOUNT = SOLUTION.replace("reward + gamma * values", "reward + values")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def write_tree(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return root


def read_rows(path):
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        return list(csv.DictReader(file))
