"""Every learner beside the first release, in the same run. Run: python benchmarks/release.py

Each case is timed through the Python API, in processor seconds, as the best of several tries.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import report

RELEASE = "c641ad6"
CHECKOUT = Path(__file__).parents[1]
OWN_CLASS = """
from collections import defaultdict
class Mine:
    def __init__(self): self.q = defaultdict(float)
    def value(self, state, action): return self.q[state, action]
    def learn(self, step):
        best = max((self.q[step.next_state, a] for a in step.next_actions), default=0)
        pair = step.state, step.action
        self.q[pair] += self.alpha * (step.reward + self.gamma * best - self.q[pair])
"""
TIMER = """
import json, sys, time
import lookaround_play as lp
call, times = compile(sys.argv[1], "case", "eval"), []
from lookaround_play.games.catalog import choose_game
try:
    from lookaround_play.mdp.enumeration import enumerate_states
except ImportError:
    from lookaround_play.mdp.table import tabulate as enumerate_states
for _ in range(4):
    began = time.process_time()
    eval(call)
    times.append(time.process_time() - began)
print(min(times[1:]))
"""
TABLE = "lp.compare(layout='{}', agent='{}', exploration='{}', noise={}, agents=100, jobs=1)"
CASES = {
    **{
        f"{agent}, {way}, {layout}, noise {noise}": TABLE.format(layout, agent, way, noise)
        for agent, way, layout, noise in [
            ("q-learning", "epsilon-greedy", "v4", 0.1),
            ("q-learning", "boltzmann", "v4", 0.1),
            ("sarsa", "epsilon-greedy", "v4", 0.1),
            ("sarsa", "boltzmann", "v2", 0.1),
            ("q-learning", "epsilon-greedy", "v3", 0),
            ("sarsa", "epsilon-greedy", "shortcut", 0.5),
        ]
    },
    "approximate-q": "lp.train(agent='approximate-q')",
    "policy-gradient": "lp.train(agent='policy-gradient', generations=25)",
    "policy-gradient on v3": "lp.train(agent='policy-gradient', layout='v3', generations=10)",
    "success-learning": "lp.train(agent='success-learning', generations=2)",
    "a class of the user's": "lp.train(agent='own.py:Mine')",
    **{
        f"enumerate {board}": f"enumerate_states(choose_game(layout='{board}').build())"
        for board in ("v2", "tiny", "capsule", "p2", "b3")
    },
    "enumerate tiny, teleporting": (
        "enumerate_states(choose_game(layout='tiny', opponent='teleporting:0.2').build())"
    ),
}


def seconds(case, package, folder):
    """The better of two processes, so that one busy moment does not decide."""
    command = [sys.executable, "-c", TIMER, case]
    env = os.environ | {"PYTHONPATH": str(package)}
    runs = (subprocess.check_output(command, cwd=folder, env=env) for _ in range(2))
    return min(map(json.loads, runs))


def main(wanted=""):
    with tempfile.TemporaryDirectory() as name:
        folder, released = Path(name), Path(name, "released")
        subprocess.run(["git", "clone", "-q", CHECKOUT, released], check=True)
        subprocess.run(["git", "-C", released, "checkout", "-q", RELEASE], check=True)
        (folder / "own.py").write_text(OWN_CLASS)
        (folder / "mine.py").write_bytes(
            (CHECKOUT / "lookaround_play/algorithms/sarsa.py").read_bytes()
        )
        for label, case in CASES.items():
            if wanted in label:
                then, now = (seconds(case, package, folder) for package in (released, CHECKOUT))
                target = 3 if label.startswith("enumerate") else 1
                report(label, then / now, "x the release's speed", at_least=target)
        if wanted:
            return
        ours, copy = (
            seconds(TABLE.format("v4", agent, "epsilon-greedy", 0.1), CHECKOUT, folder)
            for agent in ("sarsa", "mine.py")
        )
        report("an unedited copy of sarsa", ours / copy, "x the built-in's speed", at_least=0.5)


if __name__ == "__main__":
    main(*sys.argv[1:])
