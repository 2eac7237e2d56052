"""Your code learns Pong from its best games.

lookaround-play --agent my_agent.py:MyAgent --game pong --layout arcade --watch
"""

from success_learning import Episode, Move, elite_moves, imitate

ACTIONS = ["up", "down", "stay"]
SITUATIONS = ["ball above", "ball level", "ball below"]


class MyAgent:
    share, inertia = 0.2, 20.0
    batch = 40  # episodes for each update
    hold = 6  # steps for which each action is kept up in training

    def __init__(self):
        self.policy = {situation: dict.fromkeys(ACTIONS, 1 / 3) for situation in SITUATIONS}
        self.episodes, self.moves = [], []

    def situation(self, state):
        """All that it sees. What else would help it?"""
        view = self.game.view(state)
        gap = view.ball[1] - view.paddle
        return "ball above" if gap > 0.05 else "ball below" if gap < -0.05 else "ball level"

    def value(self, state, action):
        return self.policy[self.situation(state)][action]

    def choose(self, state, actions):
        return self.rng.choices(actions, [self.value(state, action) for action in actions])[0]

    def learn(self, step):
        self.moves.append(Move(self.situation(step.state), step.action))
        if step.terminated or step.truncated:
            score = 100 * step.reward + len(self.moves)  # a long rally is good too
            self.episodes.append(Episode(self.moves, round(step.reward), score))
            self.moves = []
        if len(self.episodes) == self.batch:
            best = list(elite_moves(self.episodes, self.share))
            self.policy = imitate(self.policy, best, self.inertia)
            self.episodes = []
