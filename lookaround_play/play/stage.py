"""Turns happen at once; the stage shows the pieces gliding from one state to the next."""

from typing import Any

from lookaround_play.games.grid import GridGame
from lookaround_play.mdp.arena import Turn
from lookaround_play.scene import Direction, Sprite

_GHOSTS = ("ghost", "scared", "flashing")
_MOVERS = ("pacman", "walker", "ball", "paddle", "rival", *_GHOSTS)


class Stage:
    def __init__(self, game: GridGame[Any]) -> None:
        self._game = game
        self.place(game.start)

    def place(self, state: Any) -> None:
        """Show a state at rest."""
        self.state = state
        self.turn: Turn | None = None
        self._before = self._after = self._game.sprites(state)
        self._facing = Direction.RIGHT
        self._duration = self._elapsed = 0.0

    def show(self, turn: Turn, duration: float, elapsed: float = 0.0) -> None:
        follows_on = turn.state == self.state
        self._before = self._after if follows_on else self._game.sprites(turn.state)
        self.state, self.turn = turn.next_state, turn
        self._after = self._game.sprites(turn.next_state)
        if turn.action != Direction.STAY:
            self._facing = turn.action
        self._duration, self._elapsed = duration, elapsed

    def advance(self, seconds: float) -> None:
        self._elapsed += seconds

    def sprites(self) -> list[Sprite]:
        done = min(self._elapsed / self._duration, 1.0) if self._duration else 1.0
        origins = {_identity(sprite): sprite for sprite in self._before if sprite.role in _MOVERS}
        # A dot stays until its eater is half way there.
        fixtures = self._before if done < 0.5 else self._after
        sprites = [sprite for sprite in fixtures if sprite.role not in _MOVERS]
        for sprite in self._after:
            if sprite.role in _MOVERS:
                sprites.append(self._glide(origins.get(_identity(sprite), sprite), sprite, done))
        return sprites

    def _glide(self, origin: Sprite, goal: Sprite, done: float) -> Sprite:
        dx, dy = goal.x - origin.x, goal.y - origin.y
        if goal.role == "pacman":
            goal = goal._replace(facing=self._facing)
        elif goal.facing == Direction.STAY and (dx or dy):
            sideways = Direction.RIGHT if dx > 0 else Direction.LEFT
            upright = Direction.DOWN if dy > 0 else Direction.UP
            goal = goal._replace(facing=sideways if abs(dx) > abs(dy) else upright)
        if max(abs(dx), abs(dy)) > 1 or (self.turn and self.turn.jumped):
            return goal._replace(x=origin.x, y=origin.y) if done < 0.5 else goal
        return goal._replace(x=origin.x + done * dx, y=origin.y + done * dy)


def _identity(sprite: Sprite) -> tuple[str, int]:
    return "ghost" if sprite.role in _GHOSTS else sprite.role, sprite.variant
