import socket
import subprocess
import sys
from contextlib import ExitStack

import psutil
import pytest
from distributed import Client, LocalCluster

from lookaround_play.experiments.sweep import runner
from lookaround_play.experiments.sweep.folder import SweepFolder
from lookaround_play.experiments.sweep.plan import read_sweep

pytestmark = pytest.mark.usefixtures("no_report")

LOOPBACK = "127.0.0.1"
SPEC = f"layout = ['v3', 'b1']\nnoise = 0.1\nagents = 10\nseed = {[*range(6)]}"


@pytest.fixture
def cluster(tmp_path):
    """A scheduler's address, and its two worker processes."""
    # Even with no dashboard each node serves its health over HTTP, by default to the world.
    private = f"{LOOPBACK}:0"
    with ExitStack() as stack:
        scheduler = LocalCluster(
            n_workers=0,
            host=LOOPBACK,
            protocol="tcp",
            dashboard_address=private,
            scheduler_kwargs={"dashboard": False},
        )
        address = stack.enter_context(scheduler).scheduler_address
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--no-nanny"]
        command += ["--host", LOOPBACK, "--no-dashboard", "--dashboard-address", private]
        command += ["--nthreads", "1", "--local-directory", tmp_path]
        workers = [stack.enter_context(subprocess.Popen(command)) for _ in range(2)]
        for worker in workers:
            stack.callback(worker.kill)
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        for process in (psutil.Process(), *(psutil.Process(worker.pid) for worker in workers)):
            listening = [one for one in process.net_connections() if one.status == "LISTEN"]
            assert {one.laddr.ip for one in listening} == {LOOPBACK}
        yield address, workers


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker_gives_the_local_results(
    cluster, cli_json, sweep_file, tmp_path
):
    address, workers = cluster
    spec, here, there = sweep_file(SPEC), tmp_path / "here", tmp_path / "there"
    cli_json("sweep", spec, "--out", here)

    def kill_one_midway(done):
        if done == 4:
            workers[0].kill()

    folder = SweepFolder(there, read_sweep(spec))
    assert runner.run_sweep(folder, scheduler=address, progress=kill_one_midway) == 12
    assert [worker.poll() is None for worker in workers] == [False, True]
    assert cli_json("sweep", spec, "--out", there, "--scheduler", address)["ran"] == 0
    for name in ("results.csv", "curves.csv"):
        assert (there / name).read_bytes() == (here / name).read_bytes()


def test_a_missing_scheduler_or_extra_is_named(refusal, sweep_file, tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "_CONNECT_SECONDS", 0.1)
    with socket.socket() as silent:
        silent.bind((LOOPBACK, 0))
        address = f"tcp://{LOOPBACK}:{silent.getsockname()[1]}"
        command = ("sweep", sweep_file(SPEC), "--out", tmp_path / "out", "--scheduler", address)
        assert "No Dask scheduler answers" in refusal(*command)
        assert "--jobs does not apply" in refusal(*command, "--jobs 2")
        monkeypatch.setitem(sys.modules, "distributed", None)
        assert "lookaround-play[dask]" in refusal(*command)
    assert not (tmp_path / "out").exists()
