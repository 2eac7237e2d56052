import sys

import pytest

from lookaround_play.course.assignments import worker
from lookaround_play.course.assignments.child import Reply


@pytest.fixture(autouse=True)
def _own_import_path(monkeypatch):
    """Loading a user's file puts its folder on the path."""
    monkeypatch.setattr(sys, "path", sys.path.copy())


@pytest.fixture
def in_process(tmp_path):
    """A runner that does all that the child process does, without the cost of starting one."""

    def run(files, job):
        path = tmp_path / job["file"]
        path.write_bytes(files[job["file"]])
        return [Reply(**reply) for reply in worker.replies(path, job)]

    return run
