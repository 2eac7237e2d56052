import json
import subprocess
import sys

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

import lookaround_play
from lookaround_play.experiments.compare import compare
from lookaround_play.experiments.experiment import Experiment
from lookaround_play.experiments.plots.exploration import explored_by_cell
from lookaround_play.experiments.specification import read_specification
from lookaround_play.games.catalog import choose_game

SMALL = "--noise 0.1 --agents 6 --episodes 50 --seed 7"


def test_out_writes_data_figures_and_a_specification_that_runs_again(
    cli_json, refusal, read_csv, tmp_path
):
    board, out = tmp_path / "=1+1 $^$.lay", tmp_path / "out"
    board.write_text(choose_game(layout="v3").drawing)
    result = cli_json("compare", SMALL, "--noise-map --layout", board, "--out", out)

    (summary,) = read_csv(out / "summary.csv")
    assert summary["layout"] == "'=1+1 $^$.lay"
    assert float(summary["reward_gap"]) == result["reward_gap"]
    for name, column in (("agents", "final_reward"), ("curves", "mean_reward")):
        rows = [row for row in read_csv(out / f"{name}.csv") if row["side"] == "learnability"]
        rows = rows[-1:] if name == "curves" else rows  # of five tests, only the last is the end
        mean = np.mean([float(row[column]) for row in rows])
        assert mean == pytest.approx(result["learnability"]["final_reward"])
    pairs = read_csv(out / "exploration.csv")
    assert len(pairs) == cli_json("inspect --layout", board)["state_actions"]
    assert (pairs[0]["learnability_agents"], pairs[0]["first_agents"]) == ("6", "both")

    mapped = {(row["train_noise"], row["noise"]): row for row in result["noise_map"]}
    assert len(mapped) == len(read_csv(out / "noise-map.csv")) == 15
    assert mapped[0, 0.1]["final_reward"] == result["generalization"]["final_reward"]
    for name in ("curves", "exploration", "board", "noise-map"):
        with Image.open(out / f"{name}.png") as picture:
            assert picture.width == 1920
        assert "=1+1 $^$.lay" in (out / f"{name}.svg").read_text(encoding="utf-8")

    written = json.loads((out / "specification.json").read_text())
    assert (written["version"], written["content"]["seed"]) == (lookaround_play.__version__, 7)
    board.unlink()
    _, experiment = read_specification(out, "comparison", Experiment)
    assert compare(experiment).reward_gap.mean == result["reward_gap"]
    assert "--force" in refusal("compare --out", out)


def test_python_gives_the_commands_numbers_as_arrays_and_figures(cli_json):
    result = lookaround_play.compare(layout="v2", noise=0.1, agents=6, episodes=50, seed=7)
    printed = cli_json("compare --layout v2", SMALL)
    assert result.summary() | {"seconds": 0} == printed | {"seconds": 0}

    curves = result.plot_curves()
    assert isinstance(curves, Figure)
    g, _, optimum = curves.axes[0].lines
    assert np.array_equal(g.get_xydata().T, [result.episodes, result.generalization.curve])
    assert optimum.get_ydata()[0] == printed["optimum"]
    assert curves._repr_png_().startswith(b"\x89PNG")
    squares = result.plot_exploration().axes[0].images[0].get_array().compressed()
    assert np.array_equal(squares, result.exploration)
    assert len(squares) == 2_874
    with pytest.raises(lookaround_play.InputError, match="Did you mean sarsa"):
        lookaround_play.compare(agent="sarza")


@pytest.mark.parametrize("layout", ["v4", "p1", "b1", "textbook"])
def test_exploration_lies_on_the_boards_open_cells(layout):
    result = lookaround_play.compare(layout=layout, noise=0.5, agents=2, episodes=300)
    board = result.experiment.game.build().board
    for shares in explored_by_cell(result).values():
        assert shares.shape == (board.height, board.width)
        assert all(np.isnan(shares[y, x]) for x, y in board.walls)
        assert np.count_nonzero(shares > 0) > 8
        assert np.nanmax(shares) <= 1


def test_importing_the_package_imports_nothing_heavy():
    check = "import sys, lookaround_play; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


@pytest.mark.parametrize("name", ["$^$", "WIDE_" * 20])
def test_a_title_fits_its_figure_and_stays_text(tmp_path, name):
    board = tmp_path / f"{name}.lay"
    board.write_text(choose_game(layout="v2").drawing)
    options = dict(layout=board, episodes=20, agent="sarsa")
    for figure in (
        lookaround_play.race(**options, agents=2, alpha=0.5, gamma=0.9, epsilon=0.1).plot(),
        lookaround_play.compare(**options, agents=2, noise=0.1).plot_curves(),
        lookaround_play.train(**options).plot_curve(),
    ):
        figure.draw_without_rendering()
        (title,) = figure.texts
        assert name in title.get_text().replace("\n", "")
        assert 0 < title.get_window_extent().x0 < title.get_window_extent().x1 < figure.bbox.x1
