"""From options to a learner that is ready to train, or to a policy that is ready to play."""

from dataclasses import replace
from typing import NamedTuple

from lookaround_play.algorithms import MODULES
from lookaround_play.core.chance import Seed
from lookaround_play.core.errors import InputError, require_between
from lookaround_play.core.names import find_name
from lookaround_play.environments.arcade import SELF, ArcadeSpec
from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.learning import generations, snapshots
from lookaround_play.learning.free_form import FreeForm, FreeFormLearner
from lookaround_play.learning.learner import Learner, Policy
from lookaround_play.learning.network_policy import script_policy
from lookaround_play.learning.policies import optimal_policy, random_policy
from lookaround_play.run.agents import (
    OPTIMAL,
    PERSON,
    RANDOM,
    arcade_environment,
    built_in,
    built_in_name,
    player_names,
)
from lookaround_play.run.checkpoints import SavedAgent
from lookaround_play.run.options import GAME_OPTIONS, Options
from lookaround_play.run.training import train


class Training(NamedTuple):
    learner: Learner
    episodes: int  # it has finished when it has played this many in all


def open_training(options: Options, *, only_to_play: bool = False) -> Training:
    """A new learner, or a saved one that is to learn more."""
    saved = options.resumed or options.player.saved
    if saved and not isinstance(options.player.algorithm, FreeForm):
        return _resume(options, saved)
    algorithm, env = options.algorithm(), options.environment()
    if only_to_play and isinstance(algorithm, FreeForm) and isinstance(env, GridEnvironment):
        env.try_to_enumerate(quickly=True)  # a table is for its visits and its file
    settings, episodes = options.learner_settings(env)
    learner = algorithm.learner(env, settings, Seed(env.seed))
    if saved and isinstance(learner, FreeFormLearner):
        learner.resume(saved.name, saved.content)
    return Training(learner, episodes)


def open_policy(options: Options) -> Policy:
    """An agent that needs no training. A user's learner trains first, unless it resumes."""
    player = options.player
    if player.algorithm and player.algorithm.code:
        if not player.learns:
            env = options.environment()
            return player.algorithm.policy(env, options.learner_settings(env)[0])
        learner, episodes = open_training(replace(options, episodes=None), only_to_play=True)
        if not (saved := options.resumed):
            train(learner, episodes)
        policy = learner.policy()
        how = f"from {saved.name}" if saved else f"trained for {learner.episodes:,} episodes"
        policy.name = f"{learner.algorithm.title} ({how})"
        return policy
    if player.learns:
        raise InputError(
            f"{player.name} has to learn first. Run `train --agent {player.name} --out FILE`, "
            "then give --agent FILE."
        )
    if player is PERSON:
        raise InputError("A person plays on screen. Leave out the command and --agent.")
    options.refuse_learning("this agent is not learning", but=("gamma",) * (player.name == OPTIMAL))
    if find_name(options.opponent or "", [SELF]):
        raise InputError("--opponent self is for training. Name this agent as its own opponent.")

    env = options.environment()
    if player.saved:
        return player.saved.policy(env)  # type: ignore[no-any-return]
    if isinstance(env, GridEnvironment):
        if player.name not in (OPTIMAL, RANDOM):
            raise InputError(f"{player.name} plays the arcade games only. Give --layout arcade.")
        return (
            random_policy(env) if player.name == RANDOM else optimal_policy(env, options.discount)
        )
    if player.name not in env.scripts:
        players = ", ".join(player_names(env.kind))
        raise InputError(
            f"{player.name} cannot play an arcade game. Choose a saved policy, or: {players}."
        )
    return script_policy(player.name, env, env.scripts[player.name])


def _resume(options: Options, saved: SavedAgent) -> Training:
    stored = saved.settings
    name, users_own = str(stored.pop("agent", "")), stored.pop("code", None)
    if saved.format != snapshots.FORMAT and "attributes" not in saved.content:
        raise InputError(
            f"{saved.name} is trained already, and only a network or a class can go on training. "
            f"Use `evaluate`, or train one of: {', '.join(MODULES)}."
        )
    if not (options.resume and options.agent) and (users_own or not built_in_name(name)):
        raise InputError(
            f"{saved.name} was trained by {name}, and opening an agent never runs code. "
            f"Give --agent {name} --resume {saved.name}."
        )
    algorithm = options.algorithm() if options.resume and options.agent else built_in(name)
    if not isinstance(algorithm, generations.Generational):
        raise InputError(f"{saved.name} holds a network, which {algorithm.name} does not train.")
    because = "a saved agent goes on as it began. Give only --generations"
    options.refuse(*GAME_OPTIONS, "episodes", because=because)
    options.refuse_learning(because, but=("generations", "resume"))

    game = saved.game
    env = (
        arcade_environment(game, saved.seed)
        if isinstance(game, ArcadeSpec)
        else GridEnvironment(game, saved.noise, saved.seed)
    )
    settings = algorithm.settings().changed(stored)
    saved.policy(env)  # which checks the file
    learner = generations.resume(algorithm, env, settings, saved.content, saved.arrays)
    done = learner.now.generation
    more = learner.settings.generations - done
    if options.settings:
        more = learner.settings.changed(dict(options.settings)).generations
    elif more <= 0:
        raise InputError(
            f"{saved.name} has finished its training, at generation {done:,}. "
            "To train it further, add --generations COUNT."
        )
    require_between("--generations", more, 1, generations.MAX_GENERATIONS - done)
    learner.settings = replace(learner.settings, generations=done + more)
    return Training(learner, learner.episodes + more * learner.settings.batch)
