"""What a request means when its agent is a class of the user's own."""

from collections.abc import Mapping
from typing import Any

from lookaround_play.core.errors import InputError
from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.games.grid import STEP_LIMIT
from lookaround_play.learning.agents import Agent
from lookaround_play.learning.own import SETTINGS, OwnClass, OwnLearner, OwnSpec, Player


def own_learner(own: OwnClass, env: GridEnvironment, options: Mapping[str, Any]) -> OwnLearner:
    """Options win over the settings that the class gives itself, and those over the usual ones."""
    if not own.has("learn"):
        raise InputError(f"{own.name} has no learn() method. Add one, or use `evaluate`.")
    player = Player(own, env)
    settings: dict[str, Any] = {name: player.setting(name) for name in SETTINGS} | dict(options)
    return OwnLearner(env, OwnSpec(f"{own.path}:{own.name}", **settings))


def ready_own_agent(own: OwnClass, env: GridEnvironment, options: Mapping[str, Any]) -> Agent:
    """A learner has the usual training first: untrained, its score would say nothing."""
    if not own.has("learn"):
        return Player(own, env)
    learner = own_learner(own, env, options)
    learner.run(learner.usual_episodes * STEP_LIMIT, learner.usual_episodes)
    return learner.named(f"{own.name} (trained for {learner.episodes:,} episodes)")
