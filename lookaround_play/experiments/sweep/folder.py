"""A sweep's folder: its specification, and one file for each finished cell.

A cell's file is named by a hash of everything that decides its result. So a cell of another
specification can never be taken for one of this, and none ever needs to be overwritten.
"""

import hashlib
from dataclasses import replace
from pathlib import Path

import msgspec

from lookaround_play.core.archive import Format, encode, read_archive, write_archive
from lookaround_play.core.errors import InputError
from lookaround_play.core.storage import require_writable
from lookaround_play.experiments.baselines import Baselines
from lookaround_play.experiments.comparison import Comparison, Overlap, Side
from lookaround_play.experiments.experiment import Experiment
from lookaround_play.experiments.specification import (
    FILE_NAME,
    REVISION,
    read_specification,
    write_specification,
)
from lookaround_play.experiments.sweep.plan import Sweep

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
        if resuming and (change := self._change()):
            raise InputError(
                f"{self.path} holds another sweep ({change}). Choose another folder, or add "
                "--force to replace its report; its finished cells are kept."
            )
        for name in (FILE_NAME, REPORT, RESULTS, CURVES, OVERVIEW):
            require_writable(self.path / name, overwrite=force or resuming)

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
        return replace(comparison, experiment=cell)

    def _file(self, cell: Experiment) -> Path:
        return self.path / "cells" / f"{cell_name(cell)}.cell"

    def _change(self) -> str | None:
        """How this sweep fails to hold the one that is there."""
        revision, earlier = read_specification(self.path, "sweep", Sweep)
        if revision != REVISION:
            return None if earlier.title == self.sweep.title else f"it is called {earlier.title}"
        cells = self.sweep.cells
        kept = set(cells)
        dropped = next((cell for cell in earlier.cells if cell not in kept), None)
        if dropped is None:
            return None
        was = dropped.settings() | {"drawing": dropped.game.drawing}
        name, *_ = min((_differences(was, cell) for cell in cells), key=len)
        edits = {"drawing": "a board has changed", "code": f"{was['agent']} has changed"}
        return edits.get(name, f"it has {name} = {was[name]}")


def cell_name(cell: Experiment) -> str:
    return hashlib.sha256(encode([cell.revision, cell])).hexdigest()[:16]


def read_cell(path: Path) -> Comparison:
    header, arrays = read_archive(path, CELL, _Header)
    learnability, generalization = (
        Side(*(arrays[f"{kind}.{name}"] for name in Side._fields))
        for kind in ("learnability", "generalization")
    )
    fields = msgspec.structs.asdict(header)
    return Comparison(learnability=learnability, generalization=generalization, **fields)


def _differences(was: dict[str, object], cell: Experiment) -> list[str]:
    now = cell.settings() | {"drawing": cell.game.drawing}
    return [name for name in was if was[name] != now.get(name)]
