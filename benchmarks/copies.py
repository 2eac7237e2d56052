"""How often is honest work reported as a copy, and a disguised copy missed?

Run: python benchmarks/copies.py [FOLDER]

The answers are those in each assignment's `teacher` folder, or else FOLDER/ASSIGNMENT/*.py.
"""

import ast
import builtins
import sys
from collections import Counter
from pathlib import Path

from measure import report

sys.path.insert(0, str(Path(__file__).parents[1]))
from lookaround_play.course.assignments.format import load_assignment, shipped_assignments
from lookaround_play.course.assignments.similarity import similar_pairs
from lookaround_play.course.assignments.submissions import Starter


def disguised(code):
    """With new names, the functions in reverse order, and an idle line at the top of each."""
    tree = ast.parse(code)
    tree.body.reverse()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and not hasattr(builtins, node.id):
            node.id = f"my_{node.id}"
        elif isinstance(node, ast.FunctionDef):
            node.body.insert(0, ast.parse("unused = 0").body[0])
    return ast.unparse(tree).encode()


if __name__ == "__main__":
    counts = Counter()
    for name, folder in shipped_assignments().items():
        starter = Starter.of(folder, load_assignment(folder).manifest).code
        solutions = {path.name: path.read_bytes() for path in folder.glob("teacher/solution*.py")}
        source = Path(sys.argv[1], name) if sys.argv[1:] else folder / "teacher" / "other_answers"
        work = {path.stem: {"": path.read_bytes()} for path in sorted(source.glob("*.py"))}
        counts["pairs"] += len(work) * (len(work) - 1) // 2
        counts["answers"] += len(work)
        for pair in similar_pairs(work, starter, solutions):
            counts["like a solution" if pair.other in solutions else "alike"] += 1
            print(f"{name}: {pair.student} and {pair.other}, {pair.similarity:.0%}")
        originals = {student: files[""] for student, files in work.items()} | solutions
        for original, code in originals.items():
            pairs = similar_pairs(work | {"copy": {"": disguised(code)}}, starter, solutions)
            counts["copies"] += 1
            counts["found"] += any({*pair[:2]} == {"copy", original} for pair in pairs)
    report(f"False alarms in {counts['pairs']} honest pairs", counts["alike"])
    report(f"Like a solution, of {counts['answers']} honest answers", counts["like a solution"])
    report(f"Found, of {counts['copies']} disguised copies", counts["found"])
