"""What `--record` does around a match or an evaluation."""

import sys
from pathlib import Path

from lookaround_play.errors import InputError, printable
from lookaround_play.play.recording import MAX_FRAMES, Recording
from lookaround_play.storage import require_writable


def check_destination(record: Path | None, *, force: bool) -> None:
    """Call this first, so that no game is played for a file that cannot be written."""
    if record:
        require_writable(record, overwrite=force)
    elif force:
        raise InputError("--force does not apply: it lets --record overwrite a file.")


def save_recording(recording: Recording, path: Path, *, force: bool) -> None:
    recording.save(path, overwrite=force)
    frames = f"{len(recording):,} frames{' (the limit)' if len(recording) == MAX_FRAMES else ''}"
    print(f"Recorded {frames} in {printable(str(path))}", file=sys.stderr)
