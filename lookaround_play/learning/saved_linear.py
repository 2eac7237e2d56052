"""Saved linear agents. Their weights are filed by feature name, and fit any maze."""

from dataclasses import dataclass
from pathlib import Path

import msgspec

from lookaround_play.core.archive import Format, read_archive, write_archive
from lookaround_play.core.errors import InputError, printable
from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.games.catalog import GameSpec
from lookaround_play.learning.features import FEATURES
from lookaround_play.learning.linear import LinearAgent, LinearLearner, senses_for
from lookaround_play.learning.settings import LinearSpec

FORMAT = Format("linear agent", version=1)


class Header(msgspec.Struct, frozen=True):
    game: GameSpec
    noise: float
    seed: int
    learner: LinearSpec
    episodes: int
    weights: dict[str, float]


def save_linear(learner: LinearLearner, path: Path, *, overwrite: bool) -> None:
    env, spec = learner.env, msgspec.convert(learner.spec, LinearSpec, from_attributes=True)
    weights = dict(zip(FEATURES, learner.weights, strict=True))
    header = Header(env.spec, env.noise, env.seed, spec, learner.episodes, weights)
    write_archive(path, FORMAT, header, {}, overwrite=overwrite)


@dataclass(frozen=True)
class SavedLinearAgent:
    path: Path
    header: Header

    def agent(self, env: GridEnvironment) -> LinearAgent:
        # A feature that is newer than the file has no weight, so the agent plays as it did.
        weights = [self.header.weights.get(name, 0.0) for name in FEATURES]
        return LinearAgent(printable(self.path.name), senses_for(env), weights)


def load_linear(path: Path) -> SavedLinearAgent:
    header, _ = read_archive(path, FORMAT, Header)
    for name in header.weights:
        if name not in FEATURES:
            raise InputError(f"{path} has a weight for '{name}', which is not a feature here.")
    return SavedLinearAgent(path, header)
