"""Watch your own rule explore: lookaround-play --agent my_agent.py:MyAgent --watch"""

from collections import Counter, defaultdict
from random import Random

from exploration import greedy, ucb_scores


class MyAgent:
    """Q-learning that picks its moves by UCB."""

    curiosity = 50.0
    # The program sets these.
    alpha: float
    gamma: float
    rng: Random

    def __init__(self):
        self.q = defaultdict(lambda: defaultdict(float))
        self.tries = defaultdict(Counter)

    def value(self, state, action):
        return self.q[state][action]

    def choose(self, state, actions):
        values = {action: self.value(state, action) for action in actions}
        scores = ucb_scores(values, actions, self.tries[state], self.curiosity)
        return greedy(scores, actions, self.rng)

    def learn(self, step):
        ahead = max((self.value(step.next_state, a) for a in step.next_actions), default=0.0)
        error = step.reward + self.gamma * ahead - self.value(step.state, step.action)
        self.q[step.state][step.action] += self.alpha * error
        self.tries[step.state][step.action] += 1
