"""The "Look Around!" experiment: one comparison in detail, or several in a table."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING

from lookaround_play.core.errors import InputError
from lookaround_play.course.lessons.claims import Facts
from lookaround_play.course.lessons.setup import RUN_OPTIONS, Setup
from lookaround_play.course.lessons.views.base import (
    Job,
    JobView,
    View,
    by_run,
    progress_bar,
    shown,
    spinner,
    table,
    without_board,
)
from lookaround_play.experiments import experiment as lab
from lookaround_play.experiments.experiment import choose_experiment
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import Line, Panel, Scene, TextPanel, Tone
from lookaround_play.render.words import number
from lookaround_play.run.options import Options

if TYPE_CHECKING:
    from lookaround_play.experiments.comparison import Comparison

_OPTIONS = (*RUN_OPTIONS, "agents", "train_noise")


class Experiment(View):
    options = (*_OPTIONS, "show")
    code = ("explored_shares",)
    about = (
        "L trains in the world where both are tested, and G in another. The curves are their mean "
        "scores in greedy tests. The grid has a square for each state-action pair."
    )

    def __init__(self, setup: Setup) -> None:
        from lookaround_play.play.watch.live_experiment import (
            LiveExperiment,  # SciPy is slow to import
        )

        self._experiment, self._begin = _experiment(setup, setup.options), LiveExperiment
        self._show = shown(setup, ["curve", "tried", "results"], ["curve", "results"])
        self._game = self._experiment.game.build()
        self._live: LiveExperiment | None = None
        self._clock = 0.0

    @property
    def controls(self) -> Sequence[Control]:
        return [Control("r", "run again", {"r": self.close})]

    @property
    def done(self) -> bool:
        return self._live is not None and self._live.finished

    @property
    def busy(self) -> bool:
        return not self.done

    def advance(self, seconds: float) -> None:
        self._clock += seconds
        self._live = self._live or self._begin(self._experiment)
        self._live.advance(seconds)
        if self._live.error:
            raise InputError(self._live.error)

    def scene(self) -> Scene:
        experiment, live = self._experiment, self._live
        shift = f"noise {experiment.noise:g}" if experiment.noise else experiment.game.opponent
        title = f"{experiment.game.title}, {shift}"
        if live is None or live.comparison is None:
            game = self._game
            return Scene(title, spinner(self._clock), game.board, game.sprites(game.start))
        share = min(live.episodes / experiment.episodes, live.comparison.agents / experiment.agents)
        panels: dict[str, Callable[[], Panel]] = {
            "curve": live.curves,
            "tried": live.exploration,
            "results": self._results,
        }
        status = [] if self.done else progress_bar(share)
        return without_board(title, status, [panels[name]() for name in self._show])

    def facts(self) -> Facts:
        return _facts(self._live.comparison) if self._live and self._live.comparison else {}

    def close(self) -> None:
        if self._live:
            self._live.close()
        self._live = None

    def _results(self) -> Panel:
        title = f"Mean of {self._experiment.agents:,} agents of each kind"
        if not (self.done and self._live and (comparison := self._live.comparison)):
            return TextPanel(title, [], height=3)
        from lookaround_play.experiments.statistics import points

        lines: list[Line] = []
        sides: tuple[tuple[str, Tone], ...] = (("G", "bad"), ("L", "good"))
        for (name, tone), side in zip(sides, comparison.sides.values(), strict=True):
            mean, _, margin = side.final_reward
            lines.append([(f"{name} scores {points(mean)} ± {points(margin)}", tone)])
        if "tried" in self._show:
            lines.append([(f"D_LG = {comparison.overlap.d_lg:.2f}", "plain")])
        return TextPanel(title, lines, height=3)


class Gaps(JobView):
    options = (*_OPTIONS, "runs")
    about = (
        "Each row is a whole comparison. G and L are the final scores. A gap that could be due to "
        "chance, at 95% confidence, is a tie."
    )

    def __init__(self, setup: Setup) -> None:
        self._runs = setup.every_run
        self._experiments = [_experiment(setup, run.options) for run in self._runs]
        self._job = Job(self._compare)

    def scene(self) -> Scene:
        found = self._found()
        rows: list[tuple[Tone, Sequence[str]]] = [
            *map(_row, (run.label for run in self._runs), found),
            *(("dim", [run.label, *"????"]) for run in self._runs[len(found) :]),
        ]
        share = len(found) / len(self._runs)
        status = [] if self.done else progress_bar(share) if share else spinner(self._clock)
        listing = table("Who wins?", ["", "D_LG", "G", "L", "winner"], rows)
        return without_board(
            f"{self._experiments[0].agents:,} agents of each kind", status, [listing]
        )

    def facts(self) -> Facts:
        return by_run([run.name for run in self._runs], [*map(_facts, self._found())])

    def _found(self) -> "list[Comparison]":
        return [comparison for comparison in self._job.results if comparison]

    def _compare(self) -> "Generator[Comparison | None, None, None]":
        """Yields at every batch, to be stopped, and a comparison only when it is whole."""
        from lookaround_play.experiments.compare import compare_gradually

        for experiment in self._experiments:
            with closing(compare_gradually(experiment)) as comparisons:
                for comparison in comparisons:
                    yield comparison if comparison.agents == experiment.agents else None


def _experiment(setup: Setup, options: Options) -> lab.Experiment:
    own = {"agents": setup.agents, "train_noise": setup.train_noise}
    return choose_experiment(options.flat() | own)


def _row(label: str, comparison: "Comparison") -> tuple[Tone, Sequence[str]]:
    verdicts: dict[str | None, tuple[Tone, str]] = {
        "generalization": ("bad", "G"),
        "learnability": ("good", "L"),
        None: ("plain", "tie"),
    }
    tone, winner = verdicts[comparison.winner]
    scores = [number(side.final_reward.mean, 0) for side in comparison.sides.values()]
    return tone, [label, f"{comparison.overlap.d_lg:.2f}", *scores, winner]


def _facts(comparison: "Comparison") -> Facts:
    gap = comparison.reward_gap
    return {
        "g": comparison.generalization.final_reward.mean,
        "g_peak": float(comparison.generalization.curve.max()),
        "l": comparison.learnability.final_reward.mean,
        "gap": gap.mean,
        "gap_low": gap.mean - gap.margin,
        "gap_high": gap.mean + gap.margin,
        "d_lg": comparison.overlap.d_lg,
        **comparison.overlap._asdict(),
        "optimum": comparison.baselines.optimum,
    }
