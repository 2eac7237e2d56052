"""Learnability against Generalization, from Python."""

from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from lookaround_play.api.arguments import checked, saving
from lookaround_play.api.games import AnyGame, as_options
from lookaround_play.api.progress import progress_bar
from lookaround_play.experiments import compare as protocol
from lookaround_play.experiments import export, noise_map
from lookaround_play.experiments.baselines import Baselines
from lookaround_play.experiments.comparison import Comparison
from lookaround_play.experiments.experiment import choose_experiment
from lookaround_play.experiments.plots import curves as figures
from lookaround_play.experiments.plots.exploration import board_figure, exploration_figure


class NoiseMap(noise_map.NoiseMap):
    """`rewards[i, j]` is the final reward after `train_noises[i]`, tested at `test_noises[j]`."""

    def plot(self) -> Figure:
        return figures.noise_map_figure(self)


class Result(Comparison):
    """A comparison's arrays and figures. docs/python.md lists its attributes."""

    @property
    def episodes(self) -> NDArray[np.int64]:
        """The x axis of the curves: training episodes at each test."""
        return np.array(self.experiment.test_points)

    @property
    def yardsticks(self) -> Baselines:
        """`optimum` and `distance`."""
        return self.baselines

    def plot_curves(self) -> Figure:
        """Both reward curves, with their confidence bands and the optimum."""
        return figures.curves_figure(self)

    def plot_exploration(self) -> Figure:
        """One square for each state-action pair, coloured by who took it."""
        return exploration_figure(self)

    def plot_board(self) -> Figure:
        """Where on the board the two kinds of agent explored differently."""
        return board_figure(self)

    def noise_map(self, jobs: int | None = None) -> NoiseMap:
        """Where should I train? Repeats the comparison at 15 or more pairings of noises."""
        total = len(noise_map.experiments_around(self.experiment))
        with progress_bar("Pairings of noises", total) as progress:
            return NoiseMap.of(noise_map.run_around(self, checked("jobs", jobs), progress))

    def save(self, out: str | Path, *, force: bool = False) -> None:
        """Write what `compare --out` writes."""
        with saving(out, force) as (folder, overwrite):
            export.write_comparison(self, None, folder, overwrite=overwrite)

    def __repr__(self) -> str:
        return f"<{self.experiment.title}. {self.verdict}>"


def compare(
    game: AnyGame = None,
    *,
    agent: str | Path | type | None = None,
    train_noise: float | None = None,
    episodes: int | None = None,
    agents: int | None = None,
    jobs: int | None = None,
    **options: Any,
) -> Result:
    """Is it better to train in the test world (L), or in another one (G)?

    Gives the same numbers as `lookaround-play compare` with these options, and has its defaults.
    The others are those of `make_game`, `train_opponent`, and any setting of the algorithm.
    """
    options |= {"agent": agent, "episodes": episodes, "agents": agents, "train_noise": train_noise}
    experiment = choose_experiment(as_options(game, "agents", "train_noise", **options))
    with progress_bar("Agents on each side", experiment.agents) as progress:
        return Result(**vars(protocol.compare(experiment, checked("jobs", jobs), progress)))
