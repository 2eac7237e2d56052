"""One row of the transition function, and what noise does to it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from lookaround_play.core.errors import InputError
from lookaround_play.core.names import require_name
from lookaround_play.course.lessons.claims import Facts
from lookaround_play.course.lessons.setup import Setup
from lookaround_play.course.lessons.views.base import View, dial, state_name, table
from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.games.grid import Outcome
from lookaround_play.mdp.noise import jump_share, transition_row
from lookaround_play.play.dial import next_notch
from lookaround_play.play.match import ARROW_KEYS, steering
from lookaround_play.play.watch.tuning import NOTCHES
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import (
    Cell,
    Direction,
    Line,
    Mark,
    Overlay,
    Panel,
    Reading,
    Scene,
    Tone,
)
from lookaround_play.render.words import counted
from lookaround_play.run.options import GAME_OPTIONS

_LISTED = 4
_MOVES = {move.name.lower(): move for move in Direction}


def named_moves(setup: Setup) -> list[Direction]:
    return [_MOVES[require_name("move", name, _MOVES)] for name in setup.moves]


def state_at(env: GridEnvironment, cell: Cell | None) -> Any:
    """The start, with the piece moved to this cell."""
    game = env.game
    state = game.start if cell is None else game.place(game.start, cell)
    if state not in env.space.numbers or game.outcome(state):
        raise InputError(
            f"{game.piece} is never on {list(cell or ())} with all else as at the start. "
            "Choose another cell: [column, row], from 0."
        )
    return state


class Row(View):
    options = (*GAME_OPTIONS, "cell", "moves")
    about = (
        "The chance of every next state, for one state and one action. A cell shows the chance "
        "that the piece lands there and the game goes on. In PacMan, that is a sum over many "
        "states. A place is written (column,row), from the top left."
    )

    def __init__(self, setup: Setup) -> None:
        self._env, self._dialled = setup.options.grid(), setup.options.noise is not None
        game = self._env.game
        self._state = state_at(self._env, setup.cell)
        self._cells = [game.piece_cell(state) for state in self._env.space.states]
        self._action, *others = named_moves(setup) or game.actions(self._state)[:1]
        if others or self._action not in game.actions(self._state):
            legal = ", ".join(move.name.lower() for move in game.actions(self._state))
            raise InputError(f"moves must hold one move that is legal there: {legal}.")
        self.code = ("transition_row",) if self._dialled else ()
        self._live = False
        self._work_out()

    @property
    def controls(self) -> Sequence[Control]:
        action = Control("←↑↓→", "action", steering(self._choose, ARROW_KEYS), "Another row.")
        noise = dial(f"σ={self._env.noise:g}", self._turn_noise, "Less or more noise.")
        return [action, noise] if self._dialled else [action]

    def advance(self, seconds: float) -> None:
        self._live = True

    def scene(self) -> Scene:
        game = self._env.game
        jumps: Line = [(f"{self._jumps:.0%}", "strong"), (" jumps", "dim")]
        return Scene(
            self._env.spec.title,
            jumps if self._env.noise else [],
            game.board,
            game.sprites(self._state),
            self._overlay if self._live else None,
            [self._listing] if self._live else [],
        )

    def facts(self) -> Facts:
        return {
            "states": len(self._row),
            "reachable": int(np.count_nonzero(self._row)),
            "likeliest": float(self._row.max()),
            "elsewhere": float(self._row[self._clean == 0].sum()),
            "jumps": self._jumps,
            **{f"chance_{x}_{y}": chance for (x, y), chance in self._landings.items()},
        }

    @property
    def _jumps(self) -> float:
        return jump_share(self._env.noise)

    def _choose(self, action: Direction) -> None:
        if action in self._env.game.actions(self._state):
            self._action = action
            self._work_out()

    def _turn_noise(self, way: int) -> None:
        self._env = self._env.with_noise(next_notch(self._env.noise, NOTCHES["noise"], way))
        self._work_out()

    def _work_out(self) -> None:
        known = self._env.space
        pair = int(known.mdp.pair[known.numbers[self._state], self._action])
        self._clean = transition_row(known.mdp, pair)
        self._row = transition_row(self._env.mdp, pair)
        self._landings: dict[Cell, float] = defaultdict(float)
        # An ending is a state of its own, so its chance is not added to the cell where it happens.
        self._ended = known.mdp.outcome != Outcome.PLAYING
        for cell, chance in zip(self._cells, (self._row * ~self._ended).tolist(), strict=True):
            self._landings[cell] += chance
        marks = {cell: Mark(_reading(chance)) for cell, chance in self._landings.items()}
        caption = f"The chance that {known.game.piece} lands on each cell, and plays on."
        self._overlay = Overlay("One row", caption, marks, (_reading(0), _reading(1)))
        self._listing = self._list()

    def _list(self) -> Panel:
        game, states = self._env.game, self._env.space.states
        columns = [self._clean, self._row] if self._dialled else [self._row]
        order = np.argsort(-self._clean, kind="stable")
        listed, rest = np.split(order, [min(int(np.count_nonzero(self._clean)), _LISTED)])
        names = ["the end" if self._ended[at] else state_name(game, states[at]) for at in listed]
        rows: list[tuple[Tone, Sequence[str]]] = [
            ("plain", [name, *(f"{row[at]:.2f}" for row in columns)])
            for name, at in zip(names, listed, strict=True)
        ]
        others = [counted(len(rest), "other"), *(f"{row[rest].sum():.2f}" for row in columns)]
        rows.append(("alert" if self._row[rest].any() else "dim", others))
        heads = ["next state", *(["before", "after"] if self._dialled else ["chance"])]
        title = f"From {state_name(game, self._state)}, going {game.action_name(self._action)}"
        return table(title, heads, rows)._replace(height=_LISTED + 1)


def _reading(chance: float) -> Reading:
    """`.9%` has no 0 in front, so that a small cell has room for the %."""
    return Reading(f"{chance:.1%}"[1:] if 0 < chance < 0.0095 else f"{chance:.0%}", chance**0.4)
