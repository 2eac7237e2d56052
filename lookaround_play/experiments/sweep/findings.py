"""A sweep's results: each cell's verdict, the counts of wins, and labels for the report."""

import dataclasses
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Literal, NamedTuple, TypeVar

import numpy as np
from scipy import stats

from lookaround_play.experiments.comparison import Comparison
from lookaround_play.experiments.experiment import Experiment
from lookaround_play.experiments.statistics import CONFIDENCE
from lookaround_play.experiments.sweep.correlation import Correlation, correlate
from lookaround_play.experiments.sweep.folder import SweepFolder
from lookaround_play.experiments.sweep.plan import Study

Key = TypeVar("Key", bound=Hashable)
Verdict = Literal["generalization", "learnability", "neither", "control"]

ERROR_RATE = 1 - CONFIDENCE
ENOUGH_AGENTS = 20  # agents a side: the fewest with which most of the paper's gaps show
_WORLD = ("game", "layout", "rules", "opponent", "slip", "noise", "train_noise", "train_opponent")


class Cell(NamedTuple):
    comparison: Comparison  # without its arrays by state-action pair, to save memory
    adjusted_p: float | None  # None for a control, whose two worlds are the same

    @property
    def experiment(self) -> Experiment:
        return self.comparison.experiment

    @property
    def verdict(self) -> Verdict:
        if self.adjusted_p is None:
            return "control"
        if self.adjusted_p > ERROR_RATE:
            return "neither"
        return "learnability" if self.comparison.reward_gap.mean > 0 else "generalization"

    @property
    def lost_to_correction(self) -> bool:
        """Whether neither wins although the gap's interval, which is not corrected, excludes 0."""
        gap = self.comparison.reward_gap
        return self.verdict == "neither" and abs(gap.mean) > gap.margin


class Tally(NamedTuple):
    generalization: int
    learnability: int
    neither: int

    @classmethod
    def of(cls, cells: Iterable[Cell]) -> "Tally":
        counts: Counter[str] = Counter(cell.verdict for cell in cells)
        return cls(*(counts[name] for name in cls._fields))

    @property
    def majority(self) -> str | None:
        """The verdict that more than half of the cells have."""
        return next((name for name, count in self._asdict().items() if 2 * count > sum(self)), None)

    def __str__(self) -> str:
        return f"G wins {self.generalization}, L wins {self.learnability}, neither {self.neither}"


class StudyFindings:
    """A *variation* is a pair of worlds. A *method* is all else: learner, protocol and seed."""

    def __init__(self, study: Study, cells: Sequence[Cell]) -> None:
        self.name, self.note, self.is_noise_map = study.name, study.note, study.is_noise_map
        self.cells = cells
        self.shifted = [cell for cell in cells if cell.verdict != "control"]
        games = [experiment.game for experiment in study.experiments]
        self._rules = {game.rules for game in games if game.rules}
        self._boards = dict.fromkeys((game.layout, game.drawing) for game in games)
        self._varied = _varied(cells)
        # Algorithms have different defaults, so a label names only what varies under one title.
        self._learners = {key: _varied(same) for key, same in grouped(cells, _learner).items()}

    @property
    def outcome(self) -> str:
        if not self.shifted:
            return "no shift: L and G train in the same world"
        if self.is_noise_map:
            return f"{len(self.cells)} pairings of noises, as heat maps"
        return str(Tally.of(self.shifted))

    def board(self, cell: Cell) -> str:
        """The board's name, with a number if an earlier file has that name too."""
        game = cell.experiment.game
        return game.layout + _number((game.layout, game.drawing), self._boards)

    def game_label(self, cell: Cell) -> str:
        """The board, and whatever else varies in the game, apart from the noises."""
        experiment = cell.experiment
        game = experiment.game
        parts = [self.board(cell)]
        if len(self._rules) > 1 and game.rules:
            parts.append(f"{game.rules} rules")
        if {"opponent", "train_opponent"} & {*self._varied} or experiment.train_opponent:
            parts.append(" → ".join(filter(None, [experiment.train_opponent, game.opponent])))
        parts += [f"slip {game.slip:g}"] if "slip" in self._varied else []
        return ", ".join(filter(None, parts))

    def variation(self, cell: Cell) -> str:
        experiment, game = cell.experiment, self.game_label(cell)
        if experiment.train_noise or self.is_noise_map:
            return f"{game}, noise {experiment.train_noise:g} → {experiment.noise:g}"
        if experiment.noise or "noise" in self._varied:
            return f"{game}, noise {experiment.noise:g}"
        return game

    def method(self, cell: Cell) -> str:
        settings, learner = cell.experiment.settings(), _learner(cell)
        title = cell.experiment.learner.title + _number(learner, self._learners)
        varied = [name for name in self._learners[learner] if name not in _WORLD]
        return ", ".join([title, *(f"{name} {settings[name]}" for name in varied)])

    def correlations(self) -> list[Correlation]:
        """For each game: all methods averaged, then each by itself."""
        if self.is_noise_map:
            return []
        found = []
        games = grouped(self.shifted, lambda cell: cell.experiment.game.game)
        for game, cells in games.items():
            name = self.name if len(games) == 1 else f"{self.name}, {game}"
            methods = grouped(cells, self.method)
            for method, some in [(None, cells), *(methods.items() if len(methods) > 1 else ())]:
                variations = grouped(some, self.variation).values()
                comparisons = [[cell.comparison for cell in same] for same in variations]
                found.append(correlate(name, game, method, comparisons))
        return [one for one in found if one.spearman]


class Findings:
    def __init__(self, folder: SweepFolder) -> None:
        self.folder, self.sweep = folder, folder.sweep
        comparisons = [_without_pair_arrays(folder.load(cell)) for cell in self.sweep.cells]
        shifted = [one for one in comparisons if one.experiment.worlds_differ]
        # Cells share training streams and boards, so the correction must allow for dependence.
        adjusted = stats.false_discovery_control([one.p_value for one in shifted], method="by")
        p_values = dict(zip((one.experiment for one in shifted), adjusted.tolist(), strict=True))
        self.cells = {
            one.experiment: Cell(one, p_values.get(one.experiment)) for one in comparisons
        }
        self.studies = [
            StudyFindings(study, [self.cells[cell] for cell in study.experiments])
            for study in self.sweep.studies
        ]
        self.correlations = [one for study in self.studies for one in study.correlations()]
        self.shifted = [self.cells[one.experiment] for one in shifted]
        controls = [cell.comparison for cell in self.cells.values() if cell.verdict == "control"]
        self.controls = len(controls)
        self.false_alarms = sum(one.gap_is_clear for one in controls)

    @property
    def compared(self) -> list[StudyFindings]:
        """The studies that compare L with G: not noise maps, and not controls alone."""
        return [study for study in self.studies if study.shifted and not study.is_noise_map]

    @property
    def tally(self) -> Tally:
        cells = {cell.experiment: cell for study in self.compared for cell in study.shifted}
        return Tally.of(cells.values())

    @property
    def too_few_agents(self) -> bool:
        fewest = min(experiment.agents for experiment in self.cells)
        return fewest < ENOUGH_AGENTS and self.tally.neither > 0

    @property
    def precision(self) -> str:
        """A sentence on the number of agents, with a warning if they are too few."""
        counts = sorted({experiment.agents for experiment in self.cells})
        ran = f"{' or '.join(f'{count:,}' for count in counts)} agents a side"
        if self.too_few_agents:
            return (
                f"Only {ran} ran, too few to tell most gaps from chance: “neither” does not mean "
                f"that there is none. Try --agents {ENOUGH_AGENTS} or more."
            )
        unclear = [cell for cell in self.cells.values() if cell.verdict == "neither"]
        if not (unclear and self.compared):
            return f"{ran} ran."
        return f"{ran} ran. “Neither” is a gap that they cannot tell from chance."

    def summary(self) -> dict[str, object]:
        """As `sweep --json` prints it."""
        comparisons = [cell.comparison for cell in self.cells.values()]
        return {
            "steps": sum(one.steps for one in comparisons),
            "studies": [
                {"name": study.name, **Tally.of(study.shifted)._asdict()} for study in self.studies
            ],
            "links": [one.summary() for one in self.correlations],
            "controls": self.controls,
            "false_alarms": self.false_alarms,
        }


def grouped(cells: Iterable[Cell], key: Callable[[Cell], Key]) -> dict[Key, list[Cell]]:
    groups = defaultdict(list)
    for cell in cells:
        groups[key(cell)].append(cell)
    return dict(groups)


def _learner(cell: Cell) -> tuple[str, object]:
    """Its title, and the hash of its code if it is a user's."""
    learner = cell.experiment.learner
    return learner.title, learner.stored().get("code")


def _varied(cells: Sequence[Cell]) -> list[str]:
    """The names of the settings whose values differ among these cells."""
    settings = [cell.experiment.settings() for cell in cells]
    first = settings[0]
    return [name for name in first if any(one.get(name) != first[name] for one in settings)]


def _number(item: tuple[object, object], items: Iterable[tuple[object, object]]) -> str:
    """A suffix that tells apart (name, content) pairs of one name. The first has none."""
    place = [other for other in items if other[0] == item[0]].index(item)
    return f" ({place + 1})" if place else ""


def _without_pair_arrays(comparison: Comparison) -> Comparison:
    by_g, by_l = (
        side._replace(explorers=np.zeros(0, np.int64), first_explored=np.zeros(0, np.bool_))
        for side in comparison.sides.values()
    )
    return dataclasses.replace(comparison, generalization=by_g, learnability=by_l)
