"""Many episodes' gradients as arrows: which point uphill, and how noisy their average is.

A gradient has thousands of dimensions, and the picture has two. Across is the true gradient,
estimated from other episodes. Up is the direction in which the arrows otherwise differ most.
"""

from collections.abc import Generator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from lookaround_play.core.chance import Stream, generator
from lookaround_play.core.errors import InputError, require_between
from lookaround_play.core.names import require_name
from lookaround_play.course.lessons.claims import Facts
from lookaround_play.course.lessons.setup import Setup
from lookaround_play.course.lessons.views.base import (
    Job,
    Ray,
    View,
    dial,
    progress_bar,
    shown,
    spinner,
    table,
    without_board,
)
from lookaround_play.course.lessons.views.episode import learner_to_study
from lookaround_play.course.lessons.views.generations import POLICY_VIEW_OPTIONS
from lookaround_play.environments.vector import Array
from lookaround_play.learning.gradients import episode_gradients, mean_gradient
from lookaround_play.learning.network import one_thread
from lookaround_play.learning.rollouts import play_episodes, sampling
from lookaround_play.play.dial import next_notch
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import BarsPanel, Panel, Reading, Scene, Tone
from lookaround_play.run.options import Options

WEIGHTS = {
    "none": "unweighted",
    "return": "weight ±1",
    "baseline": "with baseline",
    "wins": "wins only",
}
_AVERAGES = (1, 10, 30, 100)
_BATCH, _REFERENCE_BATCHES, _SAMPLE_BATCHES = 500, 12, 8
_ARROWS, _FEWEST = 56, 12


class Sample(NamedTuple):
    """Each episode's own Σ ∇ log π, before any weight."""

    won: Array
    across: Array
    up: Array
    squared_length: Array

    def weights(self, kind: str) -> Array:
        """Each is the return minus some constant, so all but `none` have the same mean gradient."""
        returns = np.where(self.won, 1.0, -1.0)
        subtracted = {"return": 0, "baseline": returns.mean(), "wins": -1}
        return np.ones_like(returns) if kind == "none" else returns - subtracted[kind]

    def arrows(self, kind: str, average: int) -> Array:
        """Rows of (across, up), each the mean of this many episodes."""
        each = self.weights(kind)[:, np.newaxis] * np.column_stack([self.across, self.up])
        return np.asarray(each[: len(each) // average * average].reshape(-1, average, 2).mean(1))

    def noise(self, kind: str) -> float:
        """One episode's variance, summed over all the parameters."""
        weights = self.weights(kind)
        return float(
            np.mean(weights**2 * self.squared_length) - np.mean(weights * self.across) ** 2
        )


@lru_cache(maxsize=8)
def _samples(options: Options) -> list[Sample]:
    """Holds a request's sample once it has been drawn, for the other steps that show it."""
    return []


def _draw(options: Options) -> Generator[Sample | None, None, None]:
    """Yields after every batch, and the sample last."""
    if _samples(options):
        yield _samples(options)[0]
        return
    learner = learner_to_study(options)
    for _ in range(_generations(options)):
        learner.advance(learner.settings.batch)
        yield None
    vector, network, rng = (
        learner.training_vector,
        learner.now.network,
        generator(learner.env.seed, Stream.PLAY),
    )
    play = partial(play_episodes, vector, sampling(network), _BATCH, rng)

    uphill = np.zeros_like(network.theta)
    for _ in range(_REFERENCE_BATCHES):
        with one_thread():
            episodes = play()
            won = episodes.succeeded
            weights = np.repeat(won - won.mean(), episodes.lengths).astype(np.float32)
            uphill += len(weights) * mean_gradient(
                network, episodes, weights, np.arange(len(weights))
            )
        yield None
    if not uphill.any():
        raise InputError("Every episode ends the same way, so no way is uphill. Change the game.")
    uphill /= np.linalg.norm(uphill)

    parts, sideways = [], None
    for _ in range(_SAMPLE_BATCHES):
        with one_thread():
            episodes = play()
            own = episode_gradients(network, episodes, np.ones_like(episodes.rewards))
            sideways = (
                _widest(own - np.outer(own @ uphill, uphill)) if sideways is None else sideways
            )
        won = episodes.succeeded
        parts.append((won, own @ uphill, own @ sideways, np.square(own).sum(axis=1)))
        yield None
    _samples(options).append(Sample(*map(np.concatenate, zip(*parts, strict=True))))
    yield _samples(options)[0]


def _generations(options: Options) -> int:
    return int(dict(options.settings).get("generations", 0))


def _widest(rows: Array) -> Array:
    """The first principal direction, by power iteration."""
    direction = rows[0]
    for _ in range(10):
        direction = rows @ direction @ rows
        direction /= np.linalg.norm(direction) or 1
    return np.asarray(direction)


class Gradients(View):
    options = (*POLICY_VIEW_OPTIONS, "weights", "average", "show")
    code = ("episode_gradients", "reinforce.update")
    about = (
        f"Real gradients of {_BATCH * _SAMPLE_BATCHES:,} episodes. A few are drawn, with "
        "extra ones of the rarer outcome. To the right is uphill: the mean gradient of "
        f"{_BATCH * _REFERENCE_BATCHES:,} other episodes. Up is the direction in which the arrows "
        "otherwise differ most. A win's return is +1 and a loss's is −1. The baseline is the mean "
        "of all the returns."
    )

    def __init__(self, setup: Setup) -> None:
        asked = setup.weights or "return"
        listed = [asked] if isinstance(asked, str) else asked
        kinds = [*dict.fromkeys(require_name("weights", kind, WEIGHTS) for kind in listed)]
        self._kind, self._kinds = kinds[0], kinds if len(kinds) > 1 else list(WEIGHTS)
        self._show = shown(setup, ["uphill", "noise"], ["uphill"])
        self._average, self._clock = setup.average, 0.0
        require_between("average", self._average, 1, _AVERAGES[-1])
        options = setup.options
        self._title = (
            learner_to_study(options).env.full_title.split(",")[0].split()[-1].capitalize()
        )
        self._batches = _generations(options) + _REFERENCE_BATCHES + _SAMPLE_BATCHES
        self._job, self.rays = Job(partial(_draw, options)), []

    @property
    def controls(self) -> Sequence[Control]:
        kinds = ", ".join(WEIGHTS[kind] for kind in self._kinds)
        return [
            Control("w", "weights", {"w": self._next_kind}, f"Show in turn: {kinds}."),
            dial("average", self._turn_average, "Fewer or more episodes in each arrow."),
        ]

    @property
    def done(self) -> bool:
        return self._sample is not None

    @property
    def busy(self) -> bool:
        return not self.done

    def advance(self, seconds: float) -> None:
        self._clock += seconds
        if not self.done:
            self._job.poll()
            self._aim()

    def scene(self) -> Scene:
        if (sample := self._sample) is None:
            share = len(self._job.results) / self._batches
            return without_board(
                self._title, progress_bar(share) if share else spinner(self._clock), []
            )
        panels = {"uphill": self._uphill_panel, "noise": _noise_panel}
        status = f"{WEIGHTS[self._kind]}" + f", mean of {self._average}" * (self._average > 1)
        return without_board(
            self._title,
            [(status, "strong")],
            [panels[name](sample) for name in self._show],
        )

    def facts(self) -> Facts:
        if (sample := self._sample) is None:
            return {}
        shares = {f"{name}_uphill": share for name, (_, share) in self._uphill(sample).items()}
        noises = {f"noise.{kind}": sample.noise(kind) / sample.noise("return") for kind in WEIGHTS}
        batches = float(np.mean(sample.arrows("return", _AVERAGES[-1])[:, 0] > 0))
        won = float(sample.won.mean())
        facts = {"episodes": len(sample.won), "won": won, "baseline": 2 * won - 1}
        return {**facts, "batches_uphill": batches, **shares, **noises}

    def close(self) -> None:
        self._job.close()

    @property
    def _sample(self) -> Sample | None:
        return self._job.results[-1] if self._job.results else None

    def _next_kind(self) -> None:
        self._kind = self._kinds[(self._kinds.index(self._kind) + 1) % len(self._kinds)]
        self._aim()

    def _turn_average(self, way: int) -> None:
        self._average = int(next_notch(self._average, _AVERAGES, way))
        self._aim()

    def _aim(self) -> None:
        if (sample := self._sample) is None:
            return
        arrows = sample.arrows(self._kind, self._average)
        groups: list[tuple[Array, str, Tone]] = [(arrows[:_ARROWS], "•", "old")]
        if self._average == 1:  # in proportion, but with enough of the rarer kind to see
            wins = min(max(round(_ARROWS * sample.won.mean()), _FEWEST), _ARROWS - _FEWEST)
            lost, won = arrows[~sample.won][: _ARROWS - wins], arrows[sample.won][:wins]
            groups = [(lost, "x", "bad"), (won, "o", "good")]
            groups.sort(key=lambda group: -len(group[0]))  # the rarer are drawn on top
        reach = np.quantile(np.abs(np.vstack([group[0] for group in groups])).max(axis=1), 0.9) or 1
        self.rays = [
            Ray(x, y, tip, tone)
            for some, tip, tone in groups
            for x, y in (some / reach).tolist()
            if x or y
        ]

    def _uphill(self, sample: Sample) -> dict[str, tuple[int, float]]:
        """For each sort of arrow: how many there are, and the share that point uphill."""
        uphill = sample.arrows(self._kind, self._average)[:, 0] > 0
        sorts = {"arrows": uphill}
        if self._average == 1:
            sorts = {"wins": uphill[sample.won], "losses": uphill[~sample.won]} | sorts
        return {name: (len(own), own.sum() / (len(own) or 1)) for name, own in sorts.items()}

    def _uphill_panel(self, sample: Sample) -> Panel:
        looks: dict[str, tuple[str, Tone]] = {
            "wins": ("o wins", "good"),
            "losses": ("x losses", "bad"),
            "arrows": ("all", "plain") if self._average == 1 else ("• batches", "old"),
        }
        rows: list[tuple[Tone, Sequence[str]]] = [
            (looks[name][1], [looks[name][0], f"{count:,}", f"{share:.0%}"])
            for name, (count, share) in self._uphill(sample).items()
        ]
        return table("Arrows", ["", "in all", "pointing uphill"], rows)


def _noise_panel(sample: Sample) -> Panel:
    noises = {WEIGHTS[kind]: sample.noise(kind) for kind in WEIGHTS if kind != "none"}
    usual, most = sample.noise("return"), max(noises.values())
    bars = {name: Reading(f"{noise / usual:.0%}", -noise / most) for name, noise in noises.items()}
    return BarsPanel(f"Variance, winning {sample.won.mean():.0%}", bars)
