"""What learners, commands and screens ask of any environment, grid or arcade."""

from typing import Any, Protocol

from lookaround_play.environments.vector import NetworkInputs, VectorEnvironment
from lookaround_play.render.scene import Board


class Environment(Protocol):
    kind: str  # "grid", or an arcade game's name. It picks a network's preset
    step_seconds: float  # how long a recording shows each step
    draws_are_loops: bool  # whether a game with no winner means that the player went in circles
    noise: float
    seed: int

    @property
    def spec(self) -> Any:
        """The game as plain data, which is saved with an agent."""

    @property
    def title(self) -> str: ...

    @property
    def full_title(self) -> str: ...

    @property
    def options(self) -> dict[str, Any]:
        """The options that choose it, by name."""

    @property
    def board(self) -> Board: ...

    @property
    def test_note(self) -> str:
        """Words that follow "tested", if the test may have another opponent than training has."""

    def for_testing(self) -> "Environment":
        """Where an agent that trained here is tested."""

    def vector(self, inputs: NetworkInputs) -> VectorEnvironment:
        """Many episodes at once, as a network sees them."""
