"""Code that goes wrong, in a real child process."""

import time
from contextlib import suppress

import msgspec
import psutil
import pytest
from coursework import ASSIGNMENT, FILE, NO_DISCOUNT, SOLUTION
from hypothesis import given
from hypothesis import strategies as st

from lookaround_play.course.assignments import child
from lookaround_play.course.assignments.feedback import cause, details, results
from lookaround_play.course.assignments.format import find_assignment, load_assignment
from lookaround_play.course.assignments.marking import mark_work
from lookaround_play.course.assignments.values import difference, plain, show

QUICK = [msgspec.structs.replace(each, seconds=0.2) for each in ASSIGNMENT.manifest.questions]
LAST_LINE = SOLUTION.count("\n")


def marks_for(code, questions=QUICK[2:]):
    return mark_work(ASSIGNMENT, {FILE: code.encode()}, questions=questions)


def with_body(body):
    return f"{SOLUTION}def best_actions(*args):\n    {body}\n"


@pytest.mark.parametrize(
    ("body", "named", "said"),
    [
        ("while True: pass", "out of time", f"line {LAST_LINE + 2}: while True: pass"),
        ("import sys; sys.exit(0)", "called sys.exit()", "sys.exit(0)"),
        ("import os; os._exit(0)", "Python exited", "before the code had answered"),
        ("input('Name?')", "called input()", "nobody to answer"),
        ("while True: print('x' * 80)", "too much output", "Take out that print()"),
        ("a = []\n    while True: a.append(b'x' * 10**7)", "out of memory", "out of memory"),
        ("return 'x' * 3_000_000", "too long an answer", "too much data"),
        ("return best_actions(*args)", "RecursionError", "return best_actions(*args)"),
        ("print('\\x1b[2J')", "returning nothing", "\\x1b[2J"),
        ("pass", "returning nothing", "reach a `return`"),
        ("from lookaround_play import train; train()", "ModuleNotFoundError", "yours to write"),
    ],
)
def test_one_question_fails_by_name_and_the_next_still_scores(body, named, said, monkeypatch):
    monkeypatch.setattr(child, "MAX_MEMORY", 60_000_000)
    failed, passed = marks_for(with_body(body))
    assert (cause(failed), failed.score, passed.score) == (named, 0, 6)
    assert said in details(failed)
    assert "worker.py" not in details(failed)


def test_code_that_only_waits_is_stopped_with_all_that_it_started(tmp_path, monkeypatch):
    note = tmp_path / "pid"
    body = (
        "import subprocess, sys, time\n"
        "    p = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(99)'])\n"
        f"    open({str(note) + '~'!r}, 'w').write(str(p.pid))\n"
        f"    __import__('os').rename({str(note) + '~'!r}, {str(note)!r}); time.sleep(99)"
    )
    monkeypatch.setattr(child, "monotonic", lambda: 1e6 * note.exists())
    [mark] = marks_for(with_body(body), QUICK[2:3])
    assert "waiting for something" in details(mark)
    assert_ends(int(note.read_text()))


def assert_ends(pid):
    deadline = time.monotonic() + 10
    with suppress(psutil.NoSuchProcess):
        while psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline


def test_a_detached_process_does_not_outlive_the_check():
    body = (
        "import subprocess, sys; sleep = [sys.executable, '-c', 'import time; time.sleep(30)']\n"
        "    if not hasattr(sys, 'p'): sys.p = subprocess.Popen(sleep, start_new_session=True)\n"
        "    return sys.p.pid"
    )
    [mark] = marks_for(with_body(body), ASSIGNMENT.manifest.questions[2:3])
    assert_ends(mark.failure.value)


def test_a_correct_but_exponential_recursion_is_called_slow():
    code = """
def chance_of_reaching(chain, start, goal, steps):
    if start == goal or steps == 0:
        return float(start == goal)
    return sum(p * chance_of_reaching(chain, s, goal, steps - 1) for s, p in chain[start].items())
"""
    noise = load_assignment(find_assignment("noise"))
    question = msgspec.structs.replace(noise.manifest.questions[3], seconds=0.2)
    [mark] = mark_work(noise, {"noise.py": code.encode()}, questions=[question])
    assert cause(mark) == "too slow"
    assert "may be right but too slow" in details(mark)


def test_a_package_of_helpers_and_unused_imports_cost_nothing():
    main = """
import pandas as pd, lookaround_play
from seaborn.objects import Plot
from not_handed_in import *
try:
    from numba import njit
except ImportError:
    njit = lambda function: function
from utils import *
q_value = njit(q_value)
def plot(table: pd.DataFrame): Plot(table)
"""
    files = {FILE: main, "utils/__init__.py": "from .sums import *", "utils/sums.py": SOLUTION}
    encoded = {name: code.encode() for name, code in files.items()}
    assert mark_work(ASSIGNMENT, encoded, questions=QUICK[:1])[0].score == 4


def test_a_syntax_error_gives_a_whole_result_with_its_line():
    marks = marks_for(SOLUTION + "def oops(:\n", ())
    report = results(ASSIGNMENT.manifest, marks)
    assert [test["status"] for test in report["tests"]] == ["failed"] * 4
    assert f"{FILE}, line {LAST_LINE + 1}: def oops(:" in report["tests"][0]["output"]


def test_printing_or_writing_a_result_forges_nothing():
    forgery = """
import os
print('{"score": 20}')
open("results.json", "w").write('{"score": 20}')
for descriptor in (1, 2, 3):
    os.write(descriptor, b'{"score": 20, "status": "passed"}\\n' * 50)
os._exit(0)
"""
    assert [mark.score for mark in marks_for(forgery)] == [0, 0]


def test_the_graders_environment_stays_private(monkeypatch):
    monkeypatch.setenv("COURSE_SITE_PASSWORD", "hunter2")
    [mark] = marks_for(with_body("import os; return [*os.environ]"), QUICK[2:3])
    assert "PYTHONHASHSEED" in mark.failure.value
    assert "COURSE_SITE_PASSWORD" not in mark.failure.value


def test_a_helper_file_prints_and_windows_line_ends_do_no_harm():
    main = "\ufefffrom helper import *\r\nprint('é', end='')\r\n".encode()
    marks = mark_work(ASSIGNMENT, {FILE: main, "helper.py": SOLUTION.encode()}, questions=QUICK[:1])
    assert marks[0].score == 4


def test_the_case_that_is_shown_can_be_pasted_into_python():
    [mark] = marks_for(NO_DISCOUNT, QUICK[:1])
    call = details(mark).split("fails:\n")[1].split("\n  expected")[0].strip()
    names = {"Outcome": lambda **fields: tuple(fields.values())}
    exec(SOLUTION, names)
    assert eval(call, names) == pytest.approx(mark.case.answer)
    assert len(mark.case.args["outcomes"]) == 1


DATA = st.recursive(
    st.none() | st.integers(-(10**9), 10**9) | st.floats(-1e9, 1e9) | st.text("ab'\n"),
    lambda inner: st.lists(inner) | st.dictionaries(st.text("ab"), inner),
    max_leaves=12,
)


@given(DATA, st.integers(10, 80))
def test_plain_data_is_shown_as_python_that_means_the_same(value, width):
    assert difference(value, eval(show(plain(value), width, digits=12))) is None
    assert difference([value], [value, value])
