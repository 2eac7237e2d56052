"""A game, as a value that the other functions take."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import gymnasium
from matplotlib.figure import Figure

from lookaround_play.api.arguments import checked
from lookaround_play.api.figures import scene_figure
from lookaround_play.core.errors import InputError
from lookaround_play.games.catalog import GAMES
from lookaround_play.gym.base import GameEnv
from lookaround_play.gym.registration import environment_id
from lookaround_play.run.facts import Facts, board_facts
from lookaround_play.run.policy_request import arcade_venue
from lookaround_play.run.request import Request

_WORLD_OPTIONS = ("game", "layout", "rules", "opponent", "slip", "noise")


class Game:
    """A board with its rules, opponent and noise. `make_game` makes one."""

    def __init__(self, request: Request) -> None:
        # Defaults are settled here. Later they would depend on the agent, or on its training.
        if request.in_arcade:
            venue = arcade_venue(request)
            self.title = venue.title
            self._request = replace(request, game=venue.kind, layout=request.layout or "arcade")
        else:
            env = request.env()
            self.title, spec = env.full_title, env.spec
            self._request = replace(
                request,
                game=spec.game,
                layout=request.layout or spec.layout,
                rules=spec.rules or None,
                opponent=spec.opponent or None,
                slip=spec.slip if spec.game == "gridworld" else None,
                noise=env.noise,
            )

    @property
    def options(self) -> dict[str, Any]:
        """The keyword arguments that make this game."""
        options = {name: getattr(self._request, name) for name in (*_WORLD_OPTIONS, "seed")}
        return {name: value for name, value in options.items() if value is not None}

    def inspect(self, gamma: float | None = None) -> Facts:
        """Count the states and solve the board, as `lookaround-play inspect` does."""
        request = replace(self._request, gamma=checked("gamma", gamma))
        return board_facts(request.env(), request.discount())

    def env(
        self, *, observation: str | None = None, render_mode: str | None = None
    ) -> gymnasium.Env[Any, Any]:
        """This game as a Gymnasium environment."""
        options = self.options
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
        env = self.env().unwrapped
        assert isinstance(env, GameEnv)
        env.reset(seed=0)
        return scene_figure(env.scene())

    def __repr__(self) -> str:
        return f"<{self.title}>"


def make_game(
    game: str | None = None,
    *,
    layout: str | Path | None = None,
    rules: str | None = None,
    opponent: str | Path | None = None,
    slip: float | None = None,
    noise: float | None = None,
    seed: int | None = None,
) -> Game:
    """The options are the command line's. Without a layout, the game is on its small grid."""
    return Game(Request.among(as_options(locals())))


def as_options(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """A function's arguments, as a command would have them. They win over those of a `Game`."""
    given = {name: value for name, value in arguments.items() if value is not None}
    game = given.pop("game") if isinstance(given.get("game"), Game) else None
    given = {name: checked(name, value) for name, value in given.items()}
    if game is None:
        return given
    if "layout" in given:
        raise InputError("layout does not apply: a Game has its own. Give that to make_game.")
    return {**game.options, **given}
