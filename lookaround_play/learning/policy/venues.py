"""Where a policy is trained, as plain data that is saved with it."""

from typing import ClassVar

import msgspec

from lookaround_play.core.errors import printable
from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.games.arcade.levels import parse_level
from lookaround_play.games.catalog import GameSpec
from lookaround_play.learning.policy.boards import Feature, VectorGrid, features_of
from lookaround_play.learning.policy.courts import VectorBreakout, VectorPong, pong_senses
from lookaround_play.learning.policy.settings import Kind
from lookaround_play.learning.policy.training import Simulators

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
                VectorPong(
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
        simulator = VectorBreakout(parse_level(self.drawing, self.layout))
        return Simulators(simulator, simulator)


class GridVenue(msgspec.Struct, frozen=True, tag="grid"):
    kind: ClassVar[Kind] = "grid"
    game: GameSpec
    noise: float
    noise_seed: int
    # Kept, because another opponent brings other states, and the network's inputs must not move.
    features: tuple[Feature, ...]

    @classmethod
    def of(cls, env: GridEnvironment) -> "GridVenue":
        return cls(env.spec, env.noise, env.seed, features_of(env.table))

    @property
    def env(self) -> GridEnvironment:
        return GridEnvironment(self.game, self.noise, self.noise_seed)

    @property
    def title(self) -> str:
        return self.env.full_title

    def simulators(self, raw_state: bool = False) -> Simulators:
        env = self.env
        simulator = VectorGrid(env.table, env.mdp, self.features)
        return Simulators(simulator, simulator)


Venue = PongVenue | BreakoutVenue | GridVenue
