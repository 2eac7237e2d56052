"""The time and memory of the whole paper. Run: python benchmarks/sweep.py [AGENTS]"""

import sys
import tempfile
import time

from measure import report, run_command

from lookaround_play.experiments.baselines import baselines
from lookaround_play.experiments.sweep.plan import read_sweep


def solver_seconds():
    """What the sweep spends on tables, optima and distances."""
    began = time.process_time()
    for cell in read_sweep("paper").cells:
        baselines(cell)
    return time.process_time() - began


def main(agents=500):
    run_command("compare", "--agents", 2)  # compile, or load the compiled loop
    with tempfile.TemporaryDirectory() as folder:
        command = ("sweep", "paper", "--agents", agents, "--jobs", 2, "--out", folder, "--json")
        run = run_command(*command)
        again = run_command(*command)  # every cell is there, so this only draws the report
    solving, result = solver_seconds(), run.json
    learning = run.cpu_seconds - again.cpu_seconds - solving
    name = f"sweep paper, {result['cells']} cells of {agents} agents, two cores"
    report(name, run.seconds / 60, "minutes", at_most=15)
    report("  CPU time", run.cpu_seconds, "s")
    report("  peak memory", run.megabytes, "MB", at_most=1_000)
    report("  steps", result["steps"] / learning / 1e6, "M a CPU s")
    report("  the report", again.cpu_seconds, "CPU s")
    report("  tables and the solver", solving, "CPU s")
    report(
        "  those two against the learning", (again.cpu_seconds + solving) / learning, "x", at_most=1
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
