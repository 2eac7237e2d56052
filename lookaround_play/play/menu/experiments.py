"""What the experiment screen offers: a few settings, each with the options that it stands for."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from lookaround_play.environments.arcade import ARCADE_GAMES
from lookaround_play.experiments.experiment import Experiment, choose_experiment
from lookaround_play.games.catalog import GAMES, shipped_layouts
from lookaround_play.learning.exploration import EXPLORATIONS
from lookaround_play.run.agents import built_ins

Choices = Mapping[str, Mapping[str, Any]]
"""By label, the options of `compare` that a choice sets."""

_NOISES = (0, 0.05, 0.1, 0.25, 0.5, 1)


class Setting(NamedTuple):
    name: str
    choices: Choices
    picked: str


class ExperimentMenu:
    def __init__(self) -> None:
        # It opens on the paper's clearest case.
        self._wanted = {"Board": "PacMan v4", "Learner": "Q-learning (Boltzmann)", "Noise": "0.1"}
        self._boards: Choices = {
            f"{entry.title} {layout}": {"game": game, "layout": layout}
            for game, entry in GAMES.items()
            for layout in entry.featured_layouts or shipped_layouts(game)
        }

    @property
    def settings(self) -> list[Setting]:
        game = self._boards[self._wanted["Board"]]["game"]
        offers: dict[str, Choices] = {
            "Board": self._boards,
            "Learner": {
                f"{each.title} ({label})": {"agent": each.name, "exploration": way}
                for each in built_ins()
                if "observe" in each.settings().values()  # only tables are quick enough here
                for way, label in EXPLORATIONS.items()
            },
            "Noise": {f"{noise:g}": {"noise": noise} for noise in _NOISES},
            "Opponent": GAMES[game].experiment_opponents,
            "Sees": {"state": {}, "positions": {"observe": "positions"}}
            if game in ARCADE_GAMES
            else {},
        }
        return [
            Setting(name, choices, wanted if wanted in choices else next(iter(choices)))
            for name, choices in offers.items()
            for wanted in [self._wanted.get(name, "")]
            if choices
        ]

    def change(self, setting: Setting, way: int) -> None:
        labels = list(setting.choices)
        self._wanted[setting.name] = labels[(labels.index(setting.picked) + way) % len(labels)]

    def experiment(self) -> Experiment:
        return choose_experiment(self._options())

    def command(self) -> str:
        """The command line that gives the same numbers."""
        words = (f"--{name.replace('_', '-')} {value}" for name, value in self._options().items())
        return " ".join(["lookaround-play compare", *words])

    def _options(self) -> dict[str, Any]:
        picked = (setting.choices[setting.picked] for setting in self.settings)
        return {name: value for options in picked for name, value in options.items()}
