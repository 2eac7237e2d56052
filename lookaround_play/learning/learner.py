"""What commands, screens and experiments ask of every algorithm, learner and policy.

An `Algorithm` is a recipe. It makes a `Learner`, which trains in one environment and gives a
`Policy`, which plays. Nothing outside this package needs to know which kind it has.
"""

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Protocol, runtime_checkable

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from lookaround_play.core.archive import Arrays
from lookaround_play.core.chance import Seed
from lookaround_play.core.errors import InputError
from lookaround_play.environments.base import Environment
from lookaround_play.environments.grid import GridEnvironment, Transition
from lookaround_play.games.grid import GridGame, Outcome
from lookaround_play.learning.equation import Equation, Moves
from lookaround_play.learning.own_code import UserCode
from lookaround_play.learning.own_state import own_functions
from lookaround_play.learning.settings import Settings, require_declared
from lookaround_play.mdp.model import Floats
from lookaround_play.render.scene import Direction, Sprite

NO_LIMIT = sys.maxsize
Counts = NDArray[np.int64]


class Episodes(NamedTuple):
    """The results of some episodes."""

    scores: Floats
    outcomes: NDArray[np.int8]  # an `Outcome`, which is PLAYING if the step limit cut it off
    steps: int = 0

    @classmethod
    def of(cls, scores: Sequence[float], outcomes: Sequence[int], steps: int = 0) -> "Episodes":
        return cls(np.array(scores, float), np.array(outcomes, np.int8), steps)


class Frame(NamedTuple):
    """An episode at its start, or after one step."""

    sprites: Sequence[Sprite]
    reward: float = 0.0
    outcome: Outcome = Outcome.PLAYING
    action: Direction = Direction.STAY


class Policy(Protocol):
    """A way to play in one environment, with no exploring and no learning."""

    name: str

    @property
    def env(self) -> Environment: ...

    def play(self, episodes: int, rng: Generator) -> Episodes:
        """Play at most this many: as many as it can without a long wait."""

    def frames(
        self, episodes: int, rng: Generator, shown: int, limit: int
    ) -> Iterator[Iterator[Frame]]:
        """The first `shown` episodes that `play` would play. Only `limit` frames are wanted."""


class Checkpoint(NamedTuple):
    """What a learner has learnt, as plain data for a file."""

    format: str
    header: Mapping[str, Any]
    arrays: Arrays


class Summary(NamedTuple):
    """What a learner adds to the report on its training."""

    facts: Mapping[str, str] = {}
    sections: Mapping[str, Mapping[str, str]] = {}  # more facts, under headings of their own
    counts: Mapping[str, int] = {}  # for `--json`
    warning: str = ""
    curve: Sequence[tuple[int, float]] = ()  # episodes and mean reward, if it tests itself


class Learner(Protocol):
    env: Any
    settings: Any
    seconds: float
    failure: str  # why it is no use going on, if learning has broken down

    @property
    def episodes(self) -> int: ...

    @property
    def steps(self) -> int: ...

    @property
    def algorithm(self) -> "Algorithm": ...

    @property
    def compiles(self) -> bool:
        """Whether `compile` makes its whole loop machine code, which threads can run at once."""

    def compile(self) -> None:
        """Get ready to run fast. This can take seconds, and never changes what is learnt."""

    def advance(self, episodes: int, steps: int = NO_LIMIT) -> Episodes:
        """Learn for at most this many episodes and steps. Returns the episodes that finished."""

    def policy(self, env: Any = None) -> Policy:
        """The greedy policy, in its usual test or in another environment on the same board."""

    def visits(self) -> Counts | None:
        """How often it has taken each state-action pair, if the board has been enumerated."""

    def checkpoint(self) -> Checkpoint: ...

    def summary(self) -> Summary: ...


class UpdateRecord(NamedTuple):
    """One update, with all that the screen needs to explain it."""

    transition: Transition
    choices: Sequence[float]  # the legal actions' values when it chose
    next_action: Direction | None  # if it was chosen before the update
    terms: Mapping[str, float]  # the numbers that an `Equation` can name
    features: Mapping[str, float] = {}  # of the action, where a value is a sum of features
    changed: int = 1  # how many Q-values
    moves: Mapping[tuple[Any, Direction], float] = {}  # the algorithm's `Moves`, in a game's states
    shares: bool = False  # whether their numbers are from 0 to 1, and not changes of Q
    tables: Mapping[str, tuple[Sequence[float], bool]] = {}  # this state's values, and if changed


@runtime_checkable
class StepLearner(Learner, Protocol):
    """It learns Q-values after every step, so it can be watched and steered move by move.

    Its `env` may be replaced between steps, to change the noise.
    """

    latest: UpdateRecord | None  # of the last call to `step`

    @property
    def state(self) -> Any: ...

    @property
    def score(self) -> float:
        """The rewards of this episode so far."""

    @property
    def settings_now(self) -> Any:
        """Its settings as its own code has changed them, as when it lowers ε."""

    def tune(self, **changes: Any) -> None: ...

    def step(self, action: Direction | None = None) -> Episodes:
        """One move and its update. With no action, the learner chooses."""

    def policy(self, env: Any = None) -> Any: ...


@dataclass(frozen=True, kw_only=True, eq=False)
class Algorithm(ABC):
    title: str
    summary: str  # one sentence, for the menu and `algorithm list`
    settings: type[Settings]
    equation: Equation | None = None
    moves: Moves | None = None
    name: str = ""  # as `--agent` spells it. The registry fills in this and the next
    code: UserCode | None = None  # for a user's own

    boards: ClassVar[tuple[str, ...]] = ("small",)  # of "small", "large" and "arcade"; best first
    test_episodes: ClassVar[int] = 1_000
    resumable: ClassVar[bool] = False  # whether a saved one can go on training

    def __post_init__(self) -> None:
        require_declared(self.settings)

    def __getstate__(self) -> Any:
        """Pickling for another process drops the file names by which a user's code is known."""
        own = own_functions(self.code, *vars(self).values()) if self.code else []
        return vars(self), [(function, function.__code__.co_filename) for function in own]

    def __setstate__(self, state: Any) -> None:
        vars(self).update(state[0])
        for function, file in state[1]:
            function.__code__ = function.__code__.replace(co_filename=file)

    @abstractmethod
    def learner(self, env: Any, settings: Any, seed: Seed) -> Learner: ...

    @property
    def learns(self) -> bool:
        return True

    def policy(self, env: Any, settings: Any) -> Policy:
        """How it plays before any training."""
        return self.learner(env, settings, Seed(env.seed)).policy()

    def stored(self, settings: Settings) -> dict[str, Any]:
        """As a file holds it. A user's code is stored only as a hash."""
        code = {"code": self.code.digest} if self.code else {}
        return {"agent": self.name, **code, **settings.values()}

    def plays(self, game: GridGame[Any]) -> bool:
        return True

    def choose_settings(
        self, env: Environment, given: Mapping[str, Any], preset: str | None = None
    ) -> Settings:
        """Its defaults for this environment, with what the user has given."""
        if preset is not None:
            raise InputError(f"--preset does not apply: {self.title} has no presets.")
        return self.settings().as_options(given)

    def plan(
        self, settings: Any, episodes: int | None, given: Mapping[str, Any]
    ) -> tuple[Any, int]:
        """The settings and the number of episodes for a whole training of about this length."""
        return settings, episodes or 1_000

    def describe(self, settings: Any) -> str:
        """Its title, with the setting that a reader most needs."""
        return self.title

    def unused_settings(self) -> tuple[str, ...]:
        return ()


def require_grid(env: Environment, algorithm: Algorithm) -> GridEnvironment:
    if not isinstance(env, GridEnvironment):
        raise InputError(
            f"{algorithm.name} cannot learn an arcade game. Choose a grid, or an agent with a "
            "network, such as policy-gradient."
        )
    return env
