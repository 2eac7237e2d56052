"""Your REINFORCE learns Pong.

lookaround-play --agent my_agent.py:MyAgent --game pong --layout arcade --watch
"""

import math

from policy_gradient import Move, leave_one_out, reinforce, returns

ACTIONS = ["up", "down", "stay"]
SITUATIONS = ["ball above", "ball level", "ball below"]


class MyAgent:
    gamma, learning_rate = 0.95, 1.0
    batch = 10  # episodes for each update
    hold = 4  # steps for which each action is kept up in training

    def __init__(self):
        self.policy = {situation: dict.fromkeys(ACTIONS, 0.0) for situation in SITUATIONS}
        self.episodes = [[]]

    def situation(self, state):
        """All that it sees. What else would help it?"""
        view = self.game.view(state)
        gap = view.ball[1] - view.paddle
        return "ball above" if gap > 0.05 else "ball below" if gap < -0.05 else "ball level"

    def value(self, state, action):
        return self.policy[self.situation(state)][action]

    def choose(self, state, actions):
        row = self.policy[self.situation(state)]
        top = max(row.values())
        return self.rng.choices(actions, [math.exp(row[action] - top) for action in actions])[0]

    def learn(self, step):
        self.episodes[-1].append(Move(self.situation(step.state), step.action, step.reward))
        if not (step.terminated or step.truncated):
            return
        if len(self.episodes) == self.batch:
            rewards = [[move.reward for move in episode] for episode in self.episodes]
            earned = [list(returns(own, self.gamma)) for own in rewards]
            baselines = [list(own) for own in leave_one_out(earned)]
            self.policy = reinforce(
                self.policy, self.episodes, baselines, self.gamma, self.learning_rate
            )
            self.episodes = []
        self.episodes.append([])
