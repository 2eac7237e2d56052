"""Score a policy learner, or anything that plays an arcade game, as `runs` scores the others."""

import time

from lookaround_play.chance import Stream, generator
from lookaround_play.lab.policy_request import Performer
from lookaround_play.lab.runs import Progress, Report, no_progress
from lookaround_play.learning.policy.rollouts import Score, evaluate
from lookaround_play.learning.policy.training import PolicyLearner

NOTHING_TO_IMITATE = "No training episode was won, so there was nothing to imitate."


def training_report(learner: PolicyLearner, test: Score) -> Report:
    return _report(test, learner.seconds)._replace(episodes=learner.episodes, steps=learner.steps)


def evaluate_performer(
    performer: Performer, episodes: int, seed: int, progress: Progress = no_progress
) -> tuple[Score, Report]:
    began, rng = time.perf_counter(), generator(seed, Stream.TESTING)
    score = evaluate(performer.simulator, performer.actor, episodes, rng, progress)
    return score, _report(score, time.perf_counter() - began)


def _report(score: Score, seconds: float) -> Report:
    return Report(
        score.episodes, score.steps, seconds, score.mean_reward, score.win_rate, score.loss_rate
    )
