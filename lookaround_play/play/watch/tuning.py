"""The keys that change a learner's settings while it learns."""

from collections.abc import Callable, Sequence
from functools import partial

from lookaround_play.learning.exploration import EXPLORATIONS
from lookaround_play.learning.learner import StepLearner
from lookaround_play.play.dial import next_notch
from lookaround_play.render.controls import Control

NOTCHES = {
    "epsilon": (0, 0.01, 0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1),
    "temperature": (0.01, 0.1, 0.5, 1.5, 5, 15, 50, 150, 500),
    "alpha": (0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1),
    "noise": (0, 0.05, 0.1, 0.2, 0.5, 1),
}
_SMALL_ALPHAS = (0, 0.0005, 0.001, 0.002, 0.005, *NOTCHES["alpha"][1:])
_HELP = {
    "epsilon": "Lower or raise ε, the share of moves that it picks at random.",
    "temperature": "Lower or raise the temperature: the higher, the more it explores.",
    "alpha": "Lower or raise α, the size of each correction.",
    "noise": "Lower or raise σ. Noise throws the game to random states.",
    "exploration": "Switch between ε-greedy and Boltzmann exploration.",
}


def tuning_controls(
    learner: StepLearner, set_noise: Callable[[float], None] | None
) -> list[Control]:
    """Without `set_noise` there is no dial for the noise."""
    settings, noise, unused = (
        learner.settings_now,
        learner.env.noise,
        learner.algorithm.unused_settings(),
    )

    def change(setting: str, value: object) -> None:
        learner.tune(**{setting: value})

    def dial(key: str, label: str, setting: str, notches: Sequence[float] = ()) -> Control:
        def turn(way: int) -> None:
            now = getattr(learner.settings_now, setting)
            change(setting, next_notch(now, notches or NOTCHES[setting], way))

        return _two_keys(key, f"{label}={getattr(settings, setting):.3g}", setting, turn)

    ways = [dial("e", "explore ε", "epsilon"), dial("e", "explore T", "temperature")]
    if settings.softmax or "epsilon" in unused:
        ways = [] if "temperature" in unused else ways[1:]
    controls = ways[:1]
    if hasattr(settings, "alpha"):
        small = type(settings)().alpha < NOTCHES["alpha"][1]
        controls.append(dial("a", "α", "alpha", _SMALL_ALPHAS if small else ()))
    if set_noise:

        def turn_noise(way: int) -> None:
            set_noise(next_notch(learner.env.noise, NOTCHES["noise"], way))

        controls.append(_two_keys("n", f"noise={noise:g}", "noise", turn_noise))
    if "exploration" in unused:
        return controls
    other = next(name for name in EXPLORATIONS if name != settings.exploration)
    switch = partial(change, "exploration", other)
    label = EXPLORATIONS[settings.exploration]
    return [*controls, Control("x", label, {"x": switch}, _HELP["exploration"])]


def _two_keys(key: str, label: str, setting: str, turn: Callable[[int], None]) -> Control:
    lower, higher = partial(turn, -1), partial(turn, 1)
    return Control(f"{key}/{key.upper()}", label, {key: lower, key.upper(): higher}, _HELP[setting])
