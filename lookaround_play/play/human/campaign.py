"""PacMan as in the arcade, with lives and levels. Each life is one episode."""

from functools import partial

from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.games.grid import Outcome
from lookaround_play.play.human.grid import GridMatch
from lookaround_play.play.human.scored_match import DEFAULT_SPEED, lives_and_level
from lookaround_play.play.human.scores import ScoreTable
from lookaround_play.play.human.steering import player_sprite
from lookaround_play.render.scene import Direction, Span

GHOSTS_BY_LEVEL = tuple(f"directional:{p}" for p in (0.3, 0.45, 0.6, 0.75, 0.9))
LIVES, MAX_LIVES = 3, 5
_SPEED_UP, _MAX_SPEED_UP = 0.08, 1.6  # for each level cleared
_SPIN = (Direction.UP, Direction.RIGHT, Direction.DOWN, Direction.LEFT) * 2
_READY_PAUSE = 1.3


class Campaign(GridMatch):
    about = (
        "Eat every dot (+10 each) and keep away from the ghosts. After a capsule they are blue "
        "and slow, and worth 200 each, until they stop flashing. A cleared maze gives 500 points "
        "and a life, and the next one is harder."
    )
    has_lives = True

    def __init__(self, env: GridEnvironment, *, keep_opponent: bool) -> None:
        """The ghosts get better at each level, unless `keep_opponent` is set."""
        self._keep_opponent = keep_opponent
        spec = env.spec if keep_opponent else env.spec.changed(opponent=GHOSTS_BY_LEVEL[0])
        details = f"{spec.drawing}\nlevels, {'the same' if keep_opponent else 'keener'} ghosts"
        super().__init__(env, ScoreTable(spec.full_title, details), DEFAULT_SPEED)

    def new_game(self) -> None:
        self.lives, self.cleared = LIVES, 0
        self._next_level()

    def progress(self) -> list[Span]:
        return lives_and_level(self.lives, self.cleared + 1)

    def step(self) -> None:
        turn = self.take_turn(self.speed * min(1 + _SPEED_UP * self.cleared, _MAX_SPEED_UP))
        if turn is None:
            return
        # Leave out the penalties for time and for losing a life, so that the score never falls.
        scoring, lost = self.env.game.scoring, turn.outcome == Outcome.LOST
        self.score += turn.reward - scoring.turn - scoring.loss * lost
        if lost:
            self._lose_life()
        elif turn.outcome == Outcome.WON:
            self.cleared += 1
            self.lives = min(self.lives + 1, MAX_LIVES)
            self.sound("level")
            self.pause_with_message("Cleared!", 1.5)
            self.schedule(self._next_level)
            self.pause_with_message(f"Level {self.cleared + 1}", _READY_PAUSE)

    def _lose_life(self) -> None:
        self.lives -= 1
        self.sound("miss")
        self.pause_with_message("", 0.4)
        for facing in _SPIN:
            self.schedule(partial(self._spin, facing))
        if not self.lives:
            self.finish("Game over.", won=False)
            return
        last = self.animation.state
        again = self.env.game.start._replace(dots=last.dots, capsules=last.capsules)
        self.schedule(partial(self.place, again))
        self.pause_with_message("Ready!", _READY_PAUSE)

    def _spin(self, facing: Direction) -> None:
        food = [sprite for sprite in self.animation.goal if sprite.role in ("dot", "capsule")]
        self.animation.rest([*food, player_sprite(self.animation.goal)._replace(facing=facing)])
        self.until_step += 0.1

    def _next_level(self) -> None:
        if not self._keep_opponent:
            ghosts = GHOSTS_BY_LEVEL[min(self.cleared, len(GHOSTS_BY_LEVEL) - 1)]
            self.env = GridEnvironment(self.env.spec.changed(opponent=ghosts), seed=self.env.seed)
        self.place(self.env.game.start)
