"""Learning curves side by side, from Python."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from lookaround_play.api.arguments import checked, saving
from lookaround_play.api.games import AnyGame, as_options
from lookaround_play.api.progress import progress_bar
from lookaround_play.experiments import export
from lookaround_play.experiments.learning_curves import learning_curves, plan_curves
from lookaround_play.experiments.plots.race import curves_figure
from lookaround_play.experiments.race_results import RaceResult
from lookaround_play.run.options import Options


class Race(RaceResult):
    """A race's arrays and its figure. docs/python.md lists its attributes."""

    def plot(self) -> Figure:
        """Training and test curves, with their confidence bands and the optimum."""
        return curves_figure(self)

    def save(self, out: str | Path, *, force: bool = False) -> None:
        """Write what `race --out` writes: a figure, or a .csv table."""
        with saving(out, force) as (path, overwrite):
            export.require_suffix(path, export.RACE_FILES)
            export.race_writer(self)(path, overwrite=overwrite)

    def __repr__(self) -> str:
        return f"<{self.title}: {'; '.join(each.label for each in self.entries)}>"


def race(
    game: AnyGame = None,
    *,
    agent: str | Path | type | Sequence[str | Path | type],
    episodes: int | None = None,
    agents: int | None = None,
    jobs: int | None = None,
    **options: Any,
) -> Race:
    """Which learns better? Gives the numbers of `lookaround-play race --agent ...`.

    `agent` is one or a list, and `agents` is the number of runs of each. The options are those of
    `make_game`, `preset`, and any setting. A list of values makes it a parameter study.
    """
    racers = [
        checked("agent", each) for each in (agent if isinstance(agent, list | tuple) else [agent])
    ]
    racers = [str(each.absolute()) if isinstance(each, Path) else each for each in racers]
    given = Options.among(as_options(game, episodes=episodes, **options))
    plan = plan_curves(given, racers, checked("agents", agents))
    with progress_bar("Agents", plan.runs * len(plan.entries)) as progress:
        return Race(**vars(learning_curves(plan, checked("jobs", jobs), progress)))
