"""`--agent mine.py`: an edited copy of an algorithm."""

import random
import re
import subprocess
import sys
from dataclasses import dataclass

import numpy as np
import pytest
from boards import new_learner, options_of

import lookaround_play as lp
from lookaround_play.algorithms import sarsa
from lookaround_play.experiments.learner_spec import LearnerSpec
from lookaround_play.learning.kernels import NotCompiledWarning
from lookaround_play.play.launch import open_match
from lookaround_play.run.agents import built_in
from lookaround_play.run.checkpoints import load_agent

LOOK_AHEAD = "Q[step.next_state, step.next_action]"
GAMMA = "    gamma: Discount = 0.9\n"


@pytest.fixture
def edited(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def copy(*changes, of="sarsa"):
        cli("algorithm copy --force", of, "mine.py")
        text = (tmp_path / "mine.py").read_text(encoding="utf-8")
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        (tmp_path / "mine.py").write_text(text, encoding="utf-8")
        return "mine.py"

    return copy


@pytest.mark.parametrize(
    ("of", "old", "new", "said"),
    [
        ("sarsa", LOOK_AHEAD, "Q[step.next_state + 10**9, 0]", "IndexError.*mine.py, line 25: "),
        ("q-learning", "(Q, step.next_state)", "(Q, 10**9)", "IndexError.*mine.py, line 24: "),
        ("sarsa", "on_policy=True", "on_policy=False", "on_policy=True.*mine.py, line 25: "),
        ("sarsa", LOOK_AHEAD, "Q[step.nxt, 0]", "no attribute 'nxt', in mine.py, line 25"),
        ("sarsa", LOOK_AHEAD, "Q[step.next_state].mean()", "inf or nan.*step.next_actions"),
        ("sarsa", "    target =", "    Q[:] = 0\n    target =", "a number into an illegal action"),
        ("approximate-q", "weights[i]", "weights[i + 1]", "IndexError.*mine.py, line 3"),
        ("reinforce", "returns - baseline", "returns - base", "NameError.*mine.py, line 5"),
    ],
)
def test_a_slip_is_one_line_that_names_their_line(edited, refusal, of, old, new, said):
    assert re.search(said, refusal("train --episodes 20 --agent", edited(old, new, of=of)))


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("decimal.Decimal(1)", "cannot compile mine.py, line 27: decimal.Decimal"),
        ("np.random.rand()", "the rng of `memory`: mine.py, line 27"),
    ],
)
def test_what_numba_cannot_take_runs_as_plain_python_and_says_why(edited, cli_json, line, said):
    imports = "import decimal, numpy as np\nfrom dataclasses"
    agent = edited("from dataclasses", imports, "    target =", f"    {line}\n    target =")
    with pytest.warns(NotCompiledWarning, match=said) as told:
        slow = cli_json("train --episodes 300 --agent", agent)
    assert len(told) == 1
    assert slow["mean_reward"] == cli_json("train --episodes 300 --agent sarsa")["mean_reward"]
    compare = "compare --agents 2 --episodes 20 --noise 0.1 --jobs 2 --agent"
    assert cli_json(compare, agent)["steps"] == cli_json(compare, "sarsa")["steps"]


def test_it_can_have_settings_memory_and_functions_of_its_own(edited, refusal):
    agent = edited(
        GAMMA, f"{GAMMA}    lambda_: float = 0\n",
        "def update(", "def bump(counts, step, by):\n    counts[step.state] += by\ndef update(",
        "settings: Settings) -> None:", "settings, counts, rng):",
        "    target =", "    bump(counts, step, settings.lambda_ + 0 * rng.random())\n    target =",
        "update=update,", "update=update, memory=lambda Q, _, rng: (np.zeros(len(Q)), rng),",
        "from dataclasses", "import numpy as np\nfrom dataclasses",
    )  # fmt: skip
    learner = new_learner(agent=agent, set=[("lambda", "0.5")])
    learner.advance(10**6, 1000)
    assert learner.compiles
    assert learner._memory[0].sum() == 500
    assert "Did you mean lambda?" in refusal("train --set lamda=1 --agent", agent)


def test_the_screen_never_shows_a_false_sum(edited):
    match = open_match(
        options_of(agent=edited("step.reward +", "2 * step.reward +")), watch=True
    ).inner
    match.press("s")
    shown = ["".join(text for text, _ in line) for line in match.scene().panels[0].lines]
    assert shown[1:] == ["reward    −1", "Q before  0", "Q after   −0.10 by your code"]


@pytest.mark.usefixtures("no_report")
def test_an_edit_reuses_no_cell(edited, cli_json, refusal, tmp_path):
    (tmp_path / "s.toml").write_text(f'agent = ["sarsa", "{edited()}"]\nagents = 2\nepisodes = 20')
    assert [cli_json("sweep s.toml --out out")["ran"] for _ in range(2)] == [2, 0]
    edited("settings.alpha *", "0.5 *")
    assert "mine.py has changed" in refusal("sweep s.toml --out out")
    assert cli_json("sweep s.toml --out out --force")["ran"] == 1


def test_a_setting_at_its_default_is_no_part_of_a_cells_name():
    @dataclass(frozen=True)
    class Later(sarsa.Settings):
        n: int = 1

    before = LearnerSpec.of(built_in("sarsa"), sarsa.Settings())
    assert LearnerSpec.of(built_in("sarsa"), Later()) == before
    assert LearnerSpec.of(built_in("sarsa"), Later(n=2)) != before


def test_a_network_of_ones_own_resumes_only_with_its_file_named(edited, cli, refusal, tmp_path):
    agent, small = edited(of="reinforce"), "train --batch 20 --set check_episodes=10 --generations"
    cli(small, "2 --out whole.agent --agent", agent)
    cli(small, "1 --out half.agent --agent", agent)
    assert "--agent mine.py --resume half.agent" in refusal("train --agent half.agent")
    cli("train --generations 1 --resume half.agent --out half.agent --agent", agent)
    whole, resumed = (load_agent(tmp_path / f"{name}.agent").arrays for name in ("whole", "half"))
    assert np.array_equal(whole["latest"], resumed["latest"])


CLASS = """
import random, numpy as np
import helper
class A:
    bonus = 0
    def __init__(self, depth=1): self.depth, self.first_epsilon = depth, self.epsilon
    def value(self, state, action): return helper.VALUE + self.bonus * self.depth + {own}
    def learn(self, step): random.random(), np.random.rand()
"""


def test_python_runs_the_edited_code_and_leaves_the_callers_generators_alone(tmp_path):
    random.seed(5)
    np.random.seed(5)
    before = random.getstate(), np.random.get_state()[1].tolist()
    for own, shared in ((1, 10), (2, 10), (2, 20)):
        (tmp_path / "a.py").write_text(CLASS.format(own=own))
        (tmp_path / "helper.py").write_text(f"VALUE = {shared}")
        agent = lp.train(
            layout="tiny", agent=f"{tmp_path / 'a.py'}:A", episodes=1, bonus=0.5, depth=4
        )
        assert np.nanmax(agent.q_values()) == own + shared + 2
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before
    learner = new_learner(agent=f"{tmp_path / 'a.py'}:A", epsilon=0.7)
    assert learner.policy().instance.first_epsilon == 0.7


NOTEBOOK = """
import random
import lookaround_play as lp
class Cell:
    def __init__(self): self.q = {}
    def value(self, state, action): return self.q.get((state, action), 0)
    def learn(self, step): self.q[step.state, step.action] = step.reward + random.random()
one, two = (lp.compare(agent=Cell, noise=0.1, agents=3, episodes=10, jobs=jobs) for jobs in (1, 2))
print(one.steps == two.steps > 0, lp.train(agent=Cell, episodes=1).title)
"""


def test_a_class_with_no_file_is_compared_on_all_cores():
    """As from a notebook's cell: no module has it, and there is no `if __name__` guard."""
    result = subprocess.run([sys.executable, "-c", NOTEBOOK], capture_output=True, text=True)
    assert result.stdout.startswith("True Cell on PacMan v3"), result.stderr


UPDATED = "    Q[step.state, step.action] += settings.alpha * td_error\n"
SMALL_COMPARE = "compare --agents 3 --episodes 30 --noise 0.1 --agent"


def test_an_update_may_lower_its_own_epsilon(edited, cli_json):
    agent = edited(UPDATED, UPDATED + "    settings.epsilon *= 0.999\n")
    fast, slow, usual = (new_learner(agent=name, layout="v3") for name in (agent, agent, "sarsa"))
    fast.advance(10**6, 1500)
    usual.advance(10**6, 1500)
    for _ in range(1500):
        slow.step()
    assert np.array_equal(fast.Q, slow.Q)
    assert not np.array_equal(fast.Q, usual.Q)
    assert slow.latest.terms["epsilon"] == pytest.approx(0.1 * 0.999**1499)
    assert fast.settings.epsilon == 0.1
    alone, together = (cli_json(SMALL_COMPARE, agent, "--jobs", jobs) for jobs in "12")
    assert alone["steps"] == together["steps"]


@pytest.mark.filterwarnings("ignore::lookaround_play.learning.kernels.NotCompiledWarning")
def test_a_module_variable_starts_afresh_for_each_agent_and_each_run(edited, cli_json):
    counting = "    global count\n    count += 1\n    target ="
    agent = edited(
        "def update", "count = 0\ndef update", "    target =", counting, "* td_", "/ count * td_"
    )
    first, second = (lp.train(agent=agent, episodes=30).q_values() for _ in range(2))
    assert np.array_equal(first, second, equal_nan=True)
    alone, together = (cli_json(SMALL_COMPARE, agent, "--jobs", jobs) for jobs in "12")
    assert alone["steps"] == together["steps"]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_table_in_the_class_body_is_not_shared_between_agents(cli_json, tmp_path, jobs):
    (tmp_path / "own.py").write_text(
        "from collections import defaultdict\n"
        "class Shared:\n"
        "    q = defaultdict(float)\n"
        "    def value(self, state, action): return self.q[state, action]\n"
        "    def learn(self, step): self.q[step.state, step.action] += step.reward\n"
        "class Separate(Shared):\n"
        "    def __init__(self): self.q = defaultdict(float)\n"
    )
    shared, separate = (
        cli_json(SMALL_COMPARE, f"{tmp_path / 'own.py'}:{name}", "--jobs", jobs)
        for name in ("Shared", "Separate")
    )
    assert shared["generalization"] == separate["generalization"]
    assert shared["learnability"] == separate["learnability"]


def test_a_slip_in_another_process_names_the_line(refusal, tmp_path):
    (tmp_path / "own.py").write_text(
        "class Late:\n"
        "    ends = 0\n"
        "    def value(self, state, action): return 0\n"
        "    def learn(self, step):\n"
        "        self.ends += step.terminated\n"
        "        1 / (5 - self.ends)\n"
    )
    assert "own.py, line 6" in refusal(SMALL_COMPARE, f"{tmp_path / 'own.py'}:Late", "--jobs", "2")


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ((GAMMA, GAMMA + "    epsilon = 0.5\n"), "Write `epsilon: float = 0.5`"),
        (("@dataclass(frozen=True)\n", ""), "Put @dataclass"),
        ((UPDATED, "    Q = Q + td_error\n"), r"Write `Q\[:\] = ...`.*line 28"),
        (("settings: Settings)", "settings: Settings, trace)"), "add memory=memory"),
        (("    on_policy=", "    memory=lambda *_: (0,),\n    on_policy="), "Keep it in an array"),
        (("    on_policy=", "    memory=lambda Q, *_: Q.fill(1),\n    on_policy="), "np.isfinite"),
        (("0.0 if step.terminated else ", ""), "line 25.*there was no next action"),
    ],
)
def test_a_slip_that_would_pass_in_silence_is_named(edited, refusal, changes, said):
    assert re.search(said, refusal("train --episodes 20 --agent", edited(*changes)))


def test_linear_weights_take_numpy_arithmetic(edited, cli_json):
    loop = "    for i, feature in enumerate(step.features):\n        weights[i] += change * feature"
    whole = "    import numpy\n    weights += change * numpy.array(step.features)"
    train = "train --layout v3 --episodes 10 --agent"
    mine = cli_json(train, edited(loop, whole, of="approximate-q"))
    assert mine["mean_reward"] == cli_json(train, "approximate-q")["mean_reward"]


def test_an_update_that_changes_nothing_is_reported(edited, cli, refusal):
    idle = edited("weights[i] +=", "_ =", of="approximate-q")
    assert "never changed `weights`" in cli("train --layout v3 --episodes 1 --agent", idle)[2]
    sarsa = edited(
        "step.next_features)", "step.next_features[step.next_action])", of="approximate-q"
    )
    assert "needs on_policy=True" in refusal("train --agent", sarsa)


def test_a_linear_update_can_be_on_policy_and_remember(edited):
    memory = "on_policy=True, memory=lambda weights, settings, rng: ([],), update=update"
    check = (
        "update(weights, step, settings, promised):\n"
        "    assert not promised or promised.pop() == step.features\n"
        "    if not (step.terminated or step.truncated):\n"
        "        promised.append(step.next_features[step.next_action])\n"
        "        weights[0] += 1\n"
        "def unused("
    )
    agent = edited("update=update", memory, "def update(", f"def {check}", of="approximate-q")
    learner = lp.train(agent=agent, layout="v3", episodes=5, epsilon=1)._learner
    assert learner.policy().weights["bias"] == learner.steps - 5


def test_a_helper_counts_as_their_code_wherever_it_is_imported(edited, refusal, tmp_path):
    agent = edited("    target =", "    import late_helper\n    target =")
    digests = set()
    for text in ("K = 1", "K = 2"):
        (tmp_path / "late_helper.py").write_text(text)
        digests.add(options_of(agent=agent).algorithm().code.digest)
    assert len(digests) == 2
    assert "late_helper.py" in refusal("train --force --out late_helper.py --agent", agent)
    assert (tmp_path / "late_helper.py").read_text() == "K = 2"


def test_plain_gradient_ascent_is_not_called_idle(edited, cli, refusal):
    step = "optimizer.step(gradient, settings.alpha)"
    agent = edited(step, "settings.alpha * gradient", of="reinforce")
    _, _, err = cli("train --generations 1 --batch 20 --out r.agent --agent", agent)
    assert "imitate" not in err
    assert "--agent mine.py --resume" in refusal("train --resume r.agent --generations 1")


def test_their_printing_leaves_json_whole_and_their_slip_loses_nothing(cli, cli_json, tmp_path):
    (tmp_path / "own.py").write_text(
        "class Late:\n"
        "    steps = 0\n"
        "    def value(self, state, action): return 0\n"
        "    def learn(self, step):\n"
        "        self.steps += 1\n"
        "        print(1 / (3000 - self.steps))\n"
    )
    agent = f"{tmp_path / 'own.py'}:Late"
    assert cli_json("train --episodes 1 --agent", agent)["episodes"] == 1
    status, _, err = cli("train --agent", agent, "--out", str(tmp_path / "late.agent"))
    assert status == 2
    assert "own.py, line 6" in err
    assert load_agent(next(tmp_path.glob("late*.agent"))).name
