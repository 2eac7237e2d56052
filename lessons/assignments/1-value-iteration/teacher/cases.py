from collections import namedtuple

Outcome = namedtuple("Outcome", "probability next_state reward")
SPLITS = [[1.0], [0.8, 0.2], [0.25, 0.75], [0.6, 0.4]]


def some_gamma(rng):
    return rng.choice([0.5, 0.8, 0.9])


def some_outcomes(rng, states, splits=SPLITS):
    return [Outcome(p, rng.choice(states), float(rng.randint(-9, 9))) for p in rng.choice(splits)]


def some_values(rng, states):
    return {state: float(rng.randint(-9, 9)) for state in states}


def some_mdp(rng, size, splits=SPLITS):
    states = [*"ABC"[: (size + 2) // 2], "end"]
    mdp = {
        state: {
            action: some_outcomes(rng, states, splits)
            for action in ["left", "right"][: 2 if state == "A" else rng.randint(1, 2)]
        }
        for state in states[:-1]
    }
    return mdp | {"end": {}}


def q_value(rng, size):
    states = list("ABCD"[:size])
    outcomes = some_outcomes(
        rng, states, [[[1.0]], SPLITS[1:], SPLITS, [[0.5, 0.3, 0.2]]][size - 1]
    )
    return {"outcomes": outcomes, "values": some_values(rng, states), "gamma": some_gamma(rng)}


def value_iteration(rng, size):
    return {"mdp": some_mdp(rng, size), "gamma": some_gamma(rng), "sweeps": [1, 2, 3, 8][size - 1]}


def best_actions(rng, size):
    mdp = some_mdp(rng, 1)
    if size % 2 == 0:  # points now against a good state later, so that the discount decides
        mdp["A"]["left"] = [Outcome(1.0, "end", float(rng.randint(4, 7)))]
        mdp["A"]["right"] = [Outcome(1.0, "A", float(rng.randint(-1, 1)))]
    if size > 1 and rng.random() < 0.6:  # a tie
        mdp["A"]["up"] = rng.choice(list(mdp["A"].values()))[::-1]
    if size == 3 and rng.random() < 0.5:  # one just within 1e-9 of the best, one just beyond
        rewards = rng.sample([0.0, -1e-10, -5e-9], 3)  # near 0, where a relative tolerance is none
        for action, reward in zip(["left", "right", "up"], rewards, strict=True):
            mdp["A"][action] = [Outcome(1.0, "end", reward)]
    values = some_values(rng, ["A"]) | {"end": 0.0}
    if size % 2 == 0:
        values["A"] = float(rng.randint(5, 9))
    state = "end" if size == 3 and rng.random() < 0.3 else "A"
    return {"mdp": mdp, "state": state, "values": values, "gamma": some_gamma(rng)}


def cautious_values(rng, size):
    mdp = some_mdp(rng, size, [*SPLITS[1:], [1.0, 0.0]])
    caution = rng.choice([0.1, 0.25, 0.8])
    return {"mdp": mdp, "gamma": some_gamma(rng), "caution": caution, "sweeps": size}
