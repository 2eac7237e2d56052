def discounted_sum(rewards, gamma):
    return sum(gamma**t * reward for t, reward in enumerate(rewards))
