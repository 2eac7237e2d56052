"""PacMan, Pong and Breakout for playing, and for seeing reinforcement learning happen.

The names in `__all__` are the public API. Each is imported when it is first used, so that the
command line starts at once.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from lookaround_play.core.errors import InputError
from lookaround_play.gym import registration
from lookaround_play.version import __version__

__all__ = [
    "Agent",
    "Facts",
    "Film",
    "Game",
    "InputError",
    "NoiseMap",
    "PacManView",
    "Race",
    "Report",
    "Result",
    "__version__",
    "compare",
    "evaluate",
    "make_game",
    "race",
    "train",
]

registration.register_with_gymnasium()

if TYPE_CHECKING:
    from lookaround_play.api import (
        Agent,
        Facts,
        Film,
        Game,
        NoiseMap,
        PacManView,
        Race,
        Report,
        Result,
        compare,
        evaluate,
        make_game,
        race,
        train,
    )
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("lookaround_play.api"), name)

    def __dir__():
        return sorted({*globals(), *__all__})
