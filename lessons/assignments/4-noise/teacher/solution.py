from collections import defaultdict


def noisy_row(row, draws):
    weights = {state: len(draws) * row.get(state, 0.0) + abs(draws[state]) for state in draws}
    total = sum(weights.values())
    return {state: weight / total for state, weight in weights.items()}


def total_variation(one, other):
    return sum(abs(one.get(s, 0.0) - other.get(s, 0.0)) for s in one | other) / 2


def explored(visits):
    return {(state, action) for state in visits for action, n in visits[state].items() if n > 0}


def d_lg(visits_l, visits_g):
    by_l, by_g = explored(visits_l), explored(visits_g)
    either = by_l | by_g
    return len(by_l ^ by_g) / len(either) if either else 0.0


def chance_of_reaching(chain, start, goal, steps):
    walking = {start: 1.0}
    arrived = walking.pop(goal, 0.0)
    for _ in range(steps):
        after = defaultdict(float)
        for state, mass in walking.items():
            for next_state, probability in chain[state].items():
                after[next_state] += mass * probability
        arrived += after.pop(goal, 0.0)
        walking = after
    return arrived
