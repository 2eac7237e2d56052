"""The latest update in words and numbers."""

from typing import Any

from lookaround_play.games.grid import GridGame, Outcome
from lookaround_play.learning.agents import GreedyGame
from lookaround_play.learning.learner import Experience
from lookaround_play.play.words import number
from lookaround_play.scene import Line, Span, TextPanel

TITLE = "Latest update"


def update_panel(latest: Experience | None, *, steered: bool = False) -> TextPanel:
    if latest is None:
        blank = "It knows nothing yet: every Q-value is 0. Each move will correct one of them."
        return TextPanel(TITLE, [[(blank, "plain")]], height=5)
    title = f"{TITLE}: NOISE JUMP" if latest.turn.jumped else TITLE
    lines = [_choice(latest, steered), *_target(latest), *_nudge(latest)]
    return TextPanel(title, lines, _commentary(latest), height=5, alert=latest.turn.jumped)


def greedy_panel(play: GreedyGame, game: GridGame[Any]) -> TextPanel:
    lines: list[Line] = [[("It always takes its best move: no exploring, no learning.", "plain")]]
    if not play.over:
        values = play.agent.values(play.state).tolist()
        choices: Line = [
            (
                f"{action.arrow}\N{NBSP}{number(value)}  ",
                "strong" if value == max(values) else "dim",
            )
            for action, value in zip(game.actions(play.state), values, strict=True)
        ]
        lines += [[("Its Q-values here:", "dim")], choices]
    return TextPanel("The greedy policy", lines, height=5)


def _choice(latest: Experience, steered: bool) -> Line:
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
    return [(f"{latest.turn.action.arrow} ", "strong"), how, (f" {why}", "plain")]


def _target(latest: Experience) -> list[Line]:
    names: list[Span] = [("target", "plain"), (" = ", "dim"), ("reward", "reward")]
    values: list[Span] = [
        (f"{number(latest.target):>6}", "plain"),
        (" = ", "dim"),
        (number(latest.turn.reward), "reward"),
    ]
    if latest.turn.outcome != Outcome.PLAYING:
        return [[*names, (" (the game is over)", "dim")], values]
    ahead = "best next Q" if latest.next_action is None else f"next Q ({latest.next_action.arrow})"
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
    key = "α is the size of each correction; γ discounts points that come later."
    return [[(news, "plain")], [(key, "dim")]]
