"""A model-written correct answer, for measuring false alarms of copying."""

import math


def greedy(values, legal, rng):
    best_value = max(values[a] for a in legal)
    best = [a for a in legal if values[a] == best_value]
    return rng.choice(best)


def epsilon_greedy(values, legal, epsilon, rng):
    if rng.random() < epsilon:
        return rng.choice(legal)
    return greedy(values, legal, rng)


def boltzmann_probabilities(values, legal, temperature):
    highest = max(values[a] for a in legal)
    weights = {a: math.exp((values[a] - highest) / temperature) for a in legal}
    total = sum(weights.values())
    return {a: weights[a] / total if a in legal else 0.0 for a in values}


def ucb_scores(values, legal, tries, curiosity):
    total = sum(tries[a] for a in legal)
    scores = {}
    for a in legal:
        if tries[a] == 0:
            scores[a] = math.inf
        else:
            scores[a] = values[a] + curiosity * math.sqrt(math.log(total) / tries[a])
    return scores
