"""A person plays a grid game."""

from collections.abc import Sequence

from lookaround_play.chance import Stream, generator
from lookaround_play.games.grid import Outcome
from lookaround_play.mdp.arena import Arena, Turn
from lookaround_play.play.dial import turned
from lookaround_play.play.match import (
    ARROW_KEYS,
    WASD_KEYS,
    Control,
    Match,
    speed_control,
    steering,
)
from lookaround_play.play.stage import Stage
from lookaround_play.play.words import ENDINGS, counted, number
from lookaround_play.scene import Direction, Scene, Span

SPEEDS = (1.5, 2, 3, 4, 5, 6, 7, 8, 10, 12)  # turns a second
_SMALL_BOARD = 50  # cells; there is less room to react on one
_JUMP_PAUSE = 0.8  # seconds to find yourself again


class HumanMatch(Match):
    """PacMan keeps going. The last key pressed is remembered until that turn can be taken."""

    about = (
        "Eat every dot (+10 each, +500 for the last) and keep away from the ghosts (−500). Each "
        "turn costs a point. After a capsule the ghosts are blue and slow, and worth 200 each."
    )

    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        self.stage = Stage(arena.game)
        board = arena.game.board
        self.speed: float = 3 if board.width * board.height <= _SMALL_BOARD else 6
        self.best: float | None = None
        self._rng = generator(arena.seed, Stream.PLAY)
        self._clock = 0.0
        if arena.noise:
            _ = arena.world  # a board that is too big is refused now, not in mid-game
        self.restart()

    def restart(self) -> None:
        self.stage.place(self.arena.game.start)
        self.turns: list[Turn] = []
        self.score = 0.0
        self.paused = False
        self._heading: Direction | None = None
        self._wanted: Direction | None = None
        self._until_turn = 0.0

    @property
    def outcome(self) -> Outcome:
        return self.turns[-1].outcome if self.turns else Outcome.PLAYING

    @property
    def controls(self) -> Sequence[Control]:
        return (
            Control(
                "←↑↓→",
                "move",
                steering(self._steer, ARROW_KEYS | WASD_KEYS),
                "Or W, A, S, D. Press early: the turn is taken as soon as there is room.",
            ),
            Control("space", "pause", {"space": self._toggle_pause, "p": self._toggle_pause}),
            Control("r", "restart", {"r": self.restart}),
            speed_control(f"speed {self.speed:g}", self._change_speed),
        )

    def advance(self, seconds: float) -> None:
        if self.paused:
            return
        self._clock += seconds
        self.stage.advance(seconds)
        self._until_turn -= seconds
        while self._until_turn <= 0:
            action = self._next_action()
            if action is None:
                self._until_turn = 0.0
                return
            self._play(action)

    def scene(self) -> Scene:
        status: list[Span] = [("score ", "dim"), (number(self.score), "strong")]
        if self.best is not None:
            status += [("   best ", "dim"), (number(self.best), "plain")]
        return Scene(
            self.arena.title,
            status,
            self.arena.game.board,
            self.stage.sprites(),
            banner=self._banner(),
            clock=self._clock,
        )

    def summary(self) -> str:
        best = "" if self.best is None else f" Best finished game: {number(self.best)}."
        return f"Score {number(self.score)} after {counted(len(self.turns), 'turn')}.{best}"

    def _next_action(self) -> Direction | None:
        """None while the game waits: for the first key, or at a wall where staying is illegal."""
        if self.outcome != Outcome.PLAYING or self._wanted is None:
            return None
        legal = self.arena.game.actions(self.stage.state)
        wishes = (self._wanted, self._heading, Direction.STAY)
        return next((action for action in wishes if action in legal), None)

    def _play(self, action: Direction) -> None:
        turn = self.arena.step(self.stage.state, action, self._rng)
        self.turns.append(turn)
        self.score += turn.reward
        self._heading = action
        self.stage.show(turn, 1 / self.speed, elapsed=-self._until_turn)
        self._until_turn += 1 / self.speed + _JUMP_PAUSE * turn.jumped
        if turn.outcome != Outcome.PLAYING and (self.best is None or self.score > self.best):
            self.best = self.score

    def _banner(self) -> str:
        jump = "Noise jump! " if self.turns and self.turns[-1].jumped else ""
        if self.outcome != Outcome.PLAYING:
            return "" if self._until_turn > 0 else f"{jump}{ENDINGS[self.outcome]}  r plays again"
        if self.paused:
            return "Paused"
        if not self.turns:
            return "Press an arrow key"
        return jump.strip() if self._until_turn > 0 else ""

    def _steer(self, direction: Direction) -> None:
        self._wanted, self.paused = direction, False

    def _toggle_pause(self) -> None:
        self.paused = not self.paused

    def _change_speed(self, way: int) -> None:
        self.speed = turned(self.speed, SPEEDS, way)
