ACTIONS = ["left", "right", "up", "down"]


def greedy(rng, size):
    actions = ACTIONS[: max(2, size)]
    low = rng.choice([1, -500]) if size > 1 else 1
    values = {action: float(low + rng.randint(0, 2)) for action in actions}
    legal = actions if size < 3 else [a for a in actions if rng.random() < 0.75] or actions
    if len(legal) < len(actions):  # a tempting entry that means nothing
        values |= {action: max(0.0, low + 5.0) for action in actions if action not in legal}
    return {"values": values, "legal": legal}


def epsilon_greedy(rng, size):
    return greedy(rng, size) | {"epsilon": rng.choice([0.2, 0.8, 0.9])}


def boltzmann_probabilities(rng, size):
    case = greedy(rng, size)
    shift = rng.choice([0, 1000]) if size > 2 else 0
    case["values"] = {action: value + shift for action, value in case["values"].items()}
    if size == 4:  # far apart
        case["values"]["left"] = rng.choice([-500.0, 1000.0])
    if size == 2:
        case["values"] = {action: float(rng.randint(-3, 3)) for action in case["values"]}
    return case | {"temperature": rng.choice([0.5, 2.0] if size < 3 else [0.01, 0.5, 2.0])}


def ucb_scores(rng, size):
    case = greedy(rng, size)
    fewest = 1 if size == 1 else 0
    tries = {action: rng.choice([fewest, 2, 5, 20]) for action in case["values"]}
    if size == 4 and rng.random() < 0.2:
        tries = dict.fromkeys(tries, 0)
    return case | {"tries": tries, "curiosity": rng.choice([0.5, 2.0, 3.0])}
