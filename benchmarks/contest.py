"""A contest of 100 entries, some of them broken. Run: python benchmarks/contest.py [pong]"""

import csv
import sys
import tempfile
from pathlib import Path

from measure import report, run_command

ASSIGNMENTS = Path(__file__).parents[1] / "lessons" / "assignments"
ENTRIES = 100
ACCIDENTS = [
    "while True: pass",
    "raise ValueError",
    "return 'North'",
    "while True: self.hoard = [b'x' * 10**7, vars(self).get('hoard')]",
]


def working_entry(game, number):
    """The assignments' solutions, each with a step size of its own."""
    if game == "pacman":
        solutions = sorted((ASSIGNMENTS / "7-pacman" / "teacher").glob("solution*.py"))
        code = solutions[number % 2].read_text("utf-8")
        return f"{code}\nMyAgent.alpha = {(1 + number % 9) / 1000}\n"
    folder = ASSIGNMENTS / "5-policy-gradient"
    agent = (folder / "starter" / "my_agent.py").read_text("utf-8").replace("from policy_", "# ")
    solution = (folder / "teacher" / "solution.py").read_text("utf-8")
    return f"{solution}\n{agent}\nMyAgent.learning_rate = {(1 + number % 9) / 5}\n"


def main(game="pacman"):
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for number in range(ENTRIES):
            code = working_entry(game, number)
            if number % 8 == 7:
                code += f"def value(self, *_):\n    {ACCIDENTS[number // 8 % 4]}\n"
                code += "MyAgent.value = value\n"
            (folder := scratch / "class" / f"Student {number}").mkdir(parents=True)
            (folder / "my_agent.py").write_text(code, "utf-8")
        options = "--game", game, "--jobs", 2, "--out", scratch / "out"
        run = run_command("contest", scratch / "class", *options)
        with (scratch / "out" / "standings.csv").open(encoding="utf-8-sig") as table:
            assert sum(bool(row["problem"]) for row in csv.DictReader(table)) == ENTRIES // 8
        report(f"{ENTRIES} entries in {game}, on two cores", run.seconds, "s", at_most=600)
        report("  processor time", run.cpu_seconds, "s")


if __name__ == "__main__":
    main(*sys.argv[1:])
