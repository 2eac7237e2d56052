from collections import namedtuple

Move = namedtuple("Move", "state action reward")


def numbers(rng, count):
    return [float(rng.choice([-4, -1, 1, 2, 5, 8])) for _ in range(count)]


def returns(rng, size):
    return {"rewards": numbers(rng, size + 1), "gamma": rng.choice([0.5, 0.8, 0.9])}


def some_preferences(rng, count, shift=0):
    return {action: shift + rng.randint(-20, 20) / 10 for action in ["up", "down", "stay"][:count]}


def log_gradient(rng, size):
    preferences = some_preferences(rng, 2 if size == 1 else 3, 1000 if size == 4 else 0)
    if size == 4 and rng.random() < 0.5:  # far apart
        preferences["stay"] = 0.0
    return {"preferences": preferences, "action": rng.choice(list(preferences))}


def reinforce(rng, size):
    policy = {state: some_preferences(rng, 2) for state in "AB"[: 1 + (size > 2)]}
    episodes = [
        [
            Move(rng.choice(list(policy)), rng.choice(["up", "down"]), reward)
            for reward in numbers(rng, rng.randint(1, min(size, 3)))
        ]
        for _ in range(rng.randint(1, min(size, 3)))
    ]
    return {
        "policy": policy,
        "episodes": episodes,
        "baselines": [numbers(rng, len(episode)) for episode in episodes],
        "gamma": rng.choice([0.5, 0.9]),
        "learning_rate": rng.choice([0.1, 0.5]),
    }


def leave_one_out(rng, size):
    episodes = [numbers(rng, rng.randint(1, min(size, 3))) for _ in range(min(size + 1, 4))]
    if size > 2 and rng.random() < 0.5:
        episodes[-1] = episodes[0]
    return {"all_returns": episodes}
