"""Every option of every command, given values that mean nothing."""

import pytest
import typer

from lookaround_play.cli.main import app

NUMBERS = ["nan", "inf", "-7", "0,1", "ten", "", "9" * 30]
NAMES = ["nonsense", "", "nonsense:x", "no/such.file", "~nobody-at-all/x", "x" * 300]
GRID, POLICY = "--episodes 1", "--agent policy-gradient --generations 1 --batch 1"
COMMANDS = [
    "play --agent sarsa " + GRID,
    "train " + GRID,
    "train " + POLICY,
    "evaluate --agent optimal " + GRID,
    "evaluate --agent follow " + GRID,
    "inspect",
    "compare --agents 2 " + GRID,
    "race --agents 1 --generations 1 --batch 1",
    "sweep paper --out results",
    "serve",
    "replay recording.replay --gif out.gif",
]
# Any new name will do for a result, and an address would be looked up.
FREE = {"--out", "--record", "--scheduler", "--host"}


@pytest.fixture(scope="module")
def commands():
    return typer.main.get_command(app)


@pytest.fixture(autouse=True)
def quick_and_apart(commands, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(typer.main, "get_command", lambda _: commands)  # slow to build each time


@pytest.mark.parametrize("line", COMMANDS)
def test_nonsense_is_refused_in_one_line(line, commands, cli, tmp_path, request):
    sample = request.config.rootpath / "tests" / "samples" / "recording-1.replay"
    (tmp_path / "recording.replay").write_bytes(sample.read_bytes())
    faults = []
    for option in commands.commands[line.split()[0]].params:
        name = option.opts[0]
        if not name.startswith("--") or option.is_flag or name in FREE:
            continue
        is_name = option.metavar in ("NAME", "NAME|FILE", "KIND", "FILE")
        for value in NAMES if is_name else NUMBERS:
            status, out, err = cli(line, f"{name}={value}")
            if (status, out, err.count("\n")) != (2, "", 1) or (
                "Input should" in err and not is_name
            ):
                faults.append((name, value[:20], status, err))
    assert not faults
    assert [path.name for path in tmp_path.iterdir()] == ["recording.replay"]


@pytest.mark.parametrize(
    "line",
    [
        "sweep {} --out results",
        "replay {}",
        "lesson {}",
        "lesson list --course {}",
        "assignment start {} work",
        "assignment check {}",
        "assignment export {} --gradescope out.zip",
        "assignment grade {} . --csv marks.csv",
    ],
)
def test_nonsense_for_a_name_is_refused(line, refusal):
    for name in filter(None, NAMES):
        refusal(line.format(name))
