"""The base of arcade Pong and Breakout matches. A person or an agent moves each paddle."""

from abc import abstractmethod
from functools import partial

from lookaround_play.core.chance import Stream, generator
from lookaround_play.games.arcade.physics import Player, State
from lookaround_play.play.animation import Animation
from lookaround_play.play.human.paddle import Paddle
from lookaround_play.play.human.scored_match import ScoredMatch
from lookaround_play.play.human.scores import ScoreTable
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import Sprite

Controller = Paddle | Player


class ArcadeMatch(ScoredMatch):
    def __init__(self, controllers: list[Controller], scores: ScoreTable | None, seed: int) -> None:
        self.paddles = [controller for controller in controllers if isinstance(controller, Paddle)]
        self.rng = generator(seed, Stream.PLAY)
        self.animation = Animation()
        super().__init__(scores)

    @abstractmethod
    def sprites(self) -> list[Sprite]: ...

    def advance(self, seconds: float) -> None:
        if not self.paddles and not self.started:
            self.start_or_resume()
        super().advance(seconds)
        for paddle in self.paddles:
            paddle.advance(seconds)

    def release(self, key: str) -> None:
        for paddle in self.paddles:
            paddle.release(key.lower())

    def paddle_control(self, paddle: Paddle, shown: str, label: str, help_text: str) -> Control:
        def press(key: str) -> None:
            paddle.press(key)
            self.start_or_resume()

        return Control(shown, label, {key: partial(press, key) for key in paddle.keys}, help_text)

    def push(self, controller: Controller, state: State, paddle: int) -> float:
        """The force on a paddle, from -1 to 1. `paddle` is its position's index in `state`."""
        if isinstance(controller, Paddle):
            return controller.push(state[paddle], state[paddle + 1])
        return controller(state, self.rng.random())

    def show_step(self, steps_a_second: float) -> None:
        self.animation.glide_to(self.sprites(), 1 / steps_a_second, elapsed=-self.until_step)
        self.until_step += 1 / steps_a_second
