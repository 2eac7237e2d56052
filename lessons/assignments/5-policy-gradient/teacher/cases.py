from collections import namedtuple

Move = namedtuple("Move", "state action reward")


def number_maker(rng, size, scales=(1e3, 1e10)):
    """Large numbers share a sign, so that no sum loses its digits."""
    ordinary, scale = ([-4, -1, 1, 2, 5, 8], 1.0), rng.choice(scales)
    edges = [([0, 0, -2, -5], 1.0), ([0, 0, 3], 1.0), (range(1, 10), scale), (range(-9, 0), scale)]
    choices, unit = rng.choice(edges) if size > 1 and rng.random() < 0.5 else ordinary
    return lambda count: [rng.choice(choices) * unit for _ in range(count)]


def some_gamma(rng, size):
    return rng.choice([0.0, 1.0] if size == 3 and rng.random() < 0.2 else [0.5, 0.8, 0.9])


def returns(rng, size):
    count = 1 if size == 1 and rng.random() < 0.2 else size + 1
    return {"rewards": number_maker(rng, size)(count), "gamma": some_gamma(rng, size)}


def returns_situations(rewards, gamma):
    return {
        "two rewards are equal": len(set(rewards)) < len(rewards),
        "there is only one reward": len(rewards) == 1,
        "there are more than two rewards": len(rewards) > 2,
    }


def some_preferences(rng, count, shift=0):
    tenths = rng.choice([range(-20, 21), range(-20, 21), [0, 0, -10]])
    return {action: shift + rng.choice(tenths) / 10 for action in ["up", "down", "stay"][:count]}


def log_gradient(rng, size):
    shift = rng.choice([1000, -1000]) if size == 4 else 0
    preferences = some_preferences(rng, 2 if size == 1 else 3, shift)
    if size == 4 and rng.random() < 0.4:  # far apart
        preferences["stay"] = 0.0
    return {"preferences": preferences, "action": rng.choice(list(preferences))}


def log_gradient_situations(preferences, action):
    return {
        "two preferences are equal": len(set(preferences.values())) < len(preferences),
        "the action is not the favourite": preferences[action] < max(preferences.values()),
        "there are more than two actions": len(preferences) > 2,
    }


def reinforce(rng, size):
    numbers = number_maker(rng, size, scales=[1e3])
    policy = {state: some_preferences(rng, 2) for state in "AB"[: 1 + (size > 2)]}
    episodes = [
        [
            Move(rng.choice(list(policy)), rng.choice(["up", "down"]), reward)
            for reward in numbers(rng.randint(1, min(size, 3)))
        ]
        for _ in range(rng.randint(1, min(size, 3)))
    ]
    if size == 2 and rng.random() < 0.2:
        episodes = [episodes[0]] * 2
    return {
        "policy": policy,
        "episodes": episodes,
        "baselines": [numbers(len(episode)) for episode in episodes],
        "gamma": some_gamma(rng, size),
        "learning_rate": rng.choice([0.1, 0.5]),
    }


def reinforce_situations(policy, episodes, **_):
    states = [move.state for episode in episodes for move in episode]
    return {
        "two episodes are equal": any(episodes.count(each) > 1 for each in episodes),
        "the batch never visits one of the states": len(set(states)) < len(policy),
        "a state comes up more than once": len(set(states)) < len(states),
        "there is more than one episode": len(episodes) > 1,
        "an episode has more than one move": len(states) > len(episodes),
    }


def leave_one_out(rng, size):
    numbers, count = number_maker(rng, size), 1 if rng.random() < 0.05 else min(size + 1, 4)
    episodes = [numbers(rng.randint(1, min(size, 3))) for _ in range(count)]
    if size > 2 and rng.random() < 0.4:
        episodes[-1] = episodes[0]
    return {"all_returns": episodes}


def leave_one_out_situations(all_returns):
    lengths = [len(each) for each in all_returns]
    return {
        "there is only one episode": len(lengths) == 1,
        "two episodes are equal": any(all_returns.count(each) > 1 for each in all_returns),
        "one episode is longer than all the others": lengths.count(max(lengths)) == 1,
        "the episodes differ in length": len(set(lengths)) > 1,
        "there are more than two episodes": len(lengths) > 2,
    }
