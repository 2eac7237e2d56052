import json

import pytest
from hypothesis import settings

from lookaround_play.cli.main import run

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """No test reads or writes the real user's high scores."""
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("LOOKAROUND_PLAY_DATA", str(folder))
    return folder


@pytest.fixture
def cli(capsys):
    """Run a command line in this process. Returns its exit status, output and errors."""

    def call(*args):
        words = [word for arg in args for word in (arg.split() if isinstance(arg, str) else [arg])]
        status = run([str(word) for word in words])
        return status, *capsys.readouterr()

    return call


@pytest.fixture
def cli_json(cli):
    def call(*args):
        status, out, err = cli(*args, "--json")
        assert status == 0, err
        return json.loads(out)

    return call


@pytest.fixture
def refusal(cli):
    """Run a command line that must be refused in one line, and return that line."""

    def call(*args):
        status, out, err = cli(*args)
        assert (status, out, err.count("\n")) == (2, "", 1), err
        return err

    return call
