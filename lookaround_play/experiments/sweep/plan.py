"""Read a sweep file, and list every experiment that it asks for."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec

from lookaround_play.algorithms import DEFAULT
from lookaround_play.core.errors import InputError
from lookaround_play.core.names import find_name
from lookaround_play.core.storage import user_path
from lookaround_play.core.toml_files import BACKSLASHES, read_toml, spell_key
from lookaround_play.experiments.experiment import Experiment, choose_experiment
from lookaround_play.games.catalog import GAMES, shipped_layouts
from lookaround_play.learning.exploration import PARAMETERS
from lookaround_play.run.agents import identify, setting_names
from lookaround_play.run.options import Options

SHIPPED = {name: Path(__file__).with_name(f"{name}.toml") for name in ("paper", "textbook")}
MAX_CELLS = 2_000

# Cells run in the order of these keys, the last varying fastest, so that a board is enumerated
# once. An algorithm's own settings, such as alpha, come between the two groups.
_WORLD_AND_AGENT: dict[str, type] = {
    **dict.fromkeys(("game", "layout", "rules", "train_opponent", "opponent"), str),
    **dict.fromkeys(("slip", "noise", "train_noise"), float),
    **dict.fromkeys(("agent", "preset", "exploration"), str),
}
_PROTOCOL = dict.fromkeys(
    ("agents", "episodes", "test_every", "test_episodes", "final_tests", "seed"), int
)
OPTIONS = _WORLD_AND_AGENT | _PROTOCOL
_TYPE_NAMES = {str: "text in quotes", float: "a number", int: "a whole number"}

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
    """`source` is a shipped sweep or a file. Overrides that are not `None` replace what it says."""
    name = find_name(str(source), SHIPPED)
    path = SHIPPED[name] if name else user_path(source)
    document = read_toml(path)
    overridden = {name: [value] for name, value in (overrides or {}).items() if value is not None}
    try:
        return _sweep(document, path, overridden)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def is_paper(sweep: Sweep, *, with_any: Sequence[str]) -> bool:
    """Whether this is `sweep paper`, with any values of these options."""
    options = {name: getattr(sweep.cells[0], name) for name in with_any}
    return sweep.studies == read_sweep("paper", options).studies


def _sweep(document: dict[str, Any], path: Path, overridden: Choices) -> Sweep:
    # A user's own algorithm may have settings of any name, which `_experiments` checks.
    any_name = ".py" in str(document)
    top = _normalise_keys(document, any_name, "title", "study")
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
            own = _normalise_keys(table, any_name, "name", "note")
            name = _label("name", own.pop("name", f"Study {number}"))
            if any(study.name == name for study in studies):
                raise InputError(f"An earlier study is named '{name}' too. Rename one.")
            note = _label("note", own.pop("note", ""))
            choices = shared | _choices(own) | overridden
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


def _normalise_keys(table: dict[str, Any], any_name: bool, *extra: str) -> dict[str, Any]:
    known, spelled = [*OPTIONS, *setting_names(), *extra], dict[str, Any]()
    for typed, value in table.items():
        spelled[spell_key(typed, [*known, *[typed] * any_name], spelled)] = value
    return spelled


def _label(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"{key} must be {_TYPE_NAMES[str]}.")
    return " ".join(value.split())


def _choices(table: dict[str, Any]) -> Choices:
    choices: Choices = {}
    for name, given in table.items():
        values = given if isinstance(given, list) else [given]
        kind: Any = OPTIONS.get(name, str | bool | int | float)
        if not values:
            raise InputError(f"{name} is an empty list. Give a value, or leave it out.")
        try:
            choices[name] = [msgspec.convert(value, kind) for value in values]
        except msgspec.ValidationError:
            wanted = _TYPE_NAMES.get(kind, _TYPE_NAMES[float])
            raise InputError(f"{name} must be {wanted} or a list of such, not {given!r}.") from None
        if len(set(choices[name])) < len(values):
            # With decimal commas, [0,1, 0,5] would pass for the four noises 0, 1, 0 and 5.
            raise InputError(
                f"{name} lists a value twice in {given!r}. "
                "List each once, and write decimals with a point."
            )
    return choices


def _experiments(choices: Choices, folder: Path) -> Iterator[Experiment]:
    """Every combination of the choices. A setting applies only to the agents that have it."""
    given_settings = choices.keys() - OPTIONS
    settings = [
        name for name in dict.fromkeys([*setting_names(), *choices]) if name in given_settings
    ]
    settings.sort(key=lambda name: name in PARAMETERS.values())
    names = [name for name in (*_WORLD_AND_AGENT, *settings, *_PROTOCOL) if name in choices]
    explorations = {find_name(typed, PARAMETERS) for typed in choices.get("exploration", [])}
    agents = {typed: identify(_agent(typed, folder)) for typed in choices.get("agent", [DEFAULT])}
    per_agent = [name for name in (*settings, "exploration") if name in choices]
    used: set[str] = set()
    for values in itertools.product(*(choices[name] for name in names)):
        given = dict(zip(names, values, strict=True))
        given["agent"] = agents[given.get("agent", DEFAULT)]
        if "layout" in given:
            given["layout"] = _layout(given["layout"], folder)
        # In a study with both ways of exploring, each takes only its own parameter.
        for exploration, parameter in PARAMETERS.items():
            if exploration in explorations and not find_name(given["exploration"], [exploration]):
                given.pop(parameter, None)
        try:
            own = {name: given.pop(name) for name in per_agent if name in given}
            options = Options.among(given)
            known = options.algorithm().choose_settings(options.grid(), {}).values()
            own = {name: value for name, value in own.items() if find_name(name, known)}
            used |= own.keys()
            yield choose_experiment(given | {"set": own.items()})
        except InputError as error:
            if len(choices.get("layout", ())) > 1:
                raise InputError(f"With layout {given['layout']}: {error}") from None
            raise
    if unused := [name for name in per_agent if name not in used]:
        raise InputError(
            f"No agent here has the setting '{unused[0]}'. `algorithm list` shows theirs."
        )


def _agent(typed: str, folder: Path) -> str:
    """A user's own algorithm is found from the sweep file, wherever the command is run."""
    return str(folder / user_path(typed)) if ".py" in typed else typed


def _layout(typed: str, folder: Path) -> str | Path:
    """A board's file is found from the sweep file, wherever the command is run."""
    if not typed.isprintable():
        raise InputError(f"layout '{typed}' holds a control character. {BACKSLASHES}")
    if any(find_name(typed, shipped_layouts(game)) for game in GAMES):
        return typed
    path = folder / user_path(typed)
    return path if path.suffix or path.exists() else typed
