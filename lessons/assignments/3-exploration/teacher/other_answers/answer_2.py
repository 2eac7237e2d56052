"""A model-written correct answer, for measuring false alarms of copying."""

from math import exp, inf, log, sqrt


def greedy(values, legal, rng):
    candidates = []
    while legal:
        action = legal.pop()
        if not candidates or values[action] > values[candidates[0]]:
            candidates = [action]
        elif values[action] == values[candidates[0]]:
            candidates.append(action)
    return candidates[rng.randrange(len(candidates))]


def epsilon_greedy(values, legal, epsilon, rng):
    explore = rng.uniform(0, 1) <= epsilon
    return rng.choice(legal) if explore else greedy(values, legal, rng)


def boltzmann_probabilities(values, legal, temperature):
    scaled = [values[action] / temperature for action in legal]
    log_total = max(scaled) + log(sum(exp(x - max(scaled)) for x in scaled))
    result = {}
    for action in values:
        result[action] = 0
        if action in legal:
            result[action] = exp(values[action] / temperature - log_total)
    return result


def ucb_scores(values, legal, tries, curiosity):
    visits = 0
    for action in legal:
        visits += tries[action]
    result = {}
    for action in legal:
        result[action] = inf
        if tries[action] > 0:
            bonus = sqrt(log(visits) / tries[action])
            result[action] = values[action] + curiosity * bonus
    return result
