"""Written another way, to prove that the checks accept more than one style."""


def blend(q, step, alpha, gamma, odds):
    ahead = sum(p * q[step.next_state][action] for action, p in odds.items())
    q[step.state][step.action] *= 1 - alpha
    q[step.state][step.action] += alpha * (step.reward + gamma * ahead)
    return q[step.state][step.action]


def q_learning_update(q, step, alpha, gamma):
    return expected_sarsa_update(q, step, alpha, gamma, 0)


def sarsa_update(q, step, alpha, gamma):
    return blend(q, step, alpha, gamma, {} if step.next_action is None else {step.next_action: 1})


def expected_sarsa_update(q, step, alpha, gamma, epsilon):
    odds = {action: epsilon / len(step.next_actions) for action in step.next_actions}
    if odds:
        odds[max(odds, key=q[step.next_state].get)] += 1 - epsilon
    return blend(q, step, alpha, gamma, odds)


def n_step_targets(rewards, values, terminated, gamma, n):
    targets = [*values[:-1], 0 if terminated else values[-1]]
    for _ in range(n):
        backed_up = [r + gamma * after for r, after in zip(rewards, targets[1:], strict=True)]
        targets = backed_up + targets[-1:]
    return tuple(targets[:-1])
