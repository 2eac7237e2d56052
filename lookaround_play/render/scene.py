"""What to draw, but not how. Matches describe scenes; front ends paint them.

Positions are in cells: (column, row) from the top left, inside the outer wall. A cell's centre
has whole coordinates, so a board spans -0.5 to width - 0.5.
"""

import enum
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from numpy.typing import NDArray

Cell = tuple[int, int]


class Direction(enum.IntEnum):
    """A way to move. These are also every game's actions."""

    UP = 0
    DOWN = 1
    LEFT = 2
    RIGHT = 3
    STAY = 4

    @property
    def offset(self) -> Cell:
        return ((0, -1), (0, 1), (-1, 0), (1, 0), (0, 0))[self]

    @property
    def opposite(self) -> "Direction":
        return Direction((1, 0, 3, 2, 4)[self])

    @property
    def arrow(self) -> str:
        return "↑↓←→•"[self]


class Board(NamedTuple):
    """The part of a game that never moves."""

    width: int
    height: int
    walls: frozenset[Cell] = frozenset()
    style: Literal["maze", "court"] = "maze"

    def is_open(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height and (x, y) not in self.walls


Figure = Literal["pacman", "ghost", "scared", "flashing", "dot", "capsule", "ball", "walker"]
PIECES = ("pacman", "ball", "walker")  # each game's main piece
# "chalk" is a marking on a court, such as Pong's net and score. Recordings store these strings.
Block = Literal["paddle", "rival", "brick", "exit", "chalk"]

Sound = Literal[
    "start",  # a game or a level begins
    "dot",
    "capsule",
    "ghost",  # one is eaten
    "paddle",
    "wall",
    "brick",
    "point",  # scored in Pong
    "miss",  # a life or a point is lost
    "level",  # one is cleared
    "won",
    "lost",
]


class Sprite(NamedTuple):
    role: Figure | Block
    x: float
    y: float
    width: float = 1.0
    height: float = 1.0
    facing: Direction = Direction.STAY
    variant: int = 0  # which ghost, which row of bricks, or 1 for an exit that wins
    label: str = ""  # text on the sprite, such as an exit's reward


class Reading(NamedTuple):
    """A number to show, with its place on the colour scale: -1 is worst, 0 neutral, 1 best."""

    text: str
    heat: float


class Mark(NamedTuple):
    """What an overlay shows in one cell. With no readings, the cell is unvisited."""

    whole: Reading | None = None  # for the cell as a whole
    actions: Mapping[Direction, Reading | None] = {}  # the legal ones; None if never tried
    arrows: tuple[Direction, ...] = ()
    footnote: bool = False  # the cell gets a star, which points to the overlay's footnote


Tone = Literal["plain", "dim", "strong", "good", "bad", "old", "reward", "ahead", "alert"]
RUN_TONES: tuple[Tone, ...] = (
    "good",
    "bad",
    "old",
    "ahead",
    "reward",
    "alert",
    "plain",
)  # by curve
Span = tuple[str, Tone]
Line = Sequence[Span]


class Overlay(NamedTuple):
    title: str
    caption: str
    marks: Mapping[Cell, Mark]
    scale: tuple[Reading, Reading]  # the two ends of the legend
    footnote: str = ""
    fuller: Sequence[Line] = ()  # replaces the caption and the footnote, where there is room
    here: Line = ()  # a heading, then the readings of the cell that the player's piece covers


class TextPanel(NamedTuple):
    title: str
    lines: Sequence[Line]
    more: Sequence[Line] = ()  # shown after the lines, where there is room
    height: int = 0  # lines to keep free, so that changing text does not shift other panels
    alert: bool = False
    floats: bool = False  # shown on top of the board, so that the board does not have to move
    terse: Sequence[Line] = ()  # the same in two long lines, for the space under a large board


class Series(NamedTuple):
    label: str
    x: NDArray[Any]
    y: NDArray[Any]
    tone: Tone = "good"
    percent: bool = False  # its axis then runs from 0% to 100%, whatever its values
    margin: NDArray[Any] | None = None  # half the height of a band around it
    headroom: float = 0.0  # its axis goes this far above it, so that small changes look small


class CurvePanel(NamedTuple):
    title: str
    series: Sequence[Series]
    x_label: str


class GridPanel(NamedTuple):
    """Many small squares, row by row. Each value in `squares` is an index into `legend`."""

    title: str
    squares: NDArray[Any]
    legend: Sequence[Span]


class BarsPanel(NamedTuple):
    """Named numbers, such as feature weights or action probabilities. Heat is a bar's length."""

    title: str
    bars: Mapping[str, Reading]


class HeatPanel(NamedTuple):
    """A picture of a function of two variables: rows of heats from -1 to 1, top row first."""

    title: str
    heats: NDArray[Any]
    caption: str
    scale: tuple[Reading, Reading]
    corners: tuple[str, str] = ("", "")  # labels for the top left and the bottom right
    ways: tuple[Direction, ...] = ()  # the arrows for negative heat and for positive heat


Panel = TextPanel | CurvePanel | GridPanel | BarsPanel | HeatPanel


@dataclass(frozen=True)
class Scene:
    title: str
    status: Line
    board: Board
    sprites: Sequence[Sprite]
    overlay: Overlay | None = None
    panels: Sequence[Panel] = ()  # the most important first; small screens drop the last
    banner: str = ""  # a few words over the board: "Paused"
    clock: float = 0.0  # seconds of animation, for chewing and blinking
    ribbon: str = ""  # a note on the board's top edge, where it hides little: "Fast-forward"
