"""From a request to the match that it asks for."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from lookaround_play.core.chance import require_seed
from lookaround_play.core.errors import InputError, printable, require_between
from lookaround_play.core.names import find_name
from lookaround_play.games.arcade import levels
from lookaround_play.learning.learner import Learner
from lookaround_play.learning.policy.saved import find_player, spelt_player
from lookaround_play.learning.policy.venues import BreakoutVenue
from lookaround_play.play.human.breakout import BreakoutMatch
from lookaround_play.play.human.campaign import Campaign
from lookaround_play.play.human.grid import HumanMatch, is_small
from lookaround_play.play.human.pong import MOST_POINTS, POINTS, PongMatch, Side
from lookaround_play.play.match import Match
from lookaround_play.play.watch.exhibition import Exhibition
from lookaround_play.play.watch.policy_watch import open_policy_match
from lookaround_play.play.watch.steps import Watch
from lookaround_play.run.players import HUMAN, Kind
from lookaround_play.run.policy_request import Session, arcade_venue
from lookaround_play.run.request import LEARNING_OPTIONS, POLICY_OPTIONS, Request

FULL_MAZE = "full"
_AGENT_OPTIONS = (*LEARNING_OPTIONS, *POLICY_OPTIONS, "episodes")


def open_match(
    request: Request,
    *,
    watch: bool = False,
    points: int | None = None,
    train: Callable[[Learner], object] | None = None,
    train_policy: Callable[[Request], Session] | None = None,
) -> Match:
    """A learner is trained by one of the `train` calls first; without them it is watched."""
    request = with_person(request, watch=watch)
    playing = request.player.kind is Kind.PERSON
    if playing:
        request.refuse(*_AGENT_OPTIONS, because="you are playing. Add --agent or --watch")
    if needs_person(request):
        if watch:
            raise InputError("--watch does not apply: nobody learns when a person plays.")
        if request.seed is None:  # never the same game twice
            request = replace(request, seed=secrets.randbits(32))

    if _is_rally(request, points):
        return _rally(request, points)
    if points is not None:
        raise InputError("--points does not apply: it is for a match of arcade Pong.")
    if playing:
        return _on_a_grid(request)
    if request.simulated:
        return open_policy_match(request, train=None if watch else train_policy)
    if not request.player.learns:
        request.refuse("episodes", because="this agent plays until you quit")
        return Exhibition(*request.ready_agent(), request.discount())
    learner = request.new_learner()
    if watch or train is None:
        return Watch(type(learner), learner.env, learner.spec, request.episodes)
    train(learner)
    return Exhibition(learner.agent, learner.env, learner.spec.gamma)


def with_person(request: Request, *, watch: bool) -> Request:
    """On screen, no `--agent` means that you play, unless there is a learner to watch."""
    return replace(request, agent=HUMAN) if request.agent is None and not watch else request


def needs_person(request: Request) -> bool:
    return request.player.kind is Kind.PERSON or request.against_person


def _is_rally(request: Request, points: int | None) -> bool:
    """Whether this is a whole arcade match. A network alone is shown with its policy instead."""
    if not request.in_arcade:
        return False
    if request.player.kind is Kind.SAVED_POLICY:
        return request.against_person or points is not None
    return request.player.kind in (Kind.PERSON, Kind.SCRIPT, Kind.RANDOM) or request.against_person


def _rally(request: Request, points: int | None) -> Match:
    request.refuse(*_AGENT_OPTIONS, because="nobody is learning in this match")
    require_seed(seed := request.seed or 0)
    agent = None if request.player.kind is Kind.PERSON else request.agent
    venue = arcade_venue(replace(request, opponent=None))
    if isinstance(venue, BreakoutVenue):
        request.refuse("opponent", because="Breakout has no opponent")
        if points is not None:
            raise InputError("--points does not apply: Breakout is played for lives.")
        name, player = _side(agent, "breakout") if agent else Side("")
        return BreakoutMatch(_levels_from(request.layout or levels.SHIPPED[0]), seed, player, name)

    require_between("--points", points := POINTS if points is None else points, 1, MOST_POINTS)
    if not request.against_person:
        left, person = _side(request.opponent or "follow", "pong", HUMAN), "you"
    elif agent:
        left, person = Side("you"), ""
    else:
        left, person = Side("Left"), "Right"
    right = _side(agent, "pong") if agent else Side(person)
    return PongMatch(right, left, seed, points)


def _side(typed: str, game: str, *others: str) -> Side:
    player = spelt_player(typed, game, *others)
    name = player if isinstance(player, str) else printable(player.name)
    return Side(name, find_player(typed, game))


def _levels_from(layout: str) -> list[levels.Level]:
    """A shipped level is followed by the later ones. A file is a game of its own."""
    if first := find_name(layout, levels.SHIPPED):
        return [*map(levels.shipped_level, levels.SHIPPED[levels.SHIPPED.index(first) :])]
    return [levels.find_level(layout)]


def _on_a_grid(request: Request) -> Match:
    if not (request.layout or request.noise) and find_name(request.game or "pacman", ["pacman"]):
        request = replace(request, layout=FULL_MAZE)
    env = request.env()
    if env.spec.game == "pacman" and not env.noise and not is_small(env.game):
        return Campaign(env, keep_opponent=request.opponent is not None)
    return HumanMatch(env)
