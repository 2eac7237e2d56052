"""Settings. An algorithm declares its own as a dataclass, and everything else reads that.

    n: Annotated[int, Setting("How many steps to look ahead.", 1, 100)] = 4

A plain `n: int = 4` works too, with no description and no limits.
"""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from numbers import Real
from typing import Annotated, Any, NamedTuple, Self, get_args, get_origin, get_type_hints

import numpy as np

from lookaround_play.core.errors import InputError, require_between
from lookaround_play.core.names import WITH_OPTIONS, find_name, require_name, suggestion

_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_WANTED = {bool: "true or false", int: "a whole number", float: "a number such as 0.25"}


class Setting(NamedTuple):
    meaning: str = ""
    low: float = -math.inf
    high: float = math.inf
    choices: tuple[str, ...] = ()


StepSize = Annotated[float, Setting("The step size, or learning rate, α.", 0, 1)]
Discount = Annotated[float, Setting("The discount on later rewards, γ.", 0, 1)]
DEFAULT_DISCOUNT = 0.9


@dataclass(frozen=True)
class Settings:
    gamma: Discount = DEFAULT_DISCOUNT

    def values(self) -> dict[str, Any]:
        """By the name that users type: `lambda_` in the code is `lambda`."""
        return {field.name.removesuffix("_"): getattr(self, field.name) for field in fields(self)}

    def meanings(self) -> dict[str, str]:
        return {
            name.removesuffix("_"): " ".join([about.meaning, " or ".join(about.choices)]).strip()
            for name, (_, about) in self._declared().items()
        }

    def changed(self, given: Mapping[str, Any]) -> Self:
        """With these values, as a user typed them or as Python has them. Each is checked."""
        declared, changes = self._declared(), {}
        for typed, value in given.items():
            if (name := find_name(typed, declared)) is None:
                known = self.values()
                raise InputError(
                    f"{option_name(typed)} does not apply: this agent has no such setting. "
                    f"{suggestion(typed, known)}It has: {', '.join(known)}."
                )
            changes[name] = _checked(name.removesuffix("_"), value, *declared[name])
        return replace(self, **changes)

    def as_options(self, given: Mapping[str, Any]) -> Self:
        """Like `changed`, but one option may imply another."""
        return self.changed(given)

    @cached_property
    def for_compiled_code(self) -> Any:
        """A NumPy record, whose fields compiled code reads just as Python reads these."""
        values = {field.name: np.array(getattr(self, field.name)) for field in fields(self)}
        # One width for all short texts, so that a change of text needs no new compiling.
        kinds = [
            (name, np.promote_types(v.dtype, "U16") if v.dtype.kind == "U" else v.dtype, v.shape)
            for name, v in values.items()
        ]
        return np.array(tuple(values.values()), np.dtype(kinds, align=True))[()]

    def __post_init__(self) -> None:
        for field in fields(self):  # `bonus: float = 0` must not be an integer in compiled code
            if isinstance(getattr(self, field.name), int) and _unpacked(field.type)[0] is float:
                object.__setattr__(self, field.name, float(getattr(self, field.name)))

    def _declared(self) -> dict[str, tuple[Any, Setting]]:
        hints = get_type_hints(type(self), include_extras=True)
        return {field.name: _unpacked(hints[field.name]) for field in fields(self)}


def option_name(setting: str) -> str:
    """As it is typed on the command line."""
    return f"--{setting.replace('_', '-')}" if setting in WITH_OPTIONS else f"--set {setting}"


def _unpacked(hint: Any) -> tuple[Any, Setting]:
    kind, about, *_ = get_args(hint) if get_origin(hint) is Annotated else (hint, Setting())
    return kind, about if isinstance(about, Setting) else Setting(str(about))


def _checked(name: str, value: Any, kind: Any, about: Setting) -> Any:
    if kind is str:
        return require_name(name, str(value), about.choices) if about.choices else str(value)
    if get_origin(kind) is tuple:
        parts = re.split(r"[x,\s]+", value.strip()) if isinstance(value, str) else np.ravel(value)
        return tuple(_checked(name, part, get_args(kind)[0], about) for part in parts)
    number = _as_number(value)
    if kind is bool and number in (0, 1):
        return bool(number)
    if kind is bool or number is None or isinstance(number, bool) or (kind is int and number % 1):
        raise InputError(f"{name} must be {_WANTED.get(kind, 'a number')}, not {value!r:.60}.")
    require_between(name, number, about.low, about.high)
    if not math.isfinite(number):
        raise InputError(f"{name} must be a finite number, not {number}.")
    return float(number) if kind is float or number % 1 else int(number)


def _as_number(value: Any) -> Any:
    if isinstance(value, np.generic | np.ndarray) and value.ndim == 0:
        value = value.item()
    if not isinstance(value, str):
        return value if isinstance(value, Real) else None
    try:
        return float(value)
    except ValueError:
        return _TRUTHS.get(value.strip().lower())
