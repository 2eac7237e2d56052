"""Gridworld, in which a cell is the whole state.

A move goes to either side with probability slip / 2, and one into a wall stays put. Each move pays
`step`, which is usually 0. An exit has one action, which pays the exit's number and ends the
episode: a win if the number is above 0, and otherwise a loss. Entering a goal wins at once, and
pays `goal` as well as `step`. Entering a cliff pays only `cliff`, and goes back to the start.

Files are in Berkeley's notation: `_` open, `#` wall, `S` start and numbers for exits, with spaces
between them. We add `G` for a goal, `C` for a cliff, and lines such as `step = -1`.
"""

import re
from collections import defaultdict
from statistics import fmean
from typing import NamedTuple

from lookaround_play.core.chance import Chance, Odds
from lookaround_play.core.errors import InputError
from lookaround_play.core.names import find_name
from lookaround_play.games.drawing import MAX_SIDE, drawn_lines
from lookaround_play.games.entry import GameEntry
from lookaround_play.games.grid import GridGame, Outcome, Scoring
from lookaround_play.games.maze import MOVES
from lookaround_play.games.view import View
from lookaround_play.render.scene import Board, Cell, Direction, Sprite

EXIT = Direction.STAY
"""The walker cannot stand still, so the action that goes nowhere is the way out."""

MAX_PAY = 1_000_000
OPEN, WALL, START, GOAL, CLIFF = "_", "#", "S", "G", "C"
USUAL_REWARDS = {"step": 0.0, "goal": 1.0, "cliff": -100.0}
_SYMBOLS = (
    f"Use {OPEN} open, {WALL} wall, {START} start, {GOAL} goal, {CLIFF} cliff or a number for an "
    "exit, with spaces between them."
)
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)


class Field(NamedTuple):
    text: str  # the same for every file that draws this board
    board: Board
    start: Cell
    exits: dict[Cell, float]
    goals: list[Cell]
    cliffs: list[Cell]
    rewards: dict[str, float]


def parse_field(text: str, source: str) -> Field:
    lines = drawn_lines(text, source, f"Write rows such as: {START} {OPEN} {WALL} 1")
    rewards = _read_rewards([(number, line) for number, line in lines if "=" in line], source)
    lines = [(number, line) for number, line in lines if "=" not in line]
    width = len(lines[0][1].split()) if lines else 0
    if max(width, len(lines)) > MAX_SIDE:
        raise InputError(
            f"{source} is {width} by {len(lines)}; the limit is {MAX_SIDE} by {MAX_SIDE}."
        )
    rows: list[list[str]] = []
    starts, exits = [], {}
    cells: dict[str, list[Cell]] = {OPEN: [], WALL: [], GOAL: [], CLIFF: []}
    for y, (number, line) in enumerate(lines):
        rows.append([])
        for x, match in enumerate(re.finditer(r"\S+", line)):
            word, where = match[0], f"{source}, line {number}, column {match.start() + 1}"
            if word == START:
                starts.append((x, y))
                if len(starts) > 1:
                    raise InputError(f"{where}: this is a second start. Keep one {START}.")
            elif word in cells:
                cells[word].append((x, y))
            else:
                exits[x, y] = _pay(word, where, _SYMBOLS)
                word = f"{exits[x, y]:.15g}"
            rows[-1].append(word)
        if len(rows[-1]) != width:
            raise InputError(
                f"{source}, line {number}: this row is {len(rows[-1])} wide, and the first "
                f"is {width}. Write {OPEN} for each open cell."
            )
    if not starts:
        raise InputError(f"{source}: there is no start. Put one {START} on the board.")
    if not (exits or cells[GOAL]):
        raise InputError(
            f"{source}: there is no exit. Put a number, such as 1, or a {GOAL} on the board."
        )
    board = Board(width, len(rows), frozenset(cells[WALL]))
    rows += [
        [name, "=", f"{pay:.15g}"] for name, pay in rewards.items() if pay != USUAL_REWARDS[name]
    ]
    text = "\n".join(" ".join(row) for row in rows)
    return Field(text, board, starts[0], exits, cells[GOAL], cells[CLIFF], rewards)


def _read_rewards(lines: list[tuple[int, str]], source: str) -> dict[str, float]:
    given: dict[str, float] = {}
    for number, line in lines:
        (typed, _, word), where = line.partition("="), f"{source}, line {number}"
        name = find_name(typed, USUAL_REWARDS)
        if name is None or name in given:
            fault = "is given twice" if name else f"is not one of: {', '.join(USUAL_REWARDS)}"
            raise InputError(f"{where}: '{typed.strip()[:20]}' {fault}.")
        given[name] = _pay(word.strip(), where, f"Write a number, as in: {name} = -0.5")
    return USUAL_REWARDS | given


def _pay(word: str, where: str, mend: str) -> float:
    number = word.replace("−", "-")  # as copied from a book or a slide
    if not _NUMBER.fullmatch(number):
        raise InputError(f"{where}: '{word[:20]}' means nothing here. {mend}")
    if abs(float(number)) > MAX_PAY:
        raise InputError(f"{where}: a reward is from {-MAX_PAY:,} to {MAX_PAY:,}.")
    return float(number) + 0.0  # -0 is 0


class WalkerState(NamedTuple):
    cell: Cell
    left: bool = False  # by the exit or the goal on that cell


class GridworldView(View):
    __slots__ = ()

    @property
    def cell(self) -> Cell:
        return self.state.cell  # type: ignore[no-any-return]

    @property
    def exits(self) -> dict[Cell, float]:
        """What each pays."""
        return dict(self._game.exits)

    @property
    def goals(self) -> frozenset[Cell]:
        return frozenset(self._game.goals)

    @property
    def cliffs(self) -> frozenset[Cell]:
        return frozenset(self._game.cliffs)


class Gridworld(GridGame[WalkerState]):
    piece, cell_is_state = "the walker", True

    def __init__(self, field: Field, slip: float) -> None:
        self.board, self.exits, self._slip = field.board, field.exits, slip
        self.start = WalkerState(field.start)
        self.goals, self.cliffs, self._pays = set(field.goals), set(field.cliffs), field.rewards
        # A noise jump that ends the game pays what such an ending pays on average.
        wins = [pay for pay in self.exits.values() if pay > 0]
        wins += [self._pays["goal"]] * len(field.goals)
        losses = [pay for pay in self.exits.values() if pay <= 0]
        self.scoring = Scoring(self._pays["step"], 0.0, fmean(wins or [0]), fmean(losses or [0]))
        costs = [*losses, *[self._pays["cliff"]] * bool(field.cliffs), 20 * self._pays["step"]]
        self._reward_scale = max(wins) if wins and max(wins) > 0 else abs(min(costs)) or 1.0
        self._signs = [
            *(_sign(cell, pay > 0, f"{pay:+g}") for cell, pay in self.exits.items()),
            *(_sign(cell, False, f"{self._pays['cliff']:+g}") for cell in field.cliffs),
            *(_sign(cell, True, GOAL) for cell in field.goals),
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
        cell = chance.pick(self._odds(state.cell, action))
        if cell in self.cliffs:
            return self.start, self._pays["cliff"]
        if cell in self.goals:
            return WalkerState(cell, left=True), self._pays["step"] + self._pays["goal"]
        return WalkerState(cell), self._pays["step"]

    def outcome(self, state: WalkerState) -> Outcome:
        if not state.left:
            return Outcome.PLAYING
        return (
            Outcome.WON if state.cell in self.goals or self.exits[state.cell] > 0 else Outcome.LOST
        )

    def view(self, state: WalkerState) -> GridworldView:
        return GridworldView(self, state)

    def sprites(self, state: WalkerState) -> list[Sprite]:
        return [*self._signs, Sprite("walker", *state.cell)]

    def place(self, state: WalkerState, cell: Cell) -> WalkerState:
        return WalkerState(cell, left=cell in self.goals)

    def overlay_caption(self, state: WalkerState, when: str) -> str:
        notes = {
            "A framed cell is an exit.": self.exits,
            f"{GOAL} is the goal.": self.goals,
            "A fall from the cliff goes back to the start.": self.cliffs,
        }
        return " ".join(note for note, cells in notes.items() if cells)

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


def _sign(cell: Cell, good: bool, label: str) -> Sprite:
    return Sprite("exit", *cell, variant=int(good), label=label.replace("-", "−"))


ENTRY = GameEntry(
    title="Gridworld",
    blurb="Find the exit that pays best: the textbook's first example.",
    how_to_play="Walk to the exit that pays best. On a slippery board a move may go sideways.",
    symbols=START + OPEN,
    clean=lambda text, source: parse_field(text, source).text,
    build=lambda text, source, slip: Gridworld(parse_field(text, source), slip),
    small_layout="textbook",
    options={"slip": 0.2},
    layout_options={name: {"slip": 0.0} for name in ("cliff", "cliff-walk", "dyna-maze")},
    walled=False,
    turns_a_second=6,
)
