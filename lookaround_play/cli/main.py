"""The `lookaround-play` command: its subcommands, and how it ends."""

import os
import sys
import threading
import time
import warnings
from contextlib import nullcontext
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from lookaround_play.cli import (
    algorithm,
    assignment,
    compare,
    contest,
    inspect,
    lesson,
    play,
    race,
    replay,
    serve,
    sweep,
    train,
)
from lookaround_play.cli.encoding import spell_what_cannot_be_encoded
from lookaround_play.cli.signals import end_as_ctrl_c_does
from lookaround_play.core.errors import InputError, printable
from lookaround_play.core.threads import listing, telling
from lookaround_play.version import __version__

BAD_INPUT, INTERRUPTED = 2, 130
_WHOLE = "a whole number such as 1000, in digits alone"
_DECIMAL = "a number such as 0.25, with a point for decimals and no comma or %"
_NUMBERS = {  # by the word that stands for an option's value in the help
    **dict.fromkeys(("COUNT", "INTEGER"), _WHOLE),
    **dict.fromkeys(("NUMBER", "SIGMA", "CHANCE", "SHARE", "SECONDS"), _DECIMAL),
}


class Command(TyperCommand):
    def invoke(self, ctx: Any) -> Any:
        from lookaround_play.cli.output import only_json

        try:
            with only_json() if ctx.params.get("json") else nullcontext():
                return super().invoke(ctx)
        except KeyboardInterrupt as interrupt:
            for place in getattr(interrupt, "__notes__", [])[:1]:  # in a user's code
                print(printable(place), file=sys.stderr)
            raise

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """The parser would keep only the last value of an option that is given twice."""
        given = [] if ctx.resilient_parsing else self.make_parser(ctx).parse_args([*args])[2]
        for option in given:
            if given.count(option) > 1 and not option.multiple:
                raise InputError(f"{option.opts[0]} is given twice, and {self.name} takes it once.")
        return super().parse_args(ctx, args)


class PlayByDefault(TyperGroup):
    """`lookaround-play --agent sarsa` is `lookaround-play play --agent sarsa`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        own_options = [name for option in self.get_params(ctx) for name in option.opts]
        bare = not args and not ctx.resilient_parsing  # a shell may be asking for the commands
        if bare or (args and args[0].startswith("-") and args[0] not in own_options):
            args = ["play", *args]
        return super().parse_args(ctx, args)

    def shell_complete(self, ctx: Any, incomplete: str) -> list[Any]:
        offers = super().shell_complete(ctx, incomplete)
        offers += self.commands["play"].shell_complete(ctx, incomplete)
        return list({offer.value: offer for offer in offers}.values())


app = typer.Typer(
    cls=PlayByDefault,
    help=(
        "Play games, and see reinforcement learning happen.\n\n"
        "Pick from the home screen: `lookaround-play`\n\n"
        "Watch an agent learn: `lookaround-play --agent sarsa --watch`\n\n"
        "Play it yourself: `lookaround-play --game pacman`\n\n"
        "`play` is the default command; `lookaround-play play --help` lists its options."
    ),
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
    contest.contest,
    serve.serve,
    lesson.lesson,
):
    app.command()(command)
app.command(hidden=True)(serve.visit)
app.add_typer(algorithm.app, name="algorithm")
app.add_typer(assignment.app, name="assignment")
for group in (app, algorithm.app, assignment.app):
    for registered in group.registered_commands:
        registered.cls = Command


def _print_version(asked: bool) -> None:
    if asked:
        print(f"lookaround-play {__version__}")
        raise typer.Exit


@app.callback()
def _own_options(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_print_version, is_eager=True),
    ] = False,
) -> None:
    pass


def run(args: list[str]) -> int:
    """Run a command line, and return its exit status."""
    try:
        with telling(_show_listing):
            return app(args, prog_name="lookaround-play", standalone_mode=False) or 0
    except InputError as error:
        message = str(error)
    except typer.TyperException as error:
        message = printable(_explained(error))
    except OSError as error:
        if error.filename is None:
            raise
        message = printable(f"Cannot use {error.filename}: {error.strerror}.")
    except typer.Abort as abort:  # Typer's name for an EOFError, which is no Ctrl-C
        raise (abort.__cause__ or abort) from None
    except KeyboardInterrupt:
        return INTERRUPTED
    print(f"lookaround-play: {message}", file=sys.stderr)
    return BAD_INPUT


def _show_listing(states: int) -> None:
    if sys.stderr.isatty():
        print(f"{listing(states):40}", end="\r", file=sys.stderr, flush=True)


def _explained(error: typer.TyperException) -> str:
    option: Any = error.param if type(error) is typer.BadParameter else None
    if option and (wanted := _NUMBERS.get(option.metavar)):
        return f"{option.opts[0]} needs {wanted}."
    if (unknown := getattr(error, "option_name", "")) and hasattr(error, "possibilities"):
        command: Any = getattr(getattr(error, "ctx", None), "command", None)
        if command and any("--set" in each.opts for each in command.params):
            setting = f"--set {unknown.lstrip('-')}=VALUE"
            return f"{error.format_message()} (--help lists the choices. A setting is {setting}.)"
    return f"{error.format_message()} (--help lists the choices.)"


def main() -> None:
    spell_what_cannot_be_encoded()
    warnings.formatwarning = lambda message, *_, **__: (
        f"lookaround-play: {printable(str(message))}\n"
    )
    signals = end_as_ctrl_c_does()
    status = run(sys.argv[1:])
    if signals:
        status = 128 + signals[0]  # as a shell reports it
    deadline = time.monotonic() + 0.1  # for threads that are just ending
    while threading.active_count() > 1 and time.monotonic() < deadline:
        time.sleep(0.002)
    if threading.active_count() > 1:
        # Python cannot shut down safely under a thread that is still compiling, or never ends.
        sys.stdout.flush()
        os._exit(status)
    sys.exit(status)
