"""The specification of a comparison. Every choice that can change its result has a name here."""

from collections.abc import Mapping
from typing import Any

import msgspec

from lookaround_play.core.chance import require_seed
from lookaround_play.core.errors import require_between
from lookaround_play.experiments.learner_spec import LearnerSpec
from lookaround_play.games.catalog import GameSpec
from lookaround_play.learning.settings import as_typed
from lookaround_play.mdp.model import MAX_NOISE, require_noise
from lookaround_play.run.options import Options

MAX_AGENTS = 100_000
MAX_EPISODES = 1_000_000
_FINAL_TESTS = 10


class Experiment(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Both agents are tested in `game` with `noise`, and Learnability (L) also trains there.

    Generalization (G) trains against `train_opponent` with `train_noise`. The defaults are the
    protocol of the "Look Around!" paper.
    """

    game: GameSpec
    learner: LearnerSpec
    noise: float = 0.0
    train_noise: float = 0.0
    train_opponent: str | None = None  # None for the game's own
    agents: int = 500  # on each side
    episodes: int = 1_000
    test_every: int = 10
    test_episodes: int = 10
    final_tests: int = _FINAL_TESTS  # the final reward is the mean of this many last tests
    seed: int = 0

    def __post_init__(self) -> None:
        require_noise(self.noise)
        require_between("train_noise", self.train_noise, 0, MAX_NOISE)
        require_seed(self.seed)
        require_between("agents", self.agents, 2, MAX_AGENTS)
        require_between("episodes", self.episodes, 1, MAX_EPISODES)
        for name in ("test_every", "test_episodes", "final_tests"):
            require_between(name, getattr(self, name), 1, 1_000)
        # One spelling for each experiment, so that equal ones are run and stored once.
        for name in ("noise", "train_noise"):
            msgspec.structs.force_setattr(self, name, abs(float(getattr(self, name))))
        opponent = self.train_game.opponent
        shifted = opponent != self.game.opponent
        msgspec.structs.force_setattr(self, "train_opponent", opponent if shifted else None)

    @property
    def train_game(self) -> GameSpec:
        return (
            self.game
            if self.train_opponent is None
            else self.game.changed(opponent=self.train_opponent)
        )

    @property
    def revision(self) -> int:
        """Of the rules that it depends on. Results of different revisions are never mixed."""
        return self.game.build().revision(noisy=bool(self.noise or self.train_noise))

    @property
    def worlds_differ(self) -> bool:
        return (self.train_game, self.train_noise) != (self.game, self.noise)

    @property
    def title(self) -> str:
        return f"{self.learner.title} on {self.game.full_title}, noise {self.noise:g}"

    @property
    def training_note(self) -> str:
        """How G's training differs from the test, in words that follow "trained"."""
        notes = [f"against {self.train_opponent}"] if self.train_opponent else []
        if self.train_noise != self.noise:
            notes.append(
                f"with noise {self.train_noise:g}" if self.train_noise else "without noise"
            )
        return ", ".join(notes) or "in the test world too"

    def settings(self) -> dict[str, object]:
        """Every choice but the board's drawing, flat, under its option's name."""
        asdict = msgspec.structs.asdict
        flat = asdict(self.game) | self.learner.settings() | asdict(self)
        flat |= {"game": self.game.game, "train_opponent": self.train_game.opponent}
        flat |= {name: as_typed(v) for name, v in flat.items() if isinstance(v, tuple | list)}
        return {name: value for name, value in flat.items() if name not in ("drawing", "learner")}

    @property
    def test_points(self) -> list[int]:
        """How many training episodes have been played at each test."""
        return [*range(self.test_every, self.episodes, self.test_every), self.episodes]


def choose_experiment(given: Mapping[str, Any]) -> Experiment:
    """From options, as the command line, sweep files and Python all name them."""
    rest = [name for name in Experiment.__struct_fields__ if name not in ("game", "learner")]
    protocol = {name: given[name] for name in rest if given.get(name) is not None}
    protocol.setdefault("episodes", 1_000)
    options = Options.among({**given, "episodes": protocol["episodes"]})
    env = options.grid()
    learner = LearnerSpec.of(options.algorithm(), options.learner_settings(env)[0])
    experiment = Experiment(env.spec, learner, **protocol)
    if "final_tests" in protocol:
        return experiment
    # The final reward is for the end of training, so it averages at most a tenth of the tests.
    final_tests = min(max(len(experiment.test_points) // 10, 1), _FINAL_TESTS)
    return msgspec.structs.replace(experiment, final_tests=final_tests)
