ACTIONS = ["left", "right", "up", "down"]


def greedy(rng, size):
    actions = ACTIONS[: max(2, size)]
    edges = [(-500, 1), (-2, 1), (-2, 1), (1000, 1), (-3, 1e10), (1, 1e10), (0, 0.001)]
    low, unit = rng.choice(edges) if size > 1 and rng.random() < 0.8 else (1, 1)
    values = {action: float((low + rng.randint(0, 2)) * unit) for action in actions}
    legal = actions if size < 3 else [a for a in actions if rng.random() < 0.75] or actions
    if len(legal) < len(actions):  # an entry that means nothing, and may tie with the best
        tempting = rng.choice([max(0.0, float((low + 5) * unit)), max(values.values())])
        values |= {action: tempting for action in actions if action not in legal}
    return {"values": values, "legal": legal}


def greedy_situations(values, legal, **_):
    numbers = [values[action] for action in legal]
    return {
        "actions tie for the best": numbers.count(max(numbers)) > 1,
        "only one action is legal": len(legal) == 1,
        "some actions are illegal": len(legal) < len(values),
        "every legal value is negative": max(numbers) < 0,
        "the best value is exactly 0": max(numbers) == 0,
        "two values are close, but not equal": any(0 < max(numbers) - n < 0.01 for n in numbers),
        "the legal values are not all equal": len(set(numbers)) > 1,
    }


def epsilon_greedy(rng, size):
    epsilon = rng.choice([0.0, 1.0] if rng.random() < 0.15 else [0.2, 0.5, 0.8, 0.9])
    return greedy(rng, size) | {"epsilon": epsilon}


def boltzmann_probabilities(rng, size):
    case = greedy(rng, size)
    if size == 4 and rng.random() < 0.5:  # far apart
        case["values"]["left"] = rng.choice([-500.0, 1000.0])
    if size == 2:
        case["values"] = {action: float(rng.randint(-3, 3)) for action in case["values"]}
    # Values of 1e10 that tie would lose their last digits in a correct log-sum-exp.
    case["values"] = {a: v / 1e7 if abs(v) > 1e9 else v for a, v in case["values"].items()}
    return case | {"temperature": rng.choice([0.5, 2.0] if size < 3 else [0.01, 0.5, 2.0])}


epsilon_greedy_situations = boltzmann_probabilities_situations = greedy_situations


def ucb_scores(rng, size):
    case = greedy(rng, size)
    fewest = 1 if size == 1 else 0
    tries = {action: rng.choice([fewest, 1, 2, 5, 20, 300]) for action in case["values"]}
    if size == 4 and rng.random() < 0.2:
        tries = dict.fromkeys(tries, 0)
    curiosity = 0.0 if size == 3 and rng.random() < 0.15 else rng.choice([0.5, 2.0, 3.0])
    return case | {"tries": tries, "curiosity": curiosity}


def ucb_scores_situations(values, legal, tries, curiosity):
    counts = [tries[action] for action in legal]
    return {
        "no action has been tried": not any(counts),
        "an action has not been tried": 0 in counts,
        "an action has been tried once": 1 in counts,
        "some actions are illegal": len(legal) < len(values),
    }
