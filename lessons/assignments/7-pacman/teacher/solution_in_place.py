"""Another way: it changes the weights in place, and its escape is a search of four moves."""

from collections import namedtuple

Step = namedtuple("Step", "state action reward next_state next_actions terminated")


def run_episode(env, agent, step_limit):
    steps, (state, actions) = [], env.reset()
    for _ in range(step_limit):
        if actions:
            action = agent.choose(state, actions)
            after, reward, over, actions = env.step(action)
            agent.learn(step := Step(state, action, reward, after, actions, over))
            steps, state = [*steps, step], after
    return steps


def train(env, agent, episodes, step_limit, epsilon, decay):
    agent.epsilon = epsilon
    for _ in range(episodes):
        yield sum(reward for _, _, reward, *_ in run_episode(env, agent, step_limit))
        agent.epsilon *= decay


def q_value(weights, features):
    return sum(weights[name] * features[name] for name in features if name in weights)


def td_error(weights, features, reward, next_features, gamma):
    if next_features:
        reward += gamma * max(q_value(weights, each) for each in next_features)
    return reward - q_value(weights, features)


def updated_weights(weights, features, error, alpha):
    for name in features:
        weights[name] = weights.get(name, 0) + features[name] * error * alpha
    return weights


def can_escape(view, cell, hunters):
    reach = {cell}
    for moves in range(2, 6):
        if not view.capsules.isdisjoint(reach):
            return True
        reach = view.within(1, *reach) - view.within(moves, *hunters)
    return bool(reach)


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
        updated_weights(self.weights, now, error, self.alpha)

    def features(self, state, action):
        view = self.game.view(state)
        cell, prey, hunters, deadly = view.next_cell(action), [], [], False
        for ghost in view.ghosts:
            (prey if ghost.scared_moves > 2 else hunters).append(ghost.cell)
            if ghost.scared and view.distance(cell, ghost.cell) <= 3:
                deadly |= view.distance(cell, ghost.home) <= 1
        if deadly or cell in view.within(1, *hunters):
            return {"bias": 1, "deadly": 1, "trap": 1}
        if cell in view.within(7, *hunters) and not can_escape(view, cell, hunters):
            return {"bias": 1, "trap": 1}
        return {"bias": 1, "hunt" if prey else "eat": action in view.toward(prey or view.dots)}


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
