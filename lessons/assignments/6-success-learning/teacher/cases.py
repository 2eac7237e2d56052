from collections import namedtuple

Move = namedtuple("Move", "state action")
Episode = namedtuple("Episode", "moves result score")


def some_moves(rng, count, states="ABC"):
    return [Move(rng.choice(states), rng.choice(["up", "down"])) for _ in range(count)]


def some_episodes(rng, count, longest):
    return [
        Episode(
            some_moves(rng, rng.randint(1, longest)),
            rng.choice([1, 1, 0, -1]),
            float(rng.choice([-8, -3, 2, 5, 9])),
        )
        for _ in range(count)
    ]


def some_policy(rng, states):
    ups = {state: rng.choice([1, 2, 3, 4, 6, 7, 8, 9]) for state in states}
    return {state: {"up": up / 10, "down": (10 - up) / 10} for state, up in ups.items()}


def winning_moves(rng, size):
    return {"episodes": some_episodes(rng, size + 1, min(size, 2))}


def imitation_loss(rng, size):
    states = "AB"[:size]
    count = 0 if size == 2 and rng.random() < 0.2 else size
    return {"policy": some_policy(rng, states), "moves": some_moves(rng, count, states)}


def imitate(rng, size):
    states = "ABC"[:size]
    return {
        "policy": some_policy(rng, states),
        "moves": some_moves(rng, size + 1, states),
        "inertia": rng.choice([0.0, 2.0, 5.0]),
    }


def elite_moves(rng, size):
    # These shares are exact in binary, so that rounding up is the same however it is written.
    share = rng.choice([0.125, 0.25, 0.5, 0.75])
    return {"episodes": some_episodes(rng, size + 1, 1 + size // 4), "share": share}
