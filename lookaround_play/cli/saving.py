"""What `--out` and `--record` do around a command's work."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from lookaround_play.core.errors import InputError, printable
from lookaround_play.core.storage import require_writable

if TYPE_CHECKING:
    from lookaround_play.play.recording.recorder import Recording


def check_destination(path: Path | None, inputs: Iterable[Path], *, force: bool) -> None:
    """Call this first, so that no work is done for a file that cannot be written."""
    if path is None:
        if force:
            raise InputError("--force does not apply: no file is to be written.")
        return
    if path.exists() and any(each.exists() and path.samefile(each) for each in inputs):
        raise InputError(f"{path} is what this command reads. Give the result another name.")
    require_writable(path, overwrite=force)


def save_recording(recording: "Recording", path: Path, *, force: bool) -> None:
    from lookaround_play.play.recording.recorder import MAX_FRAMES
    from lookaround_play.render.words import counted

    recording.save(path, overwrite=force)
    limit = " (the limit)" if len(recording) == MAX_FRAMES else ""
    frames = counted(len(recording), "frame")
    print(f"Recorded {frames}{limit} in {printable(str(path))}", file=sys.stderr)
