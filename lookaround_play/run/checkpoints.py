"""Saved agents: the one way to write a learner to a file, and to read it back.

Opening one never runs code, even if it was trained by a user's own algorithm.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from lookaround_play.core.archive import Arrays, Format, read_any, write_archive
from lookaround_play.core.chance import require_seed
from lookaround_play.core.errors import InputError, printable
from lookaround_play.environments.arcade import ARCADE_GAMES, ArcadeSpec
from lookaround_play.environments.base import Environment
from lookaround_play.games.catalog import GameSpec
from lookaround_play.learning import free_form, generations, linear, snapshots, table_files
from lookaround_play.learning.learner import Learner
from lookaround_play.run.destination import Destination

VERSION = 2
_RESTORERS: dict[str, Callable[[str, Any, Any, Arrays], Any]] = {
    table_files.FORMAT: table_files.restore_table,
    linear.FORMAT: linear.restore_linear,
    snapshots.FORMAT: generations.restore_network,
    free_form.FORMAT: free_form.refuse_without_class,
}


class _Header(msgspec.Struct):
    """What every kind has. Each adds its own keys."""

    noise: float
    seed: int
    learner: dict[str, Any] | None  # `agent`, and every setting
    episodes: int
    game: GameSpec | None = None
    arcade: ArcadeSpec | None = None


@dataclass(frozen=True, eq=False)
class SavedAgent:
    name: str
    format: str
    game: GameSpec | ArcadeSpec
    noise: float
    seed: int
    content: dict[str, Any]
    arrays: Arrays
    path: Path | None = None
    learner: Learner | None = None  # if it was trained in this process

    @property
    def title(self) -> str:
        game = self.game
        return game.title if isinstance(game, GameSpec) else f"arcade {game.game.capitalize()}"

    @property
    def settings(self) -> dict[str, Any]:
        """With `agent`, and with `code` if that was a user's own."""
        return dict(self.content["learner"] or {})

    @property
    def fits_any_board(self) -> bool:
        return self.format in (linear.FORMAT, free_form.FORMAT) or isinstance(self.game, ArcadeSpec)

    def policy(self, env: Environment) -> Any:
        if self.learner and self.format == free_form.FORMAT:  # so its class is at hand
            policy: Any = self.learner.algorithm.policy(env, self.learner.settings)
            policy.restore(self.name, self.content)
            return policy
        with _blaming(self.path):
            return _RESTORERS[self.format](self.name, env, self.content, self.arrays)

    def save(self, path: Path, *, overwrite: bool) -> None:
        kind = Format(self.format, VERSION)
        write_archive(path, kind, self.content, self.arrays, overwrite=overwrite)


def snapshot_of(learner: Learner, name: str = "This agent") -> SavedAgent:
    env, algorithm, checkpoint = learner.env, learner.algorithm, learner.checkpoint()
    content = {
        "game" if isinstance(env.spec, GameSpec) else "arcade": env.spec,
        "noise": env.noise,
        "seed": env.seed,
        "learner": algorithm.stored(learner.settings),
        "episodes": learner.episodes,
        **checkpoint.header,
    }
    plain = msgspec.json.decode(msgspec.json.encode(content))
    return SavedAgent(
        name,
        checkpoint.format,
        env.spec,
        env.noise,
        env.seed,
        plain,
        checkpoint.arrays,
        None,
        learner,
    )


def agent_destination(learner: Learner, path: Path | None = None, **options: Any) -> Destination:
    name = re.sub(r"\W+", "-", learner.algorithm.name)
    return Destination(path, f"agents/{name}-{{}}.agent", **options)


def load_agent(path: Path, name: str | None = None) -> SavedAgent:
    kind, content, arrays = read_any(path, [Format(name, VERSION) for name in _RESTORERS])
    with _blaming(path):
        if kind == Format(snapshots.FORMAT, 1):
            content = _policy_from_version_1(content)
        header = msgspec.convert(content, _Header)
        game = header.game or header.arcade
        if game is None or (header.arcade and game.game not in ARCADE_GAMES):
            raise ValueError("it names no game")
        require_seed(header.seed)
        if isinstance(game, ArcadeSpec):
            game = game.without_code()
    name = name or printable(path.name)
    return SavedAgent(name, kind.name, game, header.noise, header.seed, content, arrays, path)


@contextmanager
def _blaming(path: Path | None) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (ValueError, KeyError, TypeError) as error:  # msgspec's errors are among these
        raise InputError(f"{path} is damaged: {error}") from None


def _policy_from_version_1(content: dict[str, Any]) -> dict[str, Any]:
    """Version 1 of the other two kinds reads as it stands."""
    place, settings = dict(content.pop("venue")), content.pop("settings")
    if (kind := place.pop("type")) == "grid":
        content |= {key: place[key] for key in ("game", "noise", "features")}
    else:
        content |= {"arcade": {"game": kind, **place}, "noise": 0.0}
    names = {"algorithm": "agent", "learning_rate": "alpha", "episodes": "batch"}
    return content | {"learner": {names.get(key, key): value for key, value in settings.items()}}
