"""The authors' own results for "Look Around!", and the cells of our sweep that match them."""

from typing import NamedTuple

from lookaround_play.experiments.sweep.findings import Cell, Findings
from lookaround_play.experiments.sweep.plan import read_sweep

# Final rewards of Q-learning with Boltzmann exploration. At noise 0.1, as (G, L):
NOISY = {
    "v2": {"random": (272, 352), "directional:0.3": (247, 356), "directional:0.6": (192, 367)},
    "v3": {"random": (173, 81), "directional:0.3": (153, 91), "directional:0.6": (23, 116)},
    "v4": {"random": (244, 41), "directional:0.3": (242, 62), "directional:0.6": (134, 95)},
}
CLEAN = {"v2": 511, "v3": 480, "v4": 485}
SPEARMAN = {"PacMan with noise": 0.43, "Pong with noise": 0.26}


class Match(NamedTuple):
    cell: Cell
    generalization: float
    learnability: float

    @property
    def same_winner(self) -> bool:
        ahead = "learnability" if self.learnability > self.generalization else "generalization"
        return self.cell.verdict == ahead

    @property
    def undecided(self) -> bool:
        return self.cell.verdict == "neither"

    @property
    def furthest(self) -> float:
        ours = (side.final_reward.mean for side in self.cell.comparison.sides.values())
        return max(abs(mine - theirs) for mine, theirs in zip(ours, self[1:], strict=True))


class Paper(NamedTuple):
    noisy: list[Match]
    clean: list[Match]
    figure_3: list[Cell]
    figure_7: list[Cell]


def beside_the_paper(findings: Findings) -> Paper | None:
    """None unless this is the paper's sweep, with any number of agents and any seed."""
    first = findings.sweep.cells[0]
    paper = read_sweep("paper", {"agents": first.agents, "seed": first.seed})
    if findings.sweep.studies != paper.studies:
        return None

    def cells(**wanted: object) -> list[Cell]:
        pacman = findings.studies[0].cells
        return [cell for cell in pacman if wanted.items() <= cell.experiment.settings().items()]

    def one(layout: str, opponent: str, noise: float) -> Cell:
        learner = {"agent": "q-learning", "exploration": "boltzmann"}
        return cells(layout=layout, opponent=opponent, noise=noise, **learner)[0]

    return Paper(
        [
            Match(one(layout, opponent, 0.1), *rewards)
            for layout, opponents in NOISY.items()
            for opponent, rewards in opponents.items()
        ],
        [Match(one(layout, "random", 0), reward, reward) for layout, reward in CLEAN.items()],
        [
            cell
            for noise in (0.1, 0.5)
            for cell in cells(layout="v4", opponent="random", noise=noise)
        ],
        [one(layout, "random", 0.1) for layout in ("v3", "v2")],
    )
