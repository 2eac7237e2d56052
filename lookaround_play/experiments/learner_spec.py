"""An algorithm with its settings, as an experiment holds and stores them."""

from typing import Any

import msgspec

from lookaround_play.core.errors import InputError
from lookaround_play.learning.learner import Algorithm
from lookaround_play.run.agents import built_in, built_in_name

# The first release stored these for every cell. Another is stored only if it is not the default,
# so a new setting changes the name of no finished cell.
_ALWAYS_STORED = ("agent", "code", "exploration", "alpha", "gamma", "epsilon", "temperature")


class LearnerSpec:
    """Two are equal if they are stored alike."""

    def __init__(self, stored: dict[str, Any], recipe: tuple[Algorithm, Any] | None = None) -> None:
        self._stored, self._recipe = stored, recipe

    @classmethod
    def of(cls, algorithm: Algorithm, settings: Any) -> "LearnerSpec":
        every, defaults = algorithm.stored(settings), type(settings)().values()
        stored = {name: every.pop(name) for name in _ALWAYS_STORED if name in every}
        stored |= {name: value for name, value in sorted(every.items()) if value != defaults[name]}
        return cls(msgspec.json.decode(msgspec.json.encode(stored)), (algorithm, settings))

    @classmethod
    def from_stored(cls, stored: Any) -> "LearnerSpec":
        return cls(msgspec.convert(stored, dict[str, Any]))

    def stored(self) -> dict[str, Any]:
        return self._stored

    @property
    def recipe(self) -> tuple[Algorithm, Any]:
        """Reading a file never runs code, so one that was read can name only a built-in."""
        if self._recipe is None:
            settings = dict(self._stored)
            name = built_in_name(str(settings.pop("agent", "")))
            if name is None or "code" in settings:
                raise InputError(
                    f"{self._stored.get('agent')} is not built in, so it cannot be run."
                )
            self._recipe = built_in(name), built_in(name).settings().changed(settings)
        return self._recipe

    @property
    def title(self) -> str:
        algorithm, settings = self.recipe
        return algorithm.describe(settings)

    def settings(self) -> dict[str, Any]:
        """The agent and every setting, by name."""
        if self._recipe is None and "code" in self._stored:
            return dict(self._stored)
        return self._stored | self.recipe[0].stored(self.recipe[1])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LearnerSpec) and self._stored == other._stored

    def __hash__(self) -> int:
        return hash(self._stored.get("agent"))
