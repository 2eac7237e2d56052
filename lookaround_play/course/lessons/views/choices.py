"""How often each way of exploring picks each action, counted from the real functions' draws."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from lookaround_play.core.chance import Stream, generator, require_seed
from lookaround_play.core.errors import InputError
from lookaround_play.course.lessons.claims import Facts
from lookaround_play.course.lessons.setup import Setup
from lookaround_play.course.lessons.views.base import View, shown, without_board
from lookaround_play.learning.exploration import (
    EXPLORATIONS,
    ExplorationSettings,
    boltzmann,
    epsilon_greedy,
)
from lookaround_play.play.dial import next_notch
from lookaround_play.play.watch.tuning import NOTCHES
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import BarsPanel, Direction, Line, Reading, Scene
from lookaround_play.render.words import number

DRAWS = 10_000
_DRAWS_A_SECOND = 5_000
_SETTINGS = {"epsilon-greedy": ("epsilon", "ε", "e"), "boltzmann": ("temperature", "T", "t")}


class Choices(View):
    options = ("values", "epsilon", "temperature", "seed", "show")
    about = "One state's Q-values stay fixed, and each rule picks an action over and over."

    def __init__(self, setup: Setup) -> None:
        self._values, self._spec = (
            setup.values,
            ExplorationSettings().changed(dict(setup.options.settings)),
        )
        if not (2 <= len(self._values) <= len(Direction) and all(map(math.isfinite, self._values))):
            raise InputError(f"values must list from 2 to {len(Direction)} numbers.")
        require_seed(seed := setup.options.seed or 0)
        rules = shown(setup, list(EXPLORATIONS), list(EXPLORATIONS))
        self._picks: dict[str, Counter[int]] = {rule: Counter() for rule in rules}
        self._rngs = {rule: generator(seed, Stream.PLAY) for rule in rules}
        self.code = tuple(rule.replace("-", "_") for rule in rules)

    @property
    def controls(self) -> Sequence[Control]:
        controls = []
        for rule in self._picks:
            setting, symbol, key = _SETTINGS[rule]
            keys: dict[str, Callable[[], None]] = {
                key: partial(self._turn, rule, -1),
                key.upper(): partial(self._turn, rule, 1),
            }
            controls.append(Control("/".join(keys), symbol, keys, f"Lower or raise {setting}."))
        return controls

    @property
    def done(self) -> bool:
        return all(picks.total() == DRAWS for picks in self._picks.values())

    def advance(self, seconds: float) -> None:
        for rule, picks in self._picks.items():
            choose = boltzmann if rule == "boltzmann" else epsilon_greedy
            setting, rng = getattr(self._spec, _SETTINGS[rule][0]), self._rngs[rule]
            count = min(math.ceil(_DRAWS_A_SECOND * seconds), DRAWS - picks.total())
            picks.update(choose(self._values, setting, rng) for _ in range(count))

    def scene(self) -> Scene:
        draws = min((picks.total() for picks in self._picks.values()), default=0)
        status: Line = [(f"{draws:,}", "strong"), (" picks", "dim")]
        return without_board("One state", status, [self._bars(rule) for rule in self._picks])

    def facts(self) -> Facts:
        return {
            f"{rule}.{Direction(index).name.lower()}": picks[index] / DRAWS
            for rule, picks in self._picks.items()
            for index in range(len(self._values))
        }

    def _turn(self, rule: str, way: int) -> None:
        setting = _SETTINGS[rule][0]
        notch = next_notch(getattr(self._spec, setting), NOTCHES[setting], way)
        self._spec = self._spec.changed({setting: notch})
        self._picks[rule].clear()

    def _bars(self, rule: str) -> BarsPanel:
        (setting, symbol, _), picks = _SETTINGS[rule], self._picks[rule]
        bars = {}
        for index, value in enumerate(self._values):
            share = picks[index] / (picks.total() or 1)
            text = f"{share:.1%}" if picks else "?"
            bars[f"{Direction(index).arrow} Q = {number(value)}"] = Reading(text, share)
        return BarsPanel(f"{EXPLORATIONS[rule]}, {symbol} = {getattr(self._spec, setting):g}", bars)
