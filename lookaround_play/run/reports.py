"""One kind of `Report`, whether a table, a network or a script has played."""

import time

from lookaround_play.core.chance import Stream, generator
from lookaround_play.learning.policy import rollouts
from lookaround_play.learning.policy.training import PolicyLearner
from lookaround_play.run import runs
from lookaround_play.run.policy_request import ready_performer
from lookaround_play.run.request import Request
from lookaround_play.run.runs import Progress, Report, no_progress

NOTHING_TO_IMITATE = "No training episode was won, so there was nothing to imitate."


def evaluation_report(request: Request, progress: Progress = no_progress) -> tuple[str, Report]:
    """Score the request's agent. The text says who played, and where."""
    episodes = request.episodes or runs.DEFAULT_EPISODES
    if not request.simulated:
        agent, env = request.ready_agent()
        report = runs.evaluate(agent, env, episodes, progress)
        return f"{agent.name} on {env.full_title}", report
    name, venue, simulator, actor, _ = ready_performer(request)
    began, rng = time.perf_counter(), generator(request.seed or 0, Stream.TESTING)
    score = rollouts.evaluate(simulator, actor, episodes, rng, progress)
    return f"{name} on {venue.title}", _report(score, time.perf_counter() - began)


def training_report(learner: PolicyLearner, test: rollouts.Score) -> Report:
    return _report(test, learner.seconds)._replace(episodes=learner.episodes, steps=learner.steps)


def imitated_nothing(before: PolicyLearner, after: PolicyLearner) -> bool:
    return after.settings.failure_weight == 0 and after.adam.steps == before.adam.steps


def _report(score: rollouts.Score, seconds: float) -> Report:
    return Report(seconds=seconds, **score._asdict())
