"""A person plays a grid game, by the same rules as an agent."""

from collections.abc import Iterator, Sequence

from lookaround_play.core.chance import Stream, generator
from lookaround_play.environments.grid import GridEnvironment, Transition
from lookaround_play.games.grid import GridGame, Outcome
from lookaround_play.games.pacman import GHOST_REWARD
from lookaround_play.play.animation import GridAnimation
from lookaround_play.play.human.review import Review
from lookaround_play.play.human.scored_match import ScoredMatch
from lookaround_play.play.human.scores import ScoreTable
from lookaround_play.play.human.steering import player_sprite, steering_for
from lookaround_play.play.match import ARROW_KEYS, WASD_KEYS, steering
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import Direction, Scene, Sound, Sprite

_SMALL_TABLE = 30_000  # states that can be listed and solved while a person waits
_JUMP_PAUSE = 0.8  # seconds to find yourself again


def is_small(game: GridGame[object]) -> bool:
    return not game.has_far_more_states_than(_SMALL_TABLE)


class GridMatch(ScoredMatch):
    """Turns on a grid, as a person steers them."""

    animation: GridAnimation

    def __init__(self, env: GridEnvironment, scores: ScoreTable, speed: float) -> None:
        self.env, self.title, self.board = env, env.title, env.game.board
        self.animation = GridAnimation(env.game)
        self._rng = generator(env.seed, Stream.PLAY)
        super().__init__(scores, speed)

    def place(self, state: object) -> None:
        self.animation.place(state)
        self._steering = steering_for(player_sprite(self.animation.goal))
        self.prompt = self._steering.prompt

    def playing_controls(self) -> list[Control]:
        keys = steering(self._steer, ARROW_KEYS | WASD_KEYS)
        return [Control(self._steering.shown, "move", keys, self._steering.help)]

    def point(self, x: float, y: float) -> None:
        self._steering.point(x, y)

    def take_turn(self, turns_a_second: float) -> Transition | None:
        state, before = self.animation.state, self.animation.goal
        action = self._steering.action(self.env.game.actions(state), player_sprite(before))
        if action is None:
            return None
        turn = self.env.step(state, action, self._rng)
        self.animation.show(turn, 1 / turns_a_second, elapsed=-self.until_step)
        self.until_step += 1 / turns_a_second
        if not turn.jumped:
            for sound in _sounds(turn, before, self.animation.goal):
                self.sound(sound)
        return turn

    def _steer(self, direction: Direction) -> None:
        self._steering.press(direction)
        self.start_or_resume()


class HumanMatch(GridMatch):
    """One episode, scored as an agent's would be."""

    def __init__(self, env: GridEnvironment) -> None:
        if env.noise:
            _ = env.mdp  # a board that is too big is refused now, not in mid-game
        self.about = env.spec.entry.how_to_play
        self._can_review = bool(env.noise) or is_small(env.game)
        scores = ScoreTable(env.full_title, env.spec.drawing)
        super().__init__(env, scores, env.spec.entry.turns_a_second)

    def new_game(self) -> None:
        self.place(self.env.game.start)
        self.turns: list[Transition] = []
        self.review: Review | None = None
        self._reviewing = False

    @property
    def outcome(self) -> Outcome:
        return self.turns[-1].outcome if self.turns else Outcome.PLAYING

    @property
    def controls(self) -> Sequence[Control]:
        if not (self.over and self._can_review):
            return super().controls
        label = "back to the scores" if self._reviewing else "review your moves"
        more = "See the moves that cost you most, against perfect play."
        toggle = Control("v", label, {"v": self._toggle_review}, more)
        paging = self.review.controls if self.review and self._reviewing else []
        return [*paging, toggle, *super().controls]

    def step(self) -> None:
        if (turn := self.take_turn(self.speed)) is None:
            return
        self.turns.append(turn)
        self.score += turn.reward
        jump = "Noise jump! " if turn.jumped else ""
        if turn.outcome != Outcome.PLAYING:
            won = turn.outcome == Outcome.WON
            self.finish(f"{jump}{'Won!' if won else 'Lost.'}", won=won)
        elif jump:
            self.pause_with_message(jump.strip(), _JUMP_PAUSE)

    def close(self) -> None:
        """An episode that is left unfinished has no score."""

    def scene(self) -> Scene:
        return self.review.scene() if self.review and self._reviewing else super().scene()

    def _toggle_review(self) -> None:
        self.review = self.review or Review(self.env, self.turns)
        self._reviewing = not self._reviewing


def _sounds(turn: Transition, before: Sequence[Sprite], after: Sequence[Sprite]) -> Iterator[Sound]:
    for sprite in set(before) - set(after):
        if sprite.role in ("dot", "capsule", "brick"):
            yield sprite.role
    if (
        player_sprite(after).role == "pacman"
        and turn.reward > GHOST_REWARD / 2
        and not turn.outcome
    ):
        yield "ghost"
    for ball in (sprite for sprite in after if sprite.role == "ball"):
        for bat in (sprite for sprite in after if sprite.role in ("paddle", "rival")):
            if 2 * abs(ball.x - bat.x) < bat.width and 2 * abs(ball.y - bat.y) < bat.height:
                yield "paddle"
