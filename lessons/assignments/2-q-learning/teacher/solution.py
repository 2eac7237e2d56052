from collections import namedtuple

Step = namedtuple(
    "Step", "state action reward next_state next_actions next_action terminated truncated"
)


def updated(q, step, alpha, gamma, value_ahead):
    target = step.reward
    if not step.terminated:
        target += gamma * value_ahead(q[step.next_state])
    old = q[step.state][step.action]
    return old + alpha * (target - old)


def q_learning_update(q, step, alpha, gamma):
    return updated(q, step, alpha, gamma, lambda row: max(row[a] for a in step.next_actions))


def sarsa_update(q, step, alpha, gamma):
    return updated(q, step, alpha, gamma, lambda row: row[step.next_action])


def expected_sarsa_update(q, step, alpha, gamma, epsilon):
    def average(row):
        legal = [row[action] for action in step.next_actions]
        return epsilon * sum(legal) / len(legal) + (1 - epsilon) * max(legal)

    return updated(q, step, alpha, gamma, average)


def n_step_targets(rewards, values, terminated, gamma, n):
    targets = []
    for t in range(len(rewards)):
        k = min(n, len(rewards) - t)
        target = sum(gamma**i * rewards[t + i] for i in range(k))
        over = terminated and t + k == len(rewards)
        targets.append(target if over else target + gamma**k * values[t + k])
    return targets
