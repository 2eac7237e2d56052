"""Your training loop at work, on the real game.

lookaround-play --agent stage_1.py:Trained --layout small --watch
"""

from collections import defaultdict

from my_agent import train

EPISODES, STEP_LIMIT, EPSILON, DECAY = 60, 300, 0.5, 0.9


class PacManEnv:
    """The real game, with the two methods that your loop calls."""

    def __init__(self, game, rng):
        self.game, self.rng = game, rng

    def reset(self):
        self.view = self.game.view(self.game.start)
        return self.view, self.view.actions

    def step(self, action):
        self.view, reward = self.view.sample(action, self.rng)
        return self.view, reward, self.view.over, self.view.actions


class FourRowAgent:
    """Q-learning with a very small table: it asks only two questions about a move."""

    alpha, gamma, epsilon = 0.02, 0.8, 0.0

    def __init__(self, rng):
        self.q, self.rng = defaultdict(float), rng

    def row(self, view, action):
        ghost_near = view.next_cell(action) in view.within(1, *(g.cell for g in view.ghosts))
        return ghost_near, action in view.toward(view.dots)

    def value(self, view, action):
        return self.q[self.row(view, action)]

    def choose(self, view, actions):
        if self.rng.random() < self.epsilon:
            return self.rng.choice(actions)
        return max(actions, key=lambda action: (self.value(view, action), self.rng.random()))

    def learn(self, step):
        best = max((self.value(step.next_state, a) for a in step.next_actions), default=0.0)
        row = self.row(step.state, step.action)
        self.q[row] += self.alpha * (step.reward + self.gamma * best - self.q[row])


class Trained:
    """It has no `learn`, so all that it knows comes from your loop."""

    def __init__(self):
        self.agent = FourRowAgent(self.rng)
        train(PacManEnv(self.game, self.rng), self.agent, EPISODES, STEP_LIMIT, EPSILON, DECAY)

    def value(self, state, action):
        return self.agent.value(self.game.view(state), action)
