"""From `gymnasium.make`'s keywords, named as the command line's options, to an environment."""

import math
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import gymnasium
from gymnasium.vector import SyncVectorEnv, VectorEnv
from gymnasium.wrappers import TimeLimit

from lookaround_play.core.errors import InputError, require_between
from lookaround_play.core.names import require_name
from lookaround_play.environments.arcade import SELF
from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.environments.vector import NetworkInputs
from lookaround_play.games.catalog import GAMES, GameSpec
from lookaround_play.games.grid import STEP_LIMIT
from lookaround_play.gym.arcade import ArcadeEnv, ArcadeVectorEnv
from lookaround_play.gym.base import GameEnv
from lookaround_play.gym.courts import COURTS, Court
from lookaround_play.gym.grid import GridEnv, PlanesEnv, TableEnv
from lookaround_play.gym.registration import environment_id
from lookaround_play.mdp.enumeration import StateSpace, TooBigError, enumerate_states
from lookaround_play.run.agents import arcade_environment
from lookaround_play.run.options import Options

MAX_GAMES = 100_000


def make_env(
    game: str,
    *,
    layout: str | Path | None = None,
    rules: str | None = None,
    opponent: str | Path | None = None,
    slip: float | None = None,
    noise: float | None = None,
    noise_seed: int | None = None,
    observation: str | None = None,
    render_mode: str | None = None,
) -> gymnasium.Env[Any, Any]:
    if noise_seed is not None and noise is None:
        raise InputError("noise_seed does not apply: it picks a noisy world. Give noise too.")
    options = Options.among({**locals(), "seed": noise_seed})
    kinds = ("state", "features") if options.in_arcade else ("number", "planes")
    shown = observation and require_name("observation", observation, (*kinds, "pixels"))
    made: Any
    if options.in_arcade:
        court = _court(options, features=shown == "features")
        made, step_limit = ArcadeEnv(court, render_mode), court.vector.step_limit
    else:
        made, step_limit = _grid_env(options.grid(), shown, render_mode), STEP_LIMIT
    if shown == "pixels":
        from lookaround_play.gym.pixels import PixelObservation  # pygame is slow to import

        made = PixelObservation(made)
    # The registry gives the other games their limit, so that `max_episode_steps` replaces it.
    return TimeLimit(made, step_limit) if GAMES[game].own_step_limit else made


make_env.metadata = GameEnv.metadata  # type: ignore[attr-defined]  # Gymnasium looks for it here


def make_vector_env(
    game: str, num_envs: int, max_episode_steps: int | None = None, **options: Any
) -> VectorEnv[Any, Any, Any]:
    require_between("num_envs", num_envs, 1, MAX_GAMES)
    make = partial(gymnasium.make, environment_id(GAMES[game].title), max_episode_steps, **options)
    first = make()
    single = first.unwrapped
    # The wrappers that paint an observation, or collect frames, work on one game at a time.
    painted = first.observation_space != single.observation_space
    if isinstance(single, ArcadeEnv) and not painted and first.render_mode == single.render_mode:
        limit = first.spec.max_episode_steps if first.spec else None
        return ArcadeVectorEnv(single.court, num_envs, limit or math.inf, first.render_mode)
    return SyncVectorEnv([make] * num_envs)


def _grid_env(env: GridEnvironment, shown: str | None, render_mode: str | None) -> GridEnv:
    maps = shown in ("planes", "pixels")
    if maps and not env.noise:
        return PlanesEnv(env, render_mode)
    if space := _space(env.spec):
        env.space = space
        return (PlanesEnv if maps else TableEnv)(env, render_mode)
    if shown or env.noise:
        raise InputError(
            f"{env.spec.title} has too many states to number, and noise needs numbers too. "
            "Leave out observation and noise, or use a smaller board."
        )
    return PlanesEnv(env, render_mode)


@lru_cache(maxsize=1)  # the games of a vector share one
def _space(spec: GameSpec) -> StateSpace | None:
    try:
        return enumerate_states(spec.build())
    except TooBigError:
        return None


def _court(options: Options, *, features: bool) -> Court:
    env = arcade_environment(options.arcade_spec(), 0)
    if env.spec.opponent == SELF:
        raise InputError("An environment has one player. Name an opponent, such as follow.")
    return COURTS[env.kind](env.title, env.vector(NetworkInputs()), features=features)
