"""What every algorithm promises: the built-in ones, copies, and CONTRIBUTING.md's example."""

import numpy as np
import pytest
from boards import options_of
from contributing import example

from lookaround_play.algorithms import MODULES
from lookaround_play.cli import completion
from lookaround_play.cli.main import run
from lookaround_play.course.lessons.setup import Setup
from lookaround_play.experiments.experiment import Experiment
from lookaround_play.learning.generations import Generational
from lookaround_play.play.launch import open_match
from lookaround_play.play.menu.choices import Menu
from lookaround_play.play.watch.guard import Guarded
from lookaround_play.run.agents import built_in, identify
from lookaround_play.run.opening import open_training
from lookaround_play.run.options import Options
from lookaround_play.run.training import evaluate, train

SMALL_NETWORK = {"batch": 50, "updates": 1, "check_episodes": 20}
RESULTS = ("steps", "mean_reward", "win_rate")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("algorithms")
    (folder / "example.py").write_text(example("slowing_q.py"), encoding="utf-8")
    for name in MODULES:
        assert run(["algorithm", "copy", name, str(folder / f"{name}.py")]) == 0
    return folder


@pytest.fixture(params=[*MODULES, "example.py", "reinforce's copy"])
def agent(request, folder, monkeypatch):
    monkeypatch.setattr(Generational, "test_episodes", 100)
    monkeypatch.chdir(folder)
    return request.param.replace("reinforce's copy", "policy-gradient.py")


def small(agent):
    """Options for a short run."""
    known = identify(agent).algorithm.settings().values()
    return {"agent": agent, "layout": "v3"} | {k: v for k, v in SMALL_NETWORK.items() if k in known}


def typed(agent):
    settings = (
        f"--set {name}={small(agent)[name]}" for name in SMALL_NETWORK if name in small(agent)
    )
    return f"--agent {agent} --layout v3 {' '.join(settings)}"


def test_it_learns(agent):
    learner, _ = open_training(options_of(agent=agent))
    before = evaluate(learner.policy(), 100).win_rate
    train(learner, 9000 if learner.compiles or learner.algorithm.resumable else 30)
    assert evaluate(learner.policy(), 100).win_rate > before + 0.3


def test_a_seed_decides_all_and_stopping_changes_nothing(agent):
    def score(seed, *stops):
        learner, _ = open_training(options_of(**small(agent), seed=seed))
        for stop in (*stops, 100):
            train(learner, stop)
            evaluate(learner.policy(), 5)
        return learner.steps, evaluate(learner.policy(), 20).mean_reward

    assert score(1) == score(1, 50) != score(2)


def test_it_is_saved_whole(agent, cli_json, tmp_path):
    trained = cli_json("train --episodes 100", typed(agent), "--out", tmp_path / "a.agent")
    tests = identify(agent).algorithm.test_episodes
    again = cli_json(f"evaluate --episodes {tests} --agent", tmp_path / "a.agent")
    assert again["mean_reward"] == trained["mean_reward"]


def test_it_takes_its_settings_and_no_others(agent, cli_json, refusal):
    command = ("train --episodes 100", typed(agent))
    usual, changed = cli_json(*command), cli_json(*command, "--set alpha=0")
    assert [usual[key] for key in RESULTS] != [changed[key] for key in RESULTS]
    assert "--set colour does not apply" in refusal(*command, "--set colour=3")
    assert "alpha must be from 0 to 1" in refusal(*command, "--set alpha=7")


def test_it_is_watched_with_its_own_equation(agent):
    match = open_match(options_of(**small(agent), episodes=100), watch=True)
    inner = match.inner if isinstance(match, Guarded) else match
    equation, shown = identify(agent).algorithm.equation, ""
    for _ in range(80 if equation.otherwise else 1):  # some wait before their first update
        inner.press("s")
        lines = [line for panel in inner.scene().panels for line in getattr(panel, "lines", ())]
        shown += "\n".join("".join(text for text, _ in line) for line in lines)
    words = next(iter(equation.labels.values()), equation.lines[0]).partition(" (")[0]
    assert words in shown
    assert "by your code" not in shown
    match.close()


def test_it_enters_compare_race_and_sweeps(agent, cli_json, folder, tmp_path, no_report):
    short = "--agents 2 --episodes 50 --noise 0.1"
    compared = cli_json("compare --jobs 1", typed(agent), short)
    (entry,) = cli_json("race --jobs 1", typed(agent), short)["entries"]
    assert entry["agent"] == agent
    assert np.shape(entry["training_reward"]) == np.shape(entry["training_margin"]) == (50,)

    settings = "".join(f"{name} = {value!r}\n" for name, value in small(agent).items())
    (folder / "sweep.toml").write_text(f"{settings}noise = 0.1")
    swept = cli_json("sweep sweep.toml --jobs 1 --agents 2 --episodes 50 --out", tmp_path)
    assert swept["steps"] == compared["steps"]


@pytest.mark.parametrize("name", MODULES)
@pytest.mark.slow
def test_an_unedited_copy_gives_the_same_numbers(name, folder, cli_json):
    ours = cli_json("train --episodes 100", typed(name))
    copy = cli_json("train --episodes 100", typed(name).replace(name, str(folder / f"{name}.py")))
    assert ours | {"seconds": 0} == copy | {"seconds": 0}


@pytest.mark.parametrize("name", MODULES)
def test_a_built_in_is_offered_everywhere(name, cli, cli_json):
    others = {*Setup.__annotations__, *Options.__annotations__, *Experiment.__struct_fields__}
    assert not others & {*built_in(name).settings().values()}  # files name them side by side
    assert name in completion.agents()
    assert name in [choice.value for choice in Menu().rows()[1].choices]
    assert name in "".join(cli("train --help")[1].replace("│", "").split())
    listed = {each["name"]: each for each in cli_json("algorithm list")["algorithms"]}
    assert listed[name]["settings"]["alpha"] == built_in(name).settings().alpha
