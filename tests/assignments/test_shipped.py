"""The shipped assignments themselves."""

import ast
import re
import runpy
import subprocess
import sys
import tarfile
from importlib.util import find_spec
from pathlib import Path

import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder

from lookaround_play.core.user_code import load_module
from lookaround_play.course.assignments import verification, workspace
from lookaround_play.course.assignments.contestant import TRAINING_MOVES
from lookaround_play.course.assignments.feedback import cause, details
from lookaround_play.course.assignments.format import Cases, load_assignment, shipped_assignments
from lookaround_play.course.assignments.marking import mark_work
from lookaround_play.course.assignments.sources import Sources
from lookaround_play.course.assignments.values import difference, plain
from lookaround_play.course.assignments.verification import proofs, try_mutants
from lookaround_play.version import __version__

SHIPPED = shipped_assignments()
each_assignment = pytest.mark.parametrize("folder", SHIPPED.values(), ids=SHIPPED)


def mark_calls(assignment, files, questions=(), **options):
    return mark_work(
        assignment, files, questions=questions or assignment.manifest.called, **options
    )


@each_assignment
@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # some of the mistakes overflow
def test_the_starter_fails_the_solutions_pass_and_each_mistake_is_named(
    folder, in_process, monkeypatch
):
    # Play is tested in test_play_questions.py, and on more seeds by `assignment verify` in CI.
    monkeypatch.setattr(verification, "mark_work", mark_calls)
    claims = list(proofs(folder, in_process))
    assert [claim for holds, claim in claims if not holds] == []
    assert len(claims) > 20


@each_assignment
def test_no_mutant_that_is_found_wrong_gets_full_marks(folder, in_process):
    trials = list(try_mutants(folder, in_process))
    assert [(change, call) for change, call in trials if call] == []
    assert len(trials) > 50


@each_assignment
def test_two_different_solutions_get_full_marks_on_20_seeds(folder, in_process):
    assignment = load_assignment(folder)
    for name, cases in assignment.key.cases.items():  # the visible ones are the same for any seed
        assignment.key.cases[name] = Cases(cases.visible[:1], cases.spare)
    first, second = (folder / "teacher").glob("solution*.py")
    for path in (first, second):
        files = {assignment.manifest.file: path.read_bytes()}
        for seed in range(20):
            marks = mark_calls(assignment, files, variant=str(seed), run=in_process)
            assert not any(map(cause, marks)), (path.name, seed)


@each_assignment
def test_looking_the_answers_up_in_the_shipped_key_earns_nothing(folder, in_process):
    assignment = load_assignment(folder)
    code = "from lookaround_play.course.assignments.values import plain\n"
    questions = [question for question in assignment.manifest.called if not question.random]
    for question in questions:
        cases = assignment.key.cases[question.function]
        table = {repr([*case.args.values()]): case.answer for case in cases.visible + cases.spare}
        code += f"def {question.function}(*args): return {table}[repr(plain(args, records=True))]\n"
    files = {assignment.manifest.file: code.encode()}
    at_home = mark_work(assignment, files, questions=questions, run=in_process)
    graded = mark_work(assignment, files, questions=questions, variant="7", run=in_process)
    assert all(mark.score for mark in at_home)
    assert all(mark.hidden and not mark.score for mark in graded)


def test_the_handouts_install_line_works_and_brings_no_solution(tmp_path):
    root = str(Path(__file__).parents[2])
    next(WheelBuilder(root).build(directory=str(tmp_path)))
    handouts = [(folder / "README.md").read_text(encoding="utf-8") for folder in SHIPPED.values()]
    [line] = {re.search("^python (-m pip install .*)", text, re.M)[1] for text in handouts}
    command = [sys.executable, *line.replace("VERSION", __version__).split()]
    offline = ["--no-deps", "--no-index", "--no-compile", "--target", "out"]
    if not find_spec("pip"):
        pytest.skip("This Python has no pip")
    subprocess.run(command + offline, cwd=tmp_path, check=True, capture_output=True)
    with tarfile.open(next(SdistBuilder(root).build(directory=str(tmp_path)))) as sdist:
        assert not [name for name in sdist.getnames() if re.search("lessons/.*/teacher/", name)]
    shipped = tmp_path / "out" / "lookaround_play" / "shipped"
    assert (shipped / "layouts" / "pacman" / "v2.lay").is_file()
    assert (shipped / "assets" / "sprites.toml").is_file()
    for name, folder in SHIPPED.items():
        workspace.start(shipped / "lessons" / "assignments" / folder.name, tmp_path / "out" / name)
    everything = b"".join(
        path.read_bytes() for path in tmp_path.glob("out/**/*.*") if path.is_file()
    )
    for folder in SHIPPED.values():
        sources = Sources(folder)
        given = (folder / "starter" / sources.manifest.file).read_text("utf-8")
        lines = [line.strip() for line in sources.solution.splitlines() if line not in given]
        telling = [line for line in lines if line.startswith("return") and len(line) > 40]
        assert telling
        assert not [line for line in telling if line.encode() in everything]


LEDGE = {
    "ledge": {"walk": [(1, "ground", 2)], "jump": [(0.8, "roof", 5), (0.2, "ground", -10)]},
    "roof": {"walk": [(1, "ground", 10)]},
    "ground": {},
}
Q = {"A": {"left": 2, "right": 4, "up": 0}, "B": {"left": 10, "right": 6, "up": 50}}
STEP = "Step('A', 'right', -1, 'B', ['left', 'right'], 'right', False, False)"
VALUES = "{'left': 2, 'right': 2, 'up': 0, 'down': 9}, ['left', 'right', 'up']"
TRIES = {"left": 8, "right": 2, "up": 0}
POLICY = {"A": {"u": 0.5, "d": 0.5}, "B": {"u": 0.75, "d": 0.25}, "C": {"u": 0.1, "d": 0.9}}
WINS = [("A", "u"), ("B", "d"), ("A", "u")]
WEIGHTS, FEATURES = {"bias": 2, "toward dot": 6}, {"bias": 1, "toward dot": 1, "toward prey": 0.5}
WORKED_EXAMPLES = [
    ("value-iteration", f"value_iteration({LEDGE}, 0.9, 2)['ledge']", "9.2"),
    ("value-iteration", f"cautious_values({LEDGE}, 0.9, 0.25, 2)['ledge']", "4.4"),
    ("q-learning", f"q_learning_update({Q}, {STEP}, 0.25, 0.9)", "5"),
    ("q-learning", f"sarsa_update({Q}, {STEP}, 0.25, 0.9)", "4.1"),
    ("q-learning", f"expected_sarsa_update({Q}, {STEP}, 0.25, 0.9, 0.2)", "4.91"),
    ("q-learning", "n_step_targets([1, 2, 4], [10, 20, 30, 40], False, 0.5, 2)[1]", "14"),
    ("exploration", f"round(boltzmann_probabilities({VALUES}, 2)['up'], 3)", "0.155"),
    ("exploration", f"round(ucb_scores({VALUES}, {TRIES}, 1)['right'], 3)", "3.073"),
    ("noise", "noisy_row(dict(A=0.75, B=0.25), dict(A=0.1, B=-0.2, C=0.4, D=-0.3))['A']", "0.62"),
    (
        "noise",
        "total_variation(dict(A=0.75, B=0.25), dict(A=0.62, B=0.24, C=0.08, D=0.06))",
        "0.14",
    ),
    (
        "noise",
        "d_lg(dict(A=dict(l=5, r=1), B=dict(l=2, r=0)), dict(A=dict(l=9), C=dict(l=4)))",
        "0.75",
    ),
    ("noise", "chance_of_reaching(dict(A=dict(A=0.5, B=0.5), B=dict(A=1)), 'A', 'B', 2)", "0.75"),
    ("policy-gradient", "returns([1, 0, 8], 0.5)", "[3, 4, 8]"),
    ("policy-gradient", "round(log_gradient(dict(up=1.0986, down=0), 'down')['up'], 3)", "-0.75"),
    ("policy-gradient", "leave_one_out([[3, 4, 8], [5, 2], [1]])[0]", "[3, 2, 0]"),
    ("pacman", f"td_error({WEIGHTS}, {FEATURES}, 9, [dict(bias=1)], 0.5)", "2"),
    ("pacman", f"updated_weights({WEIGHTS}, {FEATURES}, 2, 0.1)['bias']", "2.2"),
    ("success-learning", f"round(imitation_loss({POLICY}, {WINS}), 3)", "0.924"),
    ("success-learning", f"imitate({POLICY}, {WINS}, 2)['A']['u']", "0.75"),
]


@pytest.mark.parametrize(("name", "call", "printed"), WORKED_EXAMPLES, ids=lambda text: text[:16])
def test_the_solution_agrees_with_the_handouts_worked_example(name, call, printed):
    solution = load_module(SHIPPED[name] / "teacher" / "solution.py")
    assert difference(ast.literal_eval(printed), plain(eval(call, vars(solution)))) is None
    assert printed in (SHIPPED[name] / "README.md").read_text(encoding="utf-8")


AWKWARD = """
def awkward(function):
    def call(*args):
        answer = function(*args)
        for arg in args:
            if isinstance(arg, list | dict):
                arg.clear()
        return iter(answer) if isinstance(answer, list) else answer
    return call

exec(SOLUTION, tidy := {})
globals().update({name: awkward(tidy[name]) for name in FUNCTIONS})
"""
"""As the checks allow, the functions ruin their arguments and return iterators for lists."""


@each_assignment
def test_the_experiment_runs_on_the_solution(folder, tmp_path, monkeypatch, capsys):
    sources = Sources(folder)
    workspace.start(folder, tmp_path)
    # Q-learning's functions return numbers, and are given the live table for speed.
    awkward = "" if folder in (SHIPPED["q-learning"], SHIPPED["pacman"]) else AWKWARD
    functions = [question.function for question in sources.manifest.questions]
    code = f"{sources.solution}\nSOLUTION, FUNCTIONS = {sources.solution!r}, {functions}\n{awkward}"
    (tmp_path / sources.manifest.file).write_text(code, encoding="utf-8")
    script = (tmp_path / "experiment.py").read_text(encoding="utf-8")
    for old, new in {
        "range(RUNS)": "range(2)",
        "range(EPISODES)": "range(20)",
        "range(GENERATIONS)": "range(5)",
        "GAMES, GHOSTS = 200": "GAMES, GHOSTS = 2",
        "range(2000)": "range(20)",
        "agents=AGENTS": "agents=2, episodes=20, jobs=1",
    }.items():
        script = script.replace(old, new)
    (tmp_path / "experiment.py").write_text(script, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(TRAINING_MOVES, "pacman", 300)
    runpy.run_path(str(tmp_path / "experiment.py"))
    del sys.modules[Path(sources.manifest.file).stem]
    table = capsys.readouterr().out
    assert len(table.splitlines()) >= 6
    assert "nan" not in table


@pytest.mark.parametrize(
    ("name", "agent", "board", "wins"),
    [
        ("noise", "my_agent.py:MyAgent", "--layout small --episodes 10", 0.8),
        (
            "policy-gradient",
            "my_agent.py:MyAgent",
            "--game pong --layout arcade --episodes 40",
            0.4,
        ),
        (
            "success-learning",
            "my_agent.py:MyAgent",
            "--game pong --layout arcade --episodes 40",
            0.4,
        ),
        ("pacman", "stage_1.py:Trained", "--layout small --episodes 10", 0.8),
    ],
)
def test_the_solution_is_put_to_work_in_a_game(name, agent, board, wins, cli_json, tmp_path):
    sources = Sources(SHIPPED[name])
    workspace.start(sources.folder, tmp_path)
    (tmp_path / sources.manifest.file).write_text(sources.solution, encoding="utf-8")
    assert cli_json("evaluate", board, "--agent", tmp_path / agent)["win_rate"] >= wins


@pytest.mark.parametrize(
    ("name", "shown"), [("exploration", "rng=Random()"), ("success-learning", "expected [Move(")]
)
def test_a_failure_is_shown_in_the_handouts_terms(name, shown, in_process):
    sources = Sources(SHIPPED[name])
    first = sources.manifest.questions[0]
    files = sources.files(f"def {first.function}(*args): return []")
    [mark] = mark_work(load_assignment(sources.folder), files, questions=[first], run=in_process)
    assert shown in details(mark)
