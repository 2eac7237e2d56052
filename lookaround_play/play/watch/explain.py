"""Panels and help that explain an agent's Q-values."""

from collections.abc import Mapping
from typing import Any

from lookaround_play.core.errors import printable
from lookaround_play.games.grid import GridGame
from lookaround_play.learning.learner import Counts, UpdateRecord
from lookaround_play.learning.policies import GreedyEpisode, ValuePolicy
from lookaround_play.render.scene import BarsPanel, Direction, GridPanel, Line, Reading, TextPanel
from lookaround_play.render.words import brief, number

_ON = "•"


def about(policy: ValuePolicy, *, learning: bool) -> str:
    """What is going on, for the help screen."""
    game = policy.env.game
    if policy.weights:
        listed = "; ".join(f"{name}, {meaning}" for name, meaning in policy.meanings.items())
        return (
            "This agent keeps no table. A move's Q-value, the points that it expects from then on, "
            "is a sum: each feature's weight, times that feature's value for the move. "
            + "After every move it moves those weights toward what really followed. " * learning
            + f"A {_ON} marks each feature that was on, and so whose weight changed. " * learning
            + f"The features: {listed}." * bool(listed)
        )
    if not game.has_cells:
        return "Your class has the right paddle. Its Q-values are what its `value` returns."
    agent_does = (
        "The agent starts out knowing nothing. For each move in each situation it keeps a "
        "Q-value: the points that it expects from then on. After every move it moves that number "
        "toward what really followed."
        if learning
        else "The agent always takes the move with the highest Q-value: the one from which it "
        "expects the most points."
    )
    return (
        f"{agent_does} Each cell shows the Q-values that would apply with {game.piece} there: "
        f"teal is good and orange bad, or with no colour, light and dark. {game.overlay_note}"
    ).strip()


def weights_panel(
    weights: Mapping[str, float], latest: UpdateRecord | None = None, *, diverged: bool = False
) -> BarsPanel:
    longest = max(*map(abs, weights.values()), 1.0)
    bars = {}
    for name, weight in weights.items():
        value = latest.features.get(name, 0) if latest else 0
        times = "" if value in (0, 1) else f" ×{value:.2g}"
        bars[f"{_ON if value else ' '} {printable(name)[:24]}{times}"] = Reading(
            number(weight) if abs(weight) < 1_000 else brief(weight), weight / longest
        )
    if diverged:
        return BarsPanel("Weights ran away: lower α, press r", bars)
    return BarsPanel(
        f"Weights ({_ON} on for that move)" if latest and latest.features else "Weights", bars
    )


def tables_panel(game: GridGame[Any], latest: UpdateRecord | None) -> TextPanel:
    """Each table's values for the state that was just left."""
    title = "Its tables, where it just was"
    if latest is None:
        return TextPanel(title, [], height=3)
    moves = [action_label(game, action) for action in game.actions(latest.transition.state)]
    lines: list[Line] = [[("  " + "".join(f"{move:>7}" for move in moves), "dim")]]
    for name, (values, changed) in latest.tables.items():
        numbers = "".join(f"{brief(value):>7}" for value in values)
        lines.append(
            [
                (f"{name:<2}{numbers}", "strong" if changed else "dim"),
                (" learnt" * changed, "alert"),
            ]
        )
    return TextPanel(title, lines)


def tried_panel(visits: Counts) -> GridPanel:
    tried = visits > 0
    title = f"Moves tried {int(tried.sum()):,}/{len(tried):,}"
    return GridPanel(title, tried, [("not yet", "dim"), ("tried", "good")])


def greedy_panel(play: GreedyEpisode) -> TextPanel:
    game = play.policy.env.game
    lines: list[Line] = [[("It always takes its best move: no exploring, no learning.", "plain")]]
    terse: list[Line] = [
        [("Greedy: ", "strong"), ("its best moves only, and no learning.", "plain")]
    ]
    if not play.over:
        values = play.policy.values(play.state)
        choices: Line = [
            (
                f"{action_label(game, action)}\N{NBSP}{number(value)}  ",
                "strong" if value == max(values) else "dim",
            )
            for action, value in zip(game.actions(play.state), values, strict=True)
        ]
        lines += [[("Its Q-values here:", "dim")], choices]
        terse.append([("Q-values: ", "dim"), *choices])
    return TextPanel("The greedy policy", lines, height=5, terse=terse)


def action_label(game: GridGame[Any], action: Direction) -> str:
    return game.action_name(action).replace(Direction.STAY.arrow, "wait")
