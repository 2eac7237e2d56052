"""Read a sweep file, and spell out every experiment that it asks for."""

import itertools
import math
import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import msgspec

from lookaround_play.core.errors import InputError
from lookaround_play.core.names import find_name, require_name
from lookaround_play.core.storage import read_text, user_path
from lookaround_play.experiments.choices import choose_experiment
from lookaround_play.experiments.experiment import Experiment
from lookaround_play.games.catalog import GAMES, shipped_layouts
from lookaround_play.learning.settings import OWN_SETTING

PAPER = Path(__file__).with_name("paper.toml")
MAX_CELLS = 2_000

# The last settings vary fastest, so cells that share a board's tables run one after another.
SETTINGS: dict[str, type] = {
    **dict.fromkeys(("game", "layout", "rules", "train_opponent", "opponent"), str),
    **dict.fromkeys(("slip", "noise", "train_noise"), float),
    **dict.fromkeys(("agent", "exploration"), str),
    **dict.fromkeys(("alpha", "gamma", "epsilon", "temperature"), float),
    **dict.fromkeys(("agents", "episodes", "test_every", "test_episodes", "final_tests"), int),
    "seed": int,
}
_WANTED = {str: "text in quotes", float: "a number", int: "a whole number"}
_LINES = 'Lines look like layout = ["v2", "v3"] or noise = 0.1.'
_QUOTED_BACKSLASH = re.compile(r'"[^"\n]*\\')
_BACKSLASHES = "A backslash between double quotes is an escape: put a path in single quotes."

Choices = dict[str, list[Any]]


class Study(msgspec.Struct, frozen=True):
    """One section of the report."""

    name: str
    experiments: tuple[Experiment, ...]
    note: str = ""

    @property
    def is_noise_map(self) -> bool:
        return len({experiment.train_noise for experiment in self.experiments}) > 1


class Sweep(msgspec.Struct, frozen=True):
    title: str
    studies: tuple[Study, ...]

    @property
    def cells(self) -> list[Experiment]:
        """Each experiment once, however many studies hold it."""
        return list(dict.fromkeys(cell for study in self.studies for cell in study.experiments))


def read_sweep(source: str | Path, overrides: Mapping[str, Any] | None = None) -> Sweep:
    """`source` is `paper` or a file. Overrides that are not `None` replace what it says."""
    path = PAPER if find_name(str(source), ["paper"]) else user_path(source)
    text = read_text(path)
    forced = {name: [value] for name, value in (overrides or {}).items() if value is not None}
    try:
        return _sweep(tomllib.loads(text), path, forced)
    except tomllib.TOMLDecodeError as error:
        mend = _BACKSLASHES if _QUOTED_BACKSLASH.search(text) else _LINES
        raise InputError(f"{path} is not valid TOML: {error}. {mend}") from None
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def _sweep(document: dict[str, Any], path: Path, forced: Choices) -> Sweep:
    top = _spelled_out(document, "title", "study")
    if not top:
        raise InputError('It has no settings. Start with layout = "v3" and noise = [0.1, 0.5].')
    title = _label("title", top.pop("title", path.stem))
    tables = top.pop("study", [{}])
    tables = [tables] if isinstance(tables, dict) else tables
    if not (isinstance(tables, list) and tables and all(isinstance(t, dict) for t in tables)):
        raise InputError("Begin each study with a line that says [[study]].")

    shared, cells = _choices(top), 0
    studies: list[Study] = []
    for number, table in enumerate(tables, 1):
        try:
            own = _spelled_out(table, "name", "note")
            name = _label("name", own.pop("name", f"Study {number}"))
            if any(study.name == name for study in studies):
                raise InputError(f"An earlier study is named '{name}' too. Rename one.")
            note = _label("note", own.pop("note", ""))
            choices = shared | _choices(own) | forced
            cells += math.prod(map(len, choices.values()))
            if cells > MAX_CELLS:
                raise InputError(
                    f"That makes {cells:,} comparisons, and the limit is {MAX_CELLS:,}. "
                    "Split the sweep."
                )
            experiments = tuple(dict.fromkeys(_experiments(choices, path.parent)))
            studies.append(Study(name, experiments, note))
        except InputError as error:
            raise InputError(f"Study {number}: {error}" if table else str(error)) from None
    return Sweep(title, tuple(studies))


def _spelled_out(table: dict[str, Any], *extra: str) -> dict[str, Any]:
    """The table under its settings' own names: `train-noise` is `train_noise`."""
    spelled = {}
    for typed, value in table.items():
        name = require_name("setting", typed, [*SETTINGS, *extra])
        if name in spelled:
            raise InputError(f"{name} is given twice. Put all its values in one list.")
        spelled[name] = value
    return spelled


def _label(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"{key} must be {_WANTED[str]}.")
    return " ".join(value.split())


def _choices(table: dict[str, Any]) -> Choices:
    choices: Choices = {}
    for name, given in table.items():
        values, kind = given if isinstance(given, list) else [given], SETTINGS[name]
        if not values:
            raise InputError(f"{name} is an empty list. Give a value, or leave it out.")
        try:
            choices[name] = [msgspec.convert(value, kind) for value in values]
        except msgspec.ValidationError:
            raise InputError(
                f"{name} must be {_WANTED[kind]} or a list of such, not {given!r}."
            ) from None
        if len(set(choices[name])) < len(values):
            # With decimal commas, [0,1, 0,5] would pass for the four noises 0, 1, 0 and 5.
            raise InputError(
                f"{name} lists a value twice in {given!r}. "
                "List each once, and write decimals with a point."
            )
    return choices


def _experiments(choices: Choices, folder: Path) -> Iterator[Experiment]:
    names = [name for name in SETTINGS if name in choices]
    explorations = {find_name(typed, OWN_SETTING) for typed in choices.get("exploration", [])}
    for values in itertools.product(*(choices[name] for name in names)):
        options = dict(zip(names, values, strict=True))
        if "layout" in options:
            options["layout"] = _layout(options["layout"], folder)
        # Where a study has both ways of exploring, each takes only its own setting.
        for exploration, setting in OWN_SETTING.items():
            if exploration in explorations and not find_name(options["exploration"], [exploration]):
                options.pop(setting, None)
        try:
            yield choose_experiment(options)
        except InputError as error:
            if len(choices.get("layout", ())) > 1:
                raise InputError(f"With layout {options['layout']}: {error}") from None
            raise


def _layout(typed: str, folder: Path) -> str | Path:
    """A board's file is found from the sweep file, wherever the command is run."""
    if not typed.isprintable():
        raise InputError(f"layout '{typed}' holds a control character. {_BACKSLASHES}")
    if any(find_name(typed, shipped_layouts(game)) for game in GAMES):
        return typed
    path = folder / user_path(typed)
    return path if path.suffix or path.exists() else typed
