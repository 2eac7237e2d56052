"""How keys become a person's moves in a grid game."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Sequence

from lookaround_play.render.scene import Direction, Sprite

_PLAYER_ROLES = ("pacman", "walker", "paddle")


def player_sprite(sprites: Sequence[Sprite]) -> Sprite:
    """The piece that the player moves."""
    return next(sprite for sprite in sprites if sprite.role in _PLAYER_ROLES)


class Steering(ABC):
    shown = "←↑↓→"
    prompt = "Press an arrow key"
    help: str

    @abstractmethod
    def press(self, direction: Direction) -> None: ...

    @abstractmethod
    def action(self, legal: Sequence[Direction], piece: Sprite) -> Direction | None:
        """The next move, or None to make the game wait for a key."""

    def point(self, x: float, y: float) -> None:  # noqa: B027
        """The mouse moved to this position on the board."""


class Running(Steering):
    """PacMan keeps going. The last key pressed is remembered until that turn can be taken."""

    help = "Or W, A, S, D. Press early: the turn is taken as soon as there is room."

    def __init__(self) -> None:
        self._wanted: Direction | None = None
        self._heading: Direction | None = None

    def press(self, direction: Direction) -> None:
        self._wanted = direction

    def action(self, legal: Sequence[Direction], piece: Sprite) -> Direction | None:
        choices = (self._wanted, self._heading, Direction.STAY)
        self._heading = next((action for action in choices if action in legal), None)
        return self._heading


class Walking(Steering):
    """One press is one move, and the game waits for it."""

    help = "Or W, A, S, D. One press is one move."

    def __init__(self) -> None:
        # Only the last two count, or a held key would keep acting after its release.
        self._presses: deque[Direction] = deque(maxlen=2)

    def press(self, direction: Direction) -> None:
        self._presses.append(direction)

    def action(self, legal: Sequence[Direction], piece: Sprite) -> Direction | None:
        if len(legal) == 1:
            return legal[0]
        while self._presses:
            if (action := self._presses.popleft()) in legal:
                return action
        return None


class Sliding(Walking):
    """One press moves a paddle one cell, and the ball does not wait."""

    help = "Or W, A, S, D, or the mouse. One press moves the paddle one cell, on the next turn."
    prompt = "Press space to serve"  # an arrow would be a move, and the first can lose the game

    def __init__(self, piece: Sprite) -> None:
        super().__init__()
        self.shown = "↑↓" if piece.height > piece.width else "←→"
        self._pointed: tuple[float, float] | None = None

    def press(self, direction: Direction) -> None:
        super().press(direction)
        self._pointed = None

    def point(self, x: float, y: float) -> None:
        self._pointed = x, y

    def action(self, legal: Sequence[Direction], piece: Sprite) -> Direction | None:
        if self._pointed is None:
            pressed = super().action(legal, piece)
            return Direction.STAY if pressed is None else pressed
        dx, dy = self._pointed[0] - piece.x, self._pointed[1] - piece.y
        return min(legal, key=lambda way: abs(dx - way.offset[0]) + abs(dy - way.offset[1]))


def steering_for(piece: Sprite) -> Steering:
    if piece.role == "paddle":
        return Sliding(piece)
    return Running() if piece.role == "pacman" else Walking()
