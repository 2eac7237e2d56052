"""Where a policy is trained, as plain data that is saved with it."""

from typing import ClassVar

import msgspec

from lookaround_play.errors import printable
from lookaround_play.games.arcade.levels import parse_level
from lookaround_play.games.catalog import GameSpec
from lookaround_play.learning.policy.boards import Feature, GridArena, features_of
from lookaround_play.learning.policy.courts import BreakoutArena, PongArena, pong_senses
from lookaround_play.learning.policy.settings import Kind
from lookaround_play.learning.policy.training import Arenas
from lookaround_play.mdp.arena import Arena as TabularArena

SELF = "self"


class PongVenue(msgspec.Struct, frozen=True, tag="pong"):
    kind: ClassVar[Kind] = "pong"
    opponent: str = "follow"  # a script, SELF, a shipped agent or a file
    test_opponent: str = "follow"

    @property
    def title(self) -> str:
        rival = "itself" if self.opponent == SELF else printable(self.opponent)
        return f"arcade Pong, against {rival}"

    def arenas(self, raw_state: bool = False) -> Arenas:
        # A saved opponent's file holds a venue in its turn.
        from lookaround_play.learning.policy.saved import find_player

        return Arenas(
            *(
                PongArena(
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

    def arenas(self, raw_state: bool = False) -> Arenas:
        arena = BreakoutArena(parse_level(self.drawing, self.layout))
        return Arenas(arena, arena)


class GridVenue(msgspec.Struct, frozen=True, tag="grid"):
    kind: ClassVar[Kind] = "grid"
    game: GameSpec
    noise: float
    noise_seed: int
    # Kept, because another opponent brings other states, and the network's inputs must not move.
    features: tuple[Feature, ...]

    @classmethod
    def of(cls, arena: TabularArena) -> "GridVenue":
        return cls(arena.spec, arena.noise, arena.seed, features_of(arena.table))

    @property
    def tabular(self) -> TabularArena:
        return TabularArena(self.game, self.noise, self.noise_seed)

    @property
    def title(self) -> str:
        return self.tabular.full_title

    def arenas(self, raw_state: bool = False) -> Arenas:
        tabular = self.tabular
        arena = GridArena(tabular.table, tabular.world, self.features)
        return Arenas(arena, arena)


Venue = PongVenue | BreakoutVenue | GridVenue
