"""The grid games. An action is a `Direction`: 0 up, 1 down, 2 left, 3 right, 4 stay."""

import random
from abc import abstractmethod
from array import array
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, make_dataclass
from functools import cache, cached_property
from operator import index
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Discrete
from numpy.typing import NDArray

from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.games.grid import Outcome
from lookaround_play.gym.base import GameEnv, Info
from lookaround_play.gym.planes import planes_of
from lookaround_play.mdp.model import START
from lookaround_play.mdp.sampling import sample_step
from lookaround_play.render.scene import Direction, Scene

Transition = tuple[float, int, float, bool]  # probability, next state, reward, terminated
_ACTIONS = len(Direction)
_WON = int(Outcome.WON)


@dataclass(frozen=True, slots=True)
class Options:
    """What each of the five actions does, in a state that has certain legal ones."""

    mask: NDArray[np.int8]
    plays: tuple[tuple[int, ...], ...]  # places among the legal actions, one of which is drawn


@cache
def _options(legal: tuple[Direction, ...]) -> Options:
    """An illegal action is a stay if that is legal, and otherwise a random legal move.

    So it is never better than the best legal one, and the optimum is the game's own.
    """
    instead = [Direction.STAY] if Direction.STAY in legal else legal
    plays = ([action] if action in legal else instead for action in Direction)
    return Options(
        np.array([action in legal for action in Direction], np.int8),
        tuple(tuple(map(legal.index, moves)) for moves in plays),
    )


class GridEnv(GameEnv):
    def __init__(self, env: GridEnvironment, render_mode: str | None) -> None:
        super().__init__(render_mode)
        self.env = env
        self.action_space = Discrete(_ACTIONS)
        self._options = _options(())
        # The rules ask a generator only for `random()`, and Python's own is ten times as quick.
        self._dice: Any = random.Random()
        self._seeded_from: np.random.Generator | None = None

    @property
    @abstractmethod
    def state(self) -> Any:
        """The game's own state."""

    @abstractmethod
    def _start(self) -> Any:
        """Go to the first state, and return its observation."""

    @abstractmethod
    def _play(self, choice: int) -> tuple[Any, float, int, bool]:
        """Play the legal action at this place. Returns what `sample_step` does, as observed."""

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        if seed is not None:
            super().reset(seed=seed)
        if self._seeded_from is not self.np_random:
            self._seeded_from = self.np_random
            self._dice.seed(self.np_random.bit_generator.random_raw())
        observation, self._playing = self._start(), True
        if self.render_mode == "human":
            self.render()
        return observation, {"action_mask": self._options.mask.copy()}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, Info]:
        if not (self._playing and 0 <= (number := index(action)) < _ACTIONS):
            raise self._refusal(action)
        plays = self._options.plays[number]
        choice = plays[0] if len(plays) == 1 else plays[int(self._dice.random() * len(plays))]
        observation, reward, outcome, jumped = self._play(choice)
        if outcome:
            self._playing, self._options = False, _options(())
        if self.render_mode == "human":
            self.render()
        mask = self._options.mask.copy()
        info = {"action_mask": mask, "jumped": jumped, "is_success": outcome == _WON}
        return observation, reward, not self._playing, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, as sb3-contrib's MaskablePPO asks for it."""
        return self._options.mask.astype(np.bool_)

    def scene(self) -> Scene:
        game = self.env.game
        return Scene(self.env.title, [], game.board, game.sprites(self.state))


class TableEnv(GridEnv):
    """A board that has been enumerated. The observation is the state's number."""

    def __init__(self, env: GridEnvironment, render_mode: str | None) -> None:
        super().__init__(env, render_mode)
        self.states = env.table.states
        self.observation_space = Discrete(len(self.states))
        self.s = START
        self._mdp = _for_python(env.mdp)
        self._by_state = [
            _options(() if outcome else env.game.actions(state))
            for state, outcome in zip(self.states, self._mdp.outcome, strict=True)
        ]

    @property
    def state(self) -> Any:
        return self.states[self.s]

    @cached_property
    def P(self) -> dict[int, dict[int, list[Transition]]]:  # noqa: N802
        """`P[state][action]` lists what can happen, as in Gymnasium's toy-text games."""
        if self.env.noise:
            raise AttributeError("With noise every state leads to every other, so there is no P.")
        return {
            state: dict(enumerate(self._transitions(state, plays) for plays in options.plays))
            for state, options in enumerate(self._by_state)
        }

    def _transitions(self, state: int, plays: Sequence[int]) -> list[Transition]:
        mdp = self._mdp
        odds: dict[tuple[int, float], float] = defaultdict(float)
        for pair in (mdp.first_pair[state] + choice for choice in plays):
            for branch in range(mdp.first_branch[pair], mdp.first_branch[pair + 1]):
                result = mdp.next_state[branch], mdp.reward[branch]
                odds[result] += mdp.probability[branch] / len(plays)
        return [
            (probability, next_state, reward, bool(mdp.outcome[next_state]))
            for (next_state, reward), probability in (odds or {(state, 0.0): 1.0}).items()
        ]

    def _start(self) -> Any:
        self.s, self._options = START, self._by_state[START]
        return START

    def _play(self, choice: int) -> tuple[Any, float, int, bool]:
        mdp, state = self._mdp, self.s
        step = sample_step(mdp, state, mdp.first_pair[state] + choice, self._dice)
        self.s = state = step[0]
        self._options = self._by_state[state]
        return step


class PlanesEnv(GridEnv):
    """Any board, played by its rules. The observation is a stack of maps."""

    def __init__(self, env: GridEnvironment, render_mode: str | None) -> None:
        super().__init__(env, render_mode)
        self.planes, self._observe = planes_of(env.game)
        self.observation_space = Box(0, 1, self._start().shape, np.float32)

    @property
    def state(self) -> Any:
        return self._state

    def _start(self) -> Any:
        self._state = self.env.game.start
        self._options = _options(self.env.game.actions(self._state))
        return self._observe(self._state)

    def _play(self, choice: int) -> tuple[Any, float, int, bool]:
        actions = self.env.game.actions
        turn = self.env.step(self._state, actions(self._state)[choice], self._dice)
        self._state = turn.next_state
        if not turn.outcome:
            self._options = _options(actions(self._state))
        return self._observe(self._state), turn.reward, turn.outcome, turn.jumped


def _for_python(value: Any) -> Any:
    """The same named tuples and arrays, in the forms that uncompiled Python reads fastest."""
    if isinstance(value, tuple):
        return _with_slots(type(value))(*map(_for_python, value))
    if isinstance(value, np.ndarray) and value.ndim == 1:
        return array(value.dtype.char, value.tobytes())
    return value


@cache
def _with_slots(named_tuple: Any) -> Any:
    return make_dataclass(named_tuple.__name__, named_tuple._fields, slots=True)
