"""Use the installed commands as a class would. `.ci/windows` runs this in an empty folder."""

import csv
import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

ASSIGNMENT = Path(__file__).resolve().parents[1] / "lessons/assignments/1-value-iteration"
HOME = Path("Ana María 迷路")  # with a space, and letters that Windows' usual encoding lacks
AGENT = """
class MyAgent:
    def __init__(self):
        self.q = {}

    def value(self, state, action):
        return self.q.get(action, 0.0)

    def learn(self, step):
        self.q[step.action] = step.reward
"""


def run(line, *paths, status=0):
    began, command = time.monotonic(), [sys.executable, "-m", "lookaround_play", *line.split()]
    done = subprocess.run([*command, *paths], capture_output=True, errors="replace")
    print(f"{time.monotonic() - began:3.0f} s  lookaround-play {line}", flush=True)
    assert done.returncode == status, done.stdout + done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return json.loads(done.stdout) if "--json" in line else done.stdout + done.stderr


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def training():
    agent = HOME / "my.agent"
    assert "Saved to" in run("train --agent sarsa --out", agent)
    assert run("evaluate --json --episodes 100 --agent", agent)["win_rate"] > 0.8
    with agent.open("rb"):
        said = run("train --episodes 5 --force --out", agent, status=2)
    assert "open in another program" in said and "is kept in" in said, said


def a_compiled_comparison():
    line = "compare --layout v4 --exploration boltzmann --noise 0.1 --agents 20 --json"
    first, from_the_cache = run(f"{line} --out", HOME / "results"), run(line)
    assert first["reward_gap"] == from_the_cache["reward_gap"] < 0
    assert (HOME / "results/curves.png").exists()


def a_students_check():
    run("assignment start value-iteration", work := HOME / "class/Ana")
    assert "not written yet" in run("assignment check", work, status=1)
    shutil.copy(ASSIGNMENT / "teacher/solution.py", work / "value_iteration.py")
    assert run("assignment check --json", work)["score"] == 20


def grading():
    shutil.copytree(ASSIGNMENT / "starter", HOME / "class/Bo")
    marks = HOME / "marks.csv"
    run("assignment grade value-iteration --seed 1 --csv", marks, HOME / "class")
    assert {name: row["score"] for name, row in rows(marks).items()} == {"Ana": "20", "Bo": "0"}


def a_contest():
    for name, code in {"Ana": AGENT, "Bo": "1 / 0"}.items():
        (HOME / "entries" / name).mkdir(parents=True)
        (HOME / "entries" / name / "my_agent.py").write_text(code)
    for game in ("pacman", "pong"):
        line = f"contest --game {game} --games 2 --jobs 2 --out"
        said = run(line, HOME / game, HOME / "entries")
        assert "Bo: ZeroDivisionError" in said and "Ana:" not in said, said
        assert rows(HOME / game / "standings.csv").keys() >= {"Ana", "Bo"}


training()
a_compiled_comparison()
a_students_check()
grading()
a_contest()
print(f"The commands work on {sys.platform}, with Python {sys.version.split()[0]}.")
