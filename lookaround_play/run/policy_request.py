"""What a request means when it is `simulated`: an arcade game, or a policy on any board."""

import dataclasses
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from lookaround_play.core.chance import require_seed
from lookaround_play.core.errors import InputError, require_between
from lookaround_play.core.names import find_name, require_name
from lookaround_play.games.arcade import levels
from lookaround_play.games.catalog import is_arcade
from lookaround_play.learning.policy import saved
from lookaround_play.learning.policy.courts import pushes
from lookaround_play.learning.policy.network import Network
from lookaround_play.learning.policy.rollouts import Actor, greedy
from lookaround_play.learning.policy.settings import (
    ALGORITHMS,
    MAX_GENERATIONS,
    PRESETS,
    Algorithm,
    Settings,
    preset,
)
from lookaround_play.learning.policy.simulator import VectorEnvironment
from lookaround_play.learning.policy.training import (
    PolicyLearner,
    Simulators,
    most_episodes,
    new_learner,
)
from lookaround_play.learning.policy.venues import SELF, BreakoutVenue, GridVenue, PongVenue, Venue
from lookaround_play.run.players import HUMAN, Kind
from lookaround_play.run.request import LEARNING_OPTIONS, POLICY_OPTIONS, Request

ARCADE = "arcade"
_ARCADE_PLAYERS = (Kind.POLICY_LEARNER, Kind.SAVED_POLICY, Kind.SCRIPT, Kind.RANDOM, Kind.PERSON)
_TABULAR_OPTIONS = ("exploration", "epsilon", "temperature")


class Session(NamedTuple):
    """Training that is ready to begin, or to go on."""

    venue: Venue
    simulators: Simulators
    learner: PolicyLearner
    generations: int  # still to come


class Performer(NamedTuple):
    """A player that needs no training, and where it is to play."""

    name: str
    venue: Venue
    simulator: VectorEnvironment
    actor: Actor
    network: Network | None = None


def chosen_venue(request: Request) -> Venue:
    if request.in_arcade:
        return arcade_venue(request)
    request.refuse("train_opponent", because="here it is for arcade Pong. Use --opponent")
    return GridVenue.of(request.env())


def arcade_venue(request: Request) -> PongVenue | BreakoutVenue:
    game = find_name(request.game or "", saved.SCRIPTS)
    if request.game is not None and not game:
        raise InputError(f"'{request.layout}' is an arcade court. Give --game pong or breakout.")
    request.refuse("noise", "rules", "slip", because="the arcade games have no such choice")
    layout = request.layout or ARCADE
    if game != "breakout" and find_name(layout, [ARCADE]):
        apart = request.train_opponent is not None
        trained = _rival(request.train_opponent if apart else request.opponent)
        tested = _rival(request.opponent if apart else None)
        if tested == SELF:
            raise InputError("A test against itself says nothing. Leave out --opponent.")
        return PongVenue(trained, tested)
    if game == "pong":
        raise InputError(f"'{layout}' is a Breakout level. Arcade Pong has one court: {ARCADE}.")
    request.refuse("opponent", "train_opponent", because="Breakout has no opponent")
    level = levels.find_level(layout)
    return BreakoutVenue(level.name, level.text)


def chosen_settings(request: Request, algorithm: Algorithm, venue: Venue) -> Settings:
    request.refuse(*_TABULAR_OPTIONS, because="a policy explores by sampling its own actions")
    settings = preset(
        algorithm,
        require_name("preset", "tuned" if request.preset is None else request.preset, PRESETS),
        venue.kind,
    )
    given = {
        "learning_rate": request.alpha,
        "gamma": request.gamma,
        "generations": request.generations,
        "episodes": request.batch,
        "failure_weight": request.failure_weight,
        "updates": request.updates,
        "baseline": request.baseline,
        "entropy": request.entropy,
    }
    settings = replace(
        settings, **{key: value for key, value in given.items() if value is not None}
    )
    settings.check()
    if total := request.episodes:
        if request.generations:
            request.refuse("batch", because="--episodes and --generations settle it")
            settings = replace(settings, episodes=-(-total // request.generations))
        else:
            batch = min(settings.episodes, total)
            settings = replace(settings, episodes=batch, generations=-(-total // batch))
    settings.check()
    return settings


def open_session(request: Request) -> Session:
    """A new learner, or a saved one that is to learn more."""
    kind, name, file, _ = request.player
    if kind is Kind.SAVED_POLICY and file:
        return _resume(request, file)
    if (algorithm := find_name(name, ALGORITHMS)) is None or file:
        fault = "cannot learn an arcade game" if request.in_arcade else "does not learn"
        raise InputError(f"{name} {fault}. Choose {' or '.join(ALGORITHMS)}.")
    require_seed(request.seed or 0)
    venue = chosen_venue(request)
    settings = chosen_settings(request, algorithm, venue)
    simulators = venue.simulators(settings.raw_state)
    most = most_episodes(settings, simulators.training)
    if settings.episodes > most and (request.batch or request.episodes):
        raise InputError(
            f"A generation of this game holds at most {most:,} episodes. Lower --batch."
        )
    settings = replace(settings, episodes=min(settings.episodes, most))
    learner = new_learner(settings, simulators.training, request.seed or 0)
    return Session(venue, simulators, learner, settings.generations)


def ready_performer(request: Request) -> Performer:
    kind, name, file, _ = request.player
    if request.in_arcade and kind not in _ARCADE_PLAYERS:
        players = ", ".join(saved.player_names(arcade_venue(request).kind))
        raise InputError(
            f"{name} cannot play an arcade game. Choose a saved policy, or: {players}."
        )
    request.player.require_trained()
    request.refuse(*LEARNING_OPTIONS, *POLICY_OPTIONS, because="this agent is not learning")
    require_seed(request.seed or 0)
    if find_name(request.opponent or "", [SELF]):
        raise InputError("--opponent self is for training. Name this agent as its own opponent.")
    if file:
        trained_in, learner = saved.load_agent(file)
        venue = _venue_like(request, trained_in, file)
        simulator = venue.simulators(learner.settings.raw_state).training
        return Performer(name, venue, simulator, greedy(learner.agent), learner.agent)

    if not request.in_arcade:
        raise InputError(f"{name} plays the arcade games only. Give --layout {ARCADE}.")
    venue = arcade_venue(request)
    script, simulator = saved.SCRIPTS[venue.kind][name], venue.simulators().training
    return Performer(
        name, venue, simulator, lambda states, seen, legal, rng: pushes(script, states, rng) + 1
    )


def _resume(request: Request, path: Path) -> Session:
    fixed = [name for name in (*LEARNING_OPTIONS, *POLICY_OPTIONS) if name != "generations"]
    request.refuse(
        *fixed, "game", "layout", "rules", "opponent", "slip", "noise", "seed", "episodes",
        because="a saved agent goes on as it began. Give only --generations",
    )  # fmt: skip
    venue, learner = saved.load_agent(path)
    more = request.generations
    if more is None:
        more = learner.settings.generations - learner.generation
    if request.generations is None and more <= 0:
        raise InputError(
            f"{request.player.name} has finished its training, at generation "
            f"{learner.generation:,}. To train it further, add --generations COUNT."
        )
    require_between("--generations", more, 1, MAX_GENERATIONS - learner.generation)
    settings = replace(learner.settings, generations=learner.generation + more)
    learner = dataclasses.replace(learner, settings=settings)
    return Session(venue, venue.simulators(learner.settings.raw_state), learner, more)


def _venue_like(request: Request, trained_in: Venue, path: Path) -> Venue:
    """Where a saved agent was trained, except where the request differs."""
    if isinstance(trained_in, GridVenue) and not is_arcade(request.layout or ""):
        env = request.arena_like(trained_in.game, trained_in.noise, trained_in.noise_seed)
        env.spec.require_board_of(trained_in.game, str(path))
        return GridVenue(env.spec, env.noise, env.seed, trained_in.features)
    asked = chosen_venue(
        dataclasses.replace(request, game=request.game or _arcade_game(trained_in))
    )
    if asked.kind != trained_in.kind:
        raise InputError(
            f"{path} was trained on {trained_in.title}. Leave out --game and --layout to use that."
        )
    return trained_in if asked.kind == "breakout" and request.layout is None else asked


def _arcade_game(venue: Venue) -> str | None:
    return None if isinstance(venue, GridVenue) else venue.kind


def _rival(typed: str | None) -> str:
    """A known name in its usual spelling, or a file's whole path, so that training can resume."""
    if find_name(typed or "", [HUMAN]):
        raise InputError(
            f"--opponent {HUMAN} is for a match on screen, such as "
            f"`lookaround-play --agent champion --opponent {HUMAN}`. Here, name an agent."
        )
    rival = saved.spelt_player("follow" if typed is None else typed, "pong", SELF)
    return rival if isinstance(rival, str) else str(rival.resolve())
