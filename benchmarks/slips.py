"""What share of wrong answers does a check name?

Run: python benchmarks/slips.py FOLDER

FOLDER/ASSIGNMENT/FUNCTION-anything.py holds one slip in that function, as in
`q-learning/sarsa_update-no-discount.py`. It may leave out the other functions. For a fair figure,
its author sees only the handout and the starter, and no list is used twice.
"""

import sys
from collections import Counter
from pathlib import Path

from measure import report

sys.path.insert(0, str(Path(__file__).parents[1]))
from lookaround_play.course.assignments.feedback import cause
from lookaround_play.course.assignments.format import find_assignment, load_assignment
from lookaround_play.course.assignments.marking import mark_work
from lookaround_play.course.assignments.sources import Sources
from lookaround_play.course.assignments.submissions import Starter


def outcome(mark, listed):
    if not mark.failure:
        return "passed"
    if not mark.diagnosis:
        return "shown only as Python's error" if mark.failure.error else "not named"
    if mark.diagnosis.name in listed:
        return "named from the list"
    return "named as a perhaps" if cause(mark).startswith("perhaps") else "named in general terms"


if __name__ == "__main__":
    counts = Counter()
    for path in sorted(Path(sys.argv[1]).glob("*/*.py")):
        folder = find_assignment(path.parent.name)
        sources, assignment = Sources(folder), load_assignment(folder)
        question = sources.manifest.question(path.stem.partition("-")[0])
        starter = Starter.of(folder, sources.manifest).code.decode()
        code = "\n".join([sources.solution, path.read_text(encoding="utf-8")])
        [mark] = mark_work(assignment, sources.files(f"{starter}\n{code}"), questions=[question])
        counts[outcome(mark, {edit.name for edit in sources.edits})] += 1
        print(f"{path.parent.name}/{path.name}: {cause(mark) or 'PASSES'}")
    for name, count in counts.most_common():
        report(name.capitalize(), count)
    named = sum(count for name, count in counts.items() if name.startswith("named"))
    report(f"Named, of {counts.total()} slips", 100 * named / counts.total(), "%", at_least=75)
