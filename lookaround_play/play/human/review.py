"""After a game: the moves that cost most, against the exact optimum.

A move's cost is max Q*(s, ·) − Q*(s, a): the points that it gave away, however luck then fell.
"""

import math
from collections.abc import Container, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import NamedTuple

from lookaround_play.core.errors import InputError
from lookaround_play.core.threads import in_background
from lookaround_play.environments.grid import GridEnvironment, Transition
from lookaround_play.learning.settings import DEFAULT_DISCOUNT
from lookaround_play.play.human.steering import player_sprite
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import (
    Cell,
    Direction,
    Line,
    Mark,
    Overlay,
    Reading,
    Scene,
    Sprite,
    TextPanel,
)
from lookaround_play.render.words import counted, number

_SHOWN = 5
_TITLE = "Costliest moves, on average"
_NEGLIGIBLE = 1e-5  # of what is at stake


class Mistake(NamedTuple):
    move: int  # counted from 1
    turn: Transition
    values: dict[Direction, float]
    risks: dict[Direction, float]  # of losing, with perfect play afterwards

    @property
    def best(self) -> Direction:
        return max(self.values, key=self.values.__getitem__)

    @property
    def cost(self) -> float:
        return self.values[self.best] - self.values[self.turn.action]


def mistakes(env: GridEnvironment, turns: Sequence[Transition]) -> list[Mistake]:
    """Costliest first. Values are plain points, unless only a discount makes time count."""
    from lookaround_play.mdp.solver import risks, solve  # SciPy is slow to import

    game, mdp = env.game, env.mdp
    q = solve(mdp, 1.0 if game.scoring.turn else DEFAULT_DISCOUNT).q
    tables, moves = (q, risks(mdp, q)), []
    for move, turn in enumerate(turns, 1):
        pairs = mdp.pair[env.space.numbers[turn.state]]
        rows = ({way: float(t[pairs[way]]) for way in game.actions(turn.state)} for t in tables)
        moves.append(Mistake(move, turn, *rows))
    costly = [move for move in moves if move.cost > _NEGLIGIBLE * game.reward_scale]
    return sorted(costly, key=lambda move: -move.cost)


class Review:
    def __init__(self, env: GridEnvironment, turns: Sequence[Transition]) -> None:
        self._env, self._turns = env, turns
        self.finding = in_background(partial(mistakes, env, turns))
        self._place = 0

    @property
    def controls(self) -> list[Control]:
        back, on = partial(self._turn_page, -1), partial(self._turn_page, 1)
        return [Control("↑↓", "pick a move", {"up": back, "left": back, "down": on, "right": on})]

    def scene(self) -> Scene:
        game, title = self._env.game, f"{self._env.title}: review"
        ending = Scene(title, [], game.board, game.sprites(self._turns[-1].next_state))
        if not self.finding.done():
            return replace(ending, banner="Working out perfect play…")
        try:
            found = self.finding.result()
        except InputError:
            return replace(ending, banner="This board is too big to solve")
        if not found:
            return replace(ending, banner="Perfect play: no move was better")
        shown = found[self._place]
        tally = f"{len(found)} of {counted(len(self._turns), 'move')} could have been better"
        return Scene(
            title,
            [(tally, "plain")],
            game.board,
            game.sprites(shown.turn.state),
            self._overlay(shown),
            [TextPanel(_TITLE, [self._line(move, move is shown) for move in found[:_SHOWN]])],
        )

    def _line(self, mistake: Mistake, picked: bool) -> Line:
        return [
            (f"{'▶' if picked else ' '} move {mistake.move:<3} ", "strong" if picked else "dim"),
            (mistake.turn.action.arrow, "bad"),
            (" cost ", "dim"),
            (number(mistake.cost), "strong" if picked else "plain"),
        ]

    def _overlay(self, mistake: Mistake) -> Overlay:
        yours, best = mistake.turn.action, mistake.best
        ends = Reading("yours", -1.0), Reading("best", 1.0)
        marks: dict[Cell, Mark] = {}
        for action, reading in zip((yours, best), ends, strict=True):
            marks[self._toward(mistake.turn.state, action, marks)] = Mark(reading, arrows=(action,))
        caption = (
            f"You chose to {_named(yours)}; it was best to {_named(best)}. With perfect play "
            f"afterwards, yours scores {number(mistake.values[yours])} points on average over many "
            f"games, and the best {number(mistake.values[best])}. The risk of losing is "
            f"{_percent(mistake.risks[yours])} after yours, and {_percent(mistake.risks[best])} "
            "after the best."
        )
        return Overlay(f"Move {mistake.move}", caption, marks, ends)

    def _toward(self, state: object, action: Direction, used: Container[Cell]) -> Cell:
        """The cell just beyond the player's piece that way. On a court, the nearest clear one."""
        board, sprites = self._env.game.board, self._env.game.sprites(state)
        piece, (dx, dy) = player_sprite(sprites), action.offset
        x = round(piece.x + dx * (piece.width + 1) / 2)
        y = round(piece.y + dy * (piece.height + 1) / 2)
        if board.style == "maze":
            return (x, y) if board.is_open(x, y) else (round(piece.x), round(piece.y))
        clear = [
            cell
            for cell in product(range(board.width), range(board.height))
            if board.is_open(*cell)
            and cell not in used
            and not any(_covers(sprite, cell) for sprite in sprites)
        ]
        return min(clear, key=lambda cell: math.dist(cell, (x, y)), default=(x, y))

    def _turn_page(self, way: int) -> None:
        if self.finding.done() and not self.finding.exception():
            self._place = (self._place + way) % (len(self.finding.result()[:_SHOWN]) or 1)


def _covers(sprite: Sprite, cell: Cell) -> bool:
    return (
        2 * abs(cell[0] - sprite.x) < sprite.width and 2 * abs(cell[1] - sprite.y) < sprite.height
    )


def _percent(chance: float) -> str:
    return "under 1%" if 1e-9 < chance < 0.01 else f"{chance:.0%}"


def _named(action: Direction) -> str:
    return "wait" if action == Direction.STAY else f"go {action.name.lower()}"
