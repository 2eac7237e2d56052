def some_row(rng, states, length):
    cuts = [0, *sorted(rng.sample(range(1, 20), length - 1)), 20]
    chosen = sorted(rng.sample(states, length))
    row = {state: (cuts[n + 1] - cuts[n]) / 20 for n, state in enumerate(chosen)}
    if rng.random() < 0.15:  # ties
        row = dict.fromkeys(row, 1 / length)
    if len(states) > 2 and rng.random() < 0.15:  # a 0 that is written out
        row.setdefault(rng.choice(states), 0.0)
    return dict(reversed(row.items())) if rng.random() < 0.3 else row


def noisy_row(rng, size):
    states = "ABCDE"[: size + 1]
    unit = rng.choice([0.1, 0.1, 0.1, 0.0, 1000.0]) if size > 1 else 0.1
    draws = {state: rng.randint(-9, 9) * unit + 0.0 for state in states}
    return {"row": some_row(rng, states, rng.randint(1, size + 1)), "draws": draws}


def noisy_row_situations(row, draws):
    return {
        "every draw is 0": not any(draws.values()),
        "a draw is negative": min(draws.values()) < 0,
        "the row leaves out a state": len(row) < len(draws),
    }


def total_variation(rng, size):
    states = "ABCDE"[: size + 1]
    one, other = (some_row(rng, states, rng.randint(1, len(states))) for _ in range(2))
    return {"one": one, "other": dict(one) if rng.random() < 0.05 else other}


def total_variation_situations(one, other):
    return {
        "the rows are equal": one == other,
        "the rows have no state in common": not one.keys() & other.keys(),
        "a state is only in the first row": bool(one.keys() - other.keys()),
        "a state is only in the second row": bool(other.keys() - one.keys()),
        "a state is in only one row": one.keys() != other.keys(),
        "the rows list their states in different ways": list(one) != list(other),
    }


def d_lg(rng, size):
    def visits():
        counts = [0] if size == 2 and rng.random() < 0.4 else [0, 0, 1, 1, 3, 8, 1_000_000]
        if size == 2 and rng.random() < 0.1:
            return {}
        return {
            state: {
                a: rng.choice(counts) for a in ["left", "right"] if size < 3 or rng.random() < 0.8
            }
            for state in "ABCD"[:size]
            if size < 3 or rng.random() < 0.8
        }

    return {"visits_l": visits(), "visits_g": visits()}


def d_lg_situations(visits_l, visits_g):
    tables = [{(s, a): n for s in v for a, n in v[s].items()} for v in (visits_l, visits_g)]
    explored = [any(table.values()) for table in tables]
    return {
        "neither agent has explored anything": not any(explored),
        "one agent has explored nothing": not all(explored),
        "a state is in only one table": visits_l.keys() != visits_g.keys(),
        "a pair is in only one table": tables[0].keys() != tables[1].keys(),
        "a count is 0": any(0 in table.values() for table in tables),
        "a count is 1": any(1 in table.values() for table in tables),
    }


def chance_of_reaching(rng, size):
    states = "ABCD"[: max(2, size)]
    chain = {state: some_row(rng, states, 2) for state in states}
    if size in (2, 3) and rng.random() < 0.3:  # a state with one way on, perhaps to itself
        chain[rng.choice(states)] = some_row(rng, states, 1)
    if size == 4 and rng.random() < 0.5:  # so rare that every one of the steps counts
        chain = {state: {"A": 0.5, "B": 0.49, rng.choice("CD"): 0.01} for state in states}
    start = rng.choice(states[:-1])
    goal = start if size == 2 and rng.random() < 0.3 else states[-1]
    steps = 0 if size == 2 and rng.random() < 0.25 else [1, 2, 4, 40][size - 1]
    return {"chain": chain, "start": start, "goal": goal, "steps": steps}


def chance_of_reaching_situations(chain, start, goal, steps):
    return {
        "the walk starts on the goal": start == goal,
        "the start is not the first state of the chain": start != next(iter(chain)),
        "a state can lead to itself": any(s in chain[s] for s in chain if s != goal),
        "there are many steps": steps > 4,
        "there is more than one step": steps > 1,
    }
