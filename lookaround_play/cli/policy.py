"""What `train` does for the policy learners."""

import shlex
import sys
import time
from pathlib import Path

from lookaround_play.cli.output import print_facts, print_json, progress_bar
from lookaround_play.cli.reports import effort, results
from lookaround_play.cli.saving import check_destination
from lookaround_play.core.errors import printable
from lookaround_play.learning.policy.rollouts import Score
from lookaround_play.learning.policy.saved import keep_agent, save_agent
from lookaround_play.learning.policy.training import TEST_EPISODES, PolicyLearner, final_test, train
from lookaround_play.learning.policy.venues import GridVenue, PongVenue
from lookaround_play.render.words import counted
from lookaround_play.run.policy_request import Session, open_session
from lookaround_play.run.reports import NOTHING_TO_IMITATE, imitated_nothing, training_report
from lookaround_play.run.request import Request

CHECKPOINT_SECONDS = 10
GOES_IN_CIRCLES = (
    "The test takes only the likeliest moves, and those go round in circles. "
    "More --generations or a larger --batch may mend that."
)


def train_policy(
    request: Request, out: Path | None = None, *, force: bool = False, json: bool = False
) -> Session:
    """Train, test and report. Returns the session as it ended."""
    session = open_session(request)
    resumed = request.player.file
    if not (out and resumed and out.resolve() == resumed.resolve()):  # it may go on in place
        check_destination(out, request.files(), force=force)
    learner, score = _train_and_test(session, out)

    venue, report = session.venue, training_report(learner, score)
    if unchanged := imitated_nothing(session.learner, learner):
        print(NOTHING_TO_IMITATE, file=sys.stderr)
    elif isinstance(venue, GridVenue) and score.draw_rate > 0.5:
        print(GOES_IN_CIRCLES, file=sys.stderr)
    if json:
        print_json(report._asdict() | {"generations": learner.generation})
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


def _train_and_test(session: Session, out: Path | None) -> tuple[PolicyLearner, Score]:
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
        return learner, final_test(learner, simulators.testing, TEST_EPISODES)
    except KeyboardInterrupt:
        if learner.generation > first:
            if out:
                save_agent(venue, learner, out, overwrite=True)
            path = printable(shlex.quote(str(out or keep_agent(venue, learner))))
            print(
                f"Stopped after generation {learner.generation:,}, and saved to {path}",
                file=sys.stderr,
            )
            if learner.generation < first + generations:
                print(
                    f"To go on: lookaround-play train --agent {path} --out {path}", file=sys.stderr
                )
        raise
