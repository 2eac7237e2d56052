"""However a command ends, and whatever it is told to overwrite, nothing of the user's is lost."""

import os
import select
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from boards import learn

from lookaround_play.cli import running
from lookaround_play.play.recording.recorder import load_recording
from lookaround_play.run.checkpoints import load_agent

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.mark.parametrize(
    "command",
    [
        "evaluate --agent k.agent --record ./k.agent",
        "evaluate --agent follow --opponent p.agent --record p.agent",
        "train --layout m.lay --out m.lay",
        "train --agent policy-gradient --layout m.lay --out m.lay",
        "train --agent policy-gradient --opponent p.agent --out p.agent",
        "--layout m.lay --record m.lay",
    ],
)
def test_force_spares_the_commands_own_input(refusal, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SAMPLES / "tabular-agent-1.agent", "k.agent")
    shutil.copy(SAMPLES / "policy-1.agent", "p.agent")
    Path("m.lay").write_text("%%%%\n%P.%\n%%%%")
    assert "is what this command reads" in refusal(command, "--force")


@pytest.mark.parametrize("agent", ["sarsa", "approximate-q"])
@pytest.mark.parametrize("named", [True, False])
def test_ctrl_c_keeps_a_learner(cli, agent, named, monkeypatch, tmp_path, data_folder):
    def interrupted(learner, *_):
        learn(learner, 10_000, 3)
        raise KeyboardInterrupt

    monkeypatch.setattr(running, "train", interrupted)
    path = tmp_path / "my.agent" if named else data_folder / "agents" / f"{agent}-1.agent"
    status, _, err = cli("train --layout v3 --agent", agent, *(["--out", path] if named else []))
    assert (status, load_agent(path).content["episodes"]) == (130, 3)
    assert str(path) in err


@pytest.mark.skipif(sys.platform == "win32", reason="hangs up a POSIX terminal")
def test_closing_the_terminal_keeps_the_recording(tmp_path):
    ours, theirs = os.openpty()
    script = (
        "import os; os.close(os.open(os.ttyname(0), os.O_RDWR)); import lookaround_play.__main__"
    )
    game = subprocess.Popen(
        [sys.executable, "-c", script, "--game", "pacman", "--record", tmp_path / "game"],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        start_new_session=True,
        env=os.environ | {"TERM": "xterm", "COLUMNS": "100", "LINES": "30"},
    )
    try:
        os.close(theirs)
        shown = b""
        while b"score" not in shown and select.select([ours], [], [], 60)[0]:
            shown += os.read(ours, 65536)
        os.close(ours)
        assert game.wait(60) == 129
    finally:
        game.kill()
    assert len(load_recording(tmp_path / "game"))


def interrupt_after(monkeypatch, then=KeyboardInterrupt):
    """`then` happens in place of training's end. It is an exception, or something to do."""
    train = running.train

    def training(learner, episodes, after_each):
        train(learner, getattr(learner.settings, "batch", 3), after_each)
        if isinstance(then, type):
            raise then
        then()
        train(learner, episodes, after_each)

    monkeypatch.setattr(running, "train", training)


LEARNERS = ["sarsa --episodes 9", "policy-gradient --generations 2 --batch 5"]


@pytest.mark.parametrize("learner", LEARNERS)
def test_an_unfinished_run_never_replaces_a_finished_agent(
    cli, learner, monkeypatch, tmp_path, data_folder
):
    (good := tmp_path / "good.agent").write_text("finished")
    monkeypatch.setattr(running, "CHECKPOINT_SECONDS", -1)
    interrupt_after(monkeypatch)
    status, _, err = cli("train --force --agent", learner, "--out", good)
    (kept,) = data_folder.glob("agents/*")
    assert (status, good.read_text(), str(kept) in err) == (130, "finished", True)
    assert load_agent(kept).content["episodes"] in (3, 5)


@pytest.mark.parametrize("force", ["", "--force"])
@pytest.mark.parametrize("learner", LEARNERS)
def test_two_runs_with_one_out_are_both_kept(
    cli, learner, force, monkeypatch, tmp_path, data_folder
):
    out = tmp_path / "p.agent"
    interrupt_after(monkeypatch, lambda: out.write_text("the other run"))
    status, printed, err = cli("train --agent", learner, force, "--out", out)
    (kept,) = data_folder.glob("agents/*")
    assert (status, out.read_text(), "Saved" in printed) == (2, "the other run", False)
    assert f"is kept in {kept}" in err
    assert load_agent(kept).content["episodes"] in (9, 10)


@pytest.mark.parametrize(
    "command",
    [
        "train --episodes 5 --out OUT/a.agent",
        "evaluate --agent optimal --episodes 2 --record OUT/a.replay",
        "compare --agents 2 --episodes 10 --out OUT/results",
        "race --agent sarsa --agents 2 --episodes 10 --out OUT/race.png",
    ],
)
def test_work_that_cannot_be_written_is_kept_in_the_data_folder(
    cli, command, monkeypatch, tmp_path, data_folder
):
    replace = Path.replace

    def full_disk(draft, target):
        if tmp_path in target.parents:
            raise OSError(28, "No space left on device")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", full_disk)
    status, _, err = cli(command.replace("OUT", str(tmp_path)))
    kept = Path(err.partition("is kept in ")[2].strip())
    assert (status, "No space left" in err, data_folder in kept.parents) == (2, True, True)
    assert kept.stat().st_size > 100
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]
