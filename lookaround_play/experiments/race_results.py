"""What a race of learning curves finds, as arrays, JSON, rows of a table and lines to draw."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lookaround_play.learning.settings import as_typed
from lookaround_play.mdp.model import Floats
from lookaround_play.render.scene import RUN_TONES, Series

Measure = Literal["rounds", "test", "estimate"]
MEASURES: dict[Measure, str] = {
    "rounds": "In training, exploring included",
    "test": "In greedy tests",
}


class Band(NamedTuple):
    """Means over the runs. A margin is half of a 95% confidence interval."""

    mean: Floats
    margin: Floats


class Curves(NamedTuple):
    """The rewards of one algorithm with one combination of settings."""

    label: str
    agent: str
    settings: Mapping[str, Any]
    varied: Mapping[str, Any]  # the settings that were given several values
    test_points: NDArray[np.int64]  # training episodes at each test
    training: Band  # by episode, exploring included
    test: Band  # of the greedy policy
    rounds: Band  # of the training episodes since the test before, which draws better
    overall: Band  # one number, for all the training episodes
    late: Band  # and one for the last fifth of them
    estimate: Band  # its highest Q-value at the start, at each test, if that was asked for
    runs: int
    steps: int
    seconds: float

    def summary(self) -> dict[str, object]:
        names = ("agent", "settings", "steps", "seconds")
        return {name: getattr(self, name) for name in names} | {
            "training_reward": self.training.mean.tolist(),
            "training_margin": self.training.margin.tolist(),
            "test_reward": self.test.mean.tolist(),
            "test_margin": self.test.margin.tolist(),
            "test_points": self.test_points.tolist(),
        }


@dataclass(frozen=True)
class RaceResult:
    world: str
    optimum: float | None  # the highest mean reward that any policy can get
    entries: list[Curves]
    seconds: float

    @property
    def title(self) -> str:
        return f"{self.world}: means of {self.entries[0].runs:,} runs"

    @property
    def steps(self) -> int:
        return sum(each.steps for each in self.entries)

    @property
    def studied(self) -> str | None:
        """The numeric setting with the most values, if this is a parameter study."""
        values: dict[str, set[Any]] = {}
        for name, value in (pair for each in self.entries for pair in each.varied.items()):
            if type(value) in (int, float):
                values.setdefault(name, set()).add(value)
        return max(values, key=lambda name: len(values[name]), default=None)

    @property
    def study_lines(self) -> dict[str, list[Curves]]:
        """The entries that differ only in the studied setting, by what they share."""
        lines: dict[str, list[Curves]] = {}
        for each in self.entries:
            others = (f"{k}={as_typed(v)}" for k, v in each.varied.items() if k != self.studied)
            lines.setdefault(", ".join([each.agent, *others]), []).append(each)
        return lines

    def best_of_each(self) -> "RaceResult":
        """A study of several lines has too many curves to draw, so each line keeps its best."""
        if len(lines := self.study_lines.values()) < 2 or not self.studied:
            return self
        best = [max(line, key=lambda each: each.overall.mean[0]) for line in lines]
        return replace(self, entries=best)

    @property
    def shared_settings(self) -> str:
        first, *others = (each.settings for each in self.entries)
        explores = "temperature" if first.get("exploration") == "boltzmann" else "epsilon"
        names = (n for n in ("alpha", "gamma", explores) if n in first)
        shared = (n for n in names if all(other.get(n) == first[n] for other in others))
        return ", ".join(f"{name}={as_typed(first[name])}" for name in shared)

    def summary(self) -> dict[str, object]:
        """As `race --json` prints it."""
        names = ("title", "optimum", "steps", "seconds")
        entries = [each.summary() for each in self.entries]
        return {name: getattr(self, name) for name in names} | {"entries": entries}

    def rows(self) -> Iterator[dict[str, object]]:
        """One for each training episode and each test of each entry."""
        varied = dict.fromkeys(name for each in self.entries for name in each.varied)
        for each in self.entries:
            settings = {name: as_typed(each.settings.get(name, "")) for name in varied}
            episodes = np.arange(len(each.training.mean)) + 1
            for kind, at, band in (
                ("training", episodes, each.training),
                ("test", each.test_points, each.test),
            ):
                for episode, mean, margin in zip(
                    at.tolist(), *np.array(band).tolist(), strict=True
                ):
                    result = {
                        "kind": kind,
                        "episode": episode,
                        "mean_reward": mean,
                        "margin": margin,
                    }
                    yield {"agent": each.agent, **settings, **result}

    def limits(self, measure: Measure) -> tuple[float, float]:
        """The rewards to draw. The first episodes can be so bad as to flatten the rest."""
        curves = [getattr(each, measure).mean for each in self.entries]
        lowest, late = (min(y[int(len(y) * skip) :].min() for y in curves) for skip in (0, 0.1))
        high = max([*map(np.max, curves), *([] if self.optimum is None else [self.optimum])])
        return max(lowest, late - (high - late) / 2) if high > late else lowest, high

    def series(self, measure: Measure) -> list[Series]:
        """For a screen, which has colours for only the first few."""
        (floor, _), lines = self.limits(measure), []
        for each, tone in zip(self.entries, RUN_TONES, strict=False):
            mean, margin = getattr(each, measure)
            lines.append(
                Series(each.label, each.test_points, mean.clip(floor), tone, margin=margin)
            )
        if self.optimum is not None:
            ends = np.array([0, max(line.x[-1] for line in lines)])
            lines.insert(0, Series("optimum", ends, np.full(2, self.optimum), "dim"))
        return lines
