"""A network's training between two generations, in memory and as a file holds it."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import msgspec
import numpy as np

from lookaround_play.core.archive import Arrays, require_arrays
from lookaround_play.environments.vector import Array, Feature
from lookaround_play.learning.adam import Adam
from lookaround_play.learning.learner import Checkpoint
from lookaround_play.learning.network import Network, Outputs, parameter_count

FORMAT = "policy agent"
_ARRAYS = ("agent", "latest", "mean", "square")
_MAX_CHECKS_KEPT = 1000


class Check(NamedTuple):
    """How the greedy policy did on fresh episodes, and what had been spent by then."""

    generation: int
    episodes: int
    seconds: float
    win_rate: float
    mean_reward: float


@dataclass(frozen=True)
class Snapshot:
    """Nothing changes one, so it is safe to save or to show while training goes on."""

    network: Network
    optimizer: Adam
    kept: Network  # the one to play with: see `keep_best`
    generation: int = 0
    episodes: int = 0
    steps: int = 0
    checks: tuple[Check, ...] = ()
    best: Check | None = None
    succeeded: Array | None = None  # by episode of the last generation

    def with_check(self, check: Check) -> "Snapshot":
        earlier = self.checks[::2] if len(self.checks) >= _MAX_CHECKS_KEPT else self.checks
        now, best = replace(self, checks=(*earlier, check)), self.best
        if best is None or (check.win_rate, check.mean_reward) >= (best.win_rate, best.mean_reward):
            return replace(now, best=check, kept=now.network)
        return now


class Header(msgspec.Struct):
    generation: int
    steps: int
    seconds: float
    adam_steps: int
    checks: tuple[Check, ...]
    best: Check | None
    features: tuple[Feature, ...] | None = None
    outputs: Outputs = "policy"


def to_checkpoint(
    now: Snapshot, seconds: float, features: tuple[Feature, ...] | None
) -> Checkpoint:
    adam = now.optimizer
    counts = now.generation, now.steps, seconds, adam.steps
    header = Header(*counts, now.checks, now.best, features, now.network.outputs)
    arrays = now.kept.theta, now.network.theta, adam.mean, adam.square
    return Checkpoint(
        FORMAT, msgspec.structs.asdict(header), dict(zip(_ARRAYS, arrays, strict=True))
    )


def from_checkpoint(content: Any, arrays: Arrays, sizes: tuple[int, ...]) -> Snapshot:
    saved = msgspec.convert(content, Header)
    require_arrays(arrays, **dict.fromkeys(_ARRAYS, ((parameter_count(sizes),), "f")))
    kept, latest, mean, square = (arrays[name].astype(np.float32) for name in _ARRAYS)
    network, best = (Network(sizes, theta, saved.outputs) for theta in (latest, kept))
    networks = network, Adam(mean, square, saved.adam_steps), best
    counts = saved.generation, content["episodes"], saved.steps
    return Snapshot(*networks, *counts, saved.checks, saved.best)
