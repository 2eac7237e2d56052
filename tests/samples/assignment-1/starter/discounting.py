def discounted_sum(rewards: list[float], gamma: float) -> float:
    raise NotImplementedError
