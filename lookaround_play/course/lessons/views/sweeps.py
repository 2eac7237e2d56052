"""Value iteration or policy iteration, a sweep or a stage at a time, with one cell's sums."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from lookaround_play.core.errors import require_between
from lookaround_play.core.names import require_name
from lookaround_play.course.lessons.claims import Facts
from lookaround_play.course.lessons.setup import Setup
from lookaround_play.course.lessons.views.base import View, stepping, without_ties
from lookaround_play.course.lessons.views.row import state_at
from lookaround_play.games.grid import STEP_LIMIT
from lookaround_play.learning.policies import TablePolicy
from lookaround_play.play.match import ARROW_KEYS, steering
from lookaround_play.play.watch.overlays import Overlays
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import Direction, Line, Overlay, Scene, TextPanel
from lookaround_play.render.words import number

if TYPE_CHECKING:
    from lookaround_play.mdp.solver import Solution

_METHODS = ("value iteration", "policy iteration")
_SLOWEST = 1.5  # sweeps a second. Later sweeps change less, and go by faster.
_ABOUT_POLICIES = (
    "The arrows are a policy. Evaluation finds each cell's value under that policy. Improvement "
    "then turns each arrow to the action with the largest sum. The sums are for the starred cell."
)


class Sweeps(View):
    options = (
        *("game", "layout", "rules", "opponent", "slip", "gamma"),
        *("method", "sweeps", "cell", "at_once"),
    )
    code = ("clean_backup", "best_by_state")
    about = (
        "Each cell shows its value after this many sweeps, and the best action that gives it. "
        "The sums are for the starred cell, and use the values of the sweep before."
    )

    def __init__(self, setup: Setup) -> None:
        self._env, self._gamma = setup.options.grid(), setup.options.discount
        require_between("sweeps", setup.sweeps, 0, STEP_LIMIT)
        method = require_name("method", setup.method or _METHODS[0], _METHODS)
        self._by_policy = method == "policy iteration"
        if self._by_policy:
            self.code, self.about = ("policy_iteration", "evaluate_policy"), _ABOUT_POLICIES
        self._state = state_at(self._env, setup.cell)
        self._goal, self._until_sweep = setup.sweeps, 1 / _SLOWEST
        self._rewind()
        while not self.done and (setup.at_once is True or self._count < setup.at_once):
            self._sweep()
        self._describe()

    @property
    def controls(self) -> Sequence[Control]:
        return [
            *stepping(self._step, "stage" if self._by_policy else "sweep"),
            Control("space", "run" if self.done else "stop", {"space": self._toggle}),
            Control("←↑↓→", "cell", steering(self._move_star, ARROW_KEYS), "Move the star."),
        ]

    @property
    def done(self) -> bool:
        return self._count >= self._goal or self._settled

    def advance(self, seconds: float) -> None:
        if self.done:
            return
        self._until_sweep -= seconds
        while self._until_sweep <= 0 and not self.done:
            self._sweep()
            self._until_sweep += 1 if self._by_policy else 1 / max(self._count - 3, _SLOWEST)
        self._describe()

    def scene(self) -> Scene:
        game = self._env.game
        return Scene(
            f"γ = {self._gamma:g}" + f", slip {self._env.spec.slip:g}" * bool(self._env.spec.slip),
            self._status(),
            game.board,
            [
                sprite
                for sprite in game.sprites(game.start)
                if sprite.role not in ("walker", "pacman")
            ],
            self._overlay,
            [self._arithmetic],
        )

    def facts(self) -> Facts:
        facts = {"sweeps": self._count, "start": self._env.mdp.at_start(self._now.values)}
        facts["states"] = len(self._now.values)
        pairs = self._env.mdp.pair[self._env.space.numbers[self._state]]
        for action in self._env.game.actions(self._state):
            facts[f"q_{action.name.lower()}"] = float(self._now.q[pairs[action]])
        if self._by_policy:
            facts["policies"] = self._policy_number
        for (x, y), mark in self._overlay.marks.items():
            if (at := self._number_at((x, y))) is not None:
                facts[f"value_{x}_{y}"] = float(self._now.values[at])
            if len(mark.arrows) == 1:
                facts[f"best_{x}_{y}"] = mark.arrows[0]
        return facts

    @property
    def _policy_number(self) -> int:
        return self._count // 2 + 1

    def _status(self) -> Line:
        if not self._by_policy:
            name = "settled at sweep " if self._settled else "sweep "
            return [(name, "dim"), (f"{self._count}", "strong")]
        stage = "stable" if self._settled else "evaluated" if self._count % 2 else "new"
        return [(f"policy {self._policy_number} ", "dim"), (stage, "strong")]

    def _rewind(self) -> None:
        from lookaround_play.mdp import solver  # SciPy is slow to import

        mdp = self._env.mdp
        self._now = solver.Solution(np.zeros(mdp.pair_count), np.zeros(mdp.state_count))
        self._before, self._count, self._settled = self._now, 0, False
        self._chosen: Any = None  # the policy's pairs, in policy iteration
        self._sweeps: Iterator[tuple[Solution, Any]]
        if self._by_policy:
            self._sweeps = solver.policy_iteration(mdp, self._gamma)
            self._chosen = np.unique(mdp.first_pair)[:-1]
        else:
            self._sweeps = ((each, None) for each in solver.value_iteration(mdp, self._gamma))

    def _sweep(self) -> None:
        if (stage := next(self._sweeps, None)) is None:
            self._settled = True
        else:
            self._before, self._count = self._now, self._count + 1
            self._now, self._chosen = stage

    def _step(self, way: int) -> None:
        self._goal = max(self._count + way, 0)
        if way < 0:
            self._rewind()
        while not self.done:
            self._sweep()
        self._describe()

    def _toggle(self) -> None:
        self._goal, self._until_sweep = STEP_LIMIT if self.done else self._count, 0.0

    def _number_at(self, cell: tuple[int, int]) -> int | None:
        game = self._env.game
        state = game.place(game.start, cell)
        return None if game.outcome(state) else self._env.space.numbers.get(state)

    def _move_star(self, way: Direction) -> None:
        """To the next cell that way which has a state, over any wall."""
        board, (dx, dy) = self._env.game.board, way.offset
        x, y = self._env.game.piece_cell(self._state)
        while 0 <= (x := x + dx) < board.width and 0 <= (y := y + dy) < board.height:
            if (at := self._number_at((x, y))) is not None:
                self._state = self._env.space.states[at]
                break
        self._describe()

    def _describe(self) -> None:
        self._overlay, self._arithmetic = self._lay_out(), self._sums(self._state)

    def _lay_out(self) -> Overlay:
        env, game = self._env, self._env.game
        q = self._now.q
        if self._by_policy:  # a cell shows the policy's action, even where another is better
            q = np.full_like(q, -np.inf)
            q[self._chosen] = self._now.values[env.mdp.pair_states()[self._chosen]]
        policy = TablePolicy("Values", env, env.mdp.by_action(q.round(12), -np.inf))
        overlay = Overlays(policy, [game.start], "as at the start").state_values()
        if self._by_policy:
            overlay = overlay._replace(caption="The policy's move in each cell, and its value.")
        star = game.piece_cell(self._state)
        marks = {cell: mark._replace(footnote=cell == star) for cell, mark in overlay.marks.items()}
        return without_ties(overlay._replace(marks=marks, footnote=""))

    def _sums(self, state: Any) -> TextPanel:
        known, mdp = self._env.space, self._env.mdp
        at, title = known.numbers[state], "The starred cell"
        if not self._count:
            return TextPanel(title, [[("Every value starts at 0.", "plain")]], height=5)
        lines: list[Line] = [[("  reward + γ × Σ chance×value", "dim")]]
        values = (self._now if self._by_policy else self._before).values
        for action in known.game.actions(state):
            pair = int(mdp.pair[at, action])
            branches = slice(mdp.first_branch[pair], mdp.first_branch[pair + 1])
            chances = mdp.probability[branches]
            ahead = values[mdp.next_state[branches]]
            terms = _weighted_sum(chances.tolist(), ahead.tolist())
            reward, worth = float(chances @ mdp.reward[branches]), float(self._now.q[pair])
            best = (
                pair in self._chosen if self._by_policy else worth >= self._now.values[at] - 1e-12
            )
            lines.append(
                [
                    (f"{known.game.action_name(action)} ", "strong" if best else "plain"),
                    (f"{_short(reward)} + " if reward else "", "reward"),
                    (f"{_short(self._gamma)}×(", "dim"),
                    (terms, "ahead"),
                    (") = ", "dim"),
                    (number(worth, 2), "strong" if best else "plain"),
                ]
            )
        return TextPanel(title, lines, height=5)


def _weighted_sum(chances: list[float], values: list[float]) -> str:
    """The likeliest term first, and a negative one as a subtraction: `.8×.72 − .1×1`."""
    terms = sorted(zip(chances, values, strict=True), reverse=True)
    written = " ".join(
        f"{'−' if round(value, 2) < 0 else '+'} {_short(chance)}×{_short(abs(value))}"
        for chance, value in terms
    )
    return written[2:] if written[0] == "+" else f"−{written[2:]}"


def _short(value: float) -> str:
    """As few characters as will do, so that a sum keeps to one line."""
    return f"{value:z.2f}".strip("0").rstrip(".").replace("-0", "-").replace("-", "−") or "0"
