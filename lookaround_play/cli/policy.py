"""What `train` and `evaluate` do for the arcade games and the policy learners."""

import shlex
import sys
import time
from pathlib import Path

from lookaround_play.cli.output import print_facts, print_json, progress_bar
from lookaround_play.cli.reports import effort, print_evaluation, results
from lookaround_play.errors import printable
from lookaround_play.lab.policy_request import Session, open_session, ready_performer
from lookaround_play.lab.policy_runs import NOTHING_TO_IMITATE, evaluate_performer, training_report
from lookaround_play.lab.request import Request
from lookaround_play.lab.runs import DEFAULT_EPISODES
from lookaround_play.learning.policy.saved import keep_agent, save_agent
from lookaround_play.learning.policy.training import TEST_EPISODES, PolicyLearner, final_test, train
from lookaround_play.learning.policy.venues import PongVenue
from lookaround_play.play.words import counted
from lookaround_play.storage import require_writable

CHECKPOINT_SECONDS = 10


def train_policy(
    request: Request, out: Path | None = None, *, force: bool = False, json: bool = False
) -> Session:
    """Train, test and report. Returns the session as it ended."""
    session = open_session(request)
    if out:
        resumed_in_place = out.resolve() == Path(request.agent or "").expanduser().resolve()
        require_writable(out, overwrite=force or resumed_in_place)
    learner = _train_with_checkpoints(session, out)

    venue = session.venue
    score = final_test(learner, session.simulators.testing, TEST_EPISODES)
    report = training_report(learner, score)
    unchanged = learner.adam.steps == session.learner.adam.steps
    if unchanged and learner.settings.failure_weight == 0:
        print(NOTHING_TO_IMITATE, file=sys.stderr)
    if json:
        print_json(
            report._asdict() | {"generations": learner.generation, "draw_rate": score.draw_rate}
        )
    else:
        rival = f" against {printable(venue.test_opponent)}" if isinstance(venue, PongVenue) else ""
        facts = {"Trained": f"{counted(learner.generation, 'generation')}, {effort(report)}"}
        if learner.settings.keep_best and learner.best and not unchanged:
            facts["Kept"] = f"generation {learner.best.generation:,}, the best in the checks"
        facts["Tested"] = f"greedily, on {score.episodes:,} fresh episodes{rival}"
        print_facts(f"{learner.settings.title} on {venue.title}", facts | results(report))
        if out:
            print(f"Saved to {printable(str(out))}")
    return session._replace(learner=learner, generations=0)


def evaluate_policy(request: Request, *, json: bool = False) -> None:
    performer, episodes = ready_performer(request), request.episodes or DEFAULT_EPISODES
    with progress_bar("Playing", episodes) as progress:
        score, report = evaluate_performer(performer, episodes, request.seed or 0, progress)
    if json:
        print_json(report._asdict() | {"draw_rate": score.draw_rate})
    else:
        print_evaluation(f"{performer.name} on {performer.venue.title}", report)


def _train_with_checkpoints(session: Session, out: Path | None) -> PolicyLearner:
    venue, simulators, learner, generations = session
    first, saved_at = learner.generation, time.monotonic()
    try:
        with progress_bar("Generations", generations) as progress:
            for generation in train(learner, simulators, generations):
                learner = generation.learner
                progress(learner.generation - first)
                if out and time.monotonic() - saved_at > CHECKPOINT_SECONDS:
                    save_agent(venue, learner, out, overwrite=True)
                    saved_at = time.monotonic()
        if out:
            save_agent(venue, learner, out, overwrite=True)
    except KeyboardInterrupt:
        if learner.generation > first:
            if out:
                save_agent(venue, learner, out, overwrite=True)
            path = printable(shlex.quote(str(out or keep_agent(venue, learner))))
            print(
                f"Stopped after generation {learner.generation:,}, and saved. To go on:\n"
                f"lookaround-play train --agent {path} --out {path}",
                file=sys.stderr,
            )
        raise
    return learner
