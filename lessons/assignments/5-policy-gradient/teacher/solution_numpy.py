"""Written another way, to prove that the checks accept more than one style."""

import numpy as np


def returns(rewards, gamma):
    return np.array([np.polyval(rewards[t:][::-1], gamma) for t in range(len(rewards))])


def log_gradient(preferences, action):
    h = np.array(list(preferences.values()))
    slopes = dict(zip(preferences, -np.exp(h - np.logaddexp.reduce(h)), strict=True))
    slopes[action] += 1
    return slopes


def reinforce(policy, episodes, baselines, gamma, learning_rate):
    pushes = [
        (move.state, weight, log_gradient(policy[move.state], move.action))
        for moves, baseline in zip(episodes, baselines, strict=True)
        for move, weight in zip(
            moves, returns([m[2] for m in moves], gamma) - baseline, strict=True
        )
    ]
    for state, weight, slopes in pushes:
        for action in slopes:
            policy[state][action] += slopes[action] * weight * (learning_rate / len(episodes))
    return policy


def leave_one_out(all_returns):
    sums, counts = np.zeros((2, max(map(len, all_returns))))
    for own in all_returns:
        sums[: len(own)] += own
        counts[: len(own)] += 1
    return [(sums[: len(e)] - e) / np.maximum(counts[: len(e)] - 1, 1) for e in all_returns]
