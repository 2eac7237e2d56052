"""A Gymnasium environment that has a `P` table, such as FrozenLake or Taxi, as one of our games.

Its table is read once and kept as text, as a board's drawing is. So a saved agent holds its whole
world, and opening one imports nothing. States and actions keep Gymnasium's numbers.
"""

import math
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from typing import Annotated, Any, NamedTuple, NoReturn

import msgspec

from lookaround_play.core.chance import Chance, Odds
from lookaround_play.core.errors import InputError, require_between
from lookaround_play.games.entry import GameEntry
from lookaround_play.games.grid import LONGEST_EPISODE, STEP_LIMIT, GridGame, Outcome, Scoring
from lookaround_play.render.scene import Board, Direction

NAME = "gymnasium"
MAX_ACTIONS, MAX_PAIRS = 1_000, 1_000_000
_TRIAL_STEPS, _TRIAL_STARTS = 1_000, 10_000

_Index = Annotated[int, msgspec.Meta(ge=0)]
_Chance = Annotated[float, msgspec.Meta(gt=0)]


class Branch(NamedTuple):
    probability: _Chance
    next_state: _Index
    reward: float
    terminated: bool


class Table(msgspec.Struct):
    P: list[list[list[Branch]]]  # by state and action
    starts: list[tuple[_Index, _Chance]]
    step_limit: Annotated[int, msgspec.Meta(ge=1, le=LONGEST_EPISODE)]


def read_named(name: str) -> str:
    import gymnasium  # slow to import

    try:
        with warnings.catch_warnings(action="ignore"):
            env = gymnasium.make(name)
    except (gymnasium.error.Error, ImportError, ValueError) as error:
        raise InputError(f"Gymnasium cannot make '{name}'. {error}") from None
    with closing(env):
        return read_environment(env, name)


def read_environment(env: Any, name: str) -> str:
    inner = env.unwrapped
    if not (hasattr(inner, "P") and hasattr(inner.action_space, "n")):
        raise InputError(
            f"{name} has no table of transitions, `P`. "
            "Choose one that has, such as FrozenLake-v1 or CliffWalking-v1."
        )
    if env.render_mode == "human":
        raise InputError(f"{name} would draw every step. Make it without render_mode.")
    states, actions = range(len(inner.P)), range(inner.action_space.n)
    require_between(f"The number of actions of {name}", len(actions), 1, MAX_ACTIONS)
    require_between("Its states times its actions", len(states) * len(actions), 1, MAX_PAIRS)
    limit = min(_step_limits(env), default=STEP_LIMIT)
    require_between(f"The step limit of {name}", limit, 1, LONGEST_EPISODE)
    try:
        P = [[_branches(inner.P[state][action]) for action in actions] for state in states]
        text = msgspec.json.encode(Table(P, _starts(env), limit)).decode()
    except (LookupError, TypeError, ValueError):
        raise InputError(
            f"In {name}, P[state][action] must list (probability, next state, reward, terminated), "
            "with states and actions numbered from 0."
        ) from None
    _require_agreement(env, parse_table(text, name), name)
    return text


def _branches(listed: Any) -> list[Branch]:
    return [Branch(float(p), int(s), float(r), bool(end)) for p, s, r, end in listed if p != 0]


def _step_limits(env: Any) -> Iterator[int]:
    while env is not env.unwrapped:
        if limit := vars(env).get("_max_episode_steps"):  # `spec` has it only after `make`
            yield int(limit)
        env = env.env


def _starts(env: Any) -> list[tuple[int, float]]:
    """Gymnasium's own environments state their starts. Those of others have to be counted."""
    if (chances := getattr(env.unwrapped, "initial_state_distrib", None)) is not None:
        return [(state, float(chance)) for state, chance in enumerate(chances) if chance]
    env.reset(seed=0)
    counts = Counter(int(env.reset()[0]) for _ in range(_TRIAL_STARTS))
    return [(state, count / _TRIAL_STARTS) for state, count in sorted(counts.items())]


def _require_agreement(env: Any, table: Table, name: str) -> None:
    """A wrapper, or an option such as Taxi's fickle passenger, can do what `P` does not say."""
    env.action_space.seed(0)
    state, starts = env.reset(seed=0)[0], dict(table.starts)
    for _ in range(_TRIAL_STEPS):
        action = env.action_space.sample()
        after, reward, terminated, truncated, _ = env.step(action)
        try:
            agrees = any(
                (b.next_state, b.terminated) == (after, terminated)
                and math.isclose(b.reward, reward, rel_tol=1e-6)
                for b in table.P[state][action]
            )
            state = env.reset()[0] if terminated or truncated else after
            agrees &= state in starts or not (terminated or truncated)
        except (LookupError, TypeError, ValueError):
            agrees = False
        if not agrees:
            raise InputError(
                f"{name} does not play as its table `P` says. "
                "Leave out any wrapper or option that changes its states, actions or rewards."
            )


def parse_table(text: str, name: str) -> Table:
    try:
        table = msgspec.json.decode(text, type=Table)
    except msgspec.DecodeError as error:
        raise InputError(f"The table of {name} is not valid: {error}") from None
    rows = [[(state, p) for p, state, *_ in row] for actions in table.P for row in actions]
    for row in (table.starts, *rows):
        whole = math.isclose(sum(p for _, p in row), 1, rel_tol=1e-6)
        if not (whole and all(state < len(table.P) for state, _ in row)):
            raise InputError(
                f"In the table of {name}, chances must add up to 1 and lead to its own states. "
                f"These do not: {row!r:.80}"
            )
    return table


class TableGame(GridGame[int]):
    """An ending is a win if it pays above 0, or if no ending pays more."""

    board, scoring, takes_noise = Board(0, 0), Scoring(0.0, 0.0, 0.0, 0.0), False

    def __init__(self, table: Table) -> None:
        self._table, self.step_limit, self.start = table, table.step_limit, table.starts[0][0]
        self._actions: Any = tuple(range(len(table.P[0])))
        # Unused columns, up to our games' five, let it share their compiled loops.
        self.action_count = max(len(self._actions), len(Direction))
        self.public_shape = len(table.P), len(self._actions)
        playing = {state for state, _ in table.starts}
        queue, endings = list(playing), list[Branch]()
        for state in queue:
            for branch in (branch for row in table.P[state] for branch in row):
                if branch.terminated:
                    endings.append(branch)
                elif branch.next_state not in playing:
                    playing.add(branch.next_state)
                    queue.append(branch.next_state)
        self._best_ending = max((branch.reward for branch in endings), default=0.0)
        self._outcomes = {
            b.next_state: self._ending(b) for b in endings if b.next_state not in playing
        }

    @property
    def reward_scale(self) -> float:
        return max(abs(b.reward) for rows in self._table.P for row in rows for b in row) or 1.0

    @property
    def starts(self) -> Odds[int]:
        return self._table.starts

    @property
    def first_states(self) -> list[int]:
        return [*range(len(self._table.P))]

    def actions(self, state: int) -> tuple[Direction, ...]:
        return self._actions  # type: ignore[no-any-return]

    def step(self, state: int, action: Direction, chance: Chance) -> tuple[int, float]:
        branch = chance.pick([(each, each.probability) for each in self._table.P[state][action]])
        if branch.terminated and self.outcome(branch.next_state) != self._ending(branch):
            # The game does not always end so in that state, so this ending needs one of its own.
            return -int(self._ending(branch)), branch.reward
        return branch.next_state, branch.reward

    def outcome(self, state: int) -> Outcome:
        return Outcome(-state) if state < 0 else self._outcomes.get(state, Outcome.PLAYING)

    def action_word(self, action: Direction) -> int:
        return action

    def sprites(self, *_: Any) -> NoReturn:
        raise InputError(
            "A Gymnasium environment has no board to show here. "
            "Use it with train, evaluate, inspect or race."
        )

    def place(self, *_: Any) -> NoReturn:
        self.sprites()

    def _ending(self, branch: Branch) -> Outcome:
        won = branch.reward > 0 or branch.reward >= self._best_ending
        return Outcome.WON if won else Outcome.LOST


ENTRY = GameEntry(
    title="Gymnasium's",
    blurb="",
    how_to_play="",
    symbols="",
    clean=lambda text, source: text,
    build=lambda text, source: TableGame(parse_table(text, source)),
    small_layout="",
)
