"""The game that plays itself beside the home screen's menu."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.games.catalog import is_arcade
from lookaround_play.learning.policies import ValuePolicy, optimal_policy
from lookaround_play.play.launch import open_match
from lookaround_play.play.match import Match
from lookaround_play.play.watch.evaluation import ValueEvaluation
from lookaround_play.run.options import Options


class _Script(ValuePolicy):
    def __init__(self, env: GridEnvironment, script: Callable[[Any, Any], list[float]]) -> None:
        self.name, self.env, self._script = "A script", env, script

    def values(self, state: Any) -> list[float]:
        return self._script(self.env.game, state)


def preview(options: Options) -> Match:
    """Competent play on the options' board. It may take a moment to open."""
    if is_arcade(options.layout or ""):
        rival = None if options.against_person else options.opponent
        return open_match(replace(options, agent="predict", opponent=rival))
    env, gamma = replace(options, noise=None).grid(), options.discount
    script = env.spec.entry.script
    policy = _Script(env, script) if script else optimal_policy(env, gamma)
    return ValueEvaluation(policy, gamma, bare=True)
