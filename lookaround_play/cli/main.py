"""The `lookaround-play` command: its subcommands, and how it ends."""

import os
import sys
import threading
from typing import Any

import typer
from typer.core import TyperGroup

from lookaround_play.cli import assignment, compare, inspect, play, race, replay, sweep, train
from lookaround_play.errors import InputError, printable

BAD_INPUT, INTERRUPTED = 2, 130


class PlayByDefault(TyperGroup):
    """`lookaround-play --agent sarsa` is `lookaround-play play --agent sarsa`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        own_options = [name for option in self.get_params(ctx) for name in option.opts]
        if not args or (args[0].startswith("-") and args[0] not in own_options):
            args = ["play", *args]
        return super().parse_args(ctx, args)


app = typer.Typer(
    cls=PlayByDefault,
    help=(
        "Play games, and see reinforcement learning happen.\n\n"
        "Pick from the home screen: `lookaround-play`\n\n"
        "Watch an agent learn: `lookaround-play --agent sarsa --watch`\n\n"
        "Play it yourself: `lookaround-play --game pacman`\n\n"
        "`play` is the default command; `lookaround-play play --help` lists its options."
    ),
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode="rich",
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    play.play,
    replay.replay,
    train.train,
    train.evaluate,
    inspect.inspect,
    inspect.layouts,
    compare.compare,
    sweep.sweep,
    race.race,
):
    app.command()(command)
app.add_typer(assignment.app, name="assignment")


def run(args: list[str]) -> int:
    """Run a command line, and return its exit status."""
    try:
        return app(args, prog_name="lookaround-play", standalone_mode=False) or 0
    except InputError as error:
        message = str(error)
    except typer.TyperException as error:
        message = printable(f"{error.format_message()} (--help lists the choices.)")
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    print(f"lookaround-play: {message}", file=sys.stderr)
    return BAD_INPUT


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    status = run(sys.argv[1:])
    if any(thread.daemon for thread in threading.enumerate()):
        # Python cannot shut down safely under a thread that is still compiling.
        sys.stdout.flush()
        os._exit(status)
    sys.exit(status)
