"""Settings. An algorithm declares its own as a dataclass, and everything else reads that.

    n: Annotated[int, Setting("How many steps to look ahead.", 1, 100)] = 4

A plain `n: int = 4` works too, with no description and no limits.
"""

import inspect
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cache, cached_property
from numbers import Real
from typing import Annotated, Any, ClassVar, NamedTuple, Self, get_args, get_origin, get_type_hints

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
    _derived: ClassVar[tuple[str, ...]] = ()  # properties that compiled code can read too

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

    def writable(self, *, compiled: bool) -> Any:
        """A copy that an update may change, as when it lowers ε. Compiled code takes a record."""
        if compiled:
            return self._record.copy()[()]
        kind: type = type(self)
        return _unfrozen(kind)(**{f.name: getattr(self, f.name) for f in fields(self)})

    def as_changed_in(self, writable: Any) -> Self:
        if isinstance(writable, np.void) and writable.tobytes() == self._record.tobytes():
            return self
        changes = {}
        for name in (field.name for field in fields(self)):
            now = writable[name] if isinstance(writable, np.void) else getattr(writable, name)
            if isinstance(getattr(self, name), Real) and now != getattr(self, name):
                changes[name] = np.asarray(now).item()
        return replace(self, **changes) if changes else self

    def differences(self, old: "Settings") -> dict[str, Any]:
        """The values that are not as in `old`, by their names in the code."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: value for name, value in values.items() if value != getattr(old, name)}

    @cached_property
    def _record(self) -> Any:
        names = [*(field.name for field in fields(self)), *self._derived]
        values = {name: np.array(getattr(self, name)) for name in names}
        # One width for all short texts, so that a change of text needs no new compiling.
        kinds = [
            (name, np.promote_types(v.dtype, "U16") if v.dtype.kind == "U" else v.dtype, v.shape)
            for name, v in values.items()
        ]
        return np.array(tuple(values.values()), np.dtype(kinds, align=True))

    def __post_init__(self) -> None:
        for field in fields(self):  # `bonus: float = 0` must not be an integer in compiled code
            if isinstance(getattr(self, field.name), int) and _unpacked(field.type)[0] is float:
                object.__setattr__(self, field.name, float(getattr(self, field.name)))

    def _declared(self) -> dict[str, tuple[Any, Setting]]:
        hints = get_type_hints(type(self), include_extras=True)
        return {field.name: _unpacked(hints[field.name]) for field in fields(self)}


def require_declared(kind: type[Settings]) -> None:
    """Without its type, or without `@dataclass`, Python would pass over a setting in silence."""
    typed = inspect.get_annotations(kind)
    for name, value in vars(kind).items():
        if isinstance(value, int | float | str) and name[0] != "_" and name not in typed:
            kind_name = type(value).__name__
            raise TypeError(f"A setting needs its type. Write `{name}: {kind_name} = {value!r}`")
    if typed and "__dataclass_fields__" not in vars(kind):
        raise TypeError(f"Put @dataclass(frozen=True) above class {kind.__name__}")


@cache
def _unfrozen(kind: type) -> type:
    return type(kind.__name__, (kind,), {"__setattr__": object.__setattr__})


def option_name(setting: str) -> str:
    """As it is typed on the command line."""
    return f"--{setting.replace('_', '-')}" if setting in WITH_OPTIONS else f"--set {setting}"


def as_typed(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.12g}"
    return "x".join(map(str, value)) if isinstance(value, tuple | list) else str(value).lower()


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
