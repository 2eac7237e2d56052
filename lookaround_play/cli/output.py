"""Results go to standard output, and progress to standard error."""

import json
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from typing import TYPE_CHECKING, TextIO

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn
from rich.segment import Segment, Segments
from rich.table import Table
from rich.text import Text

from lookaround_play.core.errors import printable
from lookaround_play.core.threads import listing, telling

if TYPE_CHECKING:
    from lookaround_play.render.scene import Series

_PLOT_ROWS, _WIDEST_PLOT = 11, 100
_json_outputs: list[TextIO] = []


def console() -> Console:
    return Console(markup=False, highlight=False, emoji=False)


@contextmanager
def only_json() -> Iterator[None]:
    """Whatever else is printed, as by a user's own agent, goes to standard error."""
    _json_outputs.append(sys.stdout)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _json_outputs.pop()


def print_json(result: Mapping[str, object]) -> None:
    print(json.dumps(result, allow_nan=False), file=_json_outputs[-1] if _json_outputs else None)


def shell_line(*words: object) -> str:
    """A command to copy, quoted for this system's shell."""
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return printable(join(map(str, words)))


def print_facts(title: str, facts: Mapping[str, str]) -> None:
    table = Table.grid(padding=(0, 2))
    table.add_column(overflow="fold")
    table.add_column(min_width=min(max(map(len, facts.values()), default=0), 42))
    for name, value in facts.items():
        table.add_row(Text(f"  {name}", "dim"), Text(value))
    console().print(Text(title, "bold"), table)


def print_plot(title: str, series: "Sequence[Series]") -> None:
    from lookaround_play.terminal.canvas import Canvas
    from lookaround_play.terminal.plot import plot

    out = console()
    out.print(Text(title, "bold"))
    canvas = Canvas.blank(min(max(out.width, 30), _WIDEST_PLOT), max(_PLOT_ROWS, 2 * len(series)))
    plot(canvas, series, "training episodes")
    for y in range(canvas.height):
        out.print(Segments([*canvas.segments(y), Segment.line()]))


@contextmanager
def progress_bar(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    stderr = Console(stderr=True)
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
    )
    with Progress(*columns, console=stderr, transient=True, disable=not stderr.is_terminal) as bar:
        task = bar.add_task(label, total=total)
        with telling(lambda states: bar.update(task, description=listing(states) or label)):
            yield lambda done: bar.update(task, completed=done)
