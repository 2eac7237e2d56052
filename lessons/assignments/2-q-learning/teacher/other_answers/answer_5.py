"""A model-written correct answer, for measuring false alarms of copying."""


def q_learning_update(q, step, alpha, gamma):
    old_value = q[step.state][step.action]
    ahead = 0.0 if step.terminated else max(q[step.next_state][a] for a in step.next_actions)
    target = step.reward + gamma * ahead
    return old_value + alpha * (target - old_value)


def sarsa_update(q, step, alpha, gamma):
    old_value = q[step.state][step.action]
    ahead = 0.0 if step.terminated else q[step.next_state][step.next_action]
    target = step.reward + gamma * ahead
    return old_value + alpha * (target - old_value)


def expected_sarsa_update(q, step, alpha, gamma, epsilon):
    old_value = q[step.state][step.action]
    ahead = 0.0
    if not step.terminated:
        legal = [q[step.next_state][a] for a in step.next_actions]
        ahead = epsilon * (sum(legal) / len(legal)) + (1 - epsilon) * max(legal)
    target = step.reward + gamma * ahead
    return old_value + alpha * (target - old_value)


def n_step_targets(rewards, values, terminated, gamma, n):
    last = len(rewards)
    targets = []
    for t in range(last):
        stop = min(t + n, last)
        target = sum(gamma ** (k - t) * rewards[k] for k in range(t, stop))
        if not (terminated and stop == last):
            target += gamma ** (stop - t) * values[stop]
        targets.append(target)
    return targets
