from collections import namedtuple

Step = namedtuple("Step", "state action reward next_state next_actions terminated")


def run_episode(env, agent, step_limit):
    steps = []
    state, actions = env.reset()
    for _ in range(step_limit):
        action = agent.choose(state, actions)
        next_state, reward, terminated, next_actions = env.step(action)
        steps.append(Step(state, action, reward, next_state, next_actions, terminated))
        agent.learn(steps[-1])
        if terminated:
            break
        state, actions = next_state, next_actions
    return steps


def train(env, agent, episodes, step_limit, epsilon, decay):
    scores = []
    for episode in range(episodes):
        agent.epsilon = epsilon * decay**episode
        scores.append(sum(step.reward for step in run_episode(env, agent, step_limit)))
    return scores


def q_value(weights, features):
    return sum(weights.get(name, 0.0) * feature for name, feature in features.items())


def td_error(weights, features, reward, next_features, gamma):
    best = max((q_value(weights, each) for each in next_features), default=0.0)
    return reward + gamma * best - q_value(weights, features)


def updated_weights(weights, features, error, alpha):
    new = dict(weights)
    for name, x in features.items():
        new[name] = weights.get(name, 0.0) + alpha * error * x
    return new


class MyAgent:
    alpha, gamma, epsilon = 0.005, 0.8, 0.05

    def __init__(self):
        self.weights = {}

    def value(self, state, action):
        return q_value(self.weights, self.features(state, action))

    def learn(self, step):
        now = self.features(step.state, step.action)
        ahead = [self.features(step.next_state, a) for a in step.next_actions]
        error = td_error(self.weights, now, step.reward, ahead, self.gamma)
        self.weights = updated_weights(self.weights, now, error, self.alpha)

    def features(self, state, action):
        view = self.game.view(state)
        cell, ghosts = view.next_cell(action), view.ghosts
        prey = [ghost.cell for ghost in ghosts if ghost.scared_moves > 2]
        hunters = [ghost.cell for ghost in ghosts if ghost.scared_moves <= 2]
        homes = [g.home for g in ghosts if g.scared and view.distance(cell, g.cell) <= 3]
        if cell in view.within(1, *hunters, *homes):
            return {"bias": 1.0, "unsafe": 1.0, "cornered": 1.0}
        ways_on = view.within(1, cell) - view.within(2, *hunters)
        if not view.within(1, *ways_on) - view.within(3, *hunters):
            return {"bias": 1.0, "cornered": 1.0}
        name, goal = ("toward prey", prey) if prey else ("toward dot", view.dots)
        return {"bias": 1.0, name: float(action in view.toward(goal))}


class ToyEnv:
    """A tiny game for the checks. `moves[state][action]` is [next state, reward]."""

    def __init__(self, start, moves):
        self.start, self.moves = start, moves

    def reset(self):
        self.state = self.start
        return self.state, list(self.moves[self.state])

    def step(self, action):
        self.state, reward = self.moves[self.state][action]
        next_actions = list(self.moves[self.state])
        return self.state, reward, not next_actions, next_actions


class ToyAgent:
    """It takes the first action, or the last one if its next draw is below its epsilon."""

    def __init__(self, draws, epsilon):
        self.draws, self.epsilon, self.moves, self.updates = draws, epsilon, 0, 0

    def choose(self, state, actions):
        if self.updates != self.moves:
            raise RuntimeError(f"{self.moves} calls of choose(), but {self.updates} of learn()")
        draw = self.draws[self.moves % len(self.draws)]
        self.moves += 1
        return actions[-1] if draw < self.epsilon else actions[0]

    def learn(self, step):
        self.updates += 1
