"""The loop of algorithms with a network.

Each round is called a generation: it plays a batch of episodes, and then learns from them.
"""

import copy
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, ClassVar

import msgspec
import numpy as np
from numpy.random import Generator

from lookaround_play.core.archive import Arrays
from lookaround_play.core.chance import Seed, Stream
from lookaround_play.core.errors import InputError
from lookaround_play.core.names import require_name
from lookaround_play.core.threads import interruptibly
from lookaround_play.environments.base import Environment
from lookaround_play.environments.vector import (
    ActionRepeat,
    Array,
    Feature,
    NetworkInputs,
    VectorEnvironment,
)
from lookaround_play.games.grid import Outcome
from lookaround_play.learning.adam import Adam
from lookaround_play.learning.gradients import rewarded_by_outcome
from lookaround_play.learning.learner import (
    NO_LIMIT,
    Algorithm,
    Checkpoint,
    Counts,
    Episodes,
    Summary,
)
from lookaround_play.learning.network import Network, Outputs, one_thread, random_network
from lookaround_play.learning.network_policy import VectorPolicy, as_outcomes
from lookaround_play.learning.own_code import NEVER_CHANGED, blamed_on
from lookaround_play.learning.own_state import OwnState
from lookaround_play.learning.rollouts import Actor, greedy, play_episodes, sample_policy
from lookaround_play.learning.settings import Setting, Settings
from lookaround_play.learning.snapshots import (
    Check,
    Header,
    Snapshot,
    from_checkpoint,
    to_checkpoint,
)

DEFAULT_PRESET = "tuned"
MAX_GENERATIONS = 1_000_000
MAX_GENERATION_STEPS = 12_000_000  # they are all in memory at once
ARTICLE = dict(
    alpha=0.001,
    gamma=0.999,
    batch=1000,
    hidden=(50, 50, 50),
    raw_state=True,
    hold=1,
    keep_best=False,
)
"""The settings of ApproxiPong, chapter 4, that its two algorithms share."""

Generations = Annotated[int, Setting("Rounds of playing, then learning.", 1, MAX_GENERATIONS)]
Batch = Annotated[int, Setting("Episodes in each generation.", 1, 10_000)]
Updates = Annotated[int, Setting("Gradient steps in each generation.", 1, 100_000)]
Minibatch = Annotated[int, Setting("Steps in each update, if there are several.", 1, 1_000_000)]
FailureWeight = Annotated[
    float, Setting("-1 counts a failed episode in full, and 0 drops it.", -1, 0)
]
CheckEvery = Annotated[int, Setting("Generations between greedy checks.", 1)]
Baseline = Annotated[bool, Setting("Whether to subtract the mean return.")]
Entropy = Annotated[float, Setting("The entropy bonus, which keeps the policy exploring.", 0, 10)]


@dataclass(frozen=True)
class NetworkSettings(Settings):
    """The settings of the training loop."""

    generations: Generations = 100
    batch: Batch = 1000
    hidden: Annotated[tuple[int, ...], Setting("Units in each hidden layer.", 1, 2000)] = (
        48,
        48,
        48,
    )
    raw_state: Annotated[bool, Setting("In Pong: show the network the state unscaled.")] = False
    hold: Annotated[int, Setting("Action repeat: steps that a training action lasts.", 1, 100)] = 4
    by_outcome: Annotated[bool, Setting("Pay +1 or -1 at the end, and nothing else.")] = False
    check_every: CheckEvery = 25
    check_episodes: Annotated[int, Setting("Episodes in each check.", 1, 2000)] = 1000
    keep_best: Annotated[bool, Setting("Keep the best network checked, not the last.")] = True


@dataclass(frozen=True, kw_only=True, eq=False)
class Generational(Algorithm):
    update: Callable[..., object]
    """`update(network, optimizer, episodes, settings, rng, *memory)` changes `network.theta`."""
    act: Callable[[Network, Array, Array | None, Any, Generator], Array] = sample_policy
    """`act(network, observations, legal, settings, rng)` chooses the actions in training."""
    memory: Callable[[Network, Any], tuple[Any, ...]] | None = None
    """`memory(network, settings)` returns what else `update` needs. This is not saved."""
    outputs: Outputs = "policy"
    presets: Mapping[tuple[str, str], Mapping[str, Any]] = field(default_factory=dict)
    """Changes to the default settings, by preset and by the environment's kind, or "any"."""

    boards: ClassVar = ("arcade", "small")
    test_episodes: ClassVar = 2_000
    resumable: ClassVar = True

    def learner(self, env: Any, settings: Any, seed: Seed) -> "GenerationLearner":
        return GenerationLearner(self, env, settings, seed)

    def choose_settings(
        self, env: Environment, given: Mapping[str, Any], preset: str | None = None
    ) -> Settings:
        known = dict.fromkeys([DEFAULT_PRESET, *(name for name, _ in self.presets)])
        name = require_name("preset", DEFAULT_PRESET if preset is None else preset, known)
        defaults = {**self.presets.get((name, "any"), {}), **self.presets.get((name, env.kind), {})}
        settings: Any = self.settings().changed(defaults).changed(given)
        most = _most_episodes(env, settings)
        return settings if "batch" in given else replace(settings, batch=min(settings.batch, most))  # type: ignore[no-any-return]

    def plan(
        self, settings: Any, episodes: int | None, given: Mapping[str, Any]
    ) -> tuple[Any, int]:
        """A number of episodes is rounded up to whole generations."""
        if episodes and "generations" in given:
            if "batch" in given:
                raise InputError("--batch does not apply: --episodes and --generations settle it.")
            settings = settings.changed({"batch": -(-episodes // settings.generations)})
        elif episodes:
            batch = min(settings.batch, episodes)
            settings = settings.changed({"batch": batch, "generations": -(-episodes // batch)})
        return settings, settings.generations * settings.batch


class GenerationLearner:
    compiles, failure = False, ""

    def __init__(
        self,
        algorithm: Generational,
        env: Environment,
        settings: Any,
        seed: Seed,
        features: tuple[Feature, ...] | None = None,
    ) -> None:
        self.algorithm, self.env, self.settings, self.seed = algorithm, env, settings, seed
        self.seconds, self._memory = 0.0, tuple[Any, ...]()
        self._own_state = OwnState(
            algorithm.code, seed, algorithm.update, algorithm.act, algorithm.memory
        )
        if settings.batch > (most := _most_episodes(env, settings)):
            raise InputError(
                f"A generation of this game holds at most {most:,} episodes. Lower --batch."
            )
        self.vector = env.vector(NetworkInputs(settings.raw_state, features))
        self._vectors: dict[Environment | None, tuple[Environment, VectorEnvironment]] = {}
        sizes = _sizes(self.vector, settings, algorithm.outputs)
        network = random_network(sizes, seed.generator(Stream.TRAINING, 0), algorithm.outputs)
        self.now = self._first = Snapshot(network, Adam.at_rest(network.theta), network)

    @property
    def episodes(self) -> int:
        return self.now.episodes

    @property
    def steps(self) -> int:
        return self.now.steps

    @property
    def training_vector(self) -> VectorEnvironment:
        """The game as training sees it, with one step for each decision."""
        hold = self.settings.hold
        return ActionRepeat(self.vector, hold) if hold > 1 else self.vector

    def compile(self) -> None:
        GenerationLearner(
            self.algorithm, self.env, replace(self.settings, batch=1), self.seed
        ).advance(1)

    def advance(self, episodes: int, steps: int = NO_LIMIT) -> Episodes:
        """One whole generation, or nothing. Stopping and resuming between two changes nothing."""
        if episodes < self.settings.batch:
            return Episodes.of([], [])
        self.now, played = interruptibly(self._generation)
        return played

    def _generation(self) -> tuple[Snapshot, Episodes]:
        before, settings, games = self.now, self.settings, self.settings.batch
        rng = self.seed.generator(Stream.TRAINING, before.generation + 1)
        network, optimizer = before.network.copy(), copy.deepcopy(before.optimizer)

        with one_thread():
            episodes = play_episodes(self.training_vector, self.exploring(network), games, rng)
            rewarded = rewarded_by_outcome(episodes) if settings.by_outcome else episodes
            if network.outputs != "policy" and not settings.by_outcome:
                # A network learns values best if they are near 1.
                rewarded = episodes._replace(rewards=episodes.rewards / self.vector.reward_scale)
            with blamed_on(self.algorithm.code), self._own_state:
                if self.algorithm.memory and not self._memory:
                    self._memory = self.algorithm.memory(network, settings)
                self.algorithm.update(network, optimizer, rewarded, settings, rng, *self._memory)
        if not np.isfinite(network.theta).all():
            raise InputError(f"{self.algorithm.title} put inf or nan into the network's weights.")

        now = replace(
            before,
            network=network,
            optimizer=optimizer,
            kept=before.kept if settings.keep_best and before.best else network,
            generation=before.generation + 1,
            episodes=before.episodes + games,
            steps=before.steps + len(episodes.actions),
            succeeded=episodes.succeeded,
        )
        if now.generation % settings.check_every == 0 or now.generation == settings.generations:
            now = now.with_check(self.check(now))
        scores, outcomes = episodes.scores[:games], as_outcomes(episodes.outcomes[:games])
        return now, Episodes(scores.astype(float), outcomes, len(episodes.actions))

    def exploring(self, network: Network) -> Actor:
        """How the network plays in training."""

        def act(states: Array, observations: Array, legal: Array | None, rng: Generator) -> Array:
            if not self.algorithm.code:
                return self.algorithm.act(network, observations, legal, self.settings, rng)
            with blamed_on(self.algorithm.code):
                actions = self.algorithm.act(network, observations, legal, self.settings, rng)
                allowed = (
                    np.ones((len(observations), network.actions), bool) if legal is None else legal
                )
                chosen = allowed[np.arange(len(allowed)), actions]
                if np.shape(actions) != (len(allowed),) or not chosen.all() or np.min(actions) < 0:
                    raise ValueError("act() must return one legal action for each observation")
            return np.asarray(actions)

        return act

    def check(self, snapshot: Snapshot) -> Check:
        """Try its latest network greedily, on episodes that only this generation meets."""
        rng = self.seed.generator(Stream.TESTING, snapshot.generation)
        played = self.policy(network=snapshot.network).play(self.settings.check_episodes, rng)
        results = float(np.mean(played.outcomes == Outcome.WON)), float(played.scores.mean())
        return Check(snapshot.generation, snapshot.episodes, self.seconds, *results)

    def policy(
        self, env: Environment | None = None, network: Network | None = None
    ) -> VectorPolicy:
        if env not in self._vectors:
            tested = env or self.env.for_testing()
            inputs = NetworkInputs(self.settings.raw_state, self.vector.features)
            self._vectors[env] = tested, tested.vector(inputs)
        network = network or self.now.kept
        return VectorPolicy(self.algorithm.title, *self._vectors[env], greedy(network), network)

    def visits(self) -> Counts | None:
        return self.vector.visits

    def summary(self) -> Summary:
        now, facts = self.now, {}
        idle = now.generation > self._first.generation and np.array_equal(
            now.network.theta, self._first.network.theta
        )
        why = NEVER_CHANGED.format("network.theta")
        if not np.any(now.succeeded) and not getattr(self.settings, "failure_weight", -1):
            why = "No training episode was won, so there was nothing to imitate."
        if self.settings.keep_best and now.best and not idle:
            facts["Kept"] = f"generation {now.best.generation:,}, the best in the checks"
        return Summary(
            facts,
            counts={"generations": now.generation},
            warning=why * idle,
            curve=[(check.episodes, check.mean_reward) for check in now.checks],
        )

    def checkpoint(self) -> Checkpoint:
        return to_checkpoint(self.now, self.seconds, self.vector.features)


def restore_network(name: str, env: Environment, content: Any, arrays: Arrays) -> VectorPolicy:
    shape = {key: content["learner"][key] for key in ("hidden", "raw_state")}
    settings, header = NetworkSettings().changed(shape), msgspec.convert(content, Header)
    vector = env.vector(NetworkInputs(settings.raw_state, header.features))
    network = from_checkpoint(content, arrays, _sizes(vector, settings, header.outputs)).kept
    return VectorPolicy(name, env, vector, greedy(network), network)


def resume(
    algorithm: Generational, env: Environment, settings: Any, content: Any, arrays: Arrays
) -> GenerationLearner:
    """A learner that goes on exactly as if it had never stopped."""
    saved = msgspec.convert(content, Header)
    if saved.outputs != algorithm.outputs:
        raise InputError(
            f"That network gives {saved.outputs}, so {algorithm.name} cannot train it."
        )
    learner = GenerationLearner(algorithm, env, settings, Seed(env.seed), saved.features)
    learner.now = learner._first = from_checkpoint(content, arrays, learner.now.network.sizes)
    learner.seconds = saved.seconds
    return learner


def without_checks(settings: Any) -> Any:
    """For a caller that tests the learner itself. Other kinds of settings are left as they are."""
    if not isinstance(settings, NetworkSettings):
        return settings
    return replace(settings, check_every=NO_LIMIT, generations=MAX_GENERATIONS)


def _sizes(
    vector: VectorEnvironment, settings: NetworkSettings, outputs: Outputs
) -> tuple[int, ...]:
    return vector.inputs, *settings.hidden, len(vector.moves) + (outputs == "policy and value")


def _most_episodes(env: Environment, settings: NetworkSettings) -> int:
    vector = env.vector(NetworkInputs(features=()))
    return MAX_GENERATION_STEPS * settings.hold // (vector.step_limit * vector.seats)
