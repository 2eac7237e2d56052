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
