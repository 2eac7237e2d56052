"""Do each main job once with the installed package. `.ci/installed` runs this."""

import json
import os
import pty
import select
import subprocess
import sys
import threading
import time
from pathlib import Path

import lookaround_play
from lookaround_play.core.resources import shipped

CHECKOUT = Path(__file__).resolve().parents[1]
PATIENCE = 120  # seconds


def run(line, status=0):
    print("lookaround-play", line, flush=True)
    done = subprocess.run(["lookaround-play", *line.split()], capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return json.loads(done.stdout) if "--json" in line else done.stdout + done.stderr


def run_in_terminal(line, *steps):
    """Each step is some text to wait for, and the keys to press then."""
    print("lookaround-play", line, flush=True)
    ours, theirs = pty.openpty()
    terminal = os.environ | {"TERM": "xterm-256color", "COLUMNS": "120", "LINES": "40"}
    command = ["lookaround-play", *line.split()]
    child = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=terminal)
    deadline = threading.Timer(PATIENCE, child.kill)
    deadline.start()
    waiting, shown = list(steps), b""
    while child.poll() is None:
        if select.select([ours], [], [], 0.1)[0]:
            shown += os.read(ours, 2**16)
        if waiting and waiting[0][0].encode() in shown:
            os.write(ours, waiting.pop(0)[1].encode())
            shown = b""
    deadline.cancel()
    assert not waiting, f"never saw {waiting[0][0]!r} in {shown[-2000:]!r}"
    assert child.returncode in (0, 130), shown[-2000:]


def the_package_is_whole():
    package = Path(lookaround_play.__file__).parent
    assert package.is_relative_to(Path(sys.prefix))
    assert shipped("layouts").is_relative_to(package)
    assert (package / "py.typed").exists()
    assert (package / "web/page/index.html").exists()
    assert not list(package.rglob("solution*.py")), "students would get the answers"
    assert lookaround_play.__version__ in run("--version")
    assert "[serve]" in run("serve", status=2)


def learning():
    run_in_terminal("--agent sarsa --watch", ("Latest update", "q"))
    assert run("train --agent sarsa --out my.agent --json")["win_rate"] > 0.8
    assert run("evaluate --agent champion --episodes 100 --json")["win_rate"] > 0.8
    result = run("compare --layout v4 --exploration boltzmann --noise 0.1 --agents 50 --json")
    assert result["reward_gap"] < 0
    Path("my.toml").write_text('layout = "v3"\nnoise = 0.1\nagents = 4\nepisodes = 50\n')
    run("sweep my.toml --out sweep")
    assert Path("sweep/report.html").exists()


def a_lesson():
    run_in_terminal("lesson 1", ("Walk to the exit", "\r"), ("State, action, reward", "\x03"))
    assert run("lesson list --json")["lessons"][0]["step"] == "State, action, reward"
    assert run("lesson check 1 --json")["passed"]


def an_assignment():
    run("assignment start value-iteration work")
    assert run("assignment check work --json", status=1)["score"] == 0
    solution = CHECKOUT / "lessons/assignments/1-value-iteration/teacher/solution.py"
    Path("work/value_iteration.py").write_bytes(solution.read_bytes())
    assert run("assignment check work --json")["score"] == 20


def the_window():
    from lookaround_play.window.app import App
    from lookaround_play.window.home import HomePage

    app = App(HomePage())
    app.pages[0].press("enter")
    for _ in range(100 * PATIENCE):
        app.frame(0.01)
        if len(app.pages) == 2:
            break
        time.sleep(0.01)
    assert len(app.pages) == 2
    app.frame(0.01)
    assert app.speaker.sounds
    app.close()


def gymnasium_environments():
    import gymnasium
    from gymnasium.utils.env_checker import check_env

    check_env(gymnasium.make("Lookaround/PacMan-v0", layout="v3", noise=0.1).unwrapped)


the_package_is_whole()
learning()
a_lesson()
an_assignment()
the_window()
gymnasium_environments()
print(f"The installed package works on Python {sys.version.split()[0]}.")
