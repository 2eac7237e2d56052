"""What the experiment screen offers: a few settings, each with the options that it stands for."""

from typing import Any, NamedTuple

from lookaround_play.experiments.choices import choose_experiment
from lookaround_play.experiments.experiment import Experiment
from lookaround_play.games.catalog import GAMES, shipped_layouts
from lookaround_play.games.pacman import PAPER_MAZES
from lookaround_play.learning.settings import ALGORITHMS, EXPLORATIONS, LearnerSpec

Choices = dict[str, dict[str, Any]]
"""By label, the options of `compare` that a choice sets."""

_NOISES = (0, 0.05, 0.1, 0.25, 0.5, 1)
_OPPONENTS: dict[str, Choices] = {
    "pacman": {
        "random": {},
        "chasing 0.3": {"opponent": "directional:0.3"},
        "chasing 0.6": {"opponent": "directional:0.6"},
        "random → teleporting": {"train_opponent": "random", "opponent": "teleporting:0.2"},
    },
    "pong": {
        "random": {},
        "following 0.3": {"opponent": "following:0.3"},
        "following 0.6": {"opponent": "following:0.6"},
        "random → following": {"train_opponent": "random", "opponent": "following:0.6"},
    },
}


class Setting(NamedTuple):
    name: str
    choices: Choices
    picked: str


class ExperimentMenu:
    def __init__(self) -> None:
        # It opens on the paper's clearest case.
        self._wishes = {"Board": "PacMan v4", "Learner": "Q-learning (Boltzmann)", "Noise": "0.1"}
        self._boards: Choices = {
            f"{entry.title} {layout}": {"game": game, "layout": layout}
            for game, entry in GAMES.items()
            for layout in (PAPER_MAZES if game == "pacman" else shipped_layouts(game))
        }

    @property
    def settings(self) -> list[Setting]:
        offers = {
            "Board": self._boards,
            "Learner": {
                LearnerSpec(agent, way).title: {"agent": agent, "exploration": way}
                for agent in ALGORITHMS
                for way in EXPLORATIONS
            },
            "Noise": {f"{noise:g}": {"noise": noise} for noise in _NOISES},
            "Opponent": _OPPONENTS.get(self._boards[self._wishes["Board"]]["game"], {}),
        }
        return [
            Setting(name, choices, wanted if wanted in choices else next(iter(choices)))
            for name, choices in offers.items()
            for wanted in [self._wishes.get(name, "")]
            if choices
        ]

    def change(self, setting: Setting, way: int) -> None:
        labels = list(setting.choices)
        self._wishes[setting.name] = labels[(labels.index(setting.picked) + way) % len(labels)]

    def experiment(self) -> Experiment:
        return choose_experiment(self._options())

    def command(self) -> str:
        """The command line that gives the same numbers."""
        words = (f"--{name.replace('_', '-')} {value}" for name, value in self._options().items())
        return " ".join(["lookaround-play compare", *words])

    def _options(self) -> dict[str, Any]:
        picked = (setting.choices[setting.picked] for setting in self.settings)
        return {name: value for options in picked for name, value in options.items()}
