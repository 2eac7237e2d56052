from collections import namedtuple

Step = namedtuple(
    "Step", "state action reward next_state next_actions next_action terminated truncated"
)


def q_learning_update(rng, size):
    actions = ["left", "right", "up"][: 2 if size < 3 else 3]
    low, high = (1, 9) if size == 1 else rng.choice([(-9, 9), (-9, -1)])
    q = {state: {a: float(rng.randint(low, high)) for a in actions} for state in "AB"}
    if size == 4 and rng.random() < 0.5:  # a tie for the best
        q["B"]["left"] = q["B"]["up"] = max(q["B"].values())
    ending = "on" if size == 1 else rng.choice(["on", "on", "terminated", "truncated"])
    legal = actions if size == 1 else sorted(rng.sample(actions, rng.randint(1, len(actions))))
    legal, picked = ([], None) if ending == "terminated" else (legal, rng.choice(legal))
    reward = float(rng.choice([-5, -1, 1, 10]))
    flags = ending == "terminated", ending == "truncated"
    step = Step("A", rng.choice(actions), reward, "B", legal, picked, *flags)
    return {"q": q, "step": step, "alpha": rng.choice([0.1, 0.25]), "gamma": rng.choice([0.5, 0.9])}


sarsa_update = q_learning_update


def expected_sarsa_update(rng, size):
    return q_learning_update(rng, size) | {"epsilon": rng.choice([0.1, 0.2, 0.6])}


def n_step_targets(rng, size):
    return {
        "rewards": [float(rng.randint(-5, 9)) for _ in range(size + 1)],
        "values": [float(rng.randint(1, 20)) for _ in range(size + 2)],
        "terminated": rng.random() < 0.5,
        "gamma": rng.choice([0.5, 0.9]),
        "n": rng.randint(1, size + 1),
    }
