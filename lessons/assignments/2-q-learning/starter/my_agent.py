"""Watch your own code learn: lookaround-play --agent my_agent.py:MyAgent --watch"""

from collections import defaultdict

from q_learning import q_learning_update


class MyAgent:
    # The program sets these, from the command line and from the keys that you press.
    alpha: float
    gamma: float
    epsilon: float

    def __init__(self):
        self.q = defaultdict(lambda: defaultdict(float))

    def value(self, state, action):
        return self.q[state][action]

    def learn(self, step):
        self.q[step.state][step.action] = q_learning_update(self.q, step, self.alpha, self.gamma)
