def some_row(rng, states, length):
    cuts = [0, *sorted(rng.sample(range(1, 20), length - 1)), 20]
    chosen = sorted(rng.sample(states, length))
    return {state: (cuts[n + 1] - cuts[n]) / 20 for n, state in enumerate(chosen)}


def noisy_row(rng, size):
    states = "ABCDE"[: size + 1]
    draws = {state: rng.choice([-1, 1]) * rng.randint(1, 9) / 10 for state in states}
    return {"row": some_row(rng, states, rng.randint(1, size)), "draws": draws}


def total_variation(rng, size):
    states = "ABCDE"[: size + 1]
    one, other = (some_row(rng, states, rng.randint(2, len(states))) for _ in range(2))
    return {"one": one, "other": other}


def d_lg(rng, size):
    counts = [0] if size == 2 and rng.random() < 0.2 else [0, 1, 1, 3, 8]

    def visits():
        return {
            state: {
                a: rng.choice(counts) for a in ["left", "right"] if size < 3 or rng.random() < 0.8
            }
            for state in "ABCD"[:size]
            if size < 3 or rng.random() < 0.8
        }

    return {"visits_l": visits(), "visits_g": visits()}


def chance_of_reaching(rng, size):
    states = "ABCD"[: max(2, size)]
    chain = {state: some_row(rng, states, 2) for state in states}
    goal = "A" if size == 2 and rng.random() < 0.3 else states[-1]
    return {"chain": chain, "start": "A", "goal": goal, "steps": [1, 2, 4, 40][size - 1]}
