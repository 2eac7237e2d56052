"""The latest update in words and numbers, from the algorithm's own equation."""

import re
from collections.abc import Mapping

from lookaround_play.learning.equation import Equation, is_true
from lookaround_play.learning.learner import StepLearner, UpdateRecord
from lookaround_play.learning.linear import MAX_VALUE
from lookaround_play.play.watch.explain import action_label
from lookaround_play.render.scene import Line, Span, TextPanel, Tone
from lookaround_play.render.words import counted, number

TITLE = "Latest update"
_KEY: Line = [("α is the size of each correction; γ discounts points that come later.", "dim")]
_RAN_AWAY = "Its values ran away: each correction is too big. Lower α, and start over with r."
_GAP: Span = ("  ", "plain")
_NAME = re.compile(r"(?<![\w.])([^\W\d]\w*)")
_SYMBOLS = {"alpha": "α", "gamma": "γ", "epsilon": "ε", "lambda_": "λ", "delta": "δ"}
_TONES: dict[str, Tone] = {"reward": "reward", "Q": "old", "target": "plain", "new_Q": "strong"}
_TONES |= {"before": "old", "G": "plain", "rewards": "reward"}
_WORDS = _SYMBOLS | {"before": "Q", "after": "new Q"}


def update_panel(learner: StepLearner, *, steered: bool = False) -> TextPanel:
    latest, equation = learner.latest, learner.algorithm.equation
    if latest is None:
        blank = (
            "It knows nothing yet: every weight is 0. Each move will correct those that it used."
            if learner.policy().weights
            else "It knows nothing yet: every Q-value is 0. Each move will correct one of them."
        )
        return TextPanel(TITLE, [[(blank, "plain")]], height=5, terse=[[(blank, "plain")]])
    limit = max(MAX_VALUE, 1_000 * learner.env.game.reward_scale)
    if learner.failure or not all(abs(latest.terms[name]) < limit for name in ("Q", "new_Q")):
        advice: list[Line] = [[(_RAN_AWAY, "alert")]]
        return TextPanel(TITLE, advice, height=5, alert=True, terse=advice)
    game, jumped = learner.env.game, latest.transition.jumped
    choice: list[Span] = [
        (f"{action_label(game, latest.transition.action)} ", "strong"),
        *_reason(latest, steered),
    ]
    if equation and all(is_true(line, latest.terms) for line in equation.lines):
        next_action = "" if latest.next_action is None else action_label(game, latest.next_action)
        labels = {
            name: text.replace("{next_action}", next_action)
            for name, text in equation.labels.items()
        }
        lines, (words, numbers) = _filled_in(equation, latest, labels)
        terse: list[Line] = [[*words, _GAP, *choice[:2]], numbers]
    elif equation and equation.otherwise and not latest.changed:
        lines = [[(equation.otherwise, "plain")]]
        terse = [choice, *lines]
    else:  # how its code gets from one value to the next is unknown
        lines = reward, before, after = _before_and_after(latest)
        terse = [[*choice[:2], _GAP, *reward], [*before, _GAP, *after]]
    more = _commentary(latest, equation.note if equation and latest.changed else "")
    title = f"{TITLE}: NOISE JUMP" if jumped else TITLE
    return TextPanel(title, [choice, *lines], more, height=5, alert=jumped, terse=terse)


def _reason(latest: UpdateRecord, steered: bool) -> list[Span]:
    best = max(latest.choices)
    if steered:
        return [("steered", "alert"), (" by you", "plain")]
    if latest.terms["Q"] < best:
        return [("explored", "alert"), (" (not its best move)", "plain")]
    if len(latest.choices) == 1:
        return [("exploited", "good"), (" (its only move)", "plain")]
    if latest.choices.count(best) > 1:
        return [("broke a tie", "good"), (" (at random)", "plain")]
    return [("exploited", "good"), (" (its best move)", "plain")]


def _filled_in(
    equation: Equation, latest: UpdateRecord, labels: Mapping[str, str]
) -> tuple[list[Line], tuple[Line, Line]]:
    """Each line in words and in numbers. Then the same for all the lines written as one."""
    lines: list[Line] = []
    merged = ""
    for line in equation.lines:
        # At the end of the game nothing lies ahead, so the term for that is left out.
        shorter, note = line.partition(" + gamma * ")[0], list[Span]()
        if latest.transition.outcome and shorter != line and is_true(shorter, latest.terms):
            line, note = shorter, [(" (the game is over)", "dim")]
        lines += [[*_in_words(line, labels), *note], _in_numbers(line, latest.terms)]
        name, _, formula = merged.partition(" = ")
        joined = re.sub(rf"\b{name}\b", formula, line) if merged else line
        merged = joined if is_true(joined, latest.terms) else line
    ((first, tone), *rest), numbers = _in_words(merged, labels), _in_numbers(merged, latest.terms)
    return lines, ([(first.strip(), tone), *rest], numbers)


def _in_words(line: str, labels: Mapping[str, str]) -> Line:
    names = _NAME.findall(line)
    words = {name: labels.get(name) or _WORDS.get(name) or name.replace("_", " ") for name in names}
    return _spans(line, words)


def _in_numbers(line: str, terms: Mapping[str, float]) -> Line:
    texts = {}
    for name in _NAME.findall(line):
        value = terms.get(name)
        value = value if value is None or abs(value) >= 0.0005 else 0.0  # or it shows as −0.000
        if value is not None and value < 0 and re.search(rf" - {name}\b(?! \*)", line):
            # Taking away a negative number is shown as adding, which is shorter.
            line = re.sub(rf" - {name}\b(?! \*)", f" + minus_{name}", line)
            texts[f"minus_{name}"] = number(-value)
        if value is not None:
            text = (
                f"{value:g}"
                if name in _SYMBOLS
                else number(value, 3 if 0 < abs(value) < 0.04 else None)
            )
            texts[name] = f"({text})" if value < 0 and f"* {name}" in line else text
    return _spans(re.sub(r"\((\w+) ([-+]) (\w+)\)", r"(\1\2\3)", line), texts)


def _spans(line: str, texts: Mapping[str, str]) -> Line:
    _, result, *rest = _NAME.split(line)
    spans: list[Span] = [(f"{texts.get(result, result):>6}", _TONES.get(result, "strong"))]
    for place, part in enumerate(rest):
        if place % 2:
            name = part.removeprefix("minus_")
            spans.append(
                (texts.get(part, part), "dim" if name in _SYMBOLS else _TONES.get(name, "ahead"))
            )
        elif part:
            spans.append((part.replace(" * ", "·").replace("-", "−"), "dim"))
    return spans


def _before_and_after(latest: UpdateRecord) -> list[Line]:
    ending, terms = " (the game is over)" * bool(latest.transition.outcome), latest.terms
    return [
        [("reward    ", "dim"), (number(terms["reward"]), "reward"), (ending, "dim")],
        [("Q before  ", "dim"), (number(terms["Q"]), "old")],
        [("Q after   ", "dim"), (number(terms["new_Q"]), "strong"), (" by your code", "dim")],
    ]


def _commentary(latest: UpdateRecord, note: str) -> list[Line]:
    if note:
        return [[(f"{note} {counted(latest.changed, 'Q-value')} changed.", "plain")], _KEY]
    old = latest.terms.get("before", latest.terms["Q"])
    if "target" not in latest.terms:
        return []
    if latest.transition.jumped:
        news = "Noise threw the game to a random state, and it learns from that like any result."
    elif number(latest.terms["target"]) == number(old):
        news = "The move went as it expected, so its Q-value hardly changes."
    elif latest.terms["target"] > old:
        news = "The move went better than it expected, so its Q-value rises."
    else:
        news = "The move went worse than it expected, so its Q-value falls."
    if latest.features:
        news += " That is the sum of the weights marked •."
    return [[(news, "plain")], _KEY]
