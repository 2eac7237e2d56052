"""An agent in a contest, or in a question that is marked on play: its training, and its moves.

Everyone trains in the same way, on the same practice games and with the same luck. So a student at
home has the very agent that is judged. Only the games on which it is judged are kept secret.
"""

from collections.abc import Callable
from typing import Any, Protocol

import msgspec

from lookaround_play.core.chance import Seed, Stream, generator
from lookaround_play.environments.arcade import ArcadeSpec, PongEnvironment
from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.games.arcade import pong
from lookaround_play.games.catalog import generated_game
from lookaround_play.learning.exploration import greedy
from lookaround_play.learning.learner import Algorithm
from lookaround_play.learning.policies import ValuePolicy

FILE, CLASS = "my_agent.py", "MyAgent"
PACMAN, PONG = "pacman", "pong"
TRAINING_MOVES = {PACMAN: 10_000, PONG: 50_000}
MAZE_MOVES = 500  # then the game is not won
TRAINING_SECONDS, GAME_SECONDS, MEAN_GAME_SECONDS = 20, 2, 0.3


class Player(Protocol):
    def begin(self, drawing: str) -> None:
        """A game begins, on this maze. Pong has no drawing."""

    def choose(self, state: Any) -> int:
        """The place of its move among the legal ones."""


def maze_environment(seed: str = "", drawing: str = "") -> GridEnvironment:
    spec = generated_game(PACMAN, seed)
    env = GridEnvironment(msgspec.structs.replace(spec, drawing=drawing or spec.drawing))
    env.game.step_limit = MAZE_MOVES
    return env


def practice_environment(game: str, episode: int = 0) -> Any:
    if game == PACMAN:
        return maze_environment(f"practice {episode}")
    spec = ArcadeSpec(PONG, opponent="follow", test_opponent="follow")
    return PongEnvironment(spec, 0, pong.PLAYERS.__getitem__)


class PolicyPlayer:
    """It plays its best, and breaks ties by the same luck in every game."""

    def __init__(self, policy_on: Callable[[Any], ValuePolicy]) -> None:
        self._policy_on = policy_on

    def begin(self, drawing: str) -> None:
        env = maze_environment(drawing=drawing) if drawing else practice_environment(PONG)
        self._policy, self._rng = self._policy_on(env), generator(0, Stream.TESTING)

    def choose(self, state: Any) -> int:
        return greedy(self._policy.values(state), self._rng)


class Contestant(PolicyPlayer):
    def __init__(self, algorithm: Algorithm, game: str) -> None:
        self._game, env = game, practice_environment(game)
        settings = algorithm.choose_settings(env, {})
        self.learner: Any = algorithm.learner(env, settings, Seed(0)) if algorithm.learns else None
        self.policy: Any = (
            self.learner.policy() if self.learner else algorithm.policy(env, settings)
        )
        super().__init__(self._moved_to)

    def train(self, before_each_episode: Callable[[], None] = lambda: None) -> None:
        learner, moves = self.learner, TRAINING_MOVES[self._game]
        while learner and learner.steps < moves:
            before_each_episode()
            learner.move_to(practice_environment(self._game, learner.episodes))
            learner.advance(1, moves - learner.steps)

    def _moved_to(self, env: Any) -> Any:
        self.policy.move_to(env)
        return self.policy
