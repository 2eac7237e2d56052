"""What a user asked for, as typed, and the checked things that it stands for."""

from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any

from lookaround_play.core.errors import InputError, require_between
from lookaround_play.core.names import find_name, named_file, require_name
from lookaround_play.core.storage import user_path
from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.games.catalog import GameSpec, choose_game, is_arcade
from lookaround_play.learning.agents import Agent, RandomAgent, optimal_agent
from lookaround_play.learning.learner import Learner
from lookaround_play.learning.linear import LinearLearner
from lookaround_play.learning.policy.saved import SCRIPTS, player_names
from lookaround_play.learning.policy.settings import ALGORITHMS as POLICY_ALGORITHMS
from lookaround_play.learning.policy.venues import SELF
from lookaround_play.learning.saved import load_agent
from lookaround_play.learning.settings import ALGORITHMS, OWN_SETTING, LearnerSpec, LinearSpec
from lookaround_play.learning.table_learner import TableLearner
from lookaround_play.run.own_request import own_learner, ready_own_agent
from lookaround_play.run.players import HUMAN, LEARNERS, Kind, Player, identify, ready_names

MAX_EPISODES = 100_000_000
LEARNING_OPTIONS = tuple(name for name in LearnerSpec.__struct_fields__ if name != "agent")
POLICY_OPTIONS = (
    "train_opponent", "preset", "generations", "batch", "failure_weight", "updates", "baseline",
    "entropy",
)  # fmt: skip
_NOT_BY_VALUES = (Kind.POLICY_LEARNER, Kind.SAVED_POLICY, Kind.SCRIPT)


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
            name: str(user_path(path).absolute())
            for name, path in given.items()
            if isinstance(path, Path)
        }
        return cls(**given | files)  # type: ignore[arg-type]

    def refuse(self, *options: str, because: str) -> None:
        """An option that would do nothing is a mistake, and the user should hear of it."""
        for option in options:
            if getattr(self, option) is not None:
                raise InputError(f"--{option.replace('_', '-')} does not apply: {because}.")

    @cached_property
    def player(self) -> Player:
        """With no `--agent`, it is the usual learner for the game."""
        if self.agent is not None:
            return identify(self.agent)
        return identify("success-learning" if self._names_arcade else LearnerSpec().agent)

    @property
    def in_arcade(self) -> bool:
        """Pong and Breakout each come in two forms. Is this the arcade one, and not the grid?"""
        has_both = find_name(self.game or "", SCRIPTS) is not None
        if self._names_arcade:
            return True
        if self.layout is not None or (self.game is not None and not has_both):
            return False
        if self.player.kind in (Kind.PERSON, Kind.RANDOM):
            follows = find_name((self.opponent or "").partition(":")[0], ["following"])
            return has_both and not (self.noise or follows)  # only the grids have those
        return self.player.kind in _NOT_BY_VALUES

    @property
    def _names_arcade(self) -> bool:
        """Whether the layout, or else the opponent, exists only in the arcade."""
        if self.layout is not None:
            return is_arcade(self.layout)
        if self.opponent is None or not find_name(self.game or "pong", SCRIPTS):
            return False
        if self.game is None or find_name(self.opponent, ["random"]):
            return self.against_person
        rivals = [*player_names("pong"), SELF, HUMAN]
        return bool(find_name(self.opponent, rivals) or named_file(self.opponent))

    @property
    def against_person(self) -> bool:
        return find_name(self.opponent or "", [HUMAN]) is not None

    @property
    def simulated(self) -> bool:
        """Whether it is played in batches. If so, `policy_request` goes on."""
        return self.player.kind in _NOT_BY_VALUES or self.in_arcade

    def files(self) -> list[Path]:
        """Whatever it may read, and so must not be written over."""
        named = map(named_file, filter(None, (self.layout, self.opponent, self.train_opponent)))
        return [path for path in (self.player.file, *named) if path]

    def game_spec(self, *, small: bool = True) -> GameSpec:
        return choose_game(
            self.game, self.layout, self.rules, self.opponent, self.slip, small=small
        )

    def env(self, *, small: bool = True) -> GridEnvironment:
        return GridEnvironment(self.game_spec(small=small), self.noise or 0.0, self.seed or 0)

    def arena_like(self, game: GameSpec, noise: float, seed: int) -> GridEnvironment:
        """Where a saved agent was trained, except where the request differs."""
        named_board = self.layout is not None or not find_name(self.game or game.game, [game.game])
        if named_board and (asked := self.game_spec()).drawing != game.drawing:
            game = asked
        else:
            game = game.changed(self.rules, self.opponent, self.slip)
        return GridEnvironment(
            game,
            noise if self.noise is None else self.noise,
            seed if self.seed is None else self.seed,
        )

    def learner(self) -> LearnerSpec:
        """The settings of a tabular learner, which is what experiments run."""
        if (
            self.agent is not None
            and not Path(self.agent).suffix
            and not find_name(self.agent, [*LEARNERS, *ready_names()])
        ):
            require_name("agent", self.agent, ALGORITHMS)
        if self.player.own:
            raise InputError(
                f"A comparison runs only the built-in {' and '.join(ALGORITHMS)}. "
                "Score your own class with `train` or `evaluate`."
            )
        if self.player.kind is not Kind.TABLE_LEARNER:
            raise InputError(
                f"{self.player.name} does not learn a table, and this needs an agent that does. "
                f"Choose {' or '.join(ALGORITHMS)}."
            )
        return LearnerSpec(self.player.name, **self._learning_options())

    def new_learner(self) -> Learner:
        self._refuse_policy_options()
        kind, name, file, own = self.player
        if own:
            return own_learner(own, self.env(), self._learning_options())
        if kind is Kind.LINEAR_LEARNER:
            spec = LinearSpec(name, **self._learning_options())
            return LinearLearner(self.env(small=bool(self.noise)), spec)
        if kind is Kind.TABLE_LEARNER:
            return TableLearner(self.env(), self.learner())
        fault = "does not learn"
        if file:
            load_agent(file)  # it may be no agent at all
            fault = "is trained already, and only a saved policy can go on training"
        raise InputError(f"{name} {fault}. Use `evaluate`, or train one of: {', '.join(LEARNERS)}.")

    def discount(self) -> float:
        return LearnerSpec().gamma if self.gamma is None else self.gamma

    def ready_agent(self) -> tuple[Agent, GridEnvironment]:
        """An agent that needs no training, and where it is to play."""
        self.player.require_trained()
        self._refuse_policy_options()
        kind, _, file, own = self.player
        if not self.player.learns:
            used = ["gamma"] if kind is Kind.OPTIMUM else []
            unused = [name for name in LEARNING_OPTIONS if name not in used]
            self.refuse(*unused, because="this agent is not learning")
        if file and not own:
            saved = load_agent(file)
            env = self.arena_like(saved.header.game, saved.header.noise, saved.header.seed)
            return saved.agent(env), env
        env = self.env()
        if own:
            return ready_own_agent(own, env, self._learning_options()), env
        if kind is Kind.OPTIMUM:
            return optimal_agent(env, self.discount()), env
        return RandomAgent(env.game), env

    def _refuse_policy_options(self) -> None:
        self.refuse(*POLICY_OPTIONS, because=f"it is for {' and '.join(POLICY_ALGORITHMS)}")

    def _learning_options(self) -> dict[str, Any]:
        given = {name: getattr(self, name) for name in LEARNING_OPTIONS}
        if (own := self.player.own) and own.has("choose"):
            self.refuse("exploration", because=f"{own.name} has its own choose() method")
            self.refuse(*own.ignores, because=f"{own.name}'s own choose() never reads it")
        else:
            given["exploration"] = self._exploration()
        return {name: value for name, value in given.items() if value is not None}

    def _exploration(self) -> str | None:
        """One number alone implies its way of exploring. With both, `--exploration` must choose."""
        implied = [way for way, number in OWN_SETTING.items() if getattr(self, number) is not None]
        if self.exploration is None:
            if len(implied) > 1:
                raise InputError(
                    "--epsilon and --temperature belong to different ways of exploring. "
                    f"Leave one out, or add --exploration {' or '.join(OWN_SETTING)}."
                )
            return implied[0] if implied else None
        chosen = require_name("exploration", self.exploration, OWN_SETTING)
        if implied and chosen not in implied:
            self.refuse(OWN_SETTING[implied[0]], because=f"only {implied[0]} exploration uses it")
        return chosen
