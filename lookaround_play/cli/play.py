"""The `play` command."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from lookaround_play.cli import options as shared
from lookaround_play.cli.screens import can_show, show_home, show_match
from lookaround_play.core.errors import InputError

if TYPE_CHECKING:
    from lookaround_play.run.options import Options


@shared.taking(*shared.GAME, *shared.LEARNER, *shared.NETWORK, "resume", "seed")
def play(
    points: Annotated[
        int | None, shared.option(shared.WORLD, "COUNT", "What wins arcade Pong. Default 5.")
    ] = None,
    watch: Annotated[
        bool, shared.flag(shared.LEARNING, "--watch", "See it learn, not only the result.")
    ] = False,
    ui: shared.Ui = "terminal",
    record: shared.Record = None,
    force: shared.Force = False,
    **given: Any,
) -> int:
    """Play a game, or watch an agent learn or play it. With no options, pick from a menu."""
    from lookaround_play.cli.running import recording_destination, run_training, save_recording
    from lookaround_play.play.launch import open_match
    from lookaround_play.play.recording.replay import Recorded
    from lookaround_play.run.options import Options

    options = Options.among(given)
    destination = recording_destination(record, options, force=force)
    if not can_show(ui):
        _run_unseen(options, watch=watch, points=points, record=record, force=force)
        return 0
    if options == Options() and not (watch or record) and points is None:
        return show_home(ui)

    if watch and options.player.algorithm and options.player.algorithm.code:
        print(f"Getting {options.player.name} ready…", file=sys.stderr)  # it may need compiling
    match = open_match(options, watch=watch, points=points, train=run_training)
    if not record:
        return show_match(match, ui)
    recorded, status = Recorded(match), None
    try:
        return (status := show_match(recorded, ui))
    finally:
        save_recording(recorded.recorder.recording(), destination, finished=status == 0)


def _run_unseen(
    options: "Options", *, watch: bool, points: int | None, record: Path | None, force: bool
) -> None:
    """With no screen an agent is trained or scored, and a person cannot play."""
    from lookaround_play.cli.running import run_evaluation, run_training
    from lookaround_play.play.launch import needs_person, open_match, with_person

    if needs_person(with_person(options, watch=watch)) or points is not None:
        open_match(options, watch=watch, points=points)  # a mistake there is the more useful news
        raise InputError(
            "Playing needs a terminal, and this is a pipe or a file. "
            "Run it in a terminal, or let an agent play with --agent."
        )
    if not options.player.learns or (options.resume and not watch):
        run_evaluation(options, record, force=force)
    elif record:
        raise InputError(
            "With no screen a learner has no play to record. "
            "Run `train --out FILE`, then `evaluate --agent FILE --record ...`."
        )
    else:
        run_training(options)
