def discounted_sum(rng, size):
    rewards = [float(rng.randint(-9, 9)) for _ in range(size + 1)]
    return {"rewards": rewards, "gamma": rng.choice([0.5, 0.9])}
