"""What a comparison of Learnability and Generalization agents found."""

import enum
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lookaround_play.experiments.baselines import Baselines
from lookaround_play.experiments.experiment import Experiment
from lookaround_play.experiments.statistics import (
    CONFIDENCE,
    FEWEST_SAMPLES,
    Estimate,
    estimate,
    p_value,
    points,
    t_multiplier,
)
from lookaround_play.mdp.model import Floats


class Side(NamedTuple):
    """The agents of one kind."""

    curve: Floats  # the mean test reward at each of the experiment's test points
    curve_stderr: Floats
    finals: Floats  # each agent's final reward
    explorers: NDArray[np.int64]  # by pair: how many agents took it in training
    first_explored: NDArray[np.bool_]  # by pair: whether the first agent did

    @property
    def curve_margin(self) -> Floats:
        """Half of the confidence interval at each test point."""
        return self.curve_stderr * t_multiplier(len(self.finals))

    @property
    def final_reward(self) -> Estimate:
        return estimate(self.finals)


class Explored(enum.IntEnum):
    """Which of an L and a G took a state-action pair in training."""

    NEITHER = 0
    L_ONLY = 1
    G_ONLY = 2
    BOTH = 3

    @property
    def label(self) -> str:
        return ("neither", "L only", "G only", "both")[self]


def exploration_grid(by_l: NDArray[np.bool_], by_g: NDArray[np.bool_]) -> NDArray[np.int8]:
    """Each pair's `Explored`."""
    return (by_l + 2 * by_g).astype(np.int8)


class Overlap(NamedTuple):
    """Of the pairs that an L or the G of the same index explored, the mean shares."""

    p_lg: float  # both
    p_l: float  # L only
    p_g: float  # G only

    @property
    def d_lg(self) -> float:
        return self.p_l + self.p_g


@dataclass(frozen=True)
class Comparison:
    experiment: Experiment
    learnability: Side
    generalization: Side
    overlap: Overlap
    baselines: Baselines
    steps: int
    seconds: float

    @property
    def sides(self) -> dict[str, Side]:
        return {"generalization": self.generalization, "learnability": self.learnability}

    @property
    def exploration(self) -> NDArray[np.int8]:
        """The exploration grid of the first L and the first G."""
        return exploration_grid(
            self.learnability.first_explored, self.generalization.first_explored
        )

    def shortfall(self, side: Side) -> float:
        return self.baselines.optimum - side.final_reward.mean

    @property
    def agents(self) -> int:
        """How many have finished on each side."""
        return len(self.learnability.finals)

    @property
    def reward_gap(self) -> Estimate:
        """R_L - R_G. An L and a G of one index share a noisy world, so they count as a pair."""
        return estimate(self.learnability.finals - self.generalization.finals)

    @property
    def p_value(self) -> float:
        """Of the paired t-test of the gap."""
        return p_value(self.learnability.finals - self.generalization.finals)

    @property
    def gap_is_clear(self) -> bool:
        return self.p_value < 1 - CONFIDENCE

    @property
    def winner(self) -> str | None:
        if not (self.gap_is_clear and self.experiment.worlds_differ):
            return None
        return "learnability" if self.reward_gap.mean > 0 else "generalization"

    @property
    def verdict(self) -> str:
        gap = self.reward_gap
        size = f"{points(abs(gap.mean))} ± {points(gap.margin)} points"
        if self.agents < FEWEST_SAMPLES:
            return f"Too little to tell: a winner needs at least {FEWEST_SAMPLES} agents a side."
        if not self.gap_is_clear:
            return f"Neither wins: a gap of {size} could be chance, at {CONFIDENCE:.0%} confidence."
        if not self.experiment.worlds_differ:
            return (
                f"Neither wins: both trained in the same world, so the gap of {size} is the "
                f"fluke that {1 - CONFIDENCE:.0%} of runs show."
            )
        if self.winner == "learnability":
            return f"Learnability wins: training in the test world gained {size}."
        return f"Generalization wins: training outside the test world gained {size}."

    def summary(self) -> dict[str, object]:
        """The headline numbers, as `compare --json` prints them."""
        return {
            **{
                name: {
                    "final_reward": side.final_reward.mean,
                    "stderr": side.final_reward.stderr,
                    "margin": side.final_reward.margin,
                    "shortfall": self.shortfall(side),
                }
                for name, side in self.sides.items()
            },
            "reward_gap": self.reward_gap.mean,
            "reward_gap_margin": self.reward_gap.margin,
            "p_value": self.p_value,
            "winner": self.winner,
            "verdict": self.verdict,
            "d_lg": self.overlap.d_lg,
            **self.overlap._asdict(),
            **self.baselines._asdict(),
            "agents": self.agents,
            "episodes": self.experiment.episodes,
            "steps": self.steps,
            "seconds": self.seconds,
        }
