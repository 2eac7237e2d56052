"""One episode's share of the policy gradient, decision by decision."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lookaround_play.core.chance import Stream, generator
from lookaround_play.core.errors import InputError
from lookaround_play.core.names import require_name
from lookaround_play.course.lessons.claims import Facts
from lookaround_play.course.lessons.setup import Setup
from lookaround_play.course.lessons.views.base import View, shown, stepping, table
from lookaround_play.course.lessons.views.generations import generation_learner
from lookaround_play.environments.vector import Array, VectorEnvironment
from lookaround_play.games.arcade.physics import LOST, WON
from lookaround_play.learning.generations import GenerationLearner
from lookaround_play.learning.gradients import discounted_returns, episode_gradients
from lookaround_play.learning.network import Network, policy
from lookaround_play.learning.rollouts import Rollouts, play_episodes, sampling
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import Panel, Scene, TextPanel, Tone
from lookaround_play.render.words import number
from lookaround_play.run.options import GAME_OPTIONS, Options

_OUTCOMES = {"won": WON, "lost": LOST}
_TRIES = 300
_DECISIONS_A_SECOND = 10


class _Recording(NamedTuple):
    states: list[Array]
    episode: Rollouts


def learner_to_study(options: Options) -> GenerationLearner:
    """A network that need not train any further: a new one, unless a saved one is named."""
    settings = {"generations": 1} | dict(options.settings)
    return generation_learner(replace(options, settings=tuple(settings.items())))[0]


class Episode(View):
    options = (*GAME_OPTIONS, "alpha", "gamma", "outcome", "show")
    code = ("log_policy_gradient",)
    about = (
        "An untrained network plays one episode. For each decision, π is each action's "
        "probability, the push is G · (taken − π), and 'after' is π after one plain step "
        "along the gradient of the whole episode. The learners that train use Adam's step."
    )

    def __init__(self, setup: Setup) -> None:
        self._show = shown(setup, ["policy", "push", "step"], ["policy"])
        learner = learner_to_study(setup.options)
        settings, self._vector = learner.settings, learner.training_vector
        network, self._title = learner.now.network, learner.env.full_title.split(",")[0]
        outcome = require_name("outcome", setup.outcome or "won", _OUTCOMES)
        self._states, self._episode = _record(self._vector, network, outcome, learner.env.seed)

        episode = self._episode
        self._returns = discounted_returns(episode, settings.gamma)
        gradient = episode_gradients(network, episode, self._returns)[0]
        stepped = Network(network.sizes, network.theta + settings.alpha * gradient)
        self._before, self._after = (
            policy(each, episode.observations, episode.legal) for each in (network, stepped)
        )
        taken = np.arange(len(episode.actions)), episode.actions
        self._likelier = float(np.exp(np.log(self._after[taken] / self._before[taken]).sum()))
        self._rose = float(np.mean(self._after[taken] > self._before[taken]))
        self._time, self._running, self._live = 0.0, True, False

    @property
    def controls(self) -> Sequence[Control]:
        again = Control("space", "stop" if self._running else "run", {"space": self._toggle})
        return [*stepping(self._step, "decision"), again]

    @property
    def done(self) -> bool:
        return not self._running

    def advance(self, seconds: float) -> None:
        self._live = True
        if self._running:
            self._time = min(self._time + seconds * _DECISIONS_A_SECOND, self._last)
            self._running = self._time < self._last

    def scene(self) -> Scene:
        now = int(self._time)
        won = self._episode.outcomes[0] == WON
        return Scene(
            self._title[0].upper() + self._title[1:],
            [("decision ", "dim"), (f"{now + 1}/{self._last + 1}", "strong")],
            self._vector.board,
            self._vector.sprites(self._states[now]),
            panels=self._panels(now) if self._live else [],
            banner=("Won: +1" if won else "Lost: −1") * (now == self._last),
        )

    def facts(self) -> Facts:
        chance = float(self._before[-1, self._episode.actions[-1]])
        return {
            "last_chance": chance,
            "last_push": float(self._returns[-1]) * (1 - chance),
            "decisions": self._last + 1,
            "inputs": self._episode.observations.shape[1],
            "likelier": self._likelier,
            "rose": self._rose,
            "first_return": float(self._returns[0]),
            "surest": float(self._before.max()),
        }

    @property
    def _last(self) -> int:
        return len(self._states) - 1

    def _step(self, way: int) -> None:
        self._running, self._time = False, min(max(int(self._time) + way, 0), self._last)

    def _toggle(self) -> None:
        self._running = not self._running
        if self._time == self._last:
            self._time = 0.0

    def _panels(self, now: int) -> list[Panel]:
        taken, worth = int(self._episode.actions[now]), float(self._returns[now])
        pushes, steps = "push" in self._show, "step" in self._show
        rows: list[tuple[Tone, Sequence[str]]] = []
        for action, move in sorted(enumerate(self._vector.moves), key=lambda each: each[1]):
            chance = float(self._before[now, action])
            push = worth * ((action == taken) - chance)
            cells = [
                f"{move.arrow} {move.name.lower()}",
                f"{chance:.3f}",
                str(int(action == taken)),
            ]
            cells += [f"{push:+.2f}".replace("-", "−")] * pushes
            cells += [f"{self._after[now, action]:.3f}"] * steps
            rows.append(("strong" if action == taken else "plain", cells))
        title = f"This decision: G = {number(worth)}" if pushes or steps else "This decision"
        listing = table(title, ["", "π", "taken", *["push"] * pushes, *["after"] * steps], rows)
        if not steps:
            return [listing]
        note = f"The episode is now {self._likelier:.2f}× as likely."
        return [TextPanel(title, [*listing.lines, [(note, "reward")]])]


def _record(vector: VectorEnvironment, network: Network, outcome: str, seed: int) -> _Recording:
    """The first episode that ends this way, with the state at each decision."""
    if vector.seats > 1:
        raise InputError("One episode has one player. Choose an opponent other than self.")
    rng, states = generator(seed, Stream.PLAY), []

    def act(now: Array, seen: Array, legal: Array | None, rng: np.random.Generator) -> Array:
        states.append(now[0].copy())
        return sampling(network)(now, seen, legal, rng)

    for _ in range(_TRIES):
        states.clear()
        episode = play_episodes(vector, act, 1, rng)
        if episode.outcomes[0] == _OUTCOMES[outcome]:
            return _Recording(states, episode)
    raise InputError(f"The untrained network {outcome} none of {_TRIES} episodes. Change the game.")
