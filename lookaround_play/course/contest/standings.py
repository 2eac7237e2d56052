"""The table: who is ahead, how sure that is, and who cannot be told apart."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from lookaround_play.course.assignments.feedback import cause_of
from lookaround_play.course.contest.entrants import Entrant, Performance
from lookaround_play.experiments.statistics import CONFIDENCE, estimate, p_value


class Standing(NamedTuple):
    entrant: Entrant
    performance: Performance
    place: int | None = None  # none for one of ours, or for an entry that failed
    tied: bool = False

    @property
    def mean_reward(self) -> float:
        return fmean(self.performance.scores)

    @property
    def margin(self) -> float:
        """Half of the 95% confidence interval."""
        scores = self.performance.scores
        return estimate(np.array(scores)).margin if len(scores) > 1 else 0.0

    @property
    def win_rate(self) -> float:
        return fmean(self.performance.wins)

    @property
    def problem(self) -> str:
        """A few words, which give no student away."""
        return cause_of(self.performance.failure) if self.performance.failure else ""

    @property
    def details(self) -> str:
        failure = self.performance.failure
        return (
            self.entrant.note
            if failure is None
            else failure.what + "".join(f" ({line})" for line in failure.lines[-1:])
        )

    @property
    def rank(self) -> str:
        return "" if self.place is None else f"{'=' * self.tied}{self.place}"

    def summary(self) -> dict[str, object]:
        who = {"agent" if self.entrant.ours else "student": self.entrant.name}
        who |= {"pseudonym": self.entrant.pseudonym} if self.entrant.pseudonym else {}
        names = ("place", "tied", "mean_reward", "margin", "win_rate", "problem", "details")
        return who | {name: getattr(self, name) for name in names}


def standings(
    entrants: Sequence[Entrant], performances: Sequence[Performance], *, paired: bool
) -> list[Standing]:
    """Best first. An entry shares the place of its group's leader unless it is surely worse."""
    rows = sorted(
        map(Standing, entrants, performances),
        key=lambda row: (bool(row.problem), -row.mean_reward, row.entrant.shown),
    )
    groups: list[list[int]] = []
    for index, row in enumerate(rows):
        if not (row.entrant.ours or row.problem):
            if not groups or _surely_differ(rows[groups[-1][0]], row, paired):
                groups.append([])
            groups[-1].append(index)
    place = 1
    for group in groups:
        for index in group:
            rows[index] = rows[index]._replace(place=place, tied=len(group) > 1)
        place += len(group)
    return rows


def _surely_differ(one: Standing, other: Standing, paired: bool) -> bool:
    if paired:  # they played the same games, so each game's own luck cancels
        return (
            p_value(np.subtract(one.performance.scores, other.performance.scores)) < 1 - CONFIDENCE
        )
    return bool(one.mean_reward - other.mean_reward > np.hypot(one.margin, other.margin))
