"""A model-written correct answer, for measuring false alarms of copying."""


def q_learning_update(q, step, alpha, gamma):
    current = q[step.state][step.action]
    best = 0
    if not step.terminated:
        best = max([q[step.next_state][action] for action in step.next_actions])
    return current + alpha * (step.reward + gamma * best - current)


def sarsa_update(q, step, alpha, gamma):
    current = q[step.state][step.action]
    following = 0
    if not step.terminated:
        following = q[step.next_state][step.next_action]
    return current + alpha * (step.reward + gamma * following - current)


def expected_sarsa_update(q, step, alpha, gamma, epsilon):
    current = q[step.state][step.action]
    expected = 0
    if not step.terminated:
        best = max([q[step.next_state][action] for action in step.next_actions])
        for action in step.next_actions:
            expected += epsilon / len(step.next_actions) * q[step.next_state][action]
        expected += (1 - epsilon) * best
    return current + alpha * (step.reward + gamma * expected - current)


def n_step_targets(rewards, values, terminated, gamma, n):
    result = []
    for start in range(len(rewards)):
        target = 0
        discount = 1
        position = start
        while position < len(rewards) and position < start + n:
            target += discount * rewards[position]
            discount *= gamma
            position += 1
        if not (terminated and position == len(rewards)):
            target += discount * values[position]
        result.append(target)
    return result
