"""Each option is declared once, and means the same in every command."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from lookaround_play.cli import completion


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

Game = Annotated[
    str | None,
    option(WORLD, "NAME", "pacman (the default), pong, breakout or gridworld.", completion.games),
]
Layout = Annotated[
    str | None,
    option(
        WORLD,
        "NAME|FILE",
        "A board that `layouts` lists, such as v3, or your own file.",
        completion.layouts,
    ),
]
Rules = Annotated[
    str | None, option(WORLD, "NAME", "paper (the default on v2, v3 and v4) or classic.")
]
Opponent = Annotated[
    str | None,
    option(
        WORLD,
        "KIND",
        "random (the default), following:0.6, directional:0.6, teleporting:0.2. "
        "In arcade Pong: follow, predict, human, self, or a trained agent.",
    ),
]
Slip = Annotated[
    float | None,
    option(WORLD, "CHANCE", "How often a gridworld move goes sideways. Default 0.2; 0 on cliff."),
]
Noise = Annotated[
    float | None,
    option(WORLD, "SIGMA", "Jumps to random states: 0.1 is low, 0.5 high. Default 0."),
]
TrainNoise = Annotated[
    float | None, option(WORLD, "SIGMA", "Train with this noise, and test with --noise. Default 0.")
]

Agent = Annotated[
    str | None,
    option(
        LEARNING,
        "NAME|FILE",
        "q-learning, sarsa, approximate-q, policy-gradient, success-learning, follow, predict, "
        "optimal, random, a saved agent, or your own FILE.py:CLASS.",
        completion.agents,
    ),
]
Exploration = Annotated[
    str | None, option(LEARNING, "NAME", "epsilon-greedy (the default) or boltzmann.")
]
Alpha = Annotated[
    float | None,
    option(LEARNING, "NUMBER", "The learning rate. Default 0.05; approximate-q 0.002."),
]
Gamma = Annotated[float | None, option(LEARNING, "NUMBER", "The discount. Default 0.9.")]
Epsilon = Annotated[
    float | None,
    option(
        LEARNING,
        "NUMBER",
        "The share of random moves. Default 0.1; approximate-q 0.05.",
    ),
]
Temperature = Annotated[
    float | None, option(LEARNING, "NUMBER", "Boltzmann's temperature. Default 1.5.")
]
Episodes = Annotated[
    int | None,
    option(LEARNING, "COUNT", "Episodes to play. Default 1000; approximate-q trains for 100."),
]
Agents = Annotated[int | None, option(LEARNING, "COUNT", "Agents on each side. Default 500.")]

POLICY = "Policy gradient and success learning"
TrainOpponent = Annotated[
    str | None, option(WORLD, "KIND", "Train against this one, and test against --opponent.")
]
Preset = Annotated[
    str | None,
    option(POLICY, "NAME", "tuned (the default), or article for ApproxiPong's settings."),
]
Generations = Annotated[int | None, option(POLICY, "COUNT", "Rounds of playing, then learning.")]
Batch = Annotated[int | None, option(POLICY, "COUNT", "Episodes in each generation.")]
FailureWeight = Annotated[
    float | None,
    option(POLICY, "NUMBER", "-1 counts a failed episode in full, and 0 throws it away."),
]
Updates = Annotated[int | None, option(POLICY, "COUNT", "Gradient steps in each generation.")]
Baseline = Annotated[
    bool | None, flag(POLICY, "--baseline/--no-baseline", "Subtract the mean return.")
]
Entropy = Annotated[float | None, option(POLICY, "NUMBER", "The bonus for staying unsure.")]

Seed = Annotated[
    int | None, option(RUNNING, "NUMBER", "The same seed gives the same result. Default 0.")
]
Ui = Annotated[
    Literal["terminal", "window"], option(RUNNING, "NAME", "terminal (the default) or window.")
]
Jobs = Annotated[int | None, option(RUNNING, "COUNT", "Cores to use. Default: all.")]
Json = Annotated[bool, flag(RUNNING, "--json", "Print one JSON object and nothing else.")]
Force = Annotated[bool, flag(RUNNING, "--force", "Overwrite a file that exists.")]
Record = Annotated[
    Path | None, option(RUNNING, "FILE", "Record the play (of an evaluation, ten episodes).")
]
Points = Annotated[int | None, option(WORLD, "COUNT", "What wins arcade Pong. Default 5.")]
OutFile = Annotated[Path | None, option(RUNNING, "FILE", "Save the result here.")]
