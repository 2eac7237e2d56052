"""Where a policy is trained, as plain data that is saved with it."""

from typing import ClassVar

import msgspec

from lookaround_play.errors import printable
from lookaround_play.games.arcade.levels import parse_level
from lookaround_play.games.catalog import GameSpec
from lookaround_play.learning.policy.boards import Feature, GridSimulator, features_of
from lookaround_play.learning.policy.courts import BreakoutSimulator, PongSimulator, pong_senses
from lookaround_play.learning.policy.settings import Kind
from lookaround_play.learning.policy.training import Simulators
from lookaround_play.mdp.arena import Arena

SELF = "self"


class PongVenue(msgspec.Struct, frozen=True, tag="pong"):
    kind: ClassVar[Kind] = "pong"
    opponent: str = "follow"  # a script, SELF, a shipped agent or a file
    test_opponent: str = "follow"

    @property
    def title(self) -> str:
        rival = "itself" if self.opponent == SELF else printable(self.opponent)
        return f"arcade Pong, against {rival}"

    def simulators(self, raw_state: bool = False) -> Simulators:
        # A saved opponent's file holds a venue in its turn.
        from lookaround_play.learning.policy.saved import find_player

        return Simulators(
            *(
                PongSimulator(
                    None if name == SELF else find_player(name, "pong"), pong_senses(raw_state)
                )
                for name in (self.opponent, self.test_opponent)
            )
        )


class BreakoutVenue(msgspec.Struct, frozen=True, tag="breakout"):
    kind: ClassVar[Kind] = "breakout"
    layout: str  # only a label
    drawing: str

    @property
    def title(self) -> str:
        return f"arcade Breakout, level {printable(self.layout)}"

    def simulators(self, raw_state: bool = False) -> Simulators:
        simulator = BreakoutSimulator(parse_level(self.drawing, self.layout))
        return Simulators(simulator, simulator)


class GridVenue(msgspec.Struct, frozen=True, tag="grid"):
    kind: ClassVar[Kind] = "grid"
    game: GameSpec
    noise: float
    noise_seed: int
    # Kept, because another opponent brings other states, and the network's inputs must not move.
    features: tuple[Feature, ...]

    @classmethod
    def of(cls, arena: Arena) -> "GridVenue":
        return cls(arena.spec, arena.noise, arena.seed, features_of(arena.table))

    @property
    def arena(self) -> Arena:
        return Arena(self.game, self.noise, self.noise_seed)

    @property
    def title(self) -> str:
        return self.arena.full_title

    def simulators(self, raw_state: bool = False) -> Simulators:
        arena = self.arena
        simulator = GridSimulator(arena.table, arena.world, self.features)
        return Simulators(simulator, simulator)


Venue = PongVenue | BreakoutVenue | GridVenue
