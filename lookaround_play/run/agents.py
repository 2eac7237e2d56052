"""Who is playing: the one reading of what `--agent` says."""

from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace as replace_spec

from lookaround_play.algorithms import MODULES
from lookaround_play.core.chance import Seed
from lookaround_play.core.errors import InputError, printable
from lookaround_play.core.names import CODE, find_name, named_file, require_name, suggestion
from lookaround_play.core.resources import shipped
from lookaround_play.core.storage import user_path
from lookaround_play.environments.arcade import ARCADE, ARCADE_GAMES, ArcadeEnvironment, ArcadeSpec
from lookaround_play.games.arcade.physics import Player
from lookaround_play.learning.class_policy import ClassPlayer, ClassPolicy
from lookaround_play.learning.free_form import FORMAT as CLASS_FORMAT
from lookaround_play.learning.free_form import FreeForm
from lookaround_play.learning.learner import Algorithm
from lookaround_play.learning.network_policy import NetworkPlayer
from lookaround_play.learning.own_code import berkeley_style, code_of_class, load_user_file
from lookaround_play.run.checkpoints import SavedAgent, load_agent
from lookaround_play.run.training import train

HUMAN, OPTIMAL, RANDOM = "human", "optimal", "random"
_class_players: dict[object, ClassPolicy] = {}  # so that each is trained once


class Agent(NamedTuple):
    name: str
    boards: tuple[str, ...]  # of "small", "large" and "arcade"; the first is its default
    summary: str = ""
    algorithm: Algorithm | None = None
    saved: SavedAgent | None = None
    file: Path | None = None  # that it was read from

    @property
    def learns(self) -> bool:
        return self.algorithm is not None and self.algorithm.learns


PERSON = Agent(HUMAN, ("arcade", "large", "small"), "Play it yourself.")
READY = {
    agent.name: agent
    for agent in (
        Agent(OPTIMAL, ("small",), "The best play for its discount, solved from the rules."),
        Agent(RANDOM, ("small", "large", "arcade")),
        Agent("predict", ("arcade",), "A script that works out the ball's path."),
        Agent("follow", ("arcade",), "A script that chases the ball."),
    )
}


@cache
def built_in(name: str) -> Algorithm:
    algorithm: Algorithm = import_module(f"lookaround_play.algorithms.{MODULES[name]}").ALGORITHM
    return replace(algorithm, name=name)


def built_ins() -> list[Algorithm]:
    return [*map(built_in, MODULES)]


def built_in_name(typed: str) -> str | None:
    """An algorithm also answers to its file's name: `reinforce` is `policy-gradient`."""
    return next(
        (name for name, module in MODULES.items() if find_name(typed, [name, module])), None
    )


@cache
def setting_names() -> tuple[str, ...]:
    """Of all the built-in algorithms."""
    return tuple(dict.fromkeys(name for each in built_ins() for name in each.settings().values()))


def shipped_agents(game: str = "*") -> dict[str, Path]:
    """The trained agents that come with the package, by name."""
    return {path.stem: path for path in sorted(shipped("assets").glob(f"agents/{game}/*.agent"))}


def ready_names() -> list[str]:
    """The agents that need no training."""
    return [*READY, *shipped_agents()]


def identify(typed: str | type | SavedAgent | Agent) -> Agent:
    """A known name wins over a file of that name, which `./name` still reaches."""
    if isinstance(typed, Agent):
        return typed
    if isinstance(typed, type):
        return _learning(FreeForm.of(typed, code_of_class(typed), typed.__name__))
    if isinstance(typed, SavedAgent):
        return _saved(typed)
    if name := built_in_name(typed):
        return _learning(built_in(name))
    if name := find_name(typed, [*READY, HUMAN]):
        return READY.get(name, PERSON)
    if name := find_name(typed, trained := shipped_agents()):
        return _saved(load_agent(trained[name], name))
    if code := CODE.fullmatch(typed):
        return _learning(_users_algorithm(user_path(code["file"]).resolve(), code["name"]))
    if path := named_file(typed):
        return _saved(load_agent(path))
    raise InputError(
        f"Unknown agent '{typed}'. {suggestion(typed, [*MODULES, *ready_names()])}"
        f"To train: {', '.join(MODULES)}. Ready to play: {', '.join(ready_names())}, or a file."
    )


def _learning(algorithm: Algorithm) -> Agent:
    file = algorithm.code.path if algorithm.code else None
    return Agent(algorithm.name, algorithm.boards, algorithm.summary, algorithm, file=file)


def _saved(saved: SavedAgent) -> Agent:
    boards = ("arcade",) if isinstance(saved.game, ArcadeSpec) else ("small",)
    return Agent(saved.name, boards, saved=saved, file=saved.path)


def _users_algorithm(path: Path, class_name: str | None) -> Algorithm:
    """`FILE.py` holds an `ALGORITHM`, as ours do. `FILE.py:CLASS` is a class of any form."""
    module, code = load_user_file(path)
    name, found = printable(path.name), getattr(module, class_name or "ALGORITHM", None)
    if isinstance(found, Algorithm):
        return replace(found, title=name, name=name, code=code)
    if class_name and isinstance(found, type):
        return FreeForm.of(found, code, f"{name}:{class_name}")
    classes = (key for key, kind in vars(module).items() if isinstance(kind, type))
    written = [key for key in classes if getattr(module, key).__module__ == module.__name__]
    if not class_name and any(hasattr(getattr(module, key), "getAction") for key in written):
        raise berkeley_style(name)
    choices = " or ".join(f"{name}:{key}" for key in written)
    fault = f"{name} has no class {class_name}" if class_name else "Name the class too"
    raise InputError(
        f"{fault}. Give --agent {choices or 'FILE.py:CLASS'}, "
        "or define ALGORITHM in the file, as `algorithm copy` does."
    )


def player_names(game: str) -> list[str]:
    """The scripts and the shipped agents that can take a paddle in arcade `game`."""
    return [*ARCADE_GAMES[game].scripts, *shipped_agents(game)]


def spell_player(typed: str, game: str, *others: str) -> str | Path:
    """One of `player_names` or of `others`, in its usual spelling, or else a file."""
    if code := CODE.fullmatch(typed):
        return Path(f"{user_path(code['file']).resolve()}:{code['name'] or ''}")
    known = [*player_names(game), *others]
    return (
        find_name(typed, known)
        or named_file(typed)
        or require_name(f"player of arcade {game.capitalize()}", typed, known)
    )


def find_player(typed: str, game: str) -> Player:
    """Who is to take a paddle in arcade `game`: a script, a shipped or saved agent, or a class."""
    if CODE.fullmatch(typed):
        return _class_player(typed, game)
    spelt, kind = spell_player(typed, game), ARCADE_GAMES[game]
    if spelt in kind.scripts:
        return kind.scripts[str(spelt)]
    saved = load_agent(shipped_agents(game)[spelt] if isinstance(spelt, str) else spelt)
    if not isinstance(saved.game, ArcadeSpec) or saved.game.game != game:
        raise InputError(f"{spelt} was trained on {saved.title}, so it cannot play arcade {game}.")
    if saved.format == CLASS_FORMAT:
        raise InputError(f"{spelt} holds no code. Name its class, which is then trained afresh.")
    alone = ArcadeSpec(game, saved.game.layout, saved.game.drawing, kind.default_opponent)
    policy = saved.policy(arcade_environment(alone, saved.seed))
    return NetworkPlayer(policy.network, policy.vector)


def _class_player(typed: str, game: str) -> Player:
    """One that learns is trained first, against the usual opponent."""
    algorithm, usual = identify(typed).algorithm, ARCADE_GAMES[game].default_opponent
    if not isinstance(algorithm, FreeForm):
        raise InputError(f"{typed} has to learn first. Run `train --out FILE`, and give that FILE.")
    if (key := (typed, algorithm.code and algorithm.code.digest)) not in _class_players:
        env = arcade_environment(ARCADE_GAMES[game].spec_of(ARCADE), 0)
        env = arcade_environment(replace_spec(env.spec, opponent=usual, test_opponent=usual), 0)
        settings, episodes = algorithm.plan(algorithm.choose_settings(env, {}), None, {})
        if algorithm.learns:
            train(learner := algorithm.learner(env, settings, Seed(0)), episodes)
        _class_players[key] = (
            learner.policy() if algorithm.learns else algorithm.policy(env, settings)
        )
    return ClassPlayer(_class_players[key])


def arcade_environment(spec: ArcadeSpec, seed: int) -> ArcadeEnvironment:
    return ARCADE_GAMES[spec.game](spec, seed, lambda typed: find_player(typed, spec.game))
