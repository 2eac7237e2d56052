"""What a user asked for, as typed, and the checked things that it stands for."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from lookaround_play.errors import InputError, require_between
from lookaround_play.games.catalog import GameSpec, choose_game
from lookaround_play.lab.own_request import own_learner, ready_own_agent
from lookaround_play.learning.agents import Agent, RandomAgent, optimal_agent
from lookaround_play.learning.learner import Learner
from lookaround_play.learning.linear import LinearLearner
from lookaround_play.learning.own import own_class
from lookaround_play.learning.policy.settings import ALGORITHMS as POLICY_ALGORITHMS
from lookaround_play.learning.saved import load_agent
from lookaround_play.learning.settings import ALGORITHMS, LINEAR, LearnerSpec, LinearSpec
from lookaround_play.learning.table_learner import TableLearner
from lookaround_play.mdp.arena import Arena
from lookaround_play.names import find_name, require_name

MAX_EPISODES = 100_000_000
LEARNERS = (*ALGORITHMS, LINEAR)
AGENTS = (*LEARNERS, "optimal", "random")
LEARNING_OPTIONS = tuple(name for name in LearnerSpec.__struct_fields__ if name != "agent")
POLICY_OPTIONS = (
    "train_opponent", "preset", "generations", "batch", "failure_weight", "updates", "baseline",
    "entropy",
)  # fmt: skip


@dataclass(frozen=True)
class Request:
    """The options that commands share. `None` means that an option was not given."""

    game: str | None = None
    layout: str | None = None
    rules: str | None = None
    opponent: str | None = None
    slip: float | None = None
    noise: float | None = None
    seed: int | None = None
    agent: str | None = None
    exploration: str | None = None
    alpha: float | None = None
    gamma: float | None = None
    epsilon: float | None = None
    temperature: float | None = None
    episodes: int | None = None
    train_opponent: str | None = None
    preset: str | None = None
    generations: int | None = None
    batch: int | None = None
    failure_weight: float | None = None
    updates: int | None = None
    baseline: bool | None = None
    entropy: float | None = None

    def __post_init__(self) -> None:
        if self.episodes is not None:
            require_between("episodes", self.episodes, 1, MAX_EPISODES)

    @classmethod
    def among(cls, options: dict[str, object]) -> "Request":
        """Pick a request out of all of a command's options."""
        given = {field.name: options.get(field.name) for field in fields(cls)}
        # A path stays apart from a shipped name: Path("v3") is a file, and "v3" is not.
        files = {
            name: str(path.expanduser().absolute())
            for name, path in given.items()
            if isinstance(path, Path)
        }
        return cls(**given | files)  # type: ignore[arg-type]

    def refuse(self, *options: str, because: str) -> None:
        """An option that would do nothing is a mistake, and the user should hear of it."""
        for option in options:
            if getattr(self, option) is not None:
                raise InputError(f"--{option.replace('_', '-')} does not apply: {because}.")

    def chosen_agent(self) -> str | Path:
        """A built-in agent's name, or a file."""
        if self.agent is None:
            return LearnerSpec().agent
        path = Path(self.agent).expanduser()
        looks_like_file = path.suffix or path.name != self.agent or path.is_file()
        if looks_like_file and not find_name(self.agent, AGENTS):
            return path
        return require_name("agent", self.agent, (*AGENTS, *POLICY_ALGORITHMS))

    @property
    def learns(self) -> bool:
        if own := own_class(self.agent):
            return own.has("learn")
        return self.chosen_agent() in LEARNERS

    def game_spec(self, *, small: bool = True) -> GameSpec:
        return choose_game(
            self.game, self.layout, self.rules, self.opponent, self.slip, small=small
        )

    def arena(self, *, small: bool = True) -> Arena:
        return Arena(self.game_spec(small=small), self.noise or 0.0, self.seed or 0)

    def arena_like(self, game: GameSpec, noise: float, seed: int) -> Arena:
        """The arena in which a saved agent was trained, except where the request differs."""
        named_board = self.layout is not None or not find_name(self.game or game.game, [game.game])
        if named_board and (asked := self.game_spec()).drawing != game.drawing:
            game = asked
        else:
            game = game.changed(self.rules, self.opponent, self.slip)
        return Arena(
            game,
            noise if self.noise is None else self.noise,
            seed if self.seed is None else self.seed,
        )

    def learner(self) -> LearnerSpec:
        """The settings of a tabular learner, which is what experiments run."""
        if self.chosen_agent() not in ALGORITHMS:
            fault = "keeps no table, and this needs one" if self.learns else "does not learn"
            raise InputError(f"'{self.agent}' {fault}. Choose {' or '.join(ALGORITHMS)}.")
        return self._settings(LearnerSpec)

    def _learning_options(self) -> dict[str, Any]:
        given = {name: getattr(self, name) for name in LEARNING_OPTIONS}
        if self.exploration is None and self.temperature is not None and self.epsilon is None:
            given["exploration"] = "boltzmann"
        return {name: value for name, value in given.items() if value is not None}

    def _settings(self, kind: type[LearnerSpec]) -> LearnerSpec:
        return kind(str(self.chosen_agent()), **self._learning_options())

    def new_learner(self) -> Learner:
        if own := own_class(self.agent):
            if own.has("choose"):
                self.refuse("exploration", because=f"{own.name} has its own choose() method")
            return own_learner(own, self.arena(), self._learning_options())
        if self.chosen_agent() == LINEAR:
            return LinearLearner(self.arena(small=bool(self.noise)), self._settings(LinearSpec))
        spec = self.learner()
        return TableLearner(self.arena(), spec)

    def discount(self) -> float:
        return LearnerSpec().gamma if self.gamma is None else self.gamma

    def ready_agent(self) -> tuple[Agent, Arena]:
        """An agent that needs no training, and where it is to play."""
        agent = self.chosen_agent()
        if own := own_class(self.agent):
            if not self.learns:
                self.refuse(*LEARNING_OPTIONS, because="this agent is not learning")
            arena = self.arena()
            return ready_own_agent(own, arena, self._learning_options()), arena
        if self.learns:
            raise InputError(
                f"{agent} has to learn first. Run `train --agent {agent} --out FILE`, "
                "then give --agent FILE."
            )
        unused = [name for name in LEARNING_OPTIONS if (name, agent) != ("gamma", "optimal")]
        self.refuse(*unused, because="this agent is not learning")
        if isinstance(agent, Path):
            saved = load_agent(agent)
            arena = self.arena_like(saved.header.game, saved.header.noise, saved.header.seed)
            return saved.agent(arena), arena
        arena = self.arena()
        if agent == "optimal":
            return optimal_agent(arena, self.discount()), arena
        return RandomAgent(arena.game), arena
