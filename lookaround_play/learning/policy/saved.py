"""Saved policy agents. Each is also a checkpoint, from which training goes on unchanged."""

from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from lookaround_play.core.archive import Format, read_archive, write_archive
from lookaround_play.core.chance import require_seed
from lookaround_play.core.errors import InputError
from lookaround_play.core.names import find_name, named_file, require_name
from lookaround_play.core.resources import shipped
from lookaround_play.core.storage import spare_agent_file
from lookaround_play.games.arcade import breakout, pong
from lookaround_play.games.arcade.physics import Player
from lookaround_play.learning.policy.adam import Adam
from lookaround_play.learning.policy.courts import (
    NetworkPlayer,
    VectorBreakout,
    VectorPong,
    pong_senses,
    scaled_breakout,
)
from lookaround_play.learning.policy.network import Network, parameter_count
from lookaround_play.learning.policy.settings import Settings
from lookaround_play.learning.policy.training import Check, PolicyLearner
from lookaround_play.learning.policy.venues import GridVenue, PongVenue, Venue
from lookaround_play.render.scene import Direction

FORMAT = Format("policy agent", version=1)
SUFFIX = ".agent"
SCRIPTS = {"pong": pong.PLAYERS, "breakout": breakout.PLAYERS}


class Header(msgspec.Struct, frozen=True):
    venue: Venue
    settings: Settings
    seed: int
    generation: int
    episodes: int
    steps: int
    seconds: float
    adam_steps: int
    checks: tuple[Check, ...]
    best: Check | None


class Saved(NamedTuple):
    venue: Venue
    learner: PolicyLearner


def save_agent(
    venue: Venue, learner: PolicyLearner, path: Path, *, overwrite: bool = False
) -> None:
    header = Header(
        venue,
        learner.settings,
        learner.seed,
        learner.generation,
        learner.episodes,
        learner.steps,
        learner.seconds,
        learner.adam.steps,
        learner.checks,
        learner.best,
    )
    arrays = {
        "agent": learner.agent.theta,
        "latest": learner.network.theta,
        "mean": learner.adam.mean,
        "square": learner.adam.square,
    }
    write_archive(path, FORMAT, header, arrays, overwrite=overwrite)


def keep_agent(venue: Venue, learner: PolicyLearner) -> Path:
    """Save an agent that was given no file, under a new name in the user's data folder."""
    path = spare_agent_file(learner.settings.algorithm)
    save_agent(venue, learner, path)
    return path


def load_agent(path: Path) -> Saved:
    header, arrays = read_archive(path, FORMAT, Header)
    try:
        header.settings.check()
        require_seed(header.seed)
    except InputError as error:
        raise InputError(f"{path} is damaged: {error}") from None
    sizes = _sizes(header.venue, header.settings)
    for name in ("agent", "latest", "mean", "square"):
        array = arrays.get(name)
        fits = array is not None and array.shape == (parameter_count(sizes),)
        if not fits or arrays[name].dtype != np.float32 or not np.isfinite(arrays[name]).all():
            raise InputError(f"{path} is damaged: its array '{name}' does not fit its network.")
    learner = PolicyLearner(
        header.settings,
        header.seed,
        Network(sizes, arrays["latest"]),
        Adam(arrays["mean"], arrays["square"], header.adam_steps),
        Network(sizes, arrays["agent"]),
        header.generation,
        header.episodes,
        header.steps,
        header.seconds,
        header.checks,
        header.best,
    )
    return Saved(header.venue, learner)


def _sizes(venue: Venue, settings: Settings) -> tuple[int, ...]:
    if isinstance(venue, GridVenue):
        return len(venue.features), *settings.hidden, len(Direction)
    if isinstance(venue, PongVenue):
        inputs = VectorPong(None, pong_senses(settings.raw_state)).inputs
        return inputs, *settings.hidden, len(VectorPong.moves)
    return VectorBreakout.inputs, *settings.hidden, len(VectorBreakout.moves)


def shipped_agents(game: str = "*") -> dict[str, Path]:
    """The trained agents that come with the package, by name."""
    return {path.stem: path for path in sorted(shipped("assets").glob(f"agents/{game}/*{SUFFIX}"))}


def player_names(game: str) -> list[str]:
    """The scripts and the shipped agents that can take a paddle in arcade `game`."""
    return [*SCRIPTS[game], *shipped_agents(game)]


def spelt_player(typed: str, game: str, *others: str) -> str | Path:
    """One of `player_names` or of `others`, in its usual spelling, or else a file."""
    known = [*player_names(game), *others]
    return (
        find_name(typed, known)
        or named_file(typed)
        or require_name(f"player of arcade {game.capitalize()}", typed, known)
    )


def find_player(typed: str, game: str) -> Player:
    """Who is to take a paddle in arcade `game`: a script, a shipped agent or a saved one."""
    path = spelt_player(typed, game)
    if isinstance(path, str):
        if path in SCRIPTS[game]:
            return SCRIPTS[game][path]
        path = shipped_agents(game)[path]
    venue, learner = load_agent(path)
    if venue.kind != game:
        raise InputError(f"{path} was trained on {venue.title}, so it cannot play arcade {game}.")
    senses = pong_senses(learner.settings.raw_state) if game == "pong" else scaled_breakout
    return NetworkPlayer(learner.agent, senses)
