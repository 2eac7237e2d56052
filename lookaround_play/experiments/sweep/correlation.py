"""Test the paper's explanation: is the reward gap correlated with D_LG?"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import stats

from lookaround_play.experiments.comparison import Comparison
from lookaround_play.mdp.model import Floats

_FEWEST_POINTS = 5  # with fewer, not even a perfect ranking could be told from chance
_PERMUTATIONS = 5_040  # every order of up to seven points


class Test(NamedTuple):
    statistic: float
    p_value: float


class Correlation(NamedTuple):
    """D_LG against the gap, a point for each variation. With too few points, a test is None."""

    study: str
    game: str
    method: str | None  # None if all the methods are averaged
    d_lg: Floats
    gaps: Floats  # R_LG
    spearman: Test | None
    t_test: Test | None  # of D_LG, where L is ahead against where G is

    @property
    def where_l_leads(self) -> Floats:
        return self.d_lg[self.gaps > 0]

    @property
    def where_g_leads(self) -> Floats:
        return self.d_lg[self.gaps < 0]

    def summary(self) -> dict[str, object]:
        tests = {"spearman": self.spearman, "t_test": self.t_test}
        return {
            "study": self.study,
            "game": self.game,
            "method": self.method,
            "points": len(self.gaps),
            **{name: test and test._asdict() for name, test in tests.items()},
        }


def correlate(
    study: str, game: str, method: str | None, variations: Sequence[Sequence[Comparison]]
) -> Correlation:
    """The comparisons of one variation are not independent, so their mean is one point."""
    d_lg = np.array([np.mean([one.overlap.d_lg for one in same]) for same in variations])
    gaps = np.array([np.mean([one.reward_gap.mean for one in same]) for same in variations])
    found = Correlation(study, game, method, d_lg, gaps, _spearman(d_lg, gaps), None)
    return found._replace(t_test=_welch(found.where_l_leads, found.where_g_leads))


def _spearman(x: Floats, y: Floats) -> Test | None:
    if len(x) < _FEWEST_POINTS or not np.ptp(x) or not np.ptp(y):
        return None
    # Spearman's is Pearson's on ranks. `spearmanr`'s own p-value holds only for hundreds of points.
    method = stats.PermutationMethod(_PERMUTATIONS, rng=np.random.default_rng(0))
    result = stats.pearsonr(stats.rankdata(x), stats.rankdata(y), method=method)
    return Test(float(result.statistic), float(result.pvalue))


def _welch(a: Floats, b: Floats) -> Test | None:
    if min(len(a), len(b)) < 2 or not (np.ptp(a) or np.ptp(b)):
        return None
    moments = [value for group in (a, b) for value in (group.mean(), group.std(ddof=1), len(group))]
    return Test(*map(float, stats.ttest_ind_from_stats(*moments, equal_var=False)))
