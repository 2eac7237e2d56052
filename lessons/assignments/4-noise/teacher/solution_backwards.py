"""Written another way, to prove that the checks accept more than one style."""

from collections import Counter


def noisy_row(row, draws):
    extra = {state: abs(draw) / len(draws) for state, draw in draws.items()}
    return {s: (row.get(s, 0) + extra[s]) / (1 + sum(extra.values())) for s in sorted(draws)}


def total_variation(one, other):
    return 1 - sum(min(p, other.get(state, 0)) for state, p in one.items())


def d_lg(left, right):
    explorers = Counter(
        (state, action)
        for visits in (left, right)
        for state, counts in visits.items()
        for action in filter(counts.get, counts)
    )
    return list(explorers.values()).count(1) / max(len(explorers), 1)


def chance_of_reaching(chain, start, goal, steps):
    chance = {state: int(state == goal) for state in chain}
    for _ in range(steps):
        chance = {s: sum(p * chance[t] for t, p in row.items()) for s, row in chain.items()}
        chance[goal] = 1
    return chance[start]
