import gc
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from lookaround_play.experiments.compare import compare
from lookaround_play.experiments.sweep.folder import SweepFolder, read_cell
from lookaround_play.experiments.sweep.plan import read_sweep

pytestmark = pytest.mark.usefixtures("no_report")

SAMPLE = Path(__file__).parents[1] / "samples" / "sweep-1"
SMALL = 'layout = "v3"\nagents = 4\nepisodes = 30\nnoise = [0.1, 0.5]\n'


def cell_files(out):
    return {path.name: path.read_bytes() for path in out.glob("cells/*.cell")}


def test_a_cell_is_what_compare_gives(cli_json, sweep_file, read_csv, tmp_path):
    assert cli_json("sweep", sweep_file(SMALL), "--out", tmp_path)["ran"] == 2
    alone = cli_json("compare --layout v3 --agents 4 --episodes 30 --noise 0.5")
    row = read_csv(tmp_path / "results.csv")[1]
    assert all(float(row[key]) == alone[key] for key in ("reward_gap", "d_lg", "optimum", "steps"))
    assert [point["cell"] for point in read_csv(tmp_path / "curves.csv")[6:]] == [row["cell"]] * 6


def test_a_killed_sweep_resumes_to_the_same_results(cli_json, sweep_file, tmp_path):
    spec = sweep_file(f"noise = 0.1\nagents = 10\nseed = {[*range(12)]}")
    whole, killed = tmp_path / "whole", tmp_path / "killed"
    cli_json("sweep", spec, "--out", whole)
    command = [sys.executable, "-m", "lookaround_play", "sweep", spec, "--out", killed, "--jobs=1"]
    with subprocess.Popen(command) as process:
        while len(cell_files(killed)) < 2 and process.poll() is None:
            time.sleep(0.005)
        process.kill()
    finished = cell_files(killed)
    assert 2 <= len(finished) < 12

    assert cli_json("sweep", spec, "--out", killed)["ran"] == 12 - len(finished)
    assert finished.items() <= cell_files(killed).items()
    for name in ("results.csv", "curves.csv"):
        assert (killed / name).read_bytes() == (whole / name).read_bytes()


def test_another_specification_is_refused_or_kept_apart(
    cli_json, refusal, sweep_file, read_csv, tmp_path
):
    command = ("sweep", sweep_file(SMALL), "--out", tmp_path / "out")
    cli_json(*command)
    first = cell_files(tmp_path / "out")
    assert "it has agents = 4" in refusal(*command, "--agents 5")

    assert cli_json(*command, "--agents 5 --force")["ran"] == 2
    assert {row["agents"] for row in read_csv(tmp_path / "out/results.csv")} == {"5"}
    assert first.items() < cell_files(tmp_path / "out").items()
    assert cli_json(*command, "--force")["ran"] == 0

    sweep_file(SMALL.replace("0.5", "0.5, 1"))  # a sweep may grow
    assert cli_json(*command)["ran"] == 1


def test_an_edited_board_is_another_specification(cli_json, refusal, sweep_file, tmp_path):
    sweep_file("%%%%%%\n%P . %\n%%%%%%", "own.lay")
    command = ("sweep", sweep_file(SMALL.replace("v3", "own.lay")), "--out", tmp_path / "out")
    cli_json(*command)
    sweep_file("%%%%%%\n%P  .%\n%%%%%%", "own.lay")
    assert "a board has changed" in refusal(*command)


def test_the_users_own_files_are_not_overwritten(refusal, sweep_file, tmp_path):
    own = sweep_file("mine", "results.csv")
    assert "exists already" in refusal("sweep", sweep_file(SMALL), "--out", tmp_path)
    assert own.read_text() == "mine"


def test_a_damaged_or_misplaced_cell_is_named(cli_json, refusal, sweep_file, tmp_path):
    command = ("sweep", sweep_file(SMALL), "--out", tmp_path)
    cli_json(*command)
    one, other = tmp_path.glob("cells/*.cell")
    shutil.copy(other, one)
    assert f"{one} holds another cell" in refusal(*command)
    one.write_bytes(other.read_bytes()[:200])
    assert f"{one} is cut short" in refusal(*command)


def test_a_stored_sweep_still_resumes():
    folder = SweepFolder(SAMPLE, read_sweep(SAMPLE / "sample.toml"))
    folder.check(force=False)
    assert len(folder.unfinished()) == 3  # their final rewards averaged the whole curve
    as_before = SweepFolder(SAMPLE, read_sweep(SAMPLE / "sample.toml", {"final_tests": 10}))
    assert [cell.game.layout for cell in as_before.unfinished()] == ["p1", "b1"]


def test_a_seed_still_gives_the_stored_numbers():
    """If this fails, results have changed: raise `experiment.REVISION` and add a new sample."""
    for path in [*SAMPLE.glob("cells/*.cell")] or pytest.fail("no samples"):
        stored = read_cell(path)
        if stored.experiment.revision > 1:
            continue
        fresh = compare(stored.experiment)
        assert fresh.steps == stored.steps
        assert np.allclose(fresh.generalization.curve, stored.generalization.curve)


def test_finished_agents_leave_no_generators_behind(sweep_file):
    def generators():
        gc.collect()
        return sum(type(one) is np.random.Generator for one in gc.get_objects())

    (cell,) = read_sweep(sweep_file("agents = 100\nepisodes = 1")).cells
    before = generators()
    compare(cell, jobs=2)
    assert generators() - before == 0
