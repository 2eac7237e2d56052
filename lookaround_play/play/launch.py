"""From a request to the match that it asks for."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from lookaround_play.lab.request import LEARNING_OPTIONS, Request
from lookaround_play.learning.learner import Learner
from lookaround_play.play.exhibition import Exhibition
from lookaround_play.play.human import HumanMatch
from lookaround_play.play.match import Match
from lookaround_play.play.watch import Watch


def open_match(request: Request, *, watch: bool, train: Callable[[Learner], object]) -> Match:
    """`train` is called on a learner that has to learn before it can be seen to play."""
    if request.agent is None and not watch:
        request.refuse(
            *LEARNING_OPTIONS, "episodes", because="you are playing. Add --agent or --watch"
        )
        if request.seed is None:  # a person should not meet the same ghosts every time
            request = replace(request, seed=secrets.randbits(32))
        return HumanMatch(request.arena(small=bool(request.noise)))
    if not request.learns:
        request.refuse("episodes", because="this agent plays until you quit")
        return Exhibition(*request.ready_agent(), request.discount())
    learner = request.new_learner()
    if watch:
        return Watch(type(learner), learner.arena, learner.spec, request.episodes)
    train(learner)
    return Exhibition(learner.agent, learner.arena, learner.spec.gamma)
