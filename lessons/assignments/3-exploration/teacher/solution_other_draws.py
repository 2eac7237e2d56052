"""Draws other random numbers in another order, to prove that the checks accept that."""

import math


def greedy(values, legal, rng):
    return max((values[action], rng.random(), action) for action in legal)[2]


def epsilon_greedy(values, legal, epsilon, rng):
    picks = greedy(values, legal, rng), legal[int(rng.random() * len(legal))]
    return picks[rng.random() > 1 - epsilon]


def boltzmann_probabilities(values, legal, temperature):
    def share(action):
        gaps = [(values[other] - values[action]) / temperature for other in legal]
        return 0 if max(gaps) > 700 else 1 / sum(map(math.exp, gaps))

    return dict.fromkeys(values, 0) | {action: share(action) for action in legal}


def ucb_scores(values, legal, tries, curiosity):
    scores = dict.fromkeys(legal, float("inf"))
    for action in filter(tries.get, legal):
        doubt = math.log(sum(map(tries.get, legal))) ** 0.5 / tries[action] ** 0.5
        scores[action] = doubt * curiosity + values[action]
    return scores
