"""What all ways of watching an agent on a grid share: pace, pause, and the choice of overlay."""

from abc import abstractmethod
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from lookaround_play.core.chance import every_branch
from lookaround_play.environments.grid import GridEnvironment, Transition
from lookaround_play.games.grid import ENDINGS, Outcome
from lookaround_play.learning.agents import Agent, TableAgent, optimal_agent
from lookaround_play.learning.learner import Learner
from lookaround_play.learning.linear import LinearAgent
from lookaround_play.play.animation import GridAnimation
from lookaround_play.play.background import in_background
from lookaround_play.play.dial import next_notch
from lookaround_play.play.match import Match, speed_control
from lookaround_play.play.watch.overlays import Viewpoint, Visits
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import Overlay, Scene
from lookaround_play.render.words import number

WATCHABLE = (0.5, 1, 2, 4, 8, 15)  # moves a second that the eye can follow
_LONGEST_GLIDE = 0.25
_ENDING_MOVES = 5  # an episode's end stays up for this many moves' time,
_LONGEST_ENDING = 1.5  # within reason


class Spectator(Match):
    def __init__(self, env: GridEnvironment, speed: float) -> None:
        self.env, self.speed = env, speed
        self.animation = GridAnimation(env.game)
        self.paused = False
        self.clock = 0.0
        self.view = self.views[0]
        self.ending = ""  # how the episode on stage ended, while that is shown
        self.until_move = 1.0
        self._laid_out: tuple[object, Overlay | None] = None, None
        self._optima: dict[tuple[float, float], Future[TableAgent]] = {}

    @property
    @abstractmethod
    def agent(self) -> Agent: ...

    @property
    @abstractmethod
    def visits(self) -> Visits: ...

    @property
    @abstractmethod
    def gamma(self) -> float: ...

    @property
    def updates(self) -> int:
        """Changes whenever the agent's values do."""
        return 0

    @abstractmethod
    def move(self) -> None:
        """Make one move, and `show` it."""

    @property
    def speeds(self) -> Sequence[float]:
        return WATCHABLE

    @property
    def views(self) -> list[str]:
        if isinstance(self.agent, LinearAgent):  # its weights say more, and a big maze needs room
            return ["board", "Q-values", "state values"]
        return [
            "Q-values",
            "state values",
            *(["visits"] if self.visits is not None else []),
            *(["optimum"] if isinstance(self.agent, TableAgent) else []),
            "board",
        ]

    def watching_controls(self) -> list[Control]:
        return [
            Control("space", "go on" if self.paused else "pause", {"space": self.toggle_pause}),
            Control("s", "step", {"s": self.step}, "Pause, and make one move."),
            speed_control("speed", self.change_speed),
            Control("v", "view", {"v": self._next_view}, f"Show in turn: {', '.join(self.views)}."),
        ]

    def advance(self, seconds: float) -> None:
        self.animation.advance(seconds)
        if self.paused:
            return
        self.clock += seconds
        self.until_move -= seconds
        while self.until_move <= 0 and self.speed in WATCHABLE:
            self.until_move += 1 / self.speed
            self._proceed()

    def still(self) -> Scene:
        return replace(self.scene(), sprites=self.animation.goal)

    def show(self, turn: Transition, *, last: bool) -> None:
        self.animation.show(turn, min(1 / self.speed, _LONGEST_GLIDE))
        self.ending = ENDINGS[turn.outcome] if last else ""
        if last:
            self.until_move = min(_ENDING_MOVES / self.speed, _LONGEST_ENDING)

    def begin_episode(self) -> None:
        self.ending = ""
        self.animation.place(self.env.game.start)

    def toggle_pause(self) -> None:
        self.paused = not self.paused

    def step(self) -> None:
        self.paused = True
        self._proceed()

    def change_speed(self, way: int) -> None:
        self.speed = next_notch(self.speed, self.speeds, way)
        self.until_move = min(self.until_move, 1 / self.speed)

    def pace(self) -> str:
        return "paused" if self.paused else f"{number(self.speed)} moves/s".replace(".50", ".5")

    def banner(self) -> str:
        turn = self.animation.turn
        return f"{'Noise jump! ' if turn and turn.jumped else ''}{self.ending}".strip()

    def overlay(self, when: str = "as they are now") -> Overlay | None:
        if self.view == "board":
            return None
        solved = self.view == "optimum" and self._optimum().done()
        shown = (self.animation.state, self.animation.turn, self.view, when, solved)
        key = (*shown, self.updates, self.env.noise)
        if key != self._laid_out[0]:  # most frames fall between two moves
            self._laid_out = key, self._lay_out(when)
        return self._laid_out[1]

    def _lay_out(self, when: str) -> Overlay:
        viewpoint = Viewpoint(self.env, self._situations(), when)
        if self.view == "optimum":
            solving = self._optimum()
            if solving.done():
                return viewpoint.optimum(solving.result())
            waiting = viewpoint.state_values(self.agent, self.visits)
            return waiting._replace(title="The optimum", caption="Working it out…", marks={})
        if self.view == "visits" and self.visits is not None:
            return viewpoint.visit_counts(self.agent, self.visits)
        lay_out = viewpoint.q_values if self.view == "Q-values" else viewpoint.state_values
        return lay_out(self.agent, self.visits)

    def _situations(self) -> list[Any]:
        """The state to lay values out for, then the one before it, then a few that may follow."""
        game, states, turn = self.env.game, [self.animation.state], self.animation.turn
        if turn and turn.outcome != Outcome.PLAYING:
            states = [turn.state]
        elif turn and not turn.jumped:
            states.append(turn.state)
        for action in game.actions(states[0]):
            branches = islice(every_branch(partial(game.step, states[0], action)), 3)
            states += [after for (after, _), _ in branches if not game.outcome(after)]
        return states

    def _optimum(self) -> Future[TableAgent]:
        key = (self.env.noise, self.gamma)
        if key not in self._optima:
            self._optima[key] = in_background(partial(optimal_agent, self.env, self.gamma))
        return self._optima[key]

    def _proceed(self) -> None:
        if self.ending:
            self.begin_episode()
        else:
            self.move()

    def _next_view(self) -> None:
        self.view = self.views[(self.views.index(self.view) + 1) % len(self.views)]


class LearnerSpectator(Spectator):
    """Its agent is whatever a learner knows so far."""

    learner: Learner

    @property
    def agent(self) -> Agent:
        return self.learner.agent

    @property
    def visits(self) -> Visits:
        return self.learner.visits()

    @property
    def gamma(self) -> float:
        return self.learner.spec.gamma

    @property
    def updates(self) -> int:
        return self.learner.steps
