"""A model-written correct answer, for measuring false alarms of copying."""


def q_learning_update(q, step, alpha, gamma):
    s, a, r, s2 = step.state, step.action, step.reward, step.next_state
    if step.terminated:
        target = r
    else:
        highest = float("-inf")
        for b in step.next_actions:
            if q[s2][b] > highest:
                highest = q[s2][b]
        target = r + gamma * highest
    q[s][a] += alpha * (target - q[s][a])
    return q[s][a]


def sarsa_update(q, step, alpha, gamma):
    s, a, r, s2 = step.state, step.action, step.reward, step.next_state
    target = r if step.next_action is None else r + gamma * q[s2][step.next_action]
    q[s][a] += alpha * (target - q[s][a])
    return q[s][a]


def expected_sarsa_update(q, step, alpha, gamma, epsilon):
    s, a, r, s2 = step.state, step.action, step.reward, step.next_state
    target = r
    if not step.terminated:
        highest = max(q[s2][b] for b in step.next_actions)
        greedy = [b for b in step.next_actions if q[s2][b] == highest]
        for b in step.next_actions:
            p = epsilon / len(step.next_actions)
            if b in greedy:
                p += (1 - epsilon) / len(greedy)
            target += gamma * p * q[s2][b]
    q[s][a] += alpha * (target - q[s][a])
    return q[s][a]


def n_step_targets(rewards, values, terminated, gamma, n):
    targets = []
    for t in range(len(rewards)):
        steps = min(n, len(rewards) - t)
        g = 0
        for k in range(steps):
            g += gamma**k * rewards[t + k]
        if t + steps < len(rewards) or not terminated:
            g += gamma**steps * values[t + steps]
        targets.append(g)
    return targets
