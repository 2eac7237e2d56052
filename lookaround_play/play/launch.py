"""From a request to the match that it asks for."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from lookaround_play.chance import require_seed
from lookaround_play.errors import InputError, printable, require_between
from lookaround_play.games.arcade import levels
from lookaround_play.games.catalog import is_arcade
from lookaround_play.lab.policy_request import Session, chosen_venue, concerns_policies
from lookaround_play.lab.request import LEARNING_OPTIONS, POLICY_OPTIONS, Request
from lookaround_play.learning.learner import Learner
from lookaround_play.learning.policy.saved import SCRIPTS, find_player, shipped_agents
from lookaround_play.learning.policy.venues import BreakoutVenue
from lookaround_play.names import find_name, require_name
from lookaround_play.play.breakout import BreakoutMatch
from lookaround_play.play.campaign import Campaign
from lookaround_play.play.exhibition import Exhibition
from lookaround_play.play.human import HumanMatch, is_small
from lookaround_play.play.match import Match
from lookaround_play.play.policy_watch import open_policy_match
from lookaround_play.play.pong import MOST_POINTS, POINTS, PongMatch, Side
from lookaround_play.play.watch import Watch

HUMAN = "human"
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
    if request.agent is None and not watch:
        request.refuse(*_AGENT_OPTIONS, because="you are playing. Add --agent or --watch")
    if needs_person(request, watch=watch) and request.seed is None:  # never the same game twice
        request = replace(request, seed=secrets.randbits(32))

    if watch and _is_human(request.opponent):
        raise InputError("--watch does not apply: nobody learns against a person. Leave it out.")
    if _is_rally(request, watch, points):
        return _rally(request, points)
    if points is not None:
        raise InputError("--points does not apply: it is for a match of arcade Pong.")
    if request.agent is None and not watch:
        return _on_a_grid(request)
    if concerns_policies(request):
        return open_policy_match(request, train=None if watch else train_policy)
    if not request.learns:
        request.refuse("episodes", because="this agent plays until you quit")
        return Exhibition(*request.ready_agent(), request.discount())
    learner = request.new_learner()
    if watch or train is None:
        return Watch(type(learner), learner.arena, learner.spec, request.episodes)
    train(learner)
    return Exhibition(learner.agent, learner.arena, learner.spec.gamma)


def needs_person(request: Request, *, watch: bool) -> bool:
    return (request.agent is None and not watch) or _is_human(request.opponent)


def _is_human(name: str | None) -> bool:
    return bool(find_name(name or "", [HUMAN]))


def _is_rally(request: Request, watch: bool, points: int | None) -> bool:
    """Whether this is a whole arcade match. A network alone is shown with its policy instead."""
    if request.layout is not None and not is_arcade(request.layout):
        return False
    if _is_human(request.opponent) or find_name(request.agent or "", ("follow", "predict")):
        return request.game is None or bool(find_name(request.game, SCRIPTS))
    if request.agent is None and not watch:
        on_grid = request.noise or find_name((request.opponent or "").split(":")[0], ["following"])
        return bool(request.layout or (find_name(request.game or "", SCRIPTS) and not on_grid))
    if points is not None:
        return request.agent is not None and concerns_policies(request)
    return bool(request.layout and find_name(request.agent or "", ["random"]))


def _rally(request: Request, points: int | None) -> Match:
    request.refuse(*_AGENT_OPTIONS, because="nobody is learning in this match")
    require_seed(seed := request.seed or 0)
    venue = chosen_venue(replace(request, opponent=None))
    if isinstance(venue, BreakoutVenue):
        request.refuse("opponent", because="Breakout has no opponent")
        if points is not None:
            raise InputError("--points does not apply: Breakout is played for lives.")
        name, player = _side(request.agent, "breakout") if request.agent else Side("")
        return BreakoutMatch(_levels_from(request.layout or levels.SHIPPED[0]), seed, player, name)

    require_between("--points", points := POINTS if points is None else points, 1, MOST_POINTS)
    if not _is_human(request.opponent):
        left, person = _side(request.opponent or "follow", "pong", HUMAN), "you"
    elif request.agent:
        left, person = Side("you"), ""
    else:
        left, person = Side("Left"), "Right"
    right = _side(request.agent, "pong") if request.agent else Side(person)
    return PongMatch(right, left, seed, points)


def _side(typed: str, game: str, *others: str) -> Side:
    known, path = [*SCRIPTS[game], *shipped_agents(game), *others], Path(typed).expanduser()
    if not path.is_file() and path.name == typed and (":" in typed or not path.suffix):
        typed = require_name(f"player of arcade {game.capitalize()}", typed, known)
    return Side(find_name(typed, known) or printable(path.stem), find_player(typed, game))


def _levels_from(layout: str) -> list[levels.Level]:
    """A shipped level is followed by the later ones. A file is a game of its own."""
    if first := find_name(layout, levels.SHIPPED):
        return [*map(levels.shipped_level, levels.SHIPPED[levels.SHIPPED.index(first) :])]
    return [levels.read_level(Path(layout).expanduser())]


def _on_a_grid(request: Request) -> Match:
    if not (request.layout or request.noise) and find_name(request.game or "pacman", ["pacman"]):
        request = replace(request, layout=FULL_MAZE)
    arena = request.arena()
    if arena.spec.game == "pacman" and not arena.noise and not is_small(arena.game):
        return Campaign(arena, keep_opponent=request.opponent is not None)
    return HumanMatch(arena)
