"""Arcade Pong and Breakout as environments, and the catalogue of the two."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Self

import msgspec
from numpy.random import Generator

from lookaround_play.core.chance import Dice, require_seed
from lookaround_play.core.errors import InputError, printable
from lookaround_play.core.names import CODE, find_name
from lookaround_play.environments.grid import Transition
from lookaround_play.environments.vector import NetworkInputs, VectorEnvironment
from lookaround_play.environments.vector_arcade import VectorBreakout, VectorPong
from lookaround_play.games.arcade import breakout, levels, pong
from lookaround_play.games.arcade.physics import Player
from lookaround_play.games.arcade.pong_rules import ArcadePong, Court, serve
from lookaround_play.render.scene import Board, Direction

ARCADE = "arcade"  # the default layout of both
SELF = "self"


class ArcadeSpec(msgspec.Struct, frozen=True):
    game: str
    layout: str = ARCADE  # only a label
    drawing: str = ""
    opponent: str = ""  # a script, SELF, a shipped agent or a file
    test_opponent: str = ""

    def without_code(self) -> "ArcadeSpec":
        """Opening a saved agent never runs code, so the usual opponent stands in for a class."""
        usual, names = ARCADE_GAMES[self.game].default_opponent, ("opponent", "test_opponent")
        coded = (name for name in names if CODE.fullmatch(getattr(self, name)))
        return msgspec.structs.replace(self, **dict.fromkeys(coded, usual))


class ArcadeEnvironment(ABC):
    kind: str
    step_seconds, draws_are_loops = 1 / 36, False
    scripts: ClassVar[Mapping[str, Player]]
    layouts: ClassVar[Mapping[str, str]]  # the shipped ones, each with a sentence
    default_opponent: ClassVar[str] = ""  # empty for a game that has none
    noise, is_enumerated = 0.0, False

    def __init__(self, spec: ArcadeSpec, seed: int, find_player: Callable[[str], Player]) -> None:
        require_seed(seed)
        self.spec, self.seed, self._find_player = spec, seed, find_player

    @classmethod
    @abstractmethod
    def spec_of(cls, layout: str) -> ArcadeSpec:
        """The game on a shipped layout or a file, with no opponent yet."""

    @abstractmethod
    def vector(self, inputs: NetworkInputs) -> VectorEnvironment: ...

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    def full_title(self) -> str:
        return self.title

    @property
    def options(self) -> dict[str, Any]:
        opponent = {"opponent": self.spec.opponent} if self.default_opponent else {}
        return {"game": self.kind, "layout": self.spec.layout, **opponent}

    @cached_property
    def board(self) -> Board:
        return self.vector(NetworkInputs()).board

    @property
    def test_note(self) -> str:
        return f" against {printable(self.spec.test_opponent)}" * bool(self.default_opponent)

    def for_testing(self) -> Self:
        return self if self.spec.opponent == self.spec.test_opponent else self._tested

    @cached_property
    def _tested(self) -> Self:
        spec = msgspec.structs.replace(self.spec, opponent=self.spec.test_opponent)
        return type(self)(spec, self.seed, self._find_player)


class PongEnvironment(ArcadeEnvironment):
    kind = "pong"
    scripts = pong.PLAYERS
    layouts: ClassVar = {ARCADE: "A smooth court, as in the arcade."}
    default_opponent = "follow"

    @classmethod
    def spec_of(cls, layout: str) -> ArcadeSpec:
        if not find_name(layout, [ARCADE]):
            raise InputError(
                f"'{layout}' is a Breakout level. Arcade Pong has one court: {ARCADE}."
            )
        return ArcadeSpec(cls.kind)

    @cached_property
    def game(self) -> ArcadePong:
        """This and the next three let a user's class play it as it plays a grid."""
        if self.spec.opponent == SELF:
            raise InputError("Only a network can train against itself. Name another --opponent.")
        return ArcadePong(self._find_player(self.spec.opponent))

    def begin(self, rng: Generator) -> Court:
        return serve(rng)

    def step(self, state: Court, action: Direction, rng: Generator) -> Transition:
        after, reward = self.game.step(state, action, Dice(rng))
        return Transition(state, action, after, reward, self.game.outcome(after))

    def try_to_enumerate(self, *, quickly: bool = False) -> bool:
        return self.is_enumerated

    def vector(self, inputs: NetworkInputs) -> VectorPong:
        rival = None if self.spec.opponent == SELF else self._find_player(self.spec.opponent)
        return VectorPong(rival, raw_state=inputs.raw_state)

    @property
    def title(self) -> str:
        rival = "itself" if self.spec.opponent == SELF else printable(Path(self.spec.opponent).name)
        return f"arcade Pong, against {rival}"


class BreakoutEnvironment(ArcadeEnvironment):
    kind = "breakout"
    scripts = breakout.PLAYERS
    layouts: ClassVar = {
        name: f"Level {number} of the arcade game's {len(levels.SHIPPED)}."
        for number, name in enumerate(levels.SHIPPED, 1)
    }

    @classmethod
    def spec_of(cls, layout: str) -> ArcadeSpec:
        level = levels.find_level(layout)
        return ArcadeSpec(cls.kind, level.name, level.text)

    def vector(self, inputs: NetworkInputs) -> VectorBreakout:
        return VectorBreakout(levels.parse_level(self.spec.drawing, self.spec.layout))

    @property
    def title(self) -> str:
        return f"arcade Breakout, level {printable(self.spec.layout)}"


ARCADE_GAMES: dict[str, type[ArcadeEnvironment]] = {
    game.kind: game for game in (PongEnvironment, BreakoutEnvironment)
}
