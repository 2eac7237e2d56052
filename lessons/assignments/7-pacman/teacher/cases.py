from collections import namedtuple

ToyEnv = namedtuple("ToyEnv", "start moves")
ToyAgent = namedtuple("ToyAgent", "draws epsilon")
NAMES = ["bias", "ghost near", "toward dot", "toward prey"]


def toy_env(rng, size):
    """Each state has actions of its own, so that a stale list of them shows."""
    states = "ABCD"[: size + 1 if size < 4 else 3]
    moves, unit = {}, 500.0 if size == 3 else 1.0
    for place, state in enumerate(states[:-1]):
        actions = rng.sample(["up", "down", "left", "right"], 2)
        onward = states[place + 1], rng.choice(states)
        afters = rng.sample(onward, 2)
        moves[state] = {
            action: [after, rng.choice([-9, -4, -1, 0, 2, 5, 10]) * unit]
            for action, after in zip(actions, afters, strict=True)
        }
    return ToyEnv("A", moves | {states[-1]: {}})


def toy_agent(rng, size):
    # No draw equals an epsilon, so rounding never decides a move.
    return ToyAgent([rng.choice([0.07, 0.17, 0.33, 0.61, 0.93]) for _ in range(size + 1)], 0.5)


def run_episode(rng, size):
    limit = rng.randint(1, size + 2)
    return {"env": toy_env(rng, size), "agent": toy_agent(rng, size), "step_limit": limit}


def train(rng, size):
    return {
        "env": toy_env(rng, size),
        "agent": toy_agent(rng, size),
        "episodes": rng.randint(1, size + 2),
        "step_limit": rng.randint(1, size + 2),
        "epsilon": rng.choice([1.0, 0.8, 0.4] + [0.0] * (size == 3)),
        "decay": rng.choice([0.5, 0.25] + [0.0, 1.0] * (size == 3)),
    }


def some(rng, size, values):
    names = NAMES[: min(size + 1, 4)]
    chosen = names if size == 1 else rng.sample(names, rng.randint(size < 4, len(names)))
    return {name: float(rng.choice(values)) for name in chosen}


def some_weights(rng, size):
    ranges = [range(1, 10)] if size == 1 else [range(-9, 10), range(-9, 0), range(-9000, 0, 1000)]
    return some(rng, size, rng.choice(ranges))


def some_features(rng, size):
    return some(rng, size, [1, 0.5, 2] if size == 1 else [1, 1, 0, 0.5, 2, -1])


def q_value(rng, size):
    return {"weights": some_weights(rng, size), "features": some_features(rng, size)}


def q_value_situations(weights, features, **_):
    return {
        "a feature has no weight yet": bool(features.keys() - weights.keys()),
        "a weight's feature is left out": bool(weights.keys() - features.keys()),
        "a feature is negative": min(features.values(), default=0) < 0,
    }


def td_error(rng, size):
    count = 2 if size == 1 else rng.randint(0, 3)
    return q_value(rng, size) | {
        "reward": float(rng.randint(-9, 9)),
        "next_features": [some_features(rng, size) for _ in range(count)],
        "gamma": rng.choice([0.5, 0.9] + [0.0, 1.0] * (size == 3)),
    }


def td_error_situations(next_features, **_):
    return {"the game has ended": not next_features, "the game goes on": bool(next_features)}


def updated_weights(rng, size):
    error = float(rng.choice([-8, -2, 4, 10] + [0, 3000] * (size > 2)))
    return q_value(rng, size) | {"error": error, "alpha": rng.choice([0.1, 0.25])}


updated_weights_situations = q_value_situations
