"""The latest update in words and numbers."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lookaround_play.games.grid import GridGame, Outcome
from lookaround_play.learning.agents import Agent, GreedyGame
from lookaround_play.learning.features import FEATURES
from lookaround_play.learning.learner import Experience
from lookaround_play.learning.linear import LinearAgent
from lookaround_play.learning.own import OwnSpec
from lookaround_play.render.scene import (
    BarsPanel,
    Direction,
    GridPanel,
    Line,
    Reading,
    Span,
    TextPanel,
)
from lookaround_play.render.words import brief, number

TITLE = "Latest update"
_ON = "•"
_GAP: Span = ("  ", "plain")


def about(game: GridGame[Any], agent: Agent, *, learning: bool) -> str:
    """What is going on, for the help screen."""
    if isinstance(agent, LinearAgent):
        listed = "; ".join(f"{name}, {meaning}" for name, meaning in FEATURES.items())
        return (
            "This agent keeps no table. A move's Q-value, the points that it expects from then on, "
            "is the sum of the weights of the features that are on for that move. "
            + "After every move it nudges those weights toward what really followed. " * learning
            + f"The features: {listed}."
        )
    agent_does = (
        "The agent starts out knowing nothing. For each move in each situation it keeps a "
        "Q-value: the points that it expects from then on. After every move it nudges that number "
        "toward what really followed."
        if learning
        else "The agent always takes the move with the highest Q-value: the one from which it "
        "expects the most points."
    )
    return (
        f"{agent_does} Each cell shows the Q-values that would apply with {game.piece} there: "
        f"teal is good and orange bad. {game.overlay_note}"
    ).strip()


def update_panel(
    latest: Experience | None, game: GridGame[Any], agent: Agent, *, steered: bool = False
) -> TextPanel:
    if latest is None:
        blank = (
            "It knows nothing yet: every weight is 0. Each move will correct those that it used."
            if isinstance(agent, LinearAgent)
            else "It knows nothing yet: every Q-value is 0. Each move will correct one of them."
        )
        return TextPanel(TITLE, [[(blank, "plain")]], height=5, terse=[[(blank, "plain")]])
    title = f"{TITLE}: NOISE JUMP" if latest.turn.jumped else TITLE
    choice = _choice(latest, game, steered)
    if isinstance(latest.spec, OwnSpec):  # how its code gets from one value to the next is unknown
        reward, before, after = _own_update(latest)
        lines = [choice, reward, before, after]
        terse: list[Line] = [[*choice[:2], _GAP, *reward], [*before, _GAP, *after]]
        return TextPanel(title, lines, height=5, alert=latest.turn.jumped, terse=terse)
    target = _target(latest, game)
    names, numbers = _weight_nudge(latest) if latest.features else _nudge(latest)
    lines = [choice, *target, names, numbers]
    terse = _in_two_lines(choice, target, [names, numbers])
    return TextPanel(
        title, lines, _commentary(latest), height=5, alert=latest.turn.jumped, terse=terse
    )


def weights_panel(
    agent: LinearAgent, latest: Experience | None = None, *, diverged: bool = False
) -> BarsPanel:
    longest = max(*map(abs, agent.weights), 1.0)
    bars = {}
    for name, weight in zip(FEATURES, agent.weights, strict=True):
        marker = _ON if latest and latest.features[name] else " "
        bars[f"{marker} {name}"] = Reading(
            number(weight) if abs(weight) < 1_000 else brief(weight), weight / longest
        )
    if diverged:
        return BarsPanel("Weights ran away: lower α, press r", bars)
    return BarsPanel(f"Weights ({_ON} on for that move)" if latest else "Weights", bars)


def tried_panel(visits: NDArray[np.int64]) -> GridPanel:
    tried = visits > 0
    title = f"Moves tried {int(tried.sum()):,}/{len(tried):,}"
    return GridPanel(title, tried, [("not yet", "dim"), ("tried", "good")])


def greedy_panel(play: GreedyGame, game: GridGame[Any]) -> TextPanel:
    lines: list[Line] = [[("It always takes its best move: no exploring, no learning.", "plain")]]
    terse: list[Line] = [
        [("Greedy: ", "strong"), ("its best moves only, and no learning.", "plain")]
    ]
    if not play.over:
        values = play.agent.values(play.state).tolist()
        choices: Line = [
            (
                f"{_name(game, action)}\N{NBSP}{number(value)}  ",
                "strong" if value == max(values) else "dim",
            )
            for action, value in zip(game.actions(play.state), values, strict=True)
        ]
        lines += [[("Its Q-values here:", "dim")], choices]
        terse.append([("Q-values: ", "dim"), *choices])
    return TextPanel("The greedy policy", lines, height=5, terse=terse)


def _name(game: GridGame[Any], action: Direction) -> str:
    return game.action_name(action).replace(Direction.STAY.arrow, "wait")


def _in_two_lines(choice: Line, target: Sequence[Line], correction: Sequence[Line]) -> list[Line]:
    """The correction and its numbers, with the target's own sum written in for the target."""
    lines: list[Line] = []
    for terms, line in zip(target, correction, strict=True):
        sum_ = [(text.split(" (")[0], tone) for text, tone in terms[2:]]  # with no asides
        lines.append([part for span in line for part in (sum_ if span[1] == "plain" else [span])])
    return [[*lines[0], _GAP, *choice[:2]], lines[1]]


def _choice(latest: Experience, game: GridGame[Any], steered: bool) -> Line:
    best = latest.choices.max()
    how: Span
    if steered:
        how, why = ("steered", "alert"), "by you"
    elif latest.old_value < best:
        how, why = ("explored", "alert"), "(not its best move)"
    elif len(latest.choices) == 1:
        how, why = ("exploited", "good"), "(its only move)"
    elif (latest.choices == best).sum() > 1:
        how, why = ("explored", "alert"), "(a tie, so a guess)"
    else:
        how, why = ("exploited", "good"), "(its best move)"
    return [(f"{_name(game, latest.turn.action)} ", "strong"), how, (f" {why}", "plain")]


def _target(latest: Experience, game: GridGame[Any]) -> list[Line]:
    names: list[Span] = [("target", "plain"), (" = ", "dim"), ("reward", "reward")]
    values: list[Span] = [
        (f"{number(latest.target):>6}", "plain"),
        (" = ", "dim"),
        (number(latest.turn.reward), "reward"),
    ]
    if latest.turn.outcome != Outcome.PLAYING:
        return [[*names, (" (the game is over)", "dim")], values]
    ahead = "best next Q"
    if latest.next_action is not None:
        ahead = f"next Q ({_name(game, latest.next_action)})"
    return [
        [*names, (" + γ·", "dim"), (ahead, "ahead")],
        [*values, (f" + {latest.spec.gamma:g}·", "dim"), (_term(latest.value_ahead), "ahead")],
    ]


def _nudge(latest: Experience) -> list[Line]:
    def line(new: str, old: str, alpha: str, target: str, minus: str, less: str) -> Line:
        return [
            (f"{new:>6}", "strong"),
            (" = ", "dim"),
            (old, "old"),
            (f" + {alpha}·(", "dim"),
            (target, "plain"),
            (minus, "dim"),
            (less, "old"),
            (")", "dim"),
        ]

    old = latest.old_value
    numbers = (number(latest.new_value), number(old), f"{latest.spec.alpha:g}")
    return [
        line("new Q", "Q", "α", "target", " − ", "Q"),
        line(*numbers, number(latest.target), "+" if old < 0 else "−", number(abs(old))),
    ]


def _own_update(latest: Experience) -> list[Line]:
    ending = " (the game is over)" if latest.turn.outcome else ""
    return [
        [("reward    ", "dim"), (number(latest.turn.reward), "reward"), (ending, "dim")],
        [("Q before  ", "dim"), (number(latest.old_value), "old")],
        [("Q after   ", "dim"), (number(latest.new_value), "strong"), (" by your learn()", "dim")],
    ]


def _weight_nudge(latest: Experience) -> list[Line]:
    """The features are 1 or 0, so every weight that is on changes by the same amount."""
    old, alpha = latest.old_value, latest.spec.alpha
    change = (latest.new_value - old) / sum(latest.features.values())
    signed = ("+" if change > 0 else "") + number(change, 3 if abs(change) < 1 else 1)
    return [
        [
            (f"each {_ON}", "strong"),
            (" += α·(", "dim"),
            ("target", "plain"),
            (" − ", "dim"),
            ("Q", "old"),
            (")", "dim"),
        ],
        [
            (f"{signed:>6}", "strong"),
            (f" = {alpha:g}·(", "dim"),
            (number(latest.target), "plain"),
            ("+" if old < 0 else "−", "dim"),
            (number(abs(old)), "old"),
            (")", "dim"),
        ],
    ]


def _term(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)


def _commentary(latest: Experience) -> list[Line]:
    if latest.turn.jumped:
        news = "Noise threw the game to a random state, and it learns from that like any result."
    elif latest.target > latest.old_value:
        news = "The move went better than it expected, so its Q-value rises."
    elif latest.target < latest.old_value:
        news = "The move went worse than it expected, so its Q-value falls."
    else:
        news = "The move went just as it expected, so its Q-value stays."
    if latest.features:
        news += f" That is the sum of the weights marked {_ON}."
    key = "α is the size of each correction; γ discounts points that come later."
    return [[(news, "plain")], [(key, "dim")]]
