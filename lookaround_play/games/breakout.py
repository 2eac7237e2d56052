"""Grid Breakout. The ball starts on the paddle, in the bottom row.

A turn: the paddle moves (left, right or not at all), then the ball by one cell.
Rewards: -1 a turn, +10 a brick, +500 for the last brick, -500 for a miss.
The game ends with the last brick, or as soon as the ball is in the bottom row and not covered.

The ball leaves the paddle's centre straight and its ends diagonally outward. It reflects off
walls. When it enters a brick, the brick breaks and the ball turns back vertically.
"""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from lookaround_play.core.chance import Chance
from lookaround_play.games.court import (
    OVERLAY_NOTE,
    PADDLE_LENGTH,
    Ball,
    BallGame,
    BallView,
    covers,
    paddle_centre,
    rolled,
)
from lookaround_play.games.drawing import WALL, Drawing, parse_drawing
from lookaround_play.games.entry import GameEntry
from lookaround_play.games.grid import JumpRules, Outcome
from lookaround_play.games.planes import ball_planes
from lookaround_play.render.scene import Board, Cell, Direction, Sprite

PADDLE, BRICK = "=", "#"
BRICK_WIDTH = 3


class Wall(NamedTuple):
    """A court with its wall of bricks."""

    drawing: Drawing
    board: Board
    bricks: tuple[Cell, ...]  # their centres
    paddle: int


def parse_wall(text: str, source: str) -> Wall:
    drawing = parse_drawing(text, source, {BRICK: "brick", PADDLE: "paddle"})
    bottom = drawing.height - 1
    for cell in drawing.find(PADDLE):
        if cell[1] != bottom:
            raise drawing.error("the paddle belongs in the bottom row.", cell)
    for cell in drawing.find(WALL + BRICK):
        if cell[1] == bottom:
            raise drawing.error("keep the bottom row free for the paddle.", cell)
    paddle, _ = paddle_centre(drawing, drawing.find(PADDLE), PADDLE, "in the bottom row")

    cells = drawing.find(BRICK)
    if not cells:
        raise drawing.error(f"there is no brick. Draw some with {BRICK * BRICK_WIDTH}.")
    for first in range(0, len(cells), BRICK_WIDTH):
        x, y = cells[first]
        if cells[first : first + BRICK_WIDTH] != [(x + part, y) for part in range(BRICK_WIDTH)]:
            raise drawing.error(f"this brick is short. Each is {BRICK * BRICK_WIDTH}.", (x, y))
    board = Board(drawing.width, drawing.height, frozenset(drawing.find(WALL)), "court")
    centres = tuple(cells[BRICK_WIDTH // 2 :: BRICK_WIDTH])
    in_reach = _reachable(board, (paddle, bottom))
    for centre in centres:
        if centre not in in_reach:
            raise drawing.error("this brick is walled in. Open a way to it.", centre)
    return Wall(drawing, board, centres, paddle)


def _reachable(board: Board, start: Cell) -> set[Cell]:
    """Diagonal gaps count, since the ball can slip through one."""
    found, queue = {start}, [start]
    for x, y in queue:
        for cell in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
            if cell not in found and board.is_open(*cell):
                found.add(cell)
                queue.append(cell)
    return found


class BreakoutState(NamedTuple):
    ball: Ball
    paddle: int
    bricks: int  # one bit for each of the wall's bricks that is left


class BreakoutView(BallView):
    __slots__ = ()

    @property
    def bricks(self) -> frozenset[Cell]:
        """Every cell that a brick covers."""
        return frozenset(cell for cell, bit in self._game.bits.items() if bit & self.state.bricks)


class Breakout(BallGame[BreakoutState]):
    overlay_note = f"{OVERLAY_NOTE} The bricks are as like those on the board as can happen."

    def __init__(self, wall: Wall) -> None:
        self.board = wall.board
        self._row = self.board.height - 1  # the paddle's
        self._centres = wall.bricks
        self.bits = {
            (x + part - BRICK_WIDTH // 2, y): 1 << index
            for index, (x, y) in enumerate(wall.bricks)
            for part in range(BRICK_WIDTH)
        }
        self._brick_cells = lru_cache(1_000)(
            lambda left: frozenset(cell for cell, bit in self.bits.items() if left & bit)
        )
        ball = Ball(wall.paddle, self._row, 0, -1)
        self.start = BreakoutState(ball, wall.paddle, (1 << len(wall.bricks)) - 1)

    def actions(self, state: BreakoutState) -> tuple[Direction, ...]:
        moves = (Direction.LEFT, Direction.RIGHT, Direction.STAY)
        return tuple(m for m in moves if 0 < state.paddle + m.offset[0] < self.board.width - 1)

    def step(
        self, state: BreakoutState, action: Direction, chance: Chance
    ) -> tuple[BreakoutState, float]:
        ball, paddle, bricks = state.ball, state.paddle + action.offset[0], state.bricks
        state = BreakoutState(ball, paddle, bricks)
        reward = self.scoring.turn
        if not self.outcome(state):
            if ball.y == self._row:
                ball = ball._replace(dx=ball.x - paddle, dy=-1)
            ball = rolled(ball, self.board)
            if brick := bricks & self.bits.get(ball.cell, 0):
                bricks -= brick
                ball = ball._replace(dy=-ball.dy)
                reward += self.scoring.prize
            state = BreakoutState(ball, paddle, bricks)
        return state, reward + self.scoring.ending(self.outcome(state))

    def outcome(self, state: BreakoutState) -> Outcome:
        if not state.bricks:
            return Outcome.WON
        missed = state.ball.y == self._row and not covers(state.paddle, state.ball.x)
        return Outcome.LOST if missed else Outcome.PLAYING

    def view(self, state: BreakoutState) -> BreakoutView:
        return BreakoutView(self, state)

    def jump_rules(self, state: BreakoutState) -> JumpRules:
        """The paddle moves first, so if it jumps away from the ball on it, that is a miss."""
        bricks = self._brick_cells(state.bricks)
        columns = range(self.board.width) if state.ball.y == self._row else ()
        misses = frozenset(column for column in columns if not covers(column, state.ball.x))
        return JumpRules(state.ball.cell, state.paddle, bricks, misses)

    def sprites(self, state: BreakoutState) -> list[Sprite]:
        return [
            *(
                Sprite("brick", x, y, BRICK_WIDTH, variant=y)
                for x, y in self._centres
                if state.bricks & self.bits[x, y]
            ),
            Sprite("paddle", state.paddle, self._row, PADDLE_LENGTH, 0.5),
            state.ball.sprite,
        ]

    def changes(self, state: BreakoutState, other: BreakoutState) -> int:
        return (state.bricks ^ other.bricks).bit_count()


ENTRY = GameEntry(
    title="Breakout",
    blurb="Break every brick, and do not miss the ball.",
    how_to_play=(
        "Break every brick (+10 each, +500 for the last) and do not miss the ball (−500). Each "
        "turn costs a point. The ball leaves at a slant from an end of the paddle."
    ),
    symbols=PADDLE + BRICK,
    clean=lambda text, source: parse_wall(text, source).drawing.text,
    build=lambda text, source: Breakout(parse_wall(text, source)),
    planes=ball_planes,
    small_layout="b1",
    own_step_limit=True,  # an arcade level's depends on its bricks
    turns_a_second=2,
)
