"""The `replay` command."""

from pathlib import Path
from typing import Annotated

import typer

from lookaround_play.cli import options
from lookaround_play.cli.screens import can_show, show_match
from lookaround_play.errors import InputError


def replay(
    file: Annotated[Path, typer.Argument(help="A recording that --record made.")],
    ui: options.Ui = "terminal",
) -> int:
    """Replay a recording, with stepping both ways."""
    from lookaround_play.play.recording import load_recording
    from lookaround_play.play.replay import Replay

    recording = load_recording(file)
    if not can_show(ui):
        raise InputError(
            "Replaying needs a terminal, and this is a pipe or a file. Run it in a terminal."
        )
    return show_match(Replay(recording), ui)
