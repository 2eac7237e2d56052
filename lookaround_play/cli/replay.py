"""The `replay` command."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lookaround_play.cli import options
from lookaround_play.cli.screens import can_show, show_match
from lookaround_play.core.errors import InputError, printable, require_between
from lookaround_play.core.storage import atomic_write
from lookaround_play.run.destination import Destination

if TYPE_CHECKING:
    from lookaround_play.play.recording.recorder import Recording

LONGEST_GIF = 600  # seconds
_GIF = "As a GIF"


def replay(
    file: Annotated[Path, typer.Argument(help="A recording that --record made.")],
    ui: options.Ui = "terminal",
    gif: Annotated[
        Path | None, options.option(_GIF, "FILE", "Save it as a GIF. This needs no display.")
    ] = None,
    start: Annotated[
        float | None, options.option(_GIF, "SECONDS", "Where the GIF begins. Default 0.")
    ] = None,
    length: Annotated[
        float | None,
        options.option(_GIF, "SECONDS", f"At most {LONGEST_GIF}. Default: up to the end."),
    ] = None,
    force: options.Force = False,
) -> int:
    """Replay a recording, with stepping both ways, or save it as a GIF."""
    from lookaround_play.play.recording.recorder import load_recording
    from lookaround_play.play.recording.replay import Replay

    if not gif and (force or start is not None or length is not None):
        raise InputError("--start, --length and --force do not apply without --gif.")
    if gif and ui == "window":
        raise InputError("--ui does not apply: --gif writes a file, and shows nothing.")
    recording = load_recording(file)
    if gif:
        Destination(gif, "", force=force, inputs=[file])  # which checks it
        if gif.suffix.lower() != ".gif":
            raise InputError(f"--gif writes a GIF, so end its name in .gif: {gif.stem}.gif.")
        _save_gif(recording, gif, start or 0.0, length, force=force)
        return 0
    if not can_show(ui):
        raise InputError(
            "Replaying needs a terminal, and this is a pipe or a file. "
            "Run it in a terminal, or add --gif FILE."
        )
    return show_match(Replay(recording), ui)


def _save_gif(
    recording: "Recording", path: Path, start: float, length: float | None, *, force: bool
) -> None:
    from rich.console import Console
    from rich.progress import track

    from lookaround_play.render.pixels.gif import FRAMES_A_SECOND, write_gif

    require_between("--start", start, 0, math.floor(recording.duration))
    rest = recording.duration - start
    if length is None and rest > LONGEST_GIF:
        raise InputError(
            f"That is {rest:,.0f} seconds, and a GIF may last {LONGEST_GIF}. "
            "Choose a part with --start and --length."
        )
    if length is not None:
        require_between("--length", length, 1 / FRAMES_A_SECOND, LONGEST_GIF)
    frames = max(round(min(length or rest, rest) * FRAMES_A_SECOND), 1)
    console = Console(stderr=True)
    ticks = track(
        range(frames), "Painting", console=console, transient=True, disable=not console.is_terminal
    )
    with atomic_write(path, overwrite=force) as file:
        write_gif(file, (recording.scene_at(start + tick / FRAMES_A_SECOND) for tick in ticks))
    print(f"Saved {frames / FRAMES_A_SECOND:g} s of play in {printable(str(path))}")
