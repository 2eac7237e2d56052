"""What a manifest asks of one step's view. Options are named as on the command line."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, get_type_hints

import msgspec

from lookaround_play.core.errors import InputError, printable
from lookaround_play.run.agents import built_ins, setting_names
from lookaround_play.run.options import GAME_OPTIONS, Options

LEARNER_OPTIONS = ("agent", "preset", "train_opponent", *setting_names())
RUN_OPTIONS = (*GAME_OPTIONS, *LEARNER_OPTIONS, "episodes")
MOST_RUNS = 5
_PLAYERS = ("agent", "opponent", "train_opponent")


class Run(NamedTuple):
    label: str
    options: Options

    @property
    def name(self) -> str:
        """As a claim spells it."""
        return "_".join(self.label.lower().split())


@dataclass(frozen=True)
class Setup:
    view: str
    options: Options = field(default_factory=Options)
    runs: tuple[Run, ...] = ()  # to be compared; each has the step's options and its own
    show: tuple[str, ...] | None = None
    overlay: str | None = None
    moves: tuple[str, ...] = ()
    cell: tuple[int, int] | None = None
    at_once: bool | int = False  # open with all the sweeps already made, or this many
    sweeps: int = 0
    method: str | None = None
    values: tuple[float, ...] = ()
    agents: int | None = None
    train_noise: float | None = None
    target: float | None = None
    axis: str | None = None
    measure: str | None = None
    outcome: str | None = None
    weights: str | tuple[str, ...] | None = None
    average: int = 1
    watch: bool = False

    @property
    def every_run(self) -> tuple[Run, ...]:
        return self.runs or (Run("", self.options),)


_KINDS = get_type_hints(Setup) | get_type_hints(Options) | {"agent": str}


def checked_option(name: str, value: object, folder: Path) -> Any:
    """The value in its option's type. Files are found from the lesson's folder."""
    if name in setting_names():
        usual = (algorithm.settings() for algorithm in built_ins())
        return (
            next(each for each in usual if name in each.values())
            .changed({name: value})
            .values()[name]
        )
    try:
        checked = msgspec.convert(value, _KINDS[name])
    except msgspec.ValidationError as error:
        raise InputError(
            f"{name} cannot be {value!r}. {str(error).replace(' | null', '')}."
        ) from None
    if name in _PLAYERS and ".py" in checked.lower():
        raise InputError(f"A lesson never runs code, so {name} cannot be a Python file.")
    if name in (*_PLAYERS, "layout") and ":" not in checked and Path(checked).suffix:
        return str(folder / checked)
    return checked


def labelled_run(label: object, options: dict[str, Any]) -> Run:
    if not isinstance(label, str) or not label.strip():
        raise InputError('Give each run a label, such as label = "SARSA".')
    return Run(printable(label), Options.among(options))
