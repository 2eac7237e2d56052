"""A game, as a value that the other functions take."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import gymnasium
from matplotlib.figure import Figure

from lookaround_play.api.arguments import checked
from lookaround_play.api.figures import inline_png, scene_figure
from lookaround_play.core.chance import Stream, generator
from lookaround_play.core.errors import InputError
from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.environments.vector import NetworkInputs
from lookaround_play.games import gymnasium_table
from lookaround_play.games.catalog import GAMES, GameSpec
from lookaround_play.gym.registration import environment_id
from lookaround_play.render.scene import Scene
from lookaround_play.run.facts import Facts, board_facts
from lookaround_play.run.options import GAME_OPTIONS, Options

_OPTIONS = (*GAME_OPTIONS, "train_opponent", "agent", "episodes", "preset", "resume")


class Game:
    """A board with its rules, opponent and noise. `make_game` makes one."""

    def __init__(self, options: Options) -> None:
        # Defaults are settled here. Later they would depend on the agent, or on its training.
        env = options.environment()
        settled = {"game": env.options["game"]} if options.in_arcade else env.options
        settled["layout"] = options.layout or env.spec.layout
        self.title = env.full_title
        self._options = replace(options, **settled)

    @property
    def options(self) -> dict[str, Any]:
        """The keyword arguments that make this game."""
        options = {name: getattr(self._options, name) for name in GAME_OPTIONS}
        return {name: value for name, value in options.items() if value is not None}

    def inspect(self, gamma: float | None = None) -> Facts:
        """Count the states and solve the board, as `lookaround-play inspect` does."""
        options = Options.among(as_options(self, gamma=checked("gamma", gamma)))
        return board_facts(options.grid(), options.discount)

    def env(
        self, *, observation: str | None = None, render_mode: str | None = None
    ) -> gymnasium.Env[Any, Any]:
        """This game as a Gymnasium environment."""
        options = self.options
        if options["game"] not in GAMES:
            raise InputError(f"{self.title} is a Gymnasium environment already. Use that one.")
        name, seed = environment_id(GAMES[options.pop("game")].title), options.pop("seed", None)
        if "noise" in options:
            options["noise_seed"] = seed
        return gymnasium.make(
            name,
            observation=checked("observation", observation),
            render_mode=checked("render_mode", render_mode),
            **options,
        )

    def plot(self) -> Figure:
        """The board as a game begins."""
        return scene_figure(self._first_scene())

    def _first_scene(self) -> Scene:
        env = self._options.environment()
        if isinstance(env, GridEnvironment):
            return Scene(self.title, [], env.board, env.game.sprites(env.game.start))
        vector = env.vector(NetworkInputs())
        state = vector.start(1, generator(0, Stream.PLAY))[0]
        return Scene(self.title, [], vector.board, vector.sprites(state))

    def _repr_png_(self) -> bytes | None:
        with suppress(InputError):  # a Gymnasium environment has no board
            return inline_png(self._first_scene())
        return None

    def __repr__(self) -> str:
        return f"<{self.title}>"


AnyGame = Game | str | gymnasium.Env[Any, Any] | None


def make_game(
    game: "str | gymnasium.Env[Any, Any] | None" = None,
    *,
    layout: str | Path | None = None,
    rules: str | None = None,
    opponent: str | Path | None = None,
    slip: float | None = None,
    noise: float | None = None,
    seed: int | None = None,
) -> Game:
    """The options are the command line's. Without a layout, the game is on its small grid."""
    return Game(Options.among(as_options(**locals())))


def as_options(game: Any, *also: str, **arguments: Any) -> dict[str, Any]:
    """A function's arguments, as a command would have them. They win over those of a `Game`.

    A name that is no option, nor among `also`, is a setting of the algorithm.
    """
    given = {name: value for name, value in arguments.items() if value is not None}
    options = {name: checked(name, given.pop(name)) for name in (*_OPTIONS, *also) if name in given}
    options["set"] = tuple(given.items())
    if isinstance(game, gymnasium.Env):
        name = game.spec.id if game.spec else type(game.unwrapped).__name__
        spec = GameSpec(gymnasium_table.NAME, name, gymnasium_table.read_environment(game, name))
        return options | {"game": f"{spec.game}:{name}", "spec": spec}
    if not isinstance(game, Game):
        return options | {"game": checked("game", game)}
    if "layout" in options:
        raise InputError("layout does not apply: a Game has its own. Give that to make_game.")
    return game.options | options | {"spec": game._options.spec}
