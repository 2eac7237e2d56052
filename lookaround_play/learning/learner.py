"""What training and watching ask of anything that learns Q-values step by step."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lookaround_play.core.chance import Stream, generator
from lookaround_play.environments.grid import GridEnvironment, Transition
from lookaround_play.learning.agents import Agent
from lookaround_play.learning.settings import LearnerSpec
from lookaround_play.learning.tabular import Episodes
from lookaround_play.mdp.model import Floats
from lookaround_play.render.scene import Direction


class Experience(NamedTuple):
    """One update, with all that it takes to explain it."""

    turn: Transition
    spec: LearnerSpec
    choices: Floats  # the legal actions' values when it chose
    next_action: Direction | None  # the one that SARSA looked ahead to
    old_value: float
    value_ahead: float
    target: float
    new_value: float
    features: Mapping[str, float] = {}  # of the action, where values are sums of features


class Learner(ABC):
    """`env` and `spec` may be replaced between runs, to change the noise or a setting."""

    usual_episodes = 1_000  # to train for, unless told otherwise
    test_episodes = 1_000
    compiles = True  # whether `fast` makes a difference
    ignores: tuple[str, ...] = ()  # the settings that make none

    def __init__(self, env: GridEnvironment, spec: LearnerSpec) -> None:
        self.env, self.spec = env, spec
        self.episodes = self.steps = 0
        self.rng = generator(env.seed, Stream.TRAINING)

    @property
    @abstractmethod
    def agent(self) -> Agent:
        """What it has learnt so far."""

    @property
    @abstractmethod
    def state(self) -> Any:
        """Where it stands, in the game's own terms."""

    @property
    @abstractmethod
    def score(self) -> float:
        """The rewards of this episode so far."""

    @property
    @abstractmethod
    def latest(self) -> Experience | None: ...

    @abstractmethod
    def run(self, max_steps: int, max_episodes: int, *, fast: bool = False) -> Episodes:
        """Learn until either limit is reached, and return the episodes that finished.

        `fast` allows compiled code. Neither it nor the size of the runs changes what is learnt.
        """

    @abstractmethod
    def steer(self, action: Direction) -> None:
        """Make this legal action the next one."""

    def require_sound(self) -> None:  # noqa: B027
        """Refuse to go on if its settings have made learning break down."""

    def visits(self) -> NDArray[np.int64] | None:
        """How often it has taken each pair of the arena's table, if it keeps count."""
        return None
