"""A state in a form that a beginner can read. docs/your-agent.md is the guide."""

from collections import defaultdict
from functools import partial
from itertools import islice
from typing import Any, Generic, NamedTuple, Self, TypeVar

from lookaround_play.core.chance import Dice, every_branch
from lookaround_play.render.scene import Cell, Direction

MAX_OUTCOMES = 10_000
V = TypeVar("V")


class Result(NamedTuple, Generic[V]):
    """One thing that a move may lead to."""

    probability: float
    view: V
    reward: float


class View:
    """What the views of all games have. A cell is (column, row), from the top left."""

    __slots__ = ("_game", "state")

    def __init__(self, game: Any, state: Any) -> None:
        self._game, self.state = game, state

    @property
    def width(self) -> int:
        return int(self._game.board.width)

    @property
    def height(self) -> int:
        return int(self._game.board.height)

    @property
    def walls(self) -> frozenset[Cell]:
        """Those inside the board. Its edge is a wall too."""
        return frozenset(self._game.board.walls)

    @property
    def over(self) -> bool:
        return bool(self._game.outcome(self.state))

    @property
    def won(self) -> bool:
        return bool(self._game.outcome(self.state).name == "WON")

    @property
    def actions(self) -> list[str]:
        """The legal ones. There are none once the game is over."""
        return [] if self.over else [*map(self._game.action_word, self._game.actions(self.state))]

    def outcomes(self, action: str) -> list[Result[Self]]:
        """All that may follow this move, by the rules. Injected noise is left out."""
        turn = partial(self._game.step, self.state, self._move(action))
        branches, odds = (
            list(islice(every_branch(turn), MAX_OUTCOMES + 1)),
            defaultdict[Any, float](float),
        )
        if len(branches) > MAX_OUTCOMES:
            raise ValueError(f"This move has over {MAX_OUTCOMES:,} outcomes. Use sample()")
        for result, probability in branches:
            odds[result] += probability
        return [Result(p, self._game.view(state), reward) for (state, reward), p in odds.items()]

    def sample(self, action: str, rng: Any) -> tuple[Self, float]:
        """One of the outcomes, drawn with `rng`: its view, and its reward."""
        state, reward = self._game.step(self.state, self._move(action), Dice(rng))
        return self._game.view(state), reward

    def _move(self, action: str) -> Direction:
        if action not in (legal := self.actions):
            raise ValueError(f"{action!r:.40} is not one of the legal actions, {legal}")
        return self._game.actions(self.state)[legal.index(action)]  # type: ignore[no-any-return]

    def __repr__(self) -> str:
        own = [name for name in dir(self) if not hasattr(View, name) and name[0] != "_"]
        own = [name for name in own if not callable(getattr(self, name))]
        return f"{type(self).__name__}({', '.join(f'{n}={getattr(self, n)!r:.120}' for n in own)})"
