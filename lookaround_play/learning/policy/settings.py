"""Every choice that shapes training, and the presets that name the two algorithms."""

from typing import Literal

import msgspec
from msgspec.structs import replace

from lookaround_play.core.errors import InputError, require_between

Algorithm = Literal["policy-gradient", "success-learning"]
Preset = Literal["tuned", "article"]
Kind = Literal["pong", "breakout", "grid"]
ALGORITHMS: tuple[Algorithm, ...] = ("policy-gradient", "success-learning")
PRESETS: tuple[Preset, ...] = ("tuned", "article")
MAX_GENERATIONS = 1_000_000


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    """The defaults are the article's."""

    algorithm: Algorithm
    # The two differences between the algorithms.
    failure_weight: float  # -1: failed episodes count in full; 0: they are thrown away
    updates: int  # gradient steps on each generation's episodes

    generations: int
    episodes: int = 1000  # games in a generation
    minibatch: int = 1000  # steps in each update; a lone update takes every step
    gamma: float = 0.999
    learning_rate: float = 0.001
    hidden: tuple[int, ...] = (50, 50, 50)
    by_outcome: bool = False  # in place of the game's rewards: +1 for a success, -1 for a failure
    baseline: bool = False
    entropy: float = 0.0  # the bonus for staying unsure, as a share of the mean weight's size
    hold: int = 1  # steps for which a training action is held; tests choose at every step
    raw_state: bool = True  # in Pong: show the network the state unscaled
    check_every: int = 5  # generations between greedy checks
    check_episodes: int = 1000
    keep_best: bool = False  # the agent is the best network checked, not the last

    @property
    def title(self) -> str:
        return self.algorithm.replace("-", " ").capitalize()

    def check(self) -> None:
        require_between("--failure-weight", self.failure_weight, -1, 0)
        require_between("--updates", self.updates, 1, 100_000)
        require_between("--generations", self.generations, 1, MAX_GENERATIONS)
        require_between("--batch", self.episodes, 1, 10_000)
        require_between("--gamma", self.gamma, 0, 1)
        require_between("--alpha", self.learning_rate, 0, 1)
        require_between("--entropy", self.entropy, 0, 10)
        if min(self.minibatch, self.hold, self.check_every, self.check_episodes, *self.hidden) < 1:
            raise InputError("Sizes and counts in the settings must be at least 1.")


_ARTICLE: dict[Algorithm, Settings] = {
    "policy-gradient": Settings(
        algorithm="policy-gradient", failure_weight=-1, updates=1, generations=3500, check_every=25
    ),
    "success-learning": Settings(
        algorithm="success-learning", failure_weight=0, updates=1000, generations=50
    ),
}


def preset(algorithm: Algorithm, name: Preset = "tuned", kind: Kind = "pong") -> Settings:
    if name == "article":
        return replace(_ARTICLE[algorithm], by_outcome=kind == "grid")
    shared = replace(_ARTICLE[algorithm], hidden=(48, 48, 48), raw_state=False, keep_best=True)
    if algorithm == "policy-gradient":
        shared = replace(shared, baseline=True, entropy=0.1, learning_rate=0.004)
        return {
            "pong": replace(shared, generations=1000, episodes=300, gamma=0.96, hold=4),
            "breakout": replace(
                shared,
                generations=100,
                episodes=100,
                gamma=0.98,
                hold=2,
                check_every=10,
                check_episodes=100,
            ),
            "grid": replace(shared, generations=300, episodes=200, gamma=0.99, check_every=10),
        }[kind]
    shared = replace(shared, updates=500, minibatch=256)
    return {
        "pong": replace(
            shared,
            generations=200,
            episodes=3000,
            updates=600,
            minibatch=512,
            gamma=0.99,
            hold=4,
            check_every=2,
        ),
        "breakout": replace(
            shared, generations=60, episodes=200, gamma=0.99, hold=2, check_episodes=100
        ),
        "grid": replace(shared, generations=60, gamma=0.99, updates=200, by_outcome=True),
    }[kind]
