"""Grid Pong. The agent has the right paddle, and the ball starts on it.

A turn: the agent moves (up, down or not at all), then the computer, then the ball by one cell.
Rewards: -1 a turn, +500 for a win, -500 for a loss.
The game ends as soon as the ball is in a paddle's column and that paddle does not cover it.

The ball leaves a paddle's centre straight and its ends diagonally outward. Half the time, the
agent's paddle instead leaves the ball's vertical direction as it was.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

from lookaround_play.core.chance import Chance, Odds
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
from lookaround_play.games.entry import Choice, GameEntry
from lookaround_play.games.grid import JumpRules, Outcome
from lookaround_play.games.opponents import Opponent, parse_opponent
from lookaround_play.games.planes import ball_planes
from lookaround_play.render.scene import Board, Direction, Sprite

KINDS = ("random", "following")
PADDLE = "|"


class Court(NamedTuple):
    drawing: Drawing
    board: Board
    rival: int  # the rows of the paddles' centres
    paddle: int


def parse_court(text: str, source: str) -> Court:
    drawing = parse_drawing(text, source, {PADDLE: "paddle"})
    last = drawing.width - 1
    if drawing.width < 3:
        raise drawing.error("the ball needs room. Make the court at least 3 cells wide.")
    cells = drawing.find(PADDLE)
    for cell in cells:
        if cell[0] not in (0, last):
            raise drawing.error("a paddle belongs in the first or the last column.", cell)
    for cell in drawing.find(WALL):
        if min(cell[0], last - cell[0]) < 2:
            raise drawing.error("keep the two columns at each end free of walls.", cell)
    rival, paddle = (
        paddle_centre(drawing, [cell for cell in cells if cell[0] == column], PADDLE, where)[1]
        for column, where in ((0, "in the first column"), (last, "in the last column"))
    )
    board = Board(drawing.width, drawing.height, frozenset(drawing.find(WALL)), "court")
    return Court(drawing, board, rival, paddle)


class PongState(NamedTuple):
    ball: Ball
    paddle: int
    rival: int


class PongView(BallView):
    __slots__ = ()

    @property
    def rival(self) -> int:
        """The row of the centre of the computer's paddle."""
        return int(self.state.rival)


class Pong(BallGame[PongState]):
    overlay_note = f"{OVERLAY_NOTE} The computer's paddle is as near to its place as can happen."

    def __init__(self, court: Court, opponent: Opponent) -> None:
        self.board = court.board
        self._following = opponent.p
        self._column = self.board.width - 1  # the agent's
        rows = range(1, self.board.height - 1)
        self._moves = {
            row: {
                move: row + move.offset[1]
                for move in (Direction.UP, Direction.DOWN, Direction.STAY)
                if row + move.offset[1] in rows
            }
            for row in rows
        }
        self._misses = cache(self._paddles_that_miss)
        self.start = PongState(Ball(self._column, court.paddle, -1, 0), court.paddle, court.rival)

    def actions(self, state: PongState) -> tuple[Direction, ...]:
        return tuple(self._moves[state.paddle])

    def step(self, state: PongState, action: Direction, chance: Chance) -> tuple[PongState, float]:
        ball, paddle = state.ball, self._moves[state.paddle][action]
        state = PongState(ball, paddle, state.rival)
        if not self.outcome(state):
            state = PongState(ball, paddle, chance.pick(self._rival_odds(state)))
        if not self.outcome(state):
            state = PongState(rolled(self._struck(state, chance), self.board), paddle, state.rival)
        return state, self.scoring.turn + self.scoring.ending(self.outcome(state))

    def outcome(self, state: PongState) -> Outcome:
        ball = state.ball
        if ball.x == 0 and not covers(state.rival, ball.y):
            return Outcome.WON
        if ball.x == self._column and not covers(state.paddle, ball.y):
            return Outcome.LOST
        return Outcome.PLAYING

    def view(self, state: PongState) -> PongView:
        return PongView(self, state)

    def jump_rules(self, state: PongState) -> JumpRules:
        """The paddles move first, so one that jumps away from the ball on it has missed."""
        ball, paddles = state.ball, (state.rival, state.paddle)
        if ball.x == 0:
            return JumpRules(first_move=paddles, winning_moves=self._misses(0, ball.y))
        if ball.x == self._column:
            return JumpRules(first_move=paddles, losing_moves=self._misses(1, ball.y))
        return JumpRules(first_move=paddles)

    def sprites(self, state: PongState) -> list[Sprite]:
        return [
            Sprite("rival", 0, state.rival, 0.5, PADDLE_LENGTH),
            Sprite("paddle", self._column, state.paddle, 0.5, PADDLE_LENGTH),
            state.ball.sprite,
        ]

    def changes(self, state: PongState, other: PongState) -> int:
        return abs(state.rival - other.rival)

    def has_far_more_states_than(self, limit: int) -> bool:
        """On an open court, each paddle can stray a row for every column that the ball crosses."""
        width, height, walls, _ = self.board
        strays = min(len(self._moves), width)
        return not walls and self._following < 1 and width * height * strays**2 > limit

    def _paddles_that_miss(self, side: int, row: int) -> frozenset[tuple[int, ...]]:
        """Every (left, right) in which the paddle of this side does not cover the row."""
        places = product(self._moves, repeat=2)
        return frozenset(paddles for paddles in places if not covers(paddles[side], row))

    def _rival_odds(self, state: PongState) -> Odds[int]:
        rows = self._moves[state.rival].values()
        nearest = min(rows, key=lambda row: abs(row - state.ball.y))
        odds = [
            (row, (1 - self._following) / len(rows) + self._following * (row == nearest))
            for row in rows
        ]
        return [(row, probability) for row, probability in odds if probability > 0]

    def _struck(self, state: PongState, chance: Chance) -> Ball:
        """The ball as it leaves a paddle, if it is on one."""
        ball = state.ball
        if ball.x == 0:
            return ball._replace(dx=1, dy=ball.y - state.rival)
        if ball.x == self._column:
            outward = ball.y - state.paddle
            dy = outward if outward == ball.dy else chance.pick([(outward, 0.5), (ball.dy, 0.5)])
            return ball._replace(dx=-1, dy=dy)
        return ball


ENTRY = GameEntry(
    title="Pong",
    blurb="Get the ball past the other paddle.",
    how_to_play=(
        "Yours is the right paddle. Get the ball past the other one (+500) before it gets past "
        "you (−500). Each turn costs a point. The ball leaves at a slant from a paddle's end."
    ),
    symbols=PADDLE,
    clean=lambda text, source: parse_court(text, source).drawing.text,
    build=lambda text, source, opponent: Pong(
        parse_court(text, source), parse_opponent(opponent, KINDS)
    ),
    planes=ball_planes,
    small_layout="p1",
    options={"opponent": "random"},
    opponent_kinds=KINDS,
    menu_opponents=(
        Choice("random", "Random", "A paddle that moves without looking."),
        Choice("following:0.6", "Following", "A paddle that goes for the ball most of the time."),
    ),
    experiment_opponents={
        "random": {},
        "following 0.3": {"opponent": "following:0.3"},
        "following 0.6": {"opponent": "following:0.6"},
        "random → following": {"train_opponent": "random", "opponent": "following:0.6"},
    },
)
