"""A model-written correct answer, for measuring false alarms of copying."""
# ruff: noqa: SIM108


def q_learning_update(q, step, alpha, gamma):
    if step.terminated:
        value_ahead = 0.0
    else:
        value_ahead = max(q[step.next_state][a] for a in step.next_actions)
    target = step.reward + gamma * value_ahead
    old = q[step.state][step.action]
    return old + alpha * (target - old)


def sarsa_update(q, step, alpha, gamma):
    if step.terminated:
        value_ahead = 0.0
    else:
        value_ahead = q[step.next_state][step.next_action]
    target = step.reward + gamma * value_ahead
    old = q[step.state][step.action]
    return old + alpha * (target - old)


def expected_sarsa_update(q, step, alpha, gamma, epsilon):
    if step.terminated:
        value_ahead = 0.0
    else:
        values = [q[step.next_state][a] for a in step.next_actions]
        value_ahead = (1 - epsilon) * max(values) + epsilon * sum(values) / len(values)
    target = step.reward + gamma * value_ahead
    old = q[step.state][step.action]
    return old + alpha * (target - old)


def n_step_targets(rewards, values, terminated, gamma, n):
    length = len(rewards)
    targets = []
    for t in range(length):
        end = min(t + n, length)
        total = 0.0
        for i in range(t, end):
            total += gamma ** (i - t) * rewards[i]
        if end < length or not terminated:
            total += gamma ** (end - t) * values[end]
        targets.append(total)
    return targets
