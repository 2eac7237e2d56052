"""A Q-learner's settings. The tabular defaults are those of the "Look Around!" paper."""

from typing import ClassVar, NamedTuple

import msgspec

from lookaround_play.core.errors import require_between
from lookaround_play.core.names import require_name

ALGORITHMS = {"q-learning": "Q-learning", "sarsa": "SARSA"}
LINEAR = "approximate-q"
EXPLORATIONS = {"epsilon-greedy": "ε-greedy", "boltzmann": "Boltzmann"}
OWN_SETTING = {"epsilon-greedy": "epsilon", "boltzmann": "temperature"}
"""The setting that only this way of exploring uses."""


class Rule(NamedTuple):
    """A `LearnerSpec` as the plain numbers that compiled code can read."""

    on_policy: bool  # SARSA, not Q-learning
    softmax: bool  # Boltzmann, not ε-greedy
    alpha: float
    gamma: float
    epsilon: float
    temperature: float


class LearnerSpec(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    algorithms: ClassVar[dict[str, str]] = ALGORITHMS

    agent: str = "q-learning"
    exploration: str = "epsilon-greedy"
    alpha: float = 0.05
    gamma: float = 0.9
    epsilon: float = 0.1
    temperature: float = 1.5

    def __post_init__(self) -> None:
        agent = require_name("agent", self.agent, self.algorithms)
        msgspec.structs.force_setattr(self, "agent", agent)
        self.check_settings()

    def check_settings(self) -> None:
        exploration = require_name("exploration", self.exploration, EXPLORATIONS)
        msgspec.structs.force_setattr(self, "exploration", exploration)
        require_between("alpha", self.alpha, 0, 1)
        require_between("gamma", self.gamma, 0, 1)
        require_between("epsilon", self.epsilon, 0, 1)
        require_between("temperature", self.temperature, 0.001, 1_000_000)

    @property
    def algorithm(self) -> str:
        return self.algorithms[self.agent]

    @property
    def title(self) -> str:
        return f"{self.algorithm} ({EXPLORATIONS[self.exploration]})"

    @property
    def rule(self) -> Rule:
        numbers = (self.alpha, self.gamma, self.epsilon, self.temperature)
        return Rule(self.agent == "sarsa", self.exploration == "boltzmann", *map(float, numbers))


class LinearSpec(LearnerSpec, frozen=True):
    """Every move corrects the same few weights, so each correction has to be far smaller."""

    algorithms: ClassVar[dict[str, str]] = {LINEAR: "Approximate Q"}

    agent: str = LINEAR
    alpha: float = 0.002
    epsilon: float = 0.05
