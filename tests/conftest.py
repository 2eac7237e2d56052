import json
import os
import shutil

import pytest
from hypothesis import settings

from lookaround_play.cli.main import run

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
collect_ignore = ["browsers"]  # .ci/browsers installs what they need, and runs them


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


@pytest.fixture
def browser():
    """Chromium, able to reach nothing but this computer."""
    from playwright.sync_api import sync_playwright

    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    offline = [
        "--disable-background-networking",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ]
    with sync_playwright() as playwright:
        # WebGL with no graphics card would take most of the tests' time.
        yield playwright.chromium.launch(executable_path=path, args=[*offline, "--disable-3d-apis"])


@pytest.fixture
def no_report(monkeypatch):
    """Write a sweep's tables but draw nothing, which is most of a small sweep's time."""
    from lookaround_play.experiments.sweep import report

    monkeypatch.setattr(report, "write_report", lambda findings, _: report.write_tables(findings))
