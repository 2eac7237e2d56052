"""Every feature through every interface, at its usual size and at ten times that.

Run: python benchmarks/everything.py [WORD]      (only the rows with WORD in them)

Each measurement is a process of its own, start-up included, with compiled code already cached.
It prints a Markdown table.
"""

import os
import sys
import tempfile
from itertools import count
from pathlib import Path

import frames
from fresh_boards import gridworld, maze
from measure import run_command, run_program
from textbook import ONE_STEP, TAXI, WITH_MEMORY

from lookaround_play.course.assignments.format import shipped_assignments
from lookaround_play.course.assignments.sources import Sources

SCALES = (1, 10)
SEED = 2027
CLASS, STUDY = "project/my_agent.py:MyAgent", "--set alpha=0.1,0.3,0.9"
TABULAR = " ".join(f"--agent {name}" for name in (*ONE_STEP, *WITH_MEMORY, "monte-carlo"))

# What grows, and the command: {n} is 1 or 10.
COMMANDS = {
    "--help": ("nothing", "--help"),
    "inspect": ("states", "inspect --layout table{n}.lay"),
    "inspect, with noise": ("states", "inspect --layout table{n}.lay --noise 0.1"),
    "inspect a gridworld": ("states", "inspect --layout field{n}.lay"),
    "train SARSA": ("episodes", "train --agent sarsa --layout table1.lay --episodes {n}000"),
    "train and save": ("states", "train --layout table{n}.lay --out {n}.agent --force"),
    "evaluate a saved agent": ("states", "evaluate --agent {n}.agent"),
    "train approximate-q": ("cells", "train --agent approximate-q --layout big{n}.lay"),
    "train success learning": ("generations", "train --agent success-learning --generations {n}0"),
    "train policy gradient": ("generations", "train --agent policy-gradient --generations {n}00"),
    "evaluate arcade Pong": ("episodes", "evaluate --agent predict --game pong --episodes {n}000"),
    "compare": ("states", "compare --layout table{n}.lay --noise 0.1"),
    "compare --out": (
        "states",
        "compare --layout table{n}.lay --noise 0.1 --agents 20 --out c{n} --force",
    ),
    "sweep": ("cells", "sweep sweep{n}.toml --out s{n}-{run}"),
    "race": ("seeds", "race --agents {n} --target 0.7"),
    "race 8 tabular methods": ("runs", f"race --layout table1.lay --agents {{n}}0 {TABULAR}"),
    "race a study on Taxi": (
        "runs",
        f"race --game gymnasium:{TAXI} --agent sarsa {STUDY} --agents {{n}}0",
    ),
    "race a class": (
        "runs",
        f"race --layout table1.lay --agent {CLASS} --agents {{n}}0 --episodes 50",
    ),
    "train an edited copy": (
        "episodes",
        "train --agent mine.py --layout table1.lay --episodes {n}000",
    ),
    "train Dyna-Q": ("states", "train --agent dyna-q --layout table{n}.lay"),
    "train Monte Carlo": ("states", "train --agent monte-carlo --layout field{n}.lay"),
    "train actor-critic": ("generations", "train --agent actor-critic --generations {n}0"),
    "train DQN": ("generations", "train --agent dqn --generations {n}0"),
    "train and save a class": (
        "cells",
        f"train --agent {CLASS} --layout big{{n}}.lay --episodes 20 --out {{run}}.agent",
    ),
    "evaluate random": ("dots", "evaluate --agent random --layout dots{n}.lay"),
    "evaluate a class": ("dots", f"evaluate --agent {CLASS} --layout dots{{n}}.lay --episodes 50"),
    "contest": ("entries", "contest entries{n} --out e{n} --force"),
    "assignment check, the project": ("nothing", "assignment check project"),
    "record": ("episodes", "evaluate --agent champion --episodes {n} --record {n}.rec --force"),
    "replay --gif": ("seconds", "replay 10.rec --gif out.gif --force --length {n}"),
    "assignment check": ("nothing", "assignment check work"),
    "assignment grade": ("students", "assignment grade 1 class{n} --csv marks{n}-{run}.csv"),
    "lesson check": ("nothing", "lesson check 1"),
}
PRELUDE = "import gymnasium, lookaround_play as lp; n = {n}\n"
STEPS = """
env.reset(seed=0)
for _ in range(steps):
    if any(env.step(env.action_space.sample())[2:4]):
        env.reset()
"""
PROGRAMS = {
    ("Python", "train"): ("episodes", "lp.train(layout='table1.lay', episodes=1000 * n)"),
    ("Python", "evaluate"): (
        "episodes",
        "lp.evaluate('optimal', layout='table1.lay', episodes=1000 * n)",
    ),
    ("Python", "compare and plot"): (
        "agents",
        "lp.compare(layout='table1.lay', noise=0.1, agents=50 * n).plot_curves().savefig('a.png')",
    ),
    ("Python", "race and plot"): (
        "runs",
        "lp.race(layout='field1.lay', agent='dyna-q', agents=20 * n).plot().savefig('a.png')",
    ),
    ("Python", "watch in a notebook"): (
        "cells",
        "lp.train(agent='approximate-q', layout=f'big{n}.lay', episodes=5).watch()._repr_html_()",
    ),
    ("Gymnasium", "100,000 noisy steps"): (
        "states",
        "env = gymnasium.make('Lookaround/PacMan-v0', layout=f'table{n}.lay', noise=0.1)\n"
        "steps = 100_000" + STEPS,
    ),
    ("Gymnasium", "20,000 steps, as planes"): (
        "cells",
        "env = gymnasium.make('Lookaround/PacMan-v0', layout=f'big{n}.lay')\n"
        "steps = 20_000" + STEPS,
    ),
    ("Gymnasium", "5,000 vector steps of Pong"): (
        "games",
        "envs = gymnasium.make_vec('Lookaround/Pong-v0', 64 * n, layout='arcade')\n"
        "envs.reset(seed=0)\nfor _ in range(5000): envs.step(envs.action_space.sample())",
    ),
    ("Gymnasium", "200 rgb_array frames"): (
        "cells",
        "env = gymnasium.make('Lookaround/PacMan-v0', layout=f'big{n}.lay', "
        "render_mode='rgb_array')\nfor seed in range(200): env.reset(seed=seed); env.render()",
    ),
}
SCREENS = {
    "play PacMan": ("cells", {"layout": "big{n}.lay"}, ""),
    "watch SARSA": ("states", {"agent": "sarsa", "layout": "table{n}.lay"}, "+++"),
    "watch a gridworld": ("states", {"agent": "sarsa", "layout": "field{n}.lay"}, "+++"),
    "watch SARSA(λ)": ("states", {"agent": "sarsa-lambda", "layout": "field{n}.lay"}, "+++"),
    "watch Dyna-Q": ("states", {"agent": "dyna-q", "layout": "table{n}.lay"}, "+++"),
    "watch DQN": ("states", {"agent": "dqn", "layout": "table{n}.lay"}, ""),
    "watch approximate-q": ("cells", {"agent": "approximate-q", "layout": "big{n}.lay"}, "+++"),
}


def write_inputs():
    files = {
        "table1.lay": maze(7, 3, dots=2, ghosts=1, seed=SEED),
        "table10.lay": maze(11, 5, dots=3, ghosts=1, seed=SEED),
        "big1.lay": maze(19, 9, dots="all", ghosts=2, seed=SEED),
        "big10.lay": maze(59, 29, dots="all", ghosts=4, seed=SEED),
        "dots1.lay": maze(7, 5, dots=3, ghosts=1, seed=SEED),
        "dots10.lay": maze(7, 5, dots=11, ghosts=1, seed=SEED),
        "field1.lay": gridworld(8, SEED),
        "field10.lay": gridworld(25, SEED),
    }
    sources = Sources(shipped_assignments()["value-iteration"])
    project = Sources(shipped_assignments()["pacman"]).solution
    files |= {"project/my_agent.py": project}
    run_command("assignment", "start", "pacman", "project")
    run_command("algorithm", "copy", "sarsa", "mine.py")
    for n in SCALES:
        files |= {f"entries{n}/s{k}/my_agent.py": project for k in range(2 * n)}
        noises = [round(0.02 * (index + 1), 2) for index in range(2 * n)]
        files[f"sweep{n}.toml"] = f"layout = 'table1.lay'\nagents = 50\nnoise = {noises}"
        for student in range(5 * n):
            files[f"class{n}/s{student}/{sources.manifest.file}"] = sources.solution
    run_command("assignment", "start", "value-iteration", "work")
    files[f"work/{sources.manifest.file}"] = sources.solution
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


def measurements():
    """Yields each row's names, and a call that measures it at one scale."""

    runs = count()

    def timed(run):
        return f"{run.seconds:.2f} s, {run.megabytes:.0f} MB"

    for name, (grows, line) in COMMANDS.items():
        yield (
            "Command",
            name,
            grows,
            lambda n, c=line: timed(run_command(*c.format(n=n, run=next(runs)).split())),
        )
    for (interface, name), (grows, code) in PROGRAMS.items():
        yield (
            interface,
            name,
            grows,
            lambda n, c=code: timed(run_program([sys.executable, "-c", PRELUDE.format(n=n) + c])),
        )
    for front_end in ("terminal", "window"):
        for name, (grows, options, keys) in SCREENS.items():

            def frame(n, front_end=front_end, options=options, keys=keys):
                case = {key: value.format(n=n) for key, value in options.items()}, keys
                found = frames.measure(front_end, case)
                return f"{found.slow_ms:.1f} ms a frame, {found.megabytes:.0f} MB"

            yield front_end.capitalize(), name, grows, frame


def main(word=""):
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ["LOOKAROUND_PLAY_DATA"] = scratch
        write_inputs()
        for line in ("train --episodes 20000", "evaluate --agent optimal --episodes 20000"):
            run_command(*line.split())  # only long runs compile these
        print("| Interface | Feature | What grows | Usual | Ten times |\n|---|---|---|---|---|")
        for interface, name, grows, measure in measurements():
            if word in f"{interface} {name}":
                measure(1)  # which compiles what it needs
                usual, large = measure(1), "" if grows == "nothing" else measure(10)
                print(f"| {interface} | {name} | {grows} | {usual} | {large} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
