"""One tabular learner at work: its table, its place in an episode and its latest update."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lookaround_play.core.jit import compiled
from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.learning.agents import TableAgent
from lookaround_play.learning.learner import Experience, Learner
from lookaround_play.learning.settings import LearnerSpec
from lookaround_play.learning.tabular import UNCHOSEN, Episodes, Knowledge, Position, Update, learn
from lookaround_play.learning.updates import move_toward, td_target
from lookaround_play.mdp.model import pairs_of
from lookaround_play.render.scene import Direction


class TableLearner(Learner):
    def __init__(self, env: GridEnvironment, spec: LearnerSpec) -> None:
        super().__init__(env, spec)
        self.knowledge = Knowledge.blank(env.mdp)
        self.position = Position()
        self._last: tuple[Update, LearnerSpec] | None = None

    @property
    def agent(self) -> TableAgent:
        return TableAgent(self.spec.title, self.env.table, self.knowledge)

    @property
    def state(self) -> Any:
        return self.env.table.states[self.position.state]

    @property
    def score(self) -> float:
        return float(self.position.score)

    @property
    def latest(self) -> Experience | None:
        if self._last is None:
            return None
        update, spec = self._last
        state, pair, step, next_pair = update[:4]
        pairs = pairs_of(self.env.mdp, state)
        choices = self.knowledge.q[pairs].copy()
        choices[pair - int(pairs.start)] = update.old_value
        actions = self.env.table.pair_action
        next_action = None if next_pair == UNCHOSEN else Direction(actions[next_pair])
        turn = self.env.turn(state, pair, step)
        return Experience(turn, spec, choices, next_action, *update[4:])

    def run(self, max_steps: int, max_episodes: int, *, fast: bool = False) -> Episodes:
        results = Episodes.blank(min(max_steps, max_episodes))
        self.position, episodes, steps, update = (compiled(learn) if fast else learn)(
            self.env.mdp,
            self.spec.rule,
            self.knowledge,
            self.position,
            self.rng,
            results,
            max_steps,
        )
        self._last = update, self.spec
        self.episodes += episodes
        self.steps += steps
        return Episodes(results.scores[:episodes], results.outcomes[:episodes])

    def steer(self, action: Direction) -> None:
        pair = self.env.table.pair(self.position.state, action)
        if self._last and self.position.steps and self.spec.rule.on_policy:
            # SARSA's last update counted on its own choice. Redo it with the action now played.
            (update, spec), q = self._last, self.knowledge.q
            q[update.pair] = update.old_value
            target = td_target(update.step.reward, spec.gamma, q[pair], ended=False)
            q[update.pair] = move_toward(update.old_value, target, spec.alpha)
        self.position = self.position._replace(pair=pair)

    def visits(self) -> NDArray[np.int64]:
        return self.knowledge.visits
