import math


def best_of(values, legal):
    best = max(values[action] for action in legal)
    return [action for action in legal if values[action] == best]


def greedy(values, legal, rng):
    return rng.choice(best_of(values, legal))


def epsilon_greedy(values, legal, epsilon, rng):
    if rng.random() < epsilon:
        return rng.choice(legal)
    return greedy(values, legal, rng)


def boltzmann_probabilities(values, legal, temperature):
    top = max(values[a] for a in legal)
    weights = {a: math.exp((values[a] - top) / temperature) for a in legal}
    return {a: weights.get(a, 0.0) / sum(weights.values()) for a in values}


def ucb_scores(values, legal, tries, curiosity):
    total = sum(tries[a] for a in legal)
    return {
        a: values[a] + curiosity * math.sqrt(math.log(total) / tries[a]) if tries[a] else math.inf
        for a in legal
    }


# The exact answers to the random questions. Students do not write these.


def greedy_odds(values, legal):
    best = best_of(values, legal)
    return {action: 1 / len(best) for action in best}


def epsilon_greedy_odds(values, legal, epsilon):
    odds = greedy_odds(values, legal)
    return {a: epsilon / len(legal) + (1 - epsilon) * odds.get(a, 0) for a in legal}
