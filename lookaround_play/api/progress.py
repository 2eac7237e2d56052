"""A progress bar in a notebook. It is plain HTML, so it needs no widgets. A script shows none."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from lookaround_play.run.training import Progress, no_progress

_SECONDS_BETWEEN = 0.2  # a notebook drops messages that come too fast


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Progress]:
    ipython = sys.modules.get("IPython")
    if not (ipython and hasattr(ipython.get_ipython(), "kernel")):
        yield no_progress
        return
    waiting = {"text/html": f"{label} <progress></progress>"}
    shown, next_time = ipython.display.display(waiting, raw=True, display_id=True), 0.0

    def progress(done: int) -> None:
        nonlocal next_time
        if time.monotonic() >= next_time:
            bar = f'<progress value="{done}" max="{total}"></progress>'
            shown.update({"text/html": f"{label} {bar} {done:,} of {total:,}"}, raw=True)
            next_time = time.monotonic() + _SECONDS_BETWEEN

    try:
        yield progress
    finally:
        shown.update({"text/html": "", "text/plain": ""}, raw=True)
