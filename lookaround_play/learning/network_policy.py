"""Policies that play many episodes at once: a network, or a script for an arcade paddle."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.random import Generator

from lookaround_play.core.threads import interruptibly
from lookaround_play.environments.base import Environment
from lookaround_play.environments.vector import Array, NetworkInputs, VectorEnvironment
from lookaround_play.games.arcade import batch
from lookaround_play.games.arcade.physics import LOST, Player, State
from lookaround_play.games.grid import Outcome
from lookaround_play.learning.learner import Episodes, Frame
from lookaround_play.learning.network import Network, action_values, one_thread
from lookaround_play.learning.rollouts import Actor, transitions
from lookaround_play.render.scene import Sprite

GAMES_AT_ONCE = 2000
_MOVING_SPRITES = 2  # the last in the list. The others are mostly bricks, which seldom change


@dataclass
class VectorPolicy:
    name: str
    env: Environment
    vector: VectorEnvironment
    actor: Actor
    network: Network | None = None

    def play(self, episodes: int, rng: Generator) -> Episodes:
        return interruptibly(partial(self._play, min(episodes, GAMES_AT_ONCE), rng))

    def _play(self, games: int, rng: Generator) -> Episodes:
        scores, outcomes = np.zeros((2, games * self.vector.seats))
        steps = 0
        with one_thread():
            for step in transitions(self.vector, self.actor, games, rng):
                scores[step.episodes] += step.rewards
                outcomes[step.episodes] = step.outcomes
                steps += len(step.episodes)
        return Episodes(scores, as_outcomes(outcomes), steps)

    def frames(
        self, episodes: int, rng: Generator, shown: int, limit: int
    ) -> Iterator[Iterator[Frame]]:
        """Episodes in a batch share their random numbers, so the whole batch has to be played."""
        games = min(episodes, GAMES_AT_ONCE)
        kept: list[list[tuple[list[Sprite], Frame]]] = [[] for _ in range(min(games, shown))]

        def keep(episode: int, state: Array, *result: float) -> None:
            frames, sprites = kept[episode], list(self.vector.sprites(state))
            fixed, moving = sprites[:-_MOVING_SPRITES], sprites[-_MOVING_SPRITES:]
            if frames and frames[-1][0] == fixed:
                fixed = frames[-1][0]
            frames.append((fixed, Frame(moving, *result)))  # type: ignore[arg-type]

        def begin(states: Array) -> None:
            for episode in range(len(kept)):
                keep(episode, states[episode])

        def play() -> None:
            for step in transitions(self.vector, self.actor, games, rng, begin):
                rows = np.flatnonzero(step.episodes < len(kept)).tolist()
                if not rows or len(kept[0]) >= limit:
                    return
                outcomes = as_outcomes(step.outcomes[rows])
                for row, outcome in zip(rows, map(Outcome, outcomes), strict=True):
                    keep(
                        step.episodes[row], step.next_states[row], float(step.rewards[row]), outcome
                    )
                while sum(map(len, kept)) > limit:  # the last frames could never be shown
                    kept[-1].pop()
                    kept[:] = filter(None, kept)

        interruptibly(play)
        return (
            (frame._replace(sprites=[*fixed, *frame.sprites]) for fixed, frame in frames)
            for frames in kept
        )


def as_outcomes(outcomes: Array) -> Array:
    """The arcade's -1 for a loss, as an `Outcome`."""
    return np.where(outcomes == LOST, Outcome.LOST, outcomes).astype(np.int8)


def script_policy(name: str, env: Environment, script: Player) -> VectorPolicy:
    def act(states: Array, seen: Array, legal: Array | None, rng: Generator) -> Array:
        return batch.pushes(script, states, rng) + 1

    return VectorPolicy(name, env, env.vector(NetworkInputs()), act)


@dataclass(frozen=True, eq=False)
class NetworkPlayer:
    """A network as the `Player` of an arcade paddle. It takes its likeliest action."""

    network: Network
    vector: VectorEnvironment

    def pushes(self, states: State) -> Array:
        return np.asarray(
            action_values(self.network, self.vector.observe(states)).argmax(axis=1) - 1
        )

    def __call__(self, state: State, luck: float) -> int:
        return int(self.pushes(np.array([state]))[0])
