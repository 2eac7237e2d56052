"""Wrong code fails, and its fault is named."""

import pytest

from lookaround_play.course.assignments.feedback import cause, details
from lookaround_play.course.assignments.format import find_assignment, load_assignment
from lookaround_play.course.assignments.marking import mark_work
from lookaround_play.course.assignments.sources import Sources


@pytest.fixture
def mark(in_process):
    """Marks one function that is written anew. `right` is the solution's."""

    def run(name, function, code):
        sources = Sources(find_assignment(name))
        files = sources.files(f"{sources.solution}\nright = {function}\n{code}")
        questions = [sources.manifest.question(function)]
        return mark_work(
            load_assignment(sources.folder), files, questions=questions, run=in_process
        )[0]

    return run


def q_learning(best="max(legal, default=0)", before="", result="old + alpha * (target - old)"):
    return f"""
def q_learning_update(q, step, alpha, gamma):
    old, reward = q[step.state][step.action], step.reward
    {before}
    legal = [q[step.next_state][a] for a in step.next_actions]
    best = {best}
    target = reward + gamma * best
    return {result}
"""


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({}, ""),
        (
            {"before": "q[step.state][step.action] *= 1 - alpha"},
            "changing the table before looking ahead",
        ),
        ({"best": "max([x for x in legal if x], default=0)"}, "skipping values of exactly 0"),
        (
            {"best": "max([-100, *legal]) if legal else 0"},
            "a best value that does not start low enough",
        ),
        ({"best": "max([-1e9, *legal]) if legal else 0"}, "wrong when the numbers are far below 0"),
        ({"result": "old + alpha * (gamma * (reward + best) - old)"}, "discounting the reward too"),
        ({"result": "old + gamma * (reward + alpha * best - old)"}, "swapping alpha and gamma"),
        ({"result": "old + alpha * (reward - gamma * best - old)"}, "a wrong sign"),
        ({"best": "max(legal, default=7)"}, "wrong when the episode ends"),
        (
            {"best": "sum(x for x in legal if x == max(legal))"},
            "wrong when actions tie for the best",
        ),
        ({"result": "old + alpha * (target - old) + old**2 + gamma"}, "wrong answer"),
    ],
)
def test_slips_in_q_learning(change, named, mark):
    assert cause(mark("q-learning", "q_learning_update", q_learning(**change))) == named


def test_the_case_that_is_shown_has_a_plain_gap(mark):
    code = q_learning(result="old + alpha * (gamma * (reward + best) - old)")
    failed = mark("q-learning", "q_learning_update", code)
    assert failed.failure.value != pytest.approx(failed.case.answer, rel=0.1)


@pytest.mark.parametrize(
    ("result", "named"),
    [
        ("None", "returning nothing"),
        ("[-g for g in answer]", "the wrong sign"),
        ("[3 * g for g in answer]", "off by a constant factor"),
        ("[g / len(rewards) for g in answer]", "off by a factor of len(rewards)"),
        ("[round(g, 1) for g in answer]", "rounding"),
        ("[int(g) for g in answer]", "rounding"),
        ("answer[0]", "the wrong kind of answer"),
        ("answer[:-1]", "missing entries"),
        ("[*answer, 0]", "extra entries"),
        ("[*answer[:-1], 0.5]", "a wrong last entry"),
        ("[*answer[1:], 0.5]", "entries in the wrong place"),
        ("sorted(answer)", "the wrong order"),
        ("[g + 1 for g in answer]", "off by a constant"),
    ],
)
def test_general_diagnoses(result, named, mark):
    code = f"def returns(rewards, gamma):\n    answer = right(rewards, gamma)\n    return {result}"
    assert cause(mark("policy-gradient", "returns", code)) == named


def test_the_textbooks_reinforce_is_named_as_a_variant(mark):
    code = """
def reinforce(policy, episodes, baselines, gamma, learning_rate):
    new = {state: dict(row) for state, row in policy.items()}
    for moves, baseline in zip(episodes, baselines):
        for t, g in enumerate(returns([move.reward for move in moves], gamma)):
            size = learning_rate * gamma**t * (g - baseline[t]) / len(episodes)
            for action, slope in log_gradient(policy[moves[t].state], moves[t].action).items():
                new[moves[t].state][action] += size * slope
    return new
"""
    assert "the textbook's variant" in details(mark("policy-gradient", "reinforce", code))


def test_a_random_function_may_change_its_arguments(mark):
    code = "def greedy(v, legal, rng): return [right(v, legal, rng), legal.clear()][0]"
    assert mark("exploration", "greedy", code).score == 4


def test_a_mistake_is_named_in_each_question_that_inherits_it(in_process):
    sources = Sources(find_assignment("q-learning"))
    edit = next(edit for edit in sources.edits if edit.name == "no discount")
    marks = mark_work(load_assignment(sources.folder), sources.mistaken(edit), run=in_process)
    assert [*map(cause, marks)] == ["no discount"] * 3 + [""]


def test_of_two_mistakes_at_once_one_is_suggested(mark):
    code = q_learning("max(q[step.next_state].values()) if legal else 0", "gamma = 1")
    assert cause(mark("q-learning", "q_learning_update", code)) == "perhaps no discount"
