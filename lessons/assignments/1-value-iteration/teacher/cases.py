from collections import namedtuple

Outcome = namedtuple("Outcome", "probability next_state reward")
SPLITS = [[1.0], [0.8, 0.2], [0.25, 0.75], [0.6, 0.4], [0.5, 0.5]]


def number_maker(rng, size, scales=(1e3, 1e10)):
    """Large numbers share a sign, so that no sum loses its digits."""
    ordinary, scale = (range(-9, 10), 1.0), rng.choice(scales)
    edges = [([0, 0, -2, -5], 1.0), ([0, 0, 3], 1.0), (range(1, 10), scale), (range(-9, 0), scale)]
    choices, unit = rng.choice(edges) if size > 1 and rng.random() < 0.5 else ordinary
    return lambda: rng.choice(choices) * unit


def some_gamma(rng, size):
    return rng.choice([0.0, 1.0] if size == 3 and rng.random() < 0.2 else [0.5, 0.8, 0.9])


def some_outcomes(rng, number, states, splits):
    return [Outcome(p, rng.choice(states), number()) for p in rng.choice(splits)]


def some_mdp(rng, number, size, splits=SPLITS):
    states = [*"ABC"[: (size + 2) // 2], "end"]
    mdp = {
        state: {
            action: some_outcomes(rng, number, states, splits)
            for action in ["left", "right"][: 2 if state == "A" else rng.randint(1, 2)]
        }
        for state in states[:-1]
    }
    return {"end": {}} | mdp if rng.random() < 0.3 else mdp | {"end": {}}


def q_value(rng, size):
    states, number = list("ABCD"[:size]), number_maker(rng, size)
    splits = [[[1.0]], SPLITS[1:], SPLITS, [[0.5, 0.3, 0.2], [0.0, 0.75, 0.25]]][size - 1]
    return {
        "outcomes": some_outcomes(rng, number, states, splits),
        "values": {state: number() for state in states},
        "gamma": some_gamma(rng, size),
    }


def q_value_situations(outcomes, values, gamma):
    return {
        "two outcomes lead to the same state": len({o.next_state for o in outcomes})
        < len(outcomes),
        "there is more than one outcome": len(outcomes) > 1,
    }


def value_iteration(rng, size):
    sweeps = 0 if size == 2 and rng.random() < 0.1 else [1, 2, 3, 8][size - 1]
    mdp = some_mdp(rng, number_maker(rng, size), size)
    return {"mdp": mdp, "gamma": some_gamma(rng, size), "sweeps": sweeps}


def value_iteration_situations(mdp, sweeps, **_):
    moves = [(s, o) for s in mdp for outcomes in mdp[s].values() for o in outcomes]
    return {
        "a move can leave the state as it was": any(s == o.next_state for s, o in moves),
        "an outcome has probability 0": any(o.probability == 0 for _, o in moves),
        "a terminal state comes first in `mdp`": not next(iter(mdp.values())),
        "there is more than one sweep": sweeps > 1,
    }


def best_actions(rng, size):
    number = number_maker(rng, size, scales=[1e3])  # in larger sums, 1e-9 is lost in the rounding
    mdp, values = some_mdp(rng, number, 1), {"A": number(), "end": 0.0}
    if size % 2 == 0 and rng.random() < 0.4:  # points now against a good state later
        mdp["A"]["left"] = [Outcome(1.0, "end", float(rng.randint(4, 7)))]
        mdp["A"]["right"] = [Outcome(1.0, "A", float(rng.randint(-1, 1)))]
        values["A"] = float(rng.randint(5, 9))
    if size > 1 and rng.random() < 0.5:  # a tie
        mdp["A"]["up"] = rng.choice(list(mdp["A"].values()))[::-1]
    if size == 3 and rng.random() < 0.4:  # one just within 1e-9 of the best, one just beyond
        rewards = rng.sample([0.0, -1e-10, -5e-9], 3)  # near 0, where a relative tolerance is none
        for action, reward in zip(["left", "right", "up"], rewards, strict=True):
            mdp["A"][action] = [Outcome(1.0, "end", reward)]
    state = "end" if size == 3 and rng.random() < 0.3 else "A"
    return {"mdp": mdp, "state": state, "values": values, "gamma": some_gamma(rng, size)}


def best_actions_situations(mdp, state, values, gamma):
    q = [sum(p * (r + gamma * values[s]) for p, s, r in each) for each in mdp[state].values()]
    gaps = sorted(max(q) - value for value in q)[1:]
    return {
        "the state is terminal": not q,
        "two Q-values are very close, but not equal": any(1e-11 < gap < 1e-6 for gap in gaps),
        "actions tie for the best": any(gap < 1e-9 for gap in gaps),
        "every Q-value is negative": bool(q) and max(q) < 0,
        "the best Q-value is exactly 0": bool(q) and max(q) == 0,
        "the best action is not the first": bool(q) and q[0] < max(q),
    }


def cautious_values(rng, size):
    mdp = some_mdp(rng, number_maker(rng, size), size, [*SPLITS[1:], [1.0, 0.0]])
    caution = rng.choice([0.0, 1.0] if size == 2 and rng.random() < 0.2 else [0.1, 0.25, 0.8])
    return {"mdp": mdp, "gamma": some_gamma(rng, size), "caution": caution, "sweeps": size}


cautious_values_situations = value_iteration_situations
