import math
from collections import namedtuple

Move = namedtuple("Move", "state action reward")


def returns(rewards, gamma):
    total, backwards = 0.0, []
    for reward in reversed(rewards):
        total = reward + gamma * total
        backwards.append(total)
    return backwards[::-1]


def log_gradient(preferences, action):
    top = max(preferences.values())
    weights = {a: math.exp(h - top) for a, h in preferences.items()}
    odds = {a: weight / sum(weights.values()) for a, weight in weights.items()}
    return {a: (a == action) - odds[a] for a in odds}


def reinforce(policy, episodes, baselines, gamma, learning_rate):
    new = {state: dict(row) for state, row in policy.items()}
    for episode, baseline in zip(episodes, baselines, strict=True):
        earned = returns([move.reward for move in episode], gamma)
        for t, move in enumerate(episode):
            advantage = earned[t] - baseline[t]
            for a, slope in log_gradient(policy[move.state], move.action).items():
                new[move.state][a] += learning_rate * advantage * slope / len(episodes)
    return new


def leave_one_out(all_returns):
    def baseline(i, t):
        others = [e[t] for j, e in enumerate(all_returns) if j != i and t < len(e)]
        return sum(others) / len(others) if others else 0.0

    return [[baseline(i, t) for t in range(len(own))] for i, own in enumerate(all_returns)]
