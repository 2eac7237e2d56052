import gc
import shutil
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from lookaround_play.experiments.compare import compare
from lookaround_play.experiments.specification import REVISION
from lookaround_play.experiments.sweep import plan
from lookaround_play.experiments.sweep.folder import SweepFolder, cell_name, read_cell
from lookaround_play.experiments.sweep.plan import read_sweep

pytestmark = pytest.mark.usefixtures("no_report")

SAMPLES = Path(__file__).parents[1] / "samples"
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


@pytest.fixture
def old_folder(tmp_path):
    """A copy of a folder that release 0.1.0 made, with its sweep file."""

    def copy(name):
        out = shutil.copytree(SAMPLES / name, tmp_path / name)
        (out / "results.csv").write_text("the old results")
        return out / "sample.toml", out

    return copy


def test_an_old_folder_reuses_the_cells_that_hold_and_keeps_all(cli, old_folder, tmp_path):
    spec, out = old_folder("sweep-1-rules")
    before = cell_files(out)
    status, printed, err = cli("sweep", spec, "--out", out)
    assert status == 0
    assert "3 run, 2 already done" in printed
    assert "2 finished comparisons again: paddles now move before the ball" in err
    assert "1 finished comparison again: the rules for several ghosts" in err
    assert before.items() < cell_files(out).items()

    cli("sweep", spec, "--out", tmp_path / "fresh")
    for name in ("results.csv", "curves.csv"):
        assert (out / name).read_bytes() == (tmp_path / "fresh" / name).read_bytes()
    _, printed, err = cli("sweep", spec, "--out", out)
    assert ("0 run, 5 already done" in printed, err) == (True, "")


def test_an_old_short_run_is_run_again_unless_it_set_its_final_tests(cli, cli_json, old_folder):
    spec, out = old_folder("sweep-1")
    outdated = SweepFolder(out, read_sweep(spec, {"final_tests": 10})).outdated()
    assert outdated == {"paddles now move before the ball in a noise jump": 2}
    next(out.glob("cells/*.cell")).unlink()  # as if that sweep had been stopped
    result = cli_json("sweep", spec, "--out", out)
    assert (result["ran"], result["outdated"]) == (3, 2)


def test_an_old_paper_folder_moves_to_positions(cli, old_folder, sweep_file, monkeypatch):
    _, out = old_folder("sweep-1")
    today = sweep_file(
        'title = "sample"\nagent = "sarsa"\nnoise = 0.1\nagents = 2\nepisodes = 30\n'
        'final_tests = 10\n[[study]]\nlayout = "v3"\n'
        '[[study]]\nlayout = ["p1", "b1"]\nobserve = "positions"'
    )
    assert "it has observe = state" in cli("sweep", today, "--out", out)[2]  # a user's own edit
    monkeypatch.setitem(plan.SHIPPED, "paper", today)
    _, printed, err = cli("sweep paper --out", out)
    assert "2 run, 1 already done" in printed
    assert "2 finished comparisons again: the paper's Pong and Breakout learners" in err


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("noise = 0.1", "noise = 0.5", "it has noise = 0.1"),
        (', "b1"', "", "it has game = breakout"),
        ("agents = 2", "agents = 2\nfinal_tests = 2", "it has final_tests = 10"),
    ],
)
def test_an_old_folder_refuses_another_sweep_of_its_title(refusal, old_folder, old, new, cause):
    spec, out = old_folder("sweep-1")
    spec.write_text(spec.read_text().replace(old, new))
    assert cause in refusal("sweep", spec, "--out", out)
    assert (out / "results.csv").read_text() == "the old results"


def test_a_stored_optimum_is_solved_again(sweep_file, tmp_path):
    folder = SweepFolder(tmp_path, read_sweep(sweep_file(SMALL)))
    right = compare(folder.sweep.cells[0])
    folder.save(replace(right, baselines=right.baselines._replace(optimum=0.0)))
    assert folder.load(right.experiment).baselines == right.baselines


def test_a_newer_releases_folder_is_refused(refusal, old_folder):
    spec, out = old_folder("sweep-1")
    stored = out / "specification.json"
    stored.write_text(stored.read_text().replace('"revision": 1', f'"revision": {REVISION + 1}'))
    assert "from a newer release" in refusal("sweep", spec, "--out", out)


def test_a_stored_sweep_of_this_revision_is_finished():
    folder = SweepFolder(SAMPLES / "sweep-2", read_sweep(SAMPLES / "sweep-2" / "sample.toml"))
    folder.check(force=False)
    assert not folder.unfinished()


def test_a_seed_still_gives_the_stored_numbers():
    """If this fails, results have changed: raise that game's `revision` and add a new sample."""
    checked = set()
    for path in SAMPLES.glob("sweep-*/cells/*.cell"):
        stored = read_cell(path)
        if path.stem != cell_name(stored.experiment):  # its rules have been revised since
            continue
        fresh = compare(stored.experiment)
        assert fresh.steps == stored.steps
        for kind, side in fresh.sides.items():
            assert np.allclose(side.curve, stored.sides[kind].curve)
        checked.add((stored.experiment.game.game, stored.experiment.noise))
    assert checked >= {("pacman", 0.1), ("pong", 0), ("pong", 0.1), ("breakout", 0.1)}


def test_finished_agents_leave_no_generators_behind(sweep_file):
    def generators():
        gc.collect()
        return sum(type(one) is np.random.Generator for one in gc.get_objects())

    (cell,) = read_sweep(sweep_file("agents = 100\nepisodes = 1")).cells
    before = generators()
    compare(cell, jobs=2)
    assert generators() - before == 0
