"""Gridworld, in which a cell is the whole state.

A move goes to either side with probability slip / 2, and one into a wall stays put. Moves pay
nothing. An exit has one action, which pays the exit's number and ends the episode: a win if the
number is above 0, and otherwise a loss.

Files are in Berkeley's notation: `_` open, `#` wall, `S` start and numbers for exits, with
spaces between them.
"""

import re
from collections import defaultdict
from statistics import fmean
from typing import NamedTuple

from lookaround_play.core.chance import Chance, Odds
from lookaround_play.core.errors import InputError
from lookaround_play.games.drawing import MAX_SIDE, drawn_lines
from lookaround_play.games.entry import GameEntry
from lookaround_play.games.grid import GridGame, Outcome, Scoring
from lookaround_play.games.maze import MOVES
from lookaround_play.render.scene import Board, Cell, Direction, Sprite

EXIT = Direction.STAY
"""The walker cannot stand still, so the action that goes nowhere is the way out."""

MAX_PAY = 1_000_000
OPEN, WALL, START = "_", "#", "S"
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)


class Field(NamedTuple):
    text: str  # the same for every file that draws this board
    board: Board
    start: Cell
    exits: dict[Cell, float]


def parse_field(text: str, source: str) -> Field:
    lines = drawn_lines(text, source, f"Write rows such as: {START} {OPEN} {WALL} 1")
    width = len(lines[0][1].split())
    if max(width, len(lines)) > MAX_SIDE:
        raise InputError(
            f"{source} is {width} by {len(lines)}; the limit is {MAX_SIDE} by {MAX_SIDE}."
        )
    rows: list[list[str]] = []
    starts, walls, exits = [], [], {}
    for y, (number, line) in enumerate(lines):
        rows.append([])
        for x, match in enumerate(re.finditer(r"\S+", line)):
            word, where = match[0], f"{source}, line {number}, column {match.start() + 1}"
            if word == START:
                starts.append((x, y))
                if len(starts) > 1:
                    raise InputError(f"{where}: this is a second start. Keep one {START}.")
            elif word == WALL:
                walls.append((x, y))
            elif word != OPEN:
                exits[x, y] = _pay(word, where)
                word = f"{exits[x, y]:.15g}"
            rows[-1].append(word)
        if len(rows[-1]) != width:
            raise InputError(
                f"{source}, line {number}: this row is {len(rows[-1])} wide, and the first "
                f"is {width}. Write {OPEN} for each open cell."
            )
    if not starts:
        raise InputError(f"{source}: there is no start. Put one {START} on the board.")
    if not exits:
        raise InputError(f"{source}: there is no exit. Put a number, such as 1, on the board.")
    board = Board(width, len(rows), frozenset(walls))
    return Field("\n".join(" ".join(row) for row in rows), board, starts[0], exits)


def _pay(word: str, where: str) -> float:
    number = word.replace("−", "-")  # as copied from a book or a slide
    if not _NUMBER.fullmatch(number):
        raise InputError(
            f"{where}: '{word[:20]}' means nothing here. Use {OPEN} open, {WALL} wall, "
            f"{START} start or a number for an exit, with spaces between them."
        )
    if abs(float(number)) > MAX_PAY:
        raise InputError(f"{where}: an exit pays from {-MAX_PAY:,} to {MAX_PAY:,}.")
    return float(number) + 0.0  # -0 is 0


class WalkerState(NamedTuple):
    cell: Cell
    left: bool = False  # by the exit on that cell


class Gridworld(GridGame[WalkerState]):
    piece, cell_is_state = "the walker", True

    def __init__(self, field: Field, slip: float) -> None:
        self.board, self.exits, self._slip = field.board, field.exits, slip
        self.start = WalkerState(field.start)
        # A noise jump that ends the game pays what such an ending pays on average.
        wins = [pay for pay in self.exits.values() if pay > 0]
        losses = [pay for pay in self.exits.values() if pay <= 0]
        self.scoring = Scoring(0.0, 0.0, fmean(wins or [0.0]), fmean(losses or [0.0]))
        self._reward_scale = max(wins or [-min(losses) or 1.0])
        self._signs = [
            Sprite("exit", *cell, variant=int(pay > 0), label=f"{pay:+g}".replace("-", "−"))
            for cell, pay in self.exits.items()
        ]

    @property
    def reward_scale(self) -> float:
        return self._reward_scale

    def actions(self, state: WalkerState) -> tuple[Direction, ...]:
        return (EXIT,) if state.cell in self.exits else MOVES

    def step(
        self, state: WalkerState, action: Direction, chance: Chance
    ) -> tuple[WalkerState, float]:
        if action == EXIT:
            return WalkerState(state.cell, left=True), self.exits[state.cell]
        return WalkerState(chance.pick(self._odds(state.cell, action))), 0.0

    def outcome(self, state: WalkerState) -> Outcome:
        if not state.left:
            return Outcome.PLAYING
        return Outcome.WON if self.exits[state.cell] > 0 else Outcome.LOST

    def sprites(self, state: WalkerState) -> list[Sprite]:
        return [*self._signs, Sprite("walker", *state.cell)]

    def place(self, state: WalkerState, cell: Cell) -> WalkerState:
        return WalkerState(cell)

    def overlay_caption(self, state: WalkerState, when: str) -> str:
        return "A framed cell is an exit."

    def action_name(self, action: Direction) -> str:
        return "exit" if action == EXIT else action.arrow

    def _odds(self, cell: Cell, action: Direction) -> Odds[Cell]:
        (x, y), (dx, dy) = cell, action.offset
        ways = (
            ((dx, dy), 1 - self._slip),
            ((dy, dx), self._slip / 2),
            ((-dy, -dx), self._slip / 2),
        )
        odds: dict[Cell, float] = defaultdict(float)
        for (across, down), probability in ways:
            if probability > 0:
                goal = (x + across, y + down)
                odds[goal if self.board.is_open(*goal) else cell] += probability
        return list(odds.items())


ENTRY = GameEntry(
    title="Gridworld",
    blurb="Find the exit that pays best: the textbook's first example.",
    how_to_play="Walk to the exit that pays best. On a slippery board a move may go sideways.",
    symbols=START + OPEN,
    clean=lambda text, source: parse_field(text, source).text,
    build=lambda text, source, slip: Gridworld(parse_field(text, source), slip),
    small_layout="textbook",
    options={"slip": 0.2},
    layout_options={"cliff": {"slip": 0.0}},  # with no slip, exploring is the only way to fall
    walled=False,
    turns_a_second=6,
)
