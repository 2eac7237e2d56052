"""A sweep's folder: its specification, and one file for each finished cell.

A cell's file is named by a hash of its settings and of the revision of its game's rules. So
different results never share a name, and no finished cell is ever overwritten.
"""

import hashlib
from collections import Counter
from dataclasses import replace
from pathlib import Path

import msgspec

from lookaround_play.core.archive import Format, encode, read_archive, write_archive
from lookaround_play.core.errors import InputError
from lookaround_play.core.storage import require_writable
from lookaround_play.experiments.baselines import Baselines, baselines
from lookaround_play.experiments.comparison import Comparison, Overlap, Side
from lookaround_play.experiments.experiment import Experiment, choose_experiment
from lookaround_play.experiments.learner_spec import LearnerSpec
from lookaround_play.experiments.specification import (
    FILE_NAME,
    REVISION,
    read_specification,
    write_specification,
)
from lookaround_play.experiments.sweep.plan import Sweep, is_paper

CELL = Format("sweep cell", 1)
REPORT, RESULTS, CURVES = "report.html", "results.csv", "curves.csv"
OVERVIEW = "overview.png"


class _Header(msgspec.Struct, rename={"baselines": "yardsticks"}):  # as version 1 stores it
    experiment: Experiment
    overlap: Overlap
    baselines: Baselines
    steps: int
    seconds: float


class SweepFolder:
    def __init__(self, path: Path, sweep: Sweep) -> None:
        self.path, self.sweep = path, sweep

    def check(self, *, force: bool) -> None:
        """Refuse to write over anything but an earlier run of this sweep, or of a part of it."""
        resuming = (self.path / FILE_NAME).exists() and not force
        if resuming and (conflict := self._conflict()):
            raise InputError(
                f"{self.path} holds another sweep ({conflict}). Choose another folder, or add "
                "--force to replace its report; its finished cells are kept."
            )
        for name in (FILE_NAME, REPORT, RESULTS, CURVES, OVERVIEW):
            require_writable(self.path / name, overwrite=force or resuming)

    def outdated(self) -> Counter[str]:
        """How many cells that an earlier release finished must be run again, by reason."""
        try:
            revision, stored = read_specification(self.path, "sweep", Sweep)
        except InputError:  # a new folder, or one that --force is about to take over
            return Counter()
        if revision >= REVISION:
            return Counter()
        unfinished = set(self.unfinished())
        return Counter(
            _why_outdated(old, new)
            for old, new in self._upgrades(stored).items()
            if new in unfinished and self._file(old, revision).exists()
        )

    def begin(self) -> None:
        write_specification(self.path, "sweep", self.sweep, overwrite=True)

    def unfinished(self) -> list[Experiment]:
        return [cell for cell in self.sweep.cells if not self._file(cell).exists()]

    def save(self, comparison: Comparison) -> None:
        header = _Header(*(getattr(comparison, name) for name in _Header.__struct_fields__))
        arrays = {
            f"{kind}.{name}": array
            for kind, side in comparison.sides.items()
            for name, array in side._asdict().items()
        }
        write_archive(self._file(comparison.experiment), CELL, header, arrays, overwrite=True)

    def load(self, cell: Experiment) -> Comparison:
        path = self._file(cell)
        try:
            comparison = read_cell(path)
            if comparison.experiment != cell:
                raise InputError(f"{path} holds another cell than its name says.")
        except InputError as error:
            raise InputError(f"{error} Or delete it, and the sweep runs that cell again.") from None
        # An earlier release's solver may have stored another optimum, and solving is quick.
        return replace(comparison, experiment=cell, baselines=baselines(cell))

    def _file(self, cell: Experiment, revision: int | None = None) -> Path:
        return self.path / "cells" / f"{cell_name(cell, revision)}.cell"

    def _conflict(self) -> str | None:
        """Why the sweep that is stored here is not a part of this one, or None if it is."""
        revision, stored = read_specification(self.path, "sweep", Sweep)
        if revision > REVISION:
            return "from a newer release, whose results differ"
        cells, wanted = self.sweep.cells, set(self.sweep.cells)
        upgrades = self._upgrades(stored) if revision < REVISION else {}
        for old in stored.cells:
            if (expected := upgrades.get(old, old)) not in wanted:
                name, *_ = min((_differences(expected, cell) for cell in cells), key=len)
                was = old.settings()
                edits = {"drawing": "a board has changed", "code": f"{was['agent']} has changed"}
                return edits.get(name) or f"it has {name} = {was[name]}"
        return None

    def _upgrades(self, stored: Sweep) -> dict[Experiment, Experiment]:
        """For each cell of a sweep of revision 1, the cell that the same command asks for now."""
        wanted = set(self.sweep.cells)
        paper = stored.title == self.sweep.title and is_paper(
            self.sweep, with_any=("agents", "episodes", "seed")
        )
        upgrades = {}
        for old in stored.cells:
            new = old
            if paper and old.game.game != "pacman":
                algorithm, settings = old.learner.recipe
                learner = LearnerSpec.of(algorithm, replace(settings, observe="positions"))
                new = msgspec.structs.replace(new, learner=learner)
            if new not in wanted and old.final_tests == 10:  # the default then, at any length
                usual = choose_experiment({"episodes": old.episodes, "test_every": old.test_every})
                new = msgspec.structs.replace(new, final_tests=usual.final_tests)
            upgrades[old] = new
        return upgrades


def _why_outdated(old: Experiment, new: Experiment) -> str:
    if old.learner != new.learner:
        return "the paper's Pong and Breakout learners now see positions only"
    if old.final_tests != new.final_tests:
        return "a short run's final reward now averages only the last tenth of its tests"
    if old.game.game == "pacman":
        return "the rules for several ghosts have been corrected"
    return "paddles now move before the ball in a noise jump"


def cell_name(cell: Experiment, revision: int | None = None) -> str:
    return hashlib.sha256(encode([revision or cell.revision, cell])).hexdigest()[:16]


def read_cell(path: Path) -> Comparison:
    header, arrays = read_archive(path, CELL, _Header)
    learnability, generalization = (
        Side(*(arrays[f"{kind}.{name}"] for name in Side._fields))
        for kind in ("learnability", "generalization")
    )
    fields = msgspec.structs.asdict(header)
    return Comparison(learnability=learnability, generalization=generalization, **fields)


def _differences(one: Experiment, other: Experiment) -> list[str]:
    was, now = (cell.settings() | {"drawing": cell.game.drawing} for cell in (one, other))
    return [name for name in was if was[name] != now.get(name)]
