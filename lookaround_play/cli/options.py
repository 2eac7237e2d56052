"""Each option is declared once, and means the same in every command."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from lookaround_play.algorithms import MODULES
from lookaround_play.cli import completion
from lookaround_play.core.errors import InputError


def option(
    panel: str, metavar: str, text: str, offers: Callable[[], list[str]] | None = None
) -> Any:
    return typer.Option(
        metavar=metavar, help=text, rich_help_panel=panel, show_default=False, autocompletion=offers
    )


def flag(panel: str, name: str, text: str) -> Any:
    # A blank metavar, or the help would show `<bool>` as if the flag took a value.
    return typer.Option(name, metavar=" ", help=text, rich_help_panel=panel)


WORLD, LEARNING, RUNNING = "The game", "The agent", "Running"
POLICY = "Agents with a network"


def _pairs(typed: list[str] | None) -> list[tuple[str, ...]]:
    for text in typed or ():
        if "=" not in text:
            raise InputError(f"--set needs NAME=VALUE, such as alpha=0.1, not '{text}'.")
    return [tuple(part.strip() for part in text.split("=", 1)) for text in typed or ()]


_OPPONENTS = (
    "random (the default), following:0.6, directional:0.6, teleporting:0.2. "
    "In arcade Pong: follow, predict, human, self, or a trained agent."
)
_AGENTS = (
    f"{', '.join(MODULES)}, follow, predict, optimal, random, a saved agent, "
    "or your own FILE.py or FILE.py:CLASS."
)
_GAMES = "pacman (the default), pong, breakout, gridworld, or gymnasium:ID."
_SET = "Any setting that `algorithm list` shows. It may repeat."
_SHARED: dict[str, tuple[Any, Any]] = {
    "game": (str, option(WORLD, "NAME", _GAMES, completion.games)),
    "layout": (str, option(WORLD, "NAME|FILE", "One of `layouts`, or yours.", completion.layouts)),
    "rules": (str, option(WORLD, "NAME", "paper (the default on v2, v3 and v4) or classic.")),
    "opponent": (str, option(WORLD, "KIND", _OPPONENTS)),
    "train_opponent": (str, option(WORLD, "KIND", "Train against this; test against --opponent.")),
    "slip": (float, option(WORLD, "CHANCE", "Of a sideways move. Usually 0.2.")),
    "noise": (float, option(WORLD, "SIGMA", "Jumps to random states: 0.1 is low, 0.5 high.")),
    "train_noise": (float, option(WORLD, "SIGMA", "Train with this noise; test with --noise.")),
    "agent": (str, option(LEARNING, "NAME|FILE", _AGENTS, completion.agents)),
    "exploration": (str, option(LEARNING, "NAME", "epsilon-greedy (the default) or boltzmann.")),
    "observe": (str, option(LEARNING, "NAME", "A table sees: state (the default) or positions.")),
    "alpha": (float, option(LEARNING, "NUMBER", "The step size, or learning rate.")),
    "gamma": (float, option(LEARNING, "NUMBER", "The discount.")),
    "epsilon": (float, option(LEARNING, "NUMBER", "The share of random moves.")),
    "temperature": (float, option(LEARNING, "NUMBER", "Boltzmann's temperature.")),
    "set": (list[str], option(LEARNING, "NAME=VALUE", _SET, completion.settings)),
    "episodes": (int, option(LEARNING, "COUNT", "Episodes to play. Usually 1000.")),
    "resume": (Path, option(LEARNING, "FILE", "A saved agent, for --agent FILE.py to take over.")),
    "agents": (int, option(LEARNING, "COUNT", "Agents on each side. Default 500.")),
    "preset": (str, option(POLICY, "NAME", "tuned (the default), or article for ApproxiPong's.")),
    "generations": (int, option(POLICY, "COUNT", "Rounds of playing, then learning.")),
    "batch": (int, option(POLICY, "COUNT", "Episodes in each generation.")),
    "failure_weight": (
        float,
        option(POLICY, "NUMBER", "-1 counts failures in full; 0 drops them."),
    ),
    "updates": (int, option(POLICY, "COUNT", "Gradient steps in each generation.")),
    "baseline": (bool, flag(POLICY, "--baseline/--no-baseline", "Subtract the mean return.")),
    "entropy": (float, option(POLICY, "NUMBER", "The entropy bonus, which keeps it exploring.")),
    "seed": (int, option(RUNNING, "INTEGER", "The same seed gives the same result. Default 0.")),
}
GAME = ("game", "layout", "rules", "opponent", "slip", "noise")
LEARNER = (
    "agent",
    "exploration",
    "observe",
    "alpha",
    "gamma",
    "epsilon",
    "temperature",
    "set",
    "episodes",
)
NETWORK = (
    "train_opponent",
    "preset",
    "generations",
    "batch",
    "failure_weight",
    "updates",
    "baseline",
    "entropy",
)


def taking(*names: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Give a command these shared options. It gets them in `**given`, as None if left out."""

    def add_to(command: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(command)
        def with_options(**given: Any) -> Any:
            return command(**given | ({"set": _pairs(given["set"])} if "set" in given else {}))

        *own, _ = inspect.signature(command).parameters.values()
        hints = {name: Annotated[_SHARED[name][0] | None, _SHARED[name][1]] for name in names}
        keyword = inspect.Parameter.KEYWORD_ONLY
        added = [
            inspect.Parameter(name, keyword, default=None, annotation=hint)
            for name, hint in hints.items()
        ]
        every = [*added, *(parameter.replace(kind=keyword) for parameter in own)]
        with_options.__signature__ = inspect.Signature(every)  # type: ignore[attr-defined]
        with_options.__annotations__ = {parameter.name: parameter.annotation for parameter in every}
        return with_options

    return add_to


Ui = Annotated[
    Literal["terminal", "window"], option(RUNNING, "NAME", "terminal (the default) or window.")
]
Jobs = Annotated[int | None, option(RUNNING, "COUNT", "Cores to use. Default: all.")]
Json = Annotated[bool, flag(RUNNING, "--json", "Print one JSON object and nothing else.")]
Force = Annotated[bool, flag(RUNNING, "--force", "Overwrite a file that exists.")]
Record = Annotated[
    Path | None, option(RUNNING, "FILE", "Record the play (of an evaluation, ten episodes).")
]
OutFile = Annotated[Path | None, option(RUNNING, "FILE", "Save the result here.")]
