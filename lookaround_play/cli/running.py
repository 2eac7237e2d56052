"""Train or evaluate under a progress bar, save the result, and say how it went."""

import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING

from lookaround_play.cli.output import print_facts, print_json, progress_bar, shell_line
from lookaround_play.core.errors import InputError, printable
from lookaround_play.learning.learner import Episodes, Learner
from lookaround_play.render.words import counted, number
from lookaround_play.run.checkpoints import agent_destination, snapshot_of
from lookaround_play.run.destination import Destination
from lookaround_play.run.opening import Training, open_policy, open_training
from lookaround_play.run.options import Options
from lookaround_play.run.training import (
    DEFAULT_EPISODES,
    Report,
    evaluate,
    final_test,
    final_test_size,
    train,
)

if TYPE_CHECKING:
    from lookaround_play.play.recording.recorder import Recording

CHECKPOINT_SECONDS = 10
GOES_IN_CIRCLES = (
    "The test takes only the likeliest moves, and those go round in circles. "
    "More --generations or a larger --batch may mend that."
)


def run_training(
    options: Options, out: Path | None = None, *, force: bool = False, json: bool = False
) -> Training:
    training = learner, episodes = open_training(options)
    resumed = (
        Path(options.resume) if options.resume else options.player.saved and options.player.file
    )
    destination = agent_destination(
        learner, out, force=force, inputs=options.files(), resumed=resumed
    )
    if out:
        snapshot_of(learner)  # if it cannot be saved, say so now
    _train_and_save(learner, episodes, destination)

    report, summary = final_test(learner), learner.summary()
    circles = summary.counts and learner.env.draws_are_loops and report.draw_rate > 0.5
    if warning := summary.warning or (circles and GOES_IN_CIRCLES):
        print(warning, file=sys.stderr)
    if json:
        print_json(report._asdict() | dict(summary.counts))
    else:
        counts = [counted(count, name.removesuffix("s")) for name, count in summary.counts.items()]
        tests = f"{final_test_size(learner):,} fresh episodes{learner.env.test_note}"
        facts = {"Trained": ", ".join([*counts, _effort(report)]), **summary.facts}
        title = f"{learner.algorithm.describe(learner.settings)} on {learner.env.full_title}"
        print_facts(title, facts | {"Tested": f"greedily, on {tests}"} | _results(report))
        for heading, lines in summary.sections.items():
            print_facts(heading, lines)
    destination.require_reached()
    if out and not json:
        print(f"Saved to {printable(str(out))}")
    return training


def _train_and_save(learner: Learner, episodes: int, destination: Destination) -> None:
    """What can be resumed is saved as it goes. Ctrl-C keeps whatever has been learnt."""
    first, saved_at, resumable = learner.episodes, time.monotonic(), learner.algorithm.resumable

    def after_each(_: Episodes) -> None:
        nonlocal saved_at
        progress(learner.episodes - first)
        if resumable and destination.path and time.monotonic() - saved_at > CHECKPOINT_SECONDS:
            destination.save(snapshot_of(learner).save, finished=False)
            saved_at = time.monotonic()

    try:
        with progress_bar("Training", episodes - first) as progress:
            try:
                train(learner, episodes, after_each)
            except InputError:  # a slip in a user's code
                if learner.algorithm.code and destination.path and learner.episodes > first:
                    _keep_unfinished(learner, destination, finished=False)
                raise
        if destination.path:
            destination.save(snapshot_of(learner).save)
    except KeyboardInterrupt:
        if learner.episodes > first:
            _keep_unfinished(learner, destination, finished=learner.episodes >= episodes)
        raise


def _keep_unfinished(learner: Learner, destination: Destination, *, finished: bool) -> None:
    try:
        path = destination.save(snapshot_of(learner).save, finished=finished)
    except InputError as error:
        print(f"What it has learnt was not saved. {error}", file=sys.stderr)
        return
    done = counted(learner.episodes, "episode")
    print(printable(f"Stopped after {done}, and saved to {path}"), file=sys.stderr)
    if learner.algorithm.resumable and not finished:
        code = learner.algorithm.code
        agent = [code.path, "--resume", path] if code else [path]
        command = shell_line("lookaround-play", "train", "--agent", *agent, "--out", path)
        print(f"To go on: {command}", file=sys.stderr)


def run_evaluation(
    options: Options, record: Path | None = None, *, force: bool = False, json: bool = False
) -> None:
    destination = recording_destination(record, options, force=force)
    episodes = options.episodes or DEFAULT_EPISODES
    with progress_bar("Playing", episodes) as progress:
        report = evaluate(policy := open_policy(options), episodes, progress)
    if json:
        print_json(report._asdict())
    else:
        title = f"{policy.name} on {policy.env.full_title}"
        print_facts(title, {"Played": _effort(report)} | _results(report))
    if record:
        from lookaround_play.play.recording.evaluation import record_evaluation

        # A user's class may draw random numbers of its own, so it starts afresh.
        again = open_policy(options) if options.player.algorithm else policy
        save_recording(record_evaluation(again, episodes), destination)


def recording_destination(path: Path | None, options: Options, *, force: bool) -> Destination:
    return Destination(path, "recordings/{}.replay", force=force, inputs=options.files())


def save_recording(
    recording: "Recording", destination: Destination, *, finished: bool = True
) -> None:
    from lookaround_play.play.recording.recorder import MAX_FRAMES

    path = destination.save(recording.save, finished=finished)
    destination.require_reached()
    limit = " (the limit)" if len(recording) == MAX_FRAMES else ""
    frames = counted(len(recording), "frame")
    print(f"Recorded {frames}{limit} in {printable(str(path))}", file=sys.stderr)


def _effort(report: Report) -> str:
    played = f"{counted(report.episodes, 'episode')}, {counted(report.steps, 'step')}"
    return f"{played}, in {report.seconds:.2f} s"


def _results(report: Report) -> dict[str, str]:
    unfinished = {"Unfinished": f"{report.draw_rate:.1%}, cut off at the step limit"}
    return {
        "Won": f"{report.win_rate:.1%}",
        "Lost": f"{report.loss_rate:.1%}",
        **(unfinished if report.draw_rate else {}),
        "Mean reward": number(report.mean_reward, 1 if abs(report.mean_reward) >= 10 else 3),
    }
