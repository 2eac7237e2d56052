import sys

import pytest

from lookaround_play.course.assignments import class_marking, worker
from lookaround_play.course.assignments.child import Reply


@pytest.fixture(autouse=True)
def _own_import_path(monkeypatch):
    """Loading a user's file puts its folder on the path."""
    monkeypatch.setattr(sys, "path", sys.path.copy())


@pytest.fixture
def in_process(tmp_path_factory):
    """A runner that does all that the child process does, without the cost of starting one."""
    folder = tmp_path_factory.mktemp("code")

    def run(files, job, cancelled=None):
        path = folder / job["file"]
        path.write_bytes(files[job["file"]])
        return [Reply(**reply) for reply in worker.replies(path, job)]

    return run


@pytest.fixture
def quick_grading(in_process, monkeypatch):
    """`grade` runs the code in this process, on one thread. Returns the list of jobs run."""
    jobs = []

    def run(files, job, cancelled):
        jobs.append(job)
        return in_process(files, job)

    monkeypatch.setattr(class_marking, "run_in_child", run)
    monkeypatch.setattr(class_marking.os, "cpu_count", lambda: 1)
    return jobs
