"""Who is playing: the one reading of what `--agent` says."""

from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from lookaround_play.core.archive import stored_format
from lookaround_play.core.errors import InputError, printable
from lookaround_play.core.names import find_name, named_file, suggestion
from lookaround_play.learning import settings
from lookaround_play.learning.own import OwnClass, own_class
from lookaround_play.learning.policy import saved
from lookaround_play.learning.policy import settings as policy_settings

HUMAN = "human"


class Kind(Enum):
    TABLE_LEARNER = auto()
    LINEAR_LEARNER = auto()
    POLICY_LEARNER = auto()
    OWN_CLASS = auto()
    OPTIMUM = auto()
    SAVED_VALUES = auto()  # a table, or the weights of features
    SAVED_POLICY = auto()
    SCRIPT = auto()  # for an arcade paddle
    RANDOM = auto()
    PERSON = auto()


LEARNERS: dict[str, Kind] = {
    **dict.fromkeys(settings.ALGORITHMS, Kind.TABLE_LEARNER),
    settings.LINEAR: Kind.LINEAR_LEARNER,
    **dict.fromkeys(policy_settings.ALGORITHMS, Kind.POLICY_LEARNER),
}
_READY = {
    "optimal": Kind.OPTIMUM,
    "random": Kind.RANDOM,
    "follow": Kind.SCRIPT,
    "predict": Kind.SCRIPT,
}


class Player(NamedTuple):
    kind: Kind
    name: str
    file: Path | None = None
    own: OwnClass | None = None

    @property
    def learns(self) -> bool:
        return self.own.has("learn") if self.own else self.kind in LEARNERS.values()

    def require_trained(self) -> None:
        if self.kind in LEARNERS.values():
            raise InputError(
                f"{self.name} has to learn first. Run `train --agent {self.name} --out FILE`, "
                "then give --agent FILE."
            )
        if self.kind is Kind.PERSON:
            raise InputError("A person plays on screen. Leave out the command and --agent.")


def ready_names() -> list[str]:
    """The agents that need no training."""
    return [*_READY, *saved.shipped_agents()]


def identify(typed: str) -> Player:
    """A known name wins over a file of that name, which `./name` still reaches."""
    built_in, shipped = {**LEARNERS, **_READY, HUMAN: Kind.PERSON}, saved.shipped_agents()
    if name := find_name(typed, built_in):
        return Player(built_in[name], name)
    if name := find_name(typed, shipped):
        return Player(Kind.SAVED_POLICY, name, shipped[name])
    if own := own_class(typed):
        return Player(Kind.OWN_CLASS, own.name, own.path, own)
    if path := named_file(typed):
        kind = Kind.SAVED_POLICY if stored_format(path) == saved.FORMAT.name else Kind.SAVED_VALUES
        return Player(kind, printable(path.name), path)
    raise InputError(
        f"Unknown agent '{typed}'. {suggestion(typed, [*LEARNERS, *ready_names()])}"
        f"To train: {', '.join(LEARNERS)}. Ready to play: {', '.join(ready_names())}, or a file."
    )
