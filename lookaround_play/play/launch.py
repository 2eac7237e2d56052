"""From options to the match that they ask for."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from lookaround_play.core.chance import require_seed
from lookaround_play.core.errors import InputError, printable, require_between
from lookaround_play.core.names import find_name
from lookaround_play.games.arcade import levels
from lookaround_play.learning.class_policy import ClassPlayer
from lookaround_play.learning.free_form import FreeForm
from lookaround_play.learning.learner import StepLearner
from lookaround_play.learning.policies import ValuePolicy
from lookaround_play.learning.settings import DEFAULT_DISCOUNT
from lookaround_play.play.human.breakout import BreakoutMatch
from lookaround_play.play.human.campaign import Campaign
from lookaround_play.play.human.grid import HumanMatch, is_small
from lookaround_play.play.human.pong import MOST_POINTS, POINTS, PongMatch, Side
from lookaround_play.play.match import Match
from lookaround_play.play.watch.evaluation import ValueEvaluation
from lookaround_play.play.watch.guard import Guarded
from lookaround_play.play.watch.network import GenerationTraining, NetworkEvaluation
from lookaround_play.play.watch.spectator import Spectator
from lookaround_play.play.watch.steps import StepTraining
from lookaround_play.run.agents import HUMAN, PERSON, RANDOM, find_player, spell_player
from lookaround_play.run.opening import Training, open_policy, open_training
from lookaround_play.run.options import Options


def open_match(
    options: Options,
    *,
    watch: bool = False,
    points: int | None = None,
    train: Callable[[Options], Training] | None = None,
) -> Match:
    """A learner is trained by `train`, and then plays. Without that it is watched learning."""
    options = with_person(options, watch=watch)
    if options.player is PERSON:
        _refuse_learning(options, "you are playing. Add --agent or --watch")
    if needs_person(options):
        if watch:
            raise InputError("--watch does not apply: nobody learns when a person plays.")
        if options.seed is None:  # never the same game twice
            options = replace(options, seed=secrets.randbits(32))

    if _is_arcade_match(options, points):
        _refuse_learning(options, "nobody is learning in this match")
        require_seed(options.seed or 0)
        return _ARCADE_MATCHES[replace(options, opponent=None).arcade_spec().game](options, points)
    if points is not None:
        raise InputError("--points does not apply: it is for a match of arcade Pong.")
    if options.player is PERSON:
        return _on_a_grid(options)
    screen, algorithm = _agent_screen(options, None if watch else train), options.player.algorithm
    return Guarded(screen, algorithm.code) if algorithm and algorithm.code else screen


def with_person(options: Options, *, watch: bool) -> Options:
    """On screen, no `--agent` means that you play, unless there is a learner to watch."""
    return replace(options, agent=HUMAN) if options.agent is None and not watch else options


def needs_person(options: Options) -> bool:
    return options.player is PERSON or options.against_person


def _agent_screen(options: Options, train: Callable[[Options], Training] | None) -> Spectator:
    """The one place that picks a screen: for learning or play, and Q-values or a network."""
    policy: Any
    if not options.player.learns or (train and options.resume):
        options.refuse("episodes", because="this agent plays until you quit")
        policy, saved = open_policy(options), options.player.saved
        gamma = saved.settings.get("gamma", DEFAULT_DISCOUNT) if saved else options.discount
    elif train:
        learner = train(options).learner
        policy, gamma = learner.policy(learner.env), learner.settings.gamma
    else:
        learner, episodes = open_training(options)
        if isinstance(learner, StepLearner):
            return StepTraining(learner, options.episodes)
        return GenerationTraining(learner, episodes)  # type: ignore[arg-type]
    if isinstance(policy, ValuePolicy):
        return ValueEvaluation(policy, gamma, bare=options.player.name == RANDOM)
    return NetworkEvaluation(policy)


def _refuse_learning(options: Options, because: str) -> None:
    options.refuse_learning(because)
    options.refuse("episodes", because=because)


def _is_arcade_match(options: Options, points: int | None) -> bool:
    """Whether this is a whole arcade match. A network alone is shown with its policy instead."""
    if not options.in_arcade:
        return False
    if options.player.saved or isinstance(options.player.algorithm, FreeForm):
        return options.against_person or points is not None
    return options.against_person or (
        "arcade" in options.player.boards and not options.player.algorithm
    )


def _pong(options: Options, points: int | None) -> Match:
    require_between("--points", points := POINTS if points is None else points, 1, MOST_POINTS)
    agent = _agent_side(options, "pong")
    if not options.against_person:
        left, person = _side(options.opponent or "follow", "pong", HUMAN), "you"
    else:
        left, person = (Side("you"), "") if agent else (Side("Left"), "Right")
    match = PongMatch(agent or Side(person), left, options.seed or 0, points)
    players = left.player, agent and agent.player
    codes = (player.code for player in players if isinstance(player, ClassPlayer))
    return Guarded(match, code) if (code := next(codes, None)) else match


def _breakout(options: Options, points: int | None) -> Match:
    options.refuse("opponent", because="Breakout has no opponent")
    if points is not None:
        raise InputError("--points does not apply: Breakout is played for lives.")
    name, player = _agent_side(options, "breakout") or Side("")
    # A shipped level is followed by the later ones. A file is a game of its own.
    layout = options.layout or levels.SHIPPED[0]
    first = find_name(layout, levels.SHIPPED)
    names = levels.SHIPPED[levels.SHIPPED.index(first) :] if first else [layout]
    return BreakoutMatch([*map(levels.find_level, names)], options.seed or 0, player, name)


_ARCADE_MATCHES = {"pong": _pong, "breakout": _breakout}


def _agent_side(options: Options, game: str) -> Side | None:
    return None if options.player is PERSON else _side(str(options.agent), game)


def _side(typed: str, game: str, *others: str) -> Side:
    player = spell_player(typed, game, *others)
    name = player if isinstance(player, str) else printable(player.name)
    return Side(name, find_player(typed, game))


def _on_a_grid(options: Options) -> Match:
    if not (options.layout or options.noise):
        options = replace(options, layout=options.game_spec().entry.campaign_layout or None)
    env = options.grid()
    if env.spec.entry.campaign_layout and not (env.noise or is_small(env.game)):
        return Campaign(env, keep_opponent=options.opponent is not None)
    return HumanMatch(env)
