"""What a user asked for, as typed, and the environment, learner or policy that it stands for.

The commands, the screens, lessons, sweeps, Gymnasium and the Python API all come through here.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from lookaround_play.algorithms import DEFAULT, DEFAULT_IN_ARCADE, MODULES
from lookaround_play.core.errors import InputError, require_between
from lookaround_play.core.names import CODE, find_name, named_file
from lookaround_play.core.storage import user_path
from lookaround_play.environments.arcade import (
    ARCADE,
    ARCADE_GAMES,
    SELF,
    ArcadeEnvironment,
    ArcadeSpec,
)
from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.games.catalog import GameSpec, choose_game, is_arcade
from lookaround_play.learning.learner import Algorithm
from lookaround_play.learning.settings import Settings, option_name
from lookaround_play.run.agents import (
    HUMAN,
    PERSON,
    RANDOM,
    Agent,
    arcade_environment,
    identify,
    player_names,
    setting_names,
    spell_player,
)
from lookaround_play.run.checkpoints import SavedAgent, load_agent

MAX_EPISODES = 100_000_000
GAME_OPTIONS = ("game", "layout", "rules", "opponent", "slip", "noise", "seed")


@dataclass(frozen=True)
class Options:
    """`None` means that an option was not given."""

    game: str | None = None
    layout: str | None = None
    rules: str | None = None
    opponent: str | None = None
    slip: float | None = None
    noise: float | None = None
    seed: int | None = None
    train_opponent: str | None = None
    agent: str | type | SavedAgent | Agent | None = None
    episodes: int | None = None
    preset: str | None = None
    resume: str | None = None  # a saved agent, whose learning `agent` takes over
    settings: tuple[tuple[str, Any], ...] = ()  # the algorithm's own, such as alpha
    spec: GameSpec | None = None  # for a game that has no name to find it by

    def __post_init__(self) -> None:
        if self.game and ":" in self.game:  # `gymnasium:ID`, whose ID stands for a layout
            self.refuse("layout", because=f"{self.game} is a whole game")
            for name, part in zip(("game", "layout"), self.game.split(":", 1), strict=True):
                object.__setattr__(self, name, part.strip())
        if self.episodes is not None:
            require_between("episodes", self.episodes, 1, MAX_EPISODES)

    @classmethod
    def among(cls, given: Mapping[str, Any]) -> "Options":
        """Pick these out of all of a command's options. `set` holds pairs of a name and a value."""
        own: dict[str, Any] = {
            field.name: given.get(field.name) for field in fields(cls) if field.name != "settings"
        }
        # A path stays apart from a shipped name: Path("v3") is a file, and "v3" is not.
        files = {
            name: str(user_path(path).absolute())
            for name, path in own.items()
            if isinstance(path, Path)
        }
        settings: dict[str, Any] = {}
        named = [(name, given.get(name)) for name in setting_names()]
        for typed, value in [*named, *(given.get("set") or ())]:
            name = find_name(typed, [*settings, *setting_names()]) or typed
            if value is not None and settings.setdefault(name, value) is not value:
                raise InputError(f"{name} is given twice. Keep one.")
        own |= files
        return cls(**own, settings=tuple(settings.items()))

    def flat(self) -> dict[str, Any]:
        """What `among` would turn into these options."""
        return {field.name: getattr(self, field.name) for field in fields(self)} | {
            "set": self.settings
        }

    def refuse(self, *names: str, because: str) -> None:
        """An option that would do nothing is a mistake, and the user should hear of it."""
        for name in names:
            if name in dict(self.settings):
                raise InputError(f"{option_name(name)} does not apply: {because}.")
            if getattr(self, name, None) is not None:
                raise InputError(f"--{name.replace('_', '-')} does not apply: {because}.")

    def refuse_learning(self, because: str, *, but: tuple[str, ...] = ()) -> None:
        names = (*dict(self.settings), "preset", "train_opponent", "resume")
        self.refuse(*(name for name in names if name not in but), because=because)

    @cached_property
    def player(self) -> Agent:
        """With no `--agent`, it is the usual learner for the game."""
        usual = DEFAULT_IN_ARCADE if self._names_arcade else DEFAULT
        return identify(usual if self.agent is None else self.agent)

    @cached_property
    def resumed(self) -> SavedAgent | None:
        return load_agent(user_path(self.resume)) if self.resume else None

    @property
    def against_person(self) -> bool:
        return find_name(self.opponent or "", [HUMAN]) is not None

    @property
    def discount(self) -> float:
        """For an exact optimum."""
        given = {name: value for name, value in self.settings if name == "gamma"}
        return Settings().changed(given).gamma

    def files(self) -> list[Path]:
        """Whatever it may read, and so must not be written over."""
        typed = filter(None, (self.layout, self.opponent, self.train_opponent, self.resume))
        code = self.player.algorithm and self.player.algorithm.code
        own = map(Path, code.sources) if code else ()
        return [path for path in (self.player.file, *own, *map(named_file, typed)) if path]

    # The environment

    @property
    def in_arcade(self) -> bool:
        """Pong and Breakout each come in two forms. Is this the arcade one, and not the grid?"""
        has_both = find_name(self.game or "", ARCADE_GAMES) is not None
        if self._names_arcade:
            return True
        if self.layout is not None or (self.game is not None and not has_both):
            return False
        if self.player.name in (PERSON.name, RANDOM):
            follows = find_name((self.opponent or "").partition(":")[0], ["following"])
            return has_both and not (self.noise or follows)  # only the grids have those
        return self.player.boards[0] == "arcade"

    @property
    def _names_arcade(self) -> bool:
        """Whether the layout, or else the opponent, exists only in the arcade."""
        if self.layout is not None:
            return is_arcade(self.layout)
        if self.opponent is None or not find_name(self.game or "pong", ARCADE_GAMES):
            return False
        if self.game is None or find_name(self.opponent, [RANDOM]):
            return self.against_person
        rivals = [*player_names("pong"), SELF, HUMAN]
        return bool(
            find_name(self.opponent, rivals)
            or named_file(self.opponent)
            or CODE.fullmatch(self.opponent)
        )

    def environment(self) -> GridEnvironment | ArcadeEnvironment:
        if saved := self.player.saved:
            return self._environment_like(saved)
        if self.resumed and not self.layout:
            return self._environment_like(self.resumed)
        if self.in_arcade:
            return arcade_environment(self.arcade_spec(), self.seed or 0)
        self.refuse("train_opponent", because="here it is for arcade Pong. Use --opponent")
        return self.grid(small=self.player.boards[0] != "large" or bool(self.noise))

    def game_spec(self, *, small: bool = True) -> GameSpec:
        if self.spec:
            return self.spec.changed(self.rules, self.opponent, self.slip)
        return choose_game(
            self.game, self.layout, self.rules, self.opponent, self.slip, small=small
        )

    def grid(self, *, small: bool = True) -> GridEnvironment:
        return GridEnvironment(self.game_spec(small=small), self.noise or 0.0, self.seed or 0)

    def arcade_spec(self) -> ArcadeSpec:
        layout = self.layout or ARCADE
        owners = (name for name, game in ARCADE_GAMES.items() if find_name(layout, game.layouts))
        name = find_name(self.game or next(owners, "breakout"), ARCADE_GAMES)
        if name is None:
            games = " or ".join(ARCADE_GAMES)
            raise InputError(f"'{self.layout}' is an arcade court. Give --game {games}.")
        self.refuse("noise", "rules", "slip", because="the arcade games have no such choice")
        return self._against(ARCADE_GAMES[name].spec_of(layout))

    def _against(self, spec: ArcadeSpec) -> ArcadeSpec:
        """`--opponent` is for training, unless there is a `--train-opponent`."""
        usual = spec.test_opponent or ARCADE_GAMES[spec.game].default_opponent
        if not usual:
            self.refuse(
                "opponent", "train_opponent", because=f"{spec.game.capitalize()} has no opponent"
            )
            return spec
        apart = self.train_opponent is not None
        trained = _opponent(self.train_opponent if apart else self.opponent, spec.game) or usual
        tested = _opponent(self.opponent if apart else None, spec.game) or usual
        if tested == SELF:
            raise InputError("A test against itself says nothing. Leave out --opponent.")
        return msgspec.structs.replace(spec, opponent=trained, test_opponent=tested)

    def _environment_like(self, saved: SavedAgent) -> GridEnvironment | ArcadeEnvironment:
        """A saved agent brings its board, rules, opponent, noise and seed. Options change them."""
        trained, seed = saved.game, saved.seed if self.seed is None else self.seed
        same_game = find_name(self.game or trained.game, [trained.game]) is not None
        arcade = self._names_arcade if self.layout is not None else isinstance(trained, ArcadeSpec)
        if not same_game or arcade != isinstance(trained, ArcadeSpec):
            raise InputError(
                f"{saved.name} was trained on another board, {saved.title}. "
                "Leave out --game and --layout to use that one."
            )
        if isinstance(trained, ArcadeSpec):
            asked = replace(self, game=trained.game).arcade_spec()
            keep_level = self.layout is None or not trained.drawing
            return arcade_environment(self._against(trained) if keep_level else asked, seed)
        game = trained
        if self.layout is not None:
            board = self.spec or choose_game(self.game, self.layout)
            if board.drawing != trained.drawing:
                game = board.changed(**trained.options) if board.game == trained.game else board
        game = game.changed(self.rules, self.opponent, self.slip)
        if not saved.fits_any_board:
            game.require_board_of(trained, saved.name)
        return GridEnvironment(game, saved.noise if self.noise is None else self.noise, seed)

    # The learner

    def algorithm(self) -> Algorithm:
        if self.player.algorithm is None:
            fault = "is trained already" if self.player.saved else "does not learn"
            mend = f"Use `evaluate`, or train one of: {', '.join(MODULES)}."
            raise InputError(f"{self.player.name} {fault}. {mend}")
        return self.player.algorithm

    def learner_settings(self, env: GridEnvironment | ArcadeEnvironment) -> tuple[Any, int]:
        """The algorithm's settings here, and the episodes that a whole training has."""
        algorithm, given = self.algorithm(), dict(self.settings)
        settings = algorithm.choose_settings(env, given, self.preset)
        return algorithm.plan(settings, self.episodes, given)


def _opponent(typed: str | None, game: str) -> str | None:
    """A known name in its usual spelling, or a file's whole path, so that training can resume."""
    if typed is None:
        return None
    if find_name(typed, [HUMAN]):
        raise InputError(
            f"--opponent {HUMAN} is for a match on screen, such as "
            f"`lookaround-play --agent champion --opponent {HUMAN}`. Here, name an agent."
        )
    spelt = spell_player(typed, game, SELF)
    return spelt if isinstance(spelt, str) else str(spelt.resolve())
