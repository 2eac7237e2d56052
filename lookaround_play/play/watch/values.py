"""Watching an agent that has Q-values: the board, and the choice of what is laid over it."""

from abc import abstractmethod
from concurrent.futures import Future
from functools import partial
from itertools import islice
from typing import Any

from lookaround_play.core.chance import every_branch
from lookaround_play.core.threads import in_background
from lookaround_play.environments.grid import GridEnvironment, Transition
from lookaround_play.games.grid import ENDINGS, Outcome
from lookaround_play.learning.learner import StepLearner
from lookaround_play.learning.policies import TablePolicy, ValuePolicy, optimal_policy
from lookaround_play.play.animation import GridAnimation
from lookaround_play.play.watch.overlays import Overlays
from lookaround_play.play.watch.spectator import Spectator
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import Overlay


class ValueSpectator(Spectator):
    animation: GridAnimation
    gamma: float  # for the optimum

    def __init__(self, env: GridEnvironment, speed: float) -> None:
        super().__init__(speed)
        self.env, self.board, self.animation = env, env.board, GridAnimation(env.game)
        self.tempo = 1 / (5 * env.step_seconds)
        self.views = self._views()
        self.view = self.views[0]
        self._laid_out: tuple[object, Overlay | None] = None, None
        self._optima: dict[tuple[float, float], Future[TablePolicy]] = {}

    @property
    @abstractmethod
    def policy(self) -> ValuePolicy: ...

    @property
    def version(self) -> object:
        """Changes whenever the policy's values do."""
        return None

    @property
    def shows_updates(self) -> bool:
        """Whether the moves on the board are those that it is learning from."""
        return False

    def watching_controls(self) -> list[Control]:
        views = Control(
            "v", "view", {"v": self._next_view}, f"Show in turn: {', '.join(self.views)}."
        )
        return [*self.pace_controls(), views]

    def show(self, transition: Transition, *, last: bool) -> None:
        self.animation.show(transition, self.glide_seconds)
        self.ending = ""
        if last:
            self.end_episode(ENDINGS[transition.outcome])

    def begin_episode(self) -> None:
        self.ending = ""
        self.animation.place(self.env.game.start)

    def banner(self) -> str:
        last = self.animation.turn
        return f"{'Noise jump! ' if last and last.jumped else ''}{self.ending}".strip()

    def overlay(self, when: str = "as they are now") -> Overlay | None:
        if self.view == "board":
            return None
        solved = self.view == "optimum" and self._optimum().done()
        shown = (
            self.animation.state,
            self.animation.turn,
            self.view,
            when,
            solved,
            self.shows_updates,
        )
        key = (*shown, self.version, self.env.noise)
        if key != self._laid_out[0]:  # most frames fall between two moves
            self._laid_out = key, self._lay_out(when)
        return self._laid_out[1]

    def _views(self) -> list[str]:
        policy = self.policy
        if not self.env.game.has_cells:
            return ["board"]
        if policy.weights:  # they say more than its values do, and a big maze needs the room
            return ["board", "Q-values", "state values"]
        extra = ["visits"] * (policy.visits() is not None) + ["optimum"] * policy.tabular
        return ["Q-values", *policy.tables, "state values", *extra, "board"]

    def _lay_out(self, when: str) -> Overlay:
        if self.view in self.policy.tables:
            table = self.policy.table(self.view)
            return (
                Overlays(table, self._situations(), when)
                .q_values()
                ._replace(title=f"Table {self.view}")
            )
        solving = self._optimum() if self.view == "optimum" else None
        policy = solving.result() if solving and solving.done() else self.policy
        overlays = Overlays(policy, self._situations(), when)
        if solving and not solving.done():
            return overlays.optimum()._replace(
                title="The optimum", caption="Working it out…", marks={}
            )
        return {
            "state values": overlays.state_values,
            "visits": overlays.visit_counts,
            "optimum": overlays.optimum,
        }.get(self.view, overlays.q_values)()

    def _situations(self) -> list[Any]:
        """The state to lay values out for, then the one before it, then a few that may follow."""
        game, states, last = self.env.game, [self.animation.state], self.animation.turn
        if last and last.outcome != Outcome.PLAYING:
            states = [last.state]
        elif last and not last.jumped:
            states.append(last.state)
        for action in game.actions(states[0]):
            branches = islice(every_branch(partial(game.step, states[0], action)), 3)
            states += [after for (after, _), _ in branches if not game.outcome(after)]
        return states

    def _optimum(self) -> Future[TablePolicy]:
        key = (self.env.noise, self.gamma)
        if key not in self._optima:
            self._optima[key] = in_background(partial(optimal_policy, self.env, self.gamma))
        return self._optima[key]

    def _next_view(self) -> None:
        self.view = self.views[(self.views.index(self.view) + 1) % len(self.views)]


class LearnerSpectator(ValueSpectator):
    """Its policy is whatever a learner knows so far."""

    def __init__(self, learner: StepLearner, speed: float) -> None:
        self.learner, self.gamma = learner, learner.settings.gamma
        super().__init__(learner.env, speed)

    @property
    def policy(self) -> ValuePolicy:
        return self.learner.policy()  # type: ignore[no-any-return]

    @property
    def version(self) -> object:
        return self.learner, self.learner.steps

    @property
    def shows_updates(self) -> bool:
        latest = self.learner.latest
        return latest is not None and latest.transition == self.animation.turn

    def _views(self) -> list[str]:
        moves = self.learner.algorithm.moves
        return [*([moves.title] if moves else []), *super()._views()]

    def _lay_out(self, when: str) -> Overlay:
        """An algorithm's own view gives way to the Q-values when there is no update to show."""
        moves = self.learner.algorithm.moves
        if not (moves and self.view == moves.title and self.shows_updates):
            return super()._lay_out(when)
        latest = self.learner.latest if self.animation.turn else None
        return Overlays(self.policy, self._situations(), when).moves(moves, latest)
