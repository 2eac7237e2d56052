"""The results of a run's episodes, in memory that does not grow."""

import numpy as np

from lookaround_play.games.grid import Outcome
from lookaround_play.learning.learner import Episodes
from lookaround_play.render.scene import CurvePanel, Line, Series, Span
from lookaround_play.render.words import counted, number, rounded

RECENT = 100
_BUCKETS = 256
_SMOOTHING = 12  # buckets


class History:
    def __init__(self) -> None:
        self.count = 0
        self.recent = Episodes.of([], [])
        self._sums = np.zeros(_BUCKETS)
        self._bucket_size = 1

    def add(self, results: Episodes) -> None:
        added = len(results.scores)
        if not added:
            return
        while self.count + added > _BUCKETS * self._bucket_size:
            merged = self._sums.reshape(-1, 2).sum(axis=1)
            self._sums = np.concatenate([merged, np.zeros_like(merged)])
            self._bucket_size *= 2
        buckets = np.arange(self.count, self.count + added) // self._bucket_size
        self._sums += np.bincount(buckets, results.scores, _BUCKETS)
        self.count += added
        self.recent = Episodes(
            np.append(self.recent.scores, results.scores)[-RECENT:],
            np.append(self.recent.outcomes, results.outcomes)[-RECENT:],
        )

    @property
    def win_rate(self) -> float:
        return float(np.mean(self.recent.outcomes == Outcome.WON))

    def status(self, score: float | None, wins: Line | None = None) -> Line:
        """`wins` takes the place of these episodes' own."""
        spans: list[Span] = [("episodes ", "dim"), (f"{self.count:,}", "strong"), *(wins or ())]
        if self.count and wins is None:
            spans += [("  wins ", "dim"), (f"{self.win_rate:.0%}", "strong")]
        if score is not None:
            spans += [("  score ", "dim"), (f"{number(score):<4}", "strong")]
        return spans

    def summary(self, name: str) -> str:
        if not self.count:
            return ""
        scores = self.recent.scores
        return (
            f"{name} won {self.win_rate:.0%} of its last {counted(len(scores), 'game')}, "
            f"with a mean score of {number(float(scores.mean()))}."
        )

    def panel(self) -> CurvePanel:
        """A running mean, so that the trend shows through the luck of single episodes."""
        title = "Score per episode"
        if not self.count:
            return CurvePanel(title, [], "episodes")
        used = -(-self.count // self._bucket_size)
        ends = np.minimum(np.arange(1, used + 1) * self._bucket_size, self.count)
        window = np.ones(_SMOOTHING)
        sums, counts = (
            np.convolve(values, window)[:used]
            for values in (self._sums[:used], np.diff(ends, prepend=0))
        )
        latest = rounded(float(sums[-1] / counts[-1]))
        return CurvePanel(f"{title}: {latest}", [Series("", ends, sums / counts)], "episodes")

    def exploring(self) -> list[Series]:
        """That curve, once there are enough episodes for its luck not to look like a trend."""
        lines = self.panel().series if self.count >= RECENT else []
        return [
            line._replace(label=f"exploring {rounded(line.y[-1])}", tone="old") for line in lines
        ]
