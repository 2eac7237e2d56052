"""The authors' own results for "Look Around!", and the cells of our sweep that match them."""

from typing import NamedTuple

from lookaround_play.experiments.sweep.findings import Cell, Findings, StudyFindings
from lookaround_play.experiments.sweep.plan import is_paper

# Final rewards (G, L) of Q-learning with Boltzmann exploration, at noise 0.1.
PACMAN = {
    "v2": {"random": (272, 352), "directional:0.3": (247, 356), "directional:0.6": (192, 367)},
    "v3": {"random": (173, 81), "directional:0.3": (153, 91), "directional:0.6": (23, 116)},
    "v4": {"random": (244, 41), "directional:0.3": (242, 62), "directional:0.6": (134, 95)},
}
PONG = {
    "p1": {"random": (304, 309), "following:0.3": (289, 263), "following:0.6": (233, 164)},
    "p2": {"random": (153, 238), "following:0.3": (57, 193), "following:0.6": (78, 107)},
}
WITHOUT_NOISE = {"v2": 511, "v3": 480, "v4": 485}
SPEARMAN = {"PacMan with noise": 0.43, "Pong with noise": 0.26}


class Match(NamedTuple):
    """One of our cells, with the published final rewards."""

    cell: Cell
    generalization: float
    learnability: float

    @property
    def same_side_ahead(self) -> bool:
        return (self.cell.comparison.reward_gap.mean > 0) == (
            self.learnability > self.generalization
        )

    @property
    def largest_difference(self) -> float:
        ours = (side.final_reward.mean for side in self.cell.comparison.sides.values())
        return max(abs(mine - theirs) for mine, theirs in zip(ours, self[1:], strict=True))


class Table(NamedTuple):
    game: str
    study: StudyFindings
    matches: list[Match]


class Paper(NamedTuple):
    tables: list[Table]
    new_opponents: list[StudyFindings]  # the studies for its Figure 6
    figure_3: list[Cell]
    figure_7: list[Cell]


def beside_the_paper(findings: Findings) -> Paper | None:
    """None unless this is the paper's sweep, with any number of agents and any seed."""
    if not is_paper(findings.sweep, with_any=("agents", "seed")):
        return None
    pacman, pong = findings.studies[:2]

    def cells(**wanted: object) -> list[Cell]:
        both = (*pacman.cells, *pong.cells)
        return [cell for cell in both if wanted.items() <= cell.experiment.settings().items()]

    def one(layout: str, opponent: str, noise: float) -> Cell:
        learner = {"agent": "q-learning", "exploration": "boltzmann"}
        return cells(layout=layout, opponent=opponent, noise=noise, **learner)[0]

    def matches(published: dict[str, dict[str, tuple[int, int]]]) -> list[Match]:
        return [
            Match(one(layout, opponent, 0.1), *rewards)
            for layout, opponents in published.items()
            for opponent, rewards in opponents.items()
        ]

    clean = [Match(one(maze, "random", 0), both, both) for maze, both in WITHOUT_NOISE.items()]
    v4 = {"layout": "v4", "opponent": "random"}
    return Paper(
        [Table("PacMan", pacman, matches(PACMAN) + clean), Table("Pong", pong, matches(PONG))],
        [study for study in findings.studies if study.cells[0].experiment.train_opponent],
        figure_3=cells(**v4, noise=0.1) + cells(**v4, noise=0.5),
        figure_7=[one(layout, "random", 0.1) for layout in ("v3", "v2")],
    )
