"""A game's step is instant. An animation moves the sprites smoothly between two states."""

from collections.abc import Sequence
from typing import Any

from lookaround_play.environments.grid import Transition
from lookaround_play.games.grid import GridGame
from lookaround_play.render.scene import Direction, Sprite

_GHOSTS = ("ghost", "scared", "flashing")
_MOVING = ("pacman", "walker", "paddle", "rival", "ball", *_GHOSTS)  # from back to front
_LAYERS = {role: layer for layer, role in enumerate(_MOVING, 1)}
_LONGEST_BALL_STEP = 4  # cells; a ball that moves further was served again, so it jumps


class Animation:
    """Moves sprites from their last positions to their `goal`."""

    def __init__(self) -> None:
        self.rest([])

    def rest(self, sprites: Sequence[Sprite]) -> None:
        """Show these sprites at once, with no movement."""
        self.goal = sprites
        self.glide_to(sprites, 0.0)

    def glide_to(
        self, sprites: Sequence[Sprite], duration: float, elapsed: float = 0.0, *, cut: bool = False
    ) -> None:
        """Move over `duration` seconds. With `cut`, the sprites jump there at half time."""
        self._before, self.goal = self.goal, sprites
        self._duration, self._elapsed, self._cut = duration, elapsed, cut

    def advance(self, seconds: float) -> None:
        self._elapsed += seconds

    def sprites(self) -> list[Sprite]:
        done = min(self._elapsed / self._duration, 1.0) if self._duration else 1.0
        origins = {_identity(sprite): sprite for sprite in self._before if sprite.role in _MOVING}
        # A dot disappears when PacMan is half way to it.
        source = self._before if done < 0.5 else self.goal
        sprites = [sprite for sprite in source if sprite.role not in _MOVING]
        for sprite in self.goal:
            if sprite.role in _MOVING:
                sprites.append(self._between(origins.get(_identity(sprite), sprite), sprite, done))
        return sprites

    def _between(self, origin: Sprite, goal: Sprite, done: float) -> Sprite:
        dx, dy = goal.x - origin.x, goal.y - origin.y
        if goal.facing == Direction.STAY and (dx or dy):
            sideways = Direction.RIGHT if dx > 0 else Direction.LEFT
            upright = Direction.DOWN if dy > 0 else Direction.UP
            goal = goal._replace(facing=sideways if abs(dx) > abs(dy) else upright)
        if self._cut or max(abs(dx), abs(dy)) > (_LONGEST_BALL_STEP if goal.role == "ball" else 1):
            return goal._replace(x=origin.x, y=origin.y) if done < 0.5 else goal
        return goal._replace(x=origin.x + done * dx, y=origin.y + done * dy)


class GridAnimation(Animation):
    """Animates the turns of a grid game."""

    def __init__(self, game: GridGame[Any]) -> None:
        self._game = game
        self.place(game.start)

    def place(self, state: Any) -> None:
        """Show a state with no movement."""
        self.state = state
        self.turn: Transition | None = None
        self._facing = Direction.RIGHT
        self.rest(self._sprites_of(state))

    def show(self, turn: Transition, duration: float, elapsed: float = 0.0) -> None:
        if turn.state != self.state:
            self.place(turn.state)
        self.state, self.turn = turn.next_state, turn
        if turn.action != Direction.STAY:
            self._facing = turn.action
        self.glide_to(self._sprites_of(turn.next_state), duration, elapsed, cut=turn.jumped)

    def _sprites_of(self, state: Any) -> list[Sprite]:
        return [
            sprite._replace(facing=self._facing) if sprite.role == "pacman" else sprite
            for sprite in self._game.sprites(state)
        ]


def back_to_front(sprites: Sequence[Sprite]) -> list[Sprite]:
    return sorted(sprites, key=lambda sprite: _LAYERS.get(sprite.role, 0))


def _identity(sprite: Sprite) -> tuple[str, int]:
    return "ghost" if sprite.role in _GHOSTS else sprite.role, sprite.variant
