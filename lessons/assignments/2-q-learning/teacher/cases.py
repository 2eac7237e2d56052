from collections import namedtuple

Step = namedtuple(
    "Step", "state action reward next_state next_actions next_action terminated truncated"
)


def number_maker(rng, size):
    """Large numbers share a sign, so that no sum loses its digits."""
    scale = rng.choice([1e3, 1e10])
    ordinary = [(range(-9, 10), 1.0), (range(-9, 0), 1.0)] if size > 1 else [(range(1, 10), 1.0)]
    edges = [([0, 0, -2, -5], 1.0), ([0, 0, 3], 1.0), (range(1, 10), scale), (range(-9, 0), scale)]
    choices, unit = rng.choice(edges if size > 1 and rng.random() < 0.5 else ordinary)
    return lambda: rng.choice(choices) * unit


def some_rate(rng, size, usual):
    return rng.choice([0.0, 1.0] if size == 3 and rng.random() < 0.15 else usual)


def q_learning_update(rng, size):
    actions, number = ["left", "right", "up"][: 2 if size < 3 else 3], number_maker(rng, size)
    q = {state: {a: number() for a in actions} for state in "AB"}
    after = "A" if size > 1 and rng.random() < 0.3 else "B"
    if size == 4 and rng.random() < 0.5:  # a tie for the best
        q[after]["left"] = q[after]["up"] = max(q[after].values())
    ending = "on" if size == 1 else rng.choice(["on", "on", "on", "terminated", "truncated"])
    legal = sorted(rng.sample(actions, rng.randint(1, len(actions))))
    legal = actions if size == 1 or rng.random() < 0.3 else legal
    legal, picked = ([], None) if ending == "terminated" else (legal, rng.choice(legal))
    flags = ending == "terminated", ending == "truncated"
    return {
        "q": q,
        "step": Step("A", rng.choice(actions), number(), after, legal, picked, *flags),
        "alpha": some_rate(rng, size, [0.1, 0.25, 0.25, 0.75]),
        "gamma": some_rate(rng, size, [0.5, 0.9]),
    }


def q_learning_update_situations(q, step, **_):
    legal = [q[step.next_state][action] for action in step.next_actions]
    return {
        "the episode ends": step.terminated,
        "the episode is truncated": step.truncated,
        "a move leaves the state as it was": step.state == step.next_state and bool(legal),
        "actions tie for the best": bool(legal) and legal.count(max(legal)) > 1,
        "only one action is legal": len(legal) == 1,
        "some actions are illegal": 0 < len(legal) < len(q[step.next_state]),
        "every legal Q-value is negative": bool(legal) and max(legal) < 0,
        "a legal Q-value is exactly 0": 0 in legal,
        "the episode goes on": not step.terminated,
    }


def expected_sarsa_update(rng, size):
    return q_learning_update(rng, size) | {"epsilon": some_rate(rng, size, [0.1, 0.2, 0.6])}


sarsa_update = q_learning_update
sarsa_update_situations = expected_sarsa_update_situations = q_learning_update_situations


def n_step_targets(rng, size):
    if size == 4 and rng.random() < 0.05:
        long = {"rewards": [0.0] * 101 + [1.0], "values": [0.0] * 103}
        return long | {"terminated": True, "gamma": 1.0, "n": 102}
    number, length = number_maker(rng, size), 1 if rng.random() < 0.05 else size + 1
    equal = size == 3 and rng.random() < 0.2
    return {
        "rewards": [number()] * length if equal else [number() for _ in range(length)],
        "values": [number() for _ in range(length + 1)],
        "terminated": rng.random() < 0.5,
        "gamma": 1.0 if equal else some_rate(rng, size, [0.5, 0.9]),
        "n": rng.randint(1, size + 2),
    }


def n_step_targets_situations(rewards, terminated, n, **_):
    return {
        "the episode ends": terminated,
        "the episode is truncated": not terminated,
        "the episode is long": len(rewards) > 100,
        "every reward is the same": len(rewards) > 1 and len(set(rewards)) == 1,
        "n is more than the number of steps": n > len(rewards),
        "n is more than 1": n > 1,
    }
