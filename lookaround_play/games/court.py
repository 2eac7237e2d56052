"""What grid Pong and grid Breakout share: a ball that moves a cell a turn, and 3-cell paddles."""

from abc import abstractmethod
from collections.abc import Hashable
from typing import Any, NamedTuple, Protocol, Self, TypeVar

from lookaround_play.core.chance import Chance
from lookaround_play.games.drawing import Drawing
from lookaround_play.games.grid import GridGame
from lookaround_play.games.view import View
from lookaround_play.render.scene import Board, Cell, Direction, Sprite

PADDLE_LENGTH = 3
OVERLAY_NOTE = (
    "Arrows are the paddle's moves. The ball never crosses a starred cell flying as it is now, "
    "so that cell shows the nearest heading on which it does."
)


class Ball(NamedTuple):
    x: int
    y: int
    dx: int
    dy: int

    @property
    def cell(self) -> Cell:
        return self.x, self.y

    @property
    def heading(self) -> str:
        return "↖↑↗←•→↙↓↘"[3 * (self.dy + 1) + self.dx + 1]

    @property
    def sprite(self) -> Sprite:
        return Sprite("ball", self.x, self.y, 0.5, 0.5)


class _BallState(Hashable, Protocol):
    @property
    def ball(self) -> Ball: ...

    @property
    def paddle(self) -> int: ...

    def _replace(self, *, ball: Ball) -> Self: ...


BallState = TypeVar("BallState", bound=_BallState)


class BallView(View):
    __slots__ = ()

    @property
    def ball(self) -> Cell:
        return self.state.ball.cell  # type: ignore[no-any-return]

    @property
    def heading(self) -> tuple[int, int]:
        """How far the ball is moving to the right and downward: -1, 0 or 1."""
        return self.state.ball.dx, self.state.ball.dy

    @property
    def paddle(self) -> int:
        """The row of its centre in Pong, and the column in Breakout."""
        return int(self.state.paddle)


class BallGame(GridGame[BallState]):
    """Values are laid out by the ball's cell, since that is what the paddle has to answer."""

    piece = "the ball"
    footnote = "flying another way"

    def split(self, state: Any) -> tuple[int, Any]:
        ball, paddle, others = state
        return paddle, (ball, others)

    def join(self, paddle: int, world: Any) -> BallState:
        return self.start._make((world[0], paddle, world[1]))  # type: ignore[attr-defined,no-any-return]

    def move(self, paddle: int, action: Direction) -> tuple[int, float, int]:
        return (moved := paddle + sum(action.offset)), 0.0, moved

    def reply(self, world: Any, paddle: int, chance: Chance) -> tuple[Any, float]:
        """Once the paddle has moved, the rest of the turn is as if it had stayed there."""
        state, reward = self.step(self.join(paddle, world), Direction.STAY, chance)
        return self.split(state)[1], reward

    @abstractmethod
    def changes(self, state: BallState, other: BallState) -> int:
        """How much two states differ, apart from the ball and the agent's paddle."""

    def place(self, state: BallState, cell: Cell) -> BallState:
        return state._replace(ball=Ball(*cell, state.ball.dx, state.ball.dy))

    def positions(self, state: BallState) -> Hashable:
        """A still picture does not show where the ball is heading."""
        return state._replace(ball=Ball(*state.ball.cell, 0, 0))

    def revision(self, *, noisy: bool) -> int:
        return 2 if noisy else 1

    def similarity_key(self, state: BallState) -> Hashable:
        return state.ball.cell, state.paddle

    def difference(self, state: BallState, other: BallState) -> tuple[int, int]:
        next_notch = abs(state.ball.dx - other.ball.dx) + abs(state.ball.dy - other.ball.dy)
        return next_notch, self.changes(state, other)

    def overlay_caption(self, state: BallState, when: str) -> str:
        return f"For the ball there, its heading {state.ball.heading} and the paddle {when}."


def rolled(ball: Ball, board: Board) -> Ball:
    """One cell on. A wall in the way reflects the ball first, and a corner sends it back."""
    x, y, dx, dy = ball
    side_blocked, end_blocked = not board.is_open(x + dx, y), not board.is_open(x, y + dy)
    bounces = [(-dx, -dy), (-dx, dy), (dx, -dy)]
    if side_blocked != end_blocked:
        bounces.insert(0, (-dx, dy) if side_blocked else (dx, -dy))
    for across, down in [(dx, dy), *bounces]:
        if board.is_open(x + across, y + down):
            return Ball(x + across, y + down, across, down)
    return ball


def covers(paddle: int, position: int) -> bool:
    """Whether the paddle with this centre reaches that row or column."""
    return abs(position - paddle) <= PADDLE_LENGTH // 2


def paddle_centre(drawing: Drawing, cells: list[Cell], symbol: str, where: str) -> Cell:
    """Check that these cells, which are all in one row or one column, make one paddle."""
    mend = f"Draw {PADDLE_LENGTH} {symbol} together {where}."
    if not cells:
        raise drawing.error(f"a paddle is missing. {mend}")
    (left, top), (right, bottom) = cells[0], cells[-1]
    if len(cells) != PADDLE_LENGTH or right - left + bottom - top != PADDLE_LENGTH - 1:
        raise drawing.error(f"this paddle is not {PADDLE_LENGTH} cells long. {mend}", cells[0])
    return cells[PADDLE_LENGTH // 2]
