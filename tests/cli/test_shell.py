import pytest

from lookaround_play import __version__


def test_version(cli):
    assert cli("--version") == (0, f"lookaround-play {__version__}\n", "")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("se", ["serve"]),
        ("--wa", ["--watch"]),
        ("--game p", ["pacman", "pong"]),
        ("--watch --agent s", ["sarsa", "sarsa-lambda", "success-learning"]),
        ("train --layout v", ["v2", "v3", "v4"]),
    ],
)
def test_completion(typed, offered, cli, monkeypatch, capsys):
    monkeypatch.setenv("_LOOKAROUND_PLAY_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"lookaround-play {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    with pytest.raises(SystemExit):
        cli()
    assert capsys.readouterr().out.split() == offered
