"""The grid games. An action is a `Direction`: 0 up, 1 down, 2 left, 3 right, 4 stay."""

import random
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, make_dataclass
from functools import cache, cached_property
from operator import index
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Discrete
from numpy.typing import NDArray

from lookaround_play.core.errors import InputError
from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.games.grid import Outcome
from lookaround_play.gym.base import GameEnv, Info
from lookaround_play.mdp.enumeration import enumerate_states
from lookaround_play.mdp.numbering import public_numbers
from lookaround_play.mdp.sampling import sample_step
from lookaround_play.render.scene import Direction, Scene

Branch = tuple[float, int, float, bool]  # probability, next state, reward, terminated
_ACTIONS = len(Direction)
_WON = int(Outcome.WON)
_TABLES = {"states", "P", "_mdp", "_shown", "_inner", "_by_state", "_observe"}


@dataclass(frozen=True, slots=True)
class LegalActions:
    """What each of the five actions does, in a state that has certain legal ones."""

    mask: NDArray[np.int8]
    plays: tuple[tuple[int, ...], ...]  # places among the legal actions, one of which is drawn


@cache
def _legal(legal: tuple[Direction, ...]) -> LegalActions:
    """An illegal action is a stay if that is legal, and otherwise a random legal move.

    So it is never better than the best legal one, and the optimum is the game's own.
    """
    instead = [Direction.STAY] if Direction.STAY in legal else legal
    plays = ([action] if action in legal else instead for action in Direction)
    return LegalActions(
        np.array([action in legal for action in Direction], np.int8),
        tuple(tuple(map(legal.index, moves)) for moves in plays),
    )


class GridEnv(GameEnv):
    def __init__(self, env: GridEnvironment, render_mode: str | None) -> None:
        super().__init__(render_mode)
        self.env = env
        self.action_space = Discrete(_ACTIONS)
        self._legal = _legal(())
        # The rules ask a generator only for `random()`, and Python's own is ten times as quick.
        self._rng: Any = random.Random()
        self._seeded_from: np.random.Generator | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy builds its tables again, and takes the game in progress and its dice."""
        kept = {name: value for name, value in vars(self).items() if name not in _TABLES}
        return type(self), (self.env, self.render_mode), kept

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
            self._rng.seed(self.np_random.bit_generator.random_raw())
        observation, self._playing = self._start(), True
        if self.render_mode == "human":
            self.render()
        return observation, {"action_mask": self._legal.mask.copy()}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, Info]:
        if not (self._playing and 0 <= (number := index(action)) < _ACTIONS):
            raise self._refusal(action)
        plays = self._legal.plays[number]
        choice = plays[0] if len(plays) == 1 else self._draw(plays)
        observation, reward, outcome, jumped = self._play(choice)
        if outcome:
            self._playing, self._legal = False, _legal(())
        if self.render_mode == "human":
            self.render()
        mask = self._legal.mask.copy()
        info = {"action_mask": mask, "jumped": jumped, "is_success": outcome == _WON}
        return observation, reward, not self._playing, False, info

    def _draw(self, plays: Sequence[int]) -> int:
        return plays[int(self._rng.random() * len(plays))] if plays else -1

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, as sb3-contrib's MaskablePPO asks for it."""
        return self._legal.mask.astype(np.bool_)

    def scene(self) -> Scene:
        game = self.env.game
        return Scene(self.env.title, [], game.board, game.sprites(self.state))


class TableEnv(GridEnv):
    """A board that has been enumerated. The observation is the state's number."""

    def __init__(self, env: GridEnvironment, render_mode: str | None) -> None:
        super().__init__(env, render_mode)
        numbers, space = public_numbers(env.spec, env.space), env.space
        self.states = list(numbers)
        self.observation_space = Discrete(len(self.states))
        if numbers is not space.numbers and not env.noise:
            space = enumerate_states(env.game, self.states)  # so that every number has its moves
        # A noisy world keeps its own numbers, since they decide its noise.
        self._mdp = _for_python(env.mdp if env.noise else space.mdp)
        self._shown = [numbers[state] for state in space.states]
        self._inner = [space.numbers.get(state) for state in self.states]
        self._by_state = [
            _legal(() if env.game.outcome(state) else env.game.actions(state))
            for state in self.states
        ]
        self._s = self._first = numbers[env.game.start]

    @property
    def s(self) -> int:
        """The state's number. Setting it moves the game there, as on FrozenLake."""
        return self._s

    @s.setter
    def s(self, number: int) -> None:
        if not 0 <= index(number) < len(self.states) or self._inner[number] is None:
            raise InputError(f"{number} is not the number of a state that this game has.")
        self._s, self._legal = index(number), self._by_state[number]
        self._playing = True

    @property
    def state(self) -> Any:
        return self.states[self._s]

    @cached_property
    def P(self) -> dict[int, dict[int, list[Branch]]]:
        """`P[state][action]` lists what can happen, as in Gymnasium's toy-text games."""
        if self.env.noise:
            raise AttributeError("With noise every state leads to every other, so there is no P.")
        return {
            state: dict(enumerate(self._transitions(state, plays) for plays in options.plays))
            for state, options in enumerate(self._by_state)
        }

    def _transitions(self, state: int, plays: Sequence[int]) -> list[Branch]:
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
        self.s = self._first
        return self._first

    def _play(self, choice: int) -> tuple[Any, float, int, bool]:
        mdp, state = self._mdp, self._inner[self._s]
        assert state is not None
        if choice < 0:  # `s` was set to an ending, which leads to itself, as in `P`
            return self._s, 0.0, mdp.outcome[state], False
        after, reward, outcome, jumped = sample_step(
            mdp, state, mdp.action[mdp.first_pair[state] + choice], self._rng
        )
        self._s = shown = self._shown[after]
        self._legal = self._by_state[shown]
        return shown, reward, outcome, jumped


class PlanesEnv(GridEnv):
    """Any board, played by its rules. The observation is a stack of maps."""

    def __init__(self, env: GridEnvironment, render_mode: str | None) -> None:
        super().__init__(env, render_mode)
        self.planes, self._observe = env.spec.entry.planes(env.game)
        self.observation_space = Box(0, 1, self._start().shape, np.float32)

    @property
    def state(self) -> Any:
        return self._state

    def _start(self) -> Any:
        self._state = self.env.game.start
        self._legal = _legal(self.env.game.actions(self._state))
        return self._observe(self._state)

    def _play(self, choice: int) -> tuple[Any, float, int, bool]:
        actions = self.env.game.actions
        turn = self.env.step(self._state, actions(self._state)[choice], self._rng)
        self._state = turn.next_state
        if not turn.outcome:
            self._legal = _legal(actions(self._state))
        return self._observe(self._state), turn.reward, turn.outcome, turn.jumped


def _for_python(value: Any) -> Any:
    """The same named tuples and arrays, in the forms that uncompiled Python reads fastest."""
    if isinstance(value, tuple):
        return _with_slots(type(value))(*map(_for_python, value))
    if isinstance(value, np.ndarray) and value.ndim <= 2:
        return value.data
    return value


@cache
def _with_slots(named_tuple: Any) -> Any:
    return make_dataclass(named_tuple.__name__, named_tuple._fields, slots=True)
