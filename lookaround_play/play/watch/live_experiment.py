"""A comparison that runs in the background, and is shown growing episode by episode."""

import threading
from contextlib import closing

import numpy as np

from lookaround_play.core.errors import InputError
from lookaround_play.core.threads import in_background
from lookaround_play.experiments.compare import compare_gradually, first_agents_gradually
from lookaround_play.experiments.comparison import Comparison, Explored, exploration_grid
from lookaround_play.experiments.experiment import Experiment
from lookaround_play.experiments.statistics import points
from lookaround_play.render.scene import CurvePanel, GridPanel, Line, Series, Span, TextPanel, Tone

# The agents learn far faster than anyone can follow, so their episodes are spread over this time.
SECONDS = 6.0
_LOOKS = 100
_NEVER = np.iinfo(np.int32).max
_TONES: dict[Explored, Tone] = {
    Explored.NEITHER: "dim",
    Explored.L_ONLY: "good",
    Explored.G_ONLY: "bad",
    Explored.BOTH: "old",
}


def reward_curves(comparison: Comparison, episodes: int) -> list[Series]:
    """The tests up to this many training episodes, under the optimum."""
    x = np.array(comparison.experiment.test_points)
    shown = x <= episodes
    optimum = np.full(2, comparison.baselines.optimum)
    return [
        Series("optimum", np.array([0, x[-1]]), optimum, "dim"),
        Series("G", x[shown], comparison.generalization.curve[shown], "bad"),
        Series("L", x[shown], comparison.learnability.curve[shown], "good"),
    ]


class LiveExperiment:
    """Like a match, it reads no clock: its front end calls `advance`, then paints the panels."""

    def __init__(self, experiment: Experiment, seconds: float = SECONDS) -> None:
        self.experiment, self._seconds = experiment, seconds
        self.comparison: Comparison | None = None  # of the agents that have finished
        self.error = ""
        self._elapsed = 0.0
        self._latest: Comparison | None = None  # the background's; `advance` takes it over
        self._first_taken = np.zeros((2, 0), np.int32)  # [side, pair]: by which episode
        self._stop = threading.Event()
        self.work = in_background(self._run)

    @property
    def episodes(self) -> int:
        """How far into training the picture has come."""
        return int(self.experiment.episodes * min(self._elapsed / self._seconds, 1))

    @property
    def finished(self) -> bool:
        agents = self.comparison.agents if self.comparison else 0
        return (agents, self.episodes) == (self.experiment.agents, self.experiment.episodes)

    def advance(self, seconds: float) -> None:
        if self.comparison:
            self._elapsed += seconds
        self.comparison = self._latest
        if self.work.done():
            try:
                self.work.result()
            except InputError as error:
                self.error = str(error)

    def close(self) -> None:
        self._stop.set()

    def curves(self) -> CurvePanel:
        series = reward_curves(self.comparison, self.episodes) if self.comparison else []
        return CurvePanel("Mean test reward", series, "episodes")

    def exploration(self) -> GridPanel:
        legend: list[Span] = [(kind.label, _TONES[kind]) for kind in Explored]
        squares = exploration_grid(*(self._first_taken <= self.episodes))
        return GridPanel("Pairs tried by the first L and G", squares, legend)

    def findings(self) -> TextPanel:
        experiment, comparison = self.experiment, self.comparison
        scores = ["", ""]
        if self.error:
            ending: list[Line] = [[(self.error, "bad")]]
        elif comparison is None:
            ending = [[("Getting ready…", "dim")]]
        elif not self.finished:
            agents = f"{comparison.agents:,} of {experiment.agents:,} agents a side"
            ending = [[(f"Episode {self.episodes:,}, averaged over {agents}.", "dim")]]
        else:
            scores = [
                f": {points(side.final_reward.mean)} ± {points(side.final_reward.margin)}"
                for side in comparison.sides.values()
            ]
            optimum, distance = comparison.baselines
            measures = (
                f"Optimum {points(optimum)}. Distance between the worlds {distance:.3f}. "
                f"D_LG {comparison.overlap.d_lg:.2f}."
            )
            ending = [[(measures, "dim")], [(comparison.verdict, "strong")]]
        lines: list[Line] = [
            [("G", "bad"), (f" trains {experiment.training_note}{scores[0]}", "plain")],
            [("L", "good"), (f" trains in the test world{scores[1]}", "plain")],
        ]
        return TextPanel("Generalization against Learnability", lines + ending, height=4)

    def _run(self) -> None:
        first_taken = None
        for episodes, explored in first_agents_gradually(self.experiment, _LOOKS):
            if self._stop.is_set():
                return
            taken = np.where(explored, episodes, _NEVER).astype(np.int32)
            first_taken = taken if first_taken is None else np.minimum(first_taken, taken)
            self._first_taken = first_taken
        with closing(compare_gradually(self.experiment)) as comparisons:
            for comparison in comparisons:
                self._latest = comparison
                if self._stop.is_set():
                    return
