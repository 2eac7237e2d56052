"""The textbook's tabular methods. Run: python benchmarks/textbook.py [PEER_PYTHON]

bettermdptools needs NumPy 1, so give the Python of another environment that has it:

    python3 -m venv peer && peer/bin/pip install bettermdptools
"""

import sys
import tempfile
import time
from pathlib import Path

import gymnasium
from measure import report, run_command, run_program

from lookaround_play.run.opening import open_training
from lookaround_play.run.options import Options
from lookaround_play.run.training import train

ONE_STEP = ("q-learning", "sarsa", "expected-sarsa", "double-q")
WITH_MEMORY = ("n-step-sarsa", "sarsa-lambda", "dyna-q")
TAXI = next(name for name in gymnasium.registry if name.startswith("Taxi"))
PEER = """
import time, gymnasium
from bettermdptools.algorithms.rl import RL
env = gymnasium.make(next(name for name in gymnasium.registry if name.startswith("Taxi")))
steps, step = 0, env.step
def counted(action):
    global steps
    steps += 1
    return step(action)
env.step, began = counted, time.process_time()
RL(env).q_learning(n_episodes=5000)
print(steps / (time.process_time() - began))
"""


def steps_a_second(episodes, **options):
    """On one core, compiled already: the best of three."""

    def once():
        learner, _ = open_training(Options.among(options))
        learner.compile()
        began = time.process_time()
        train(learner, episodes)
        return learner.steps / (time.process_time() - began)

    return max(once() for _ in range(3))


def beside_the_peer(python):
    peer = float(run_program([python, "-c", PEER]).output)
    report("bettermdptools' Q-learning on Taxi", peer, "steps/s")
    for agent in ONE_STEP:
        ours = steps_a_second(200_000, game=f"gymnasium:{TAXI}", agent=agent)
        report(f"{agent} on Taxi", ours / peer, "x the peer", at_least=1000)


def on_a_big_table(folder):
    """The same walks, from the corner of a field that has 64 cells or 40,000."""
    for side in (8, 200):
        rows = [["_"] * side for _ in range(side)]
        rows[0][0], rows[5][5] = "S", "G"
        (folder / f"{side}.lay").write_text("\n".join(map(" ".join, rows)))
    for agent in (*WITH_MEMORY, "monte-carlo"):
        small, big = (
            steps_a_second(50_000, layout=folder / f"{side}.lay", agent=agent) for side in (8, 200)
        )
        report(f"{agent}, on a table 625 times as big", big / small, "x the speed", at_least=0.5)


def the_cliff_race():
    agents = [word for name in (*ONE_STEP, *WITH_MEMORY) for word in ("--agent", name)]
    options = "--game gymnasium:CliffWalking-v1 --episodes 500 --agents 500 --alpha 0.5 --gamma 1"
    runs = [run_command("race", *agents, *options.split(), "--json") for _ in range(2)]
    report("The cliff race, compiled already", runs[1].seconds, "s", at_most=10)


if __name__ == "__main__":
    the_cliff_race()
    with tempfile.TemporaryDirectory() as name:
        on_a_big_table(Path(name))
    for python in sys.argv[1:]:
        beside_the_peer(python)
