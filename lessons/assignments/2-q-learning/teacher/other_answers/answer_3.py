"""A model-written correct answer, for measuring false alarms of copying."""


def move_toward(q, step, alpha, gamma, ahead):
    return (1 - alpha) * q[step.state][step.action] + alpha * (step.reward + gamma * ahead)


def legal_values(q, step):
    return [q[step.next_state][a] for a in step.next_actions]


def q_learning_update(q, step, alpha, gamma):
    return move_toward(q, step, alpha, gamma, max(legal_values(q, step), default=0.0))


def sarsa_update(q, step, alpha, gamma):
    ahead = 0.0 if step.terminated else q[step.next_state][step.next_action]
    return move_toward(q, step, alpha, gamma, ahead)


def expected_sarsa_update(q, step, alpha, gamma, epsilon):
    options = legal_values(q, step) or [0.0]
    mean = sum(options) / len(options)
    return move_toward(q, step, alpha, gamma, epsilon * mean + (1 - epsilon) * max(options))


def n_step_targets(rewards, values, terminated, gamma, n):
    if terminated:
        values = [*values[:-1], 0.0]
    out = []
    for t in range(len(rewards)):
        window = rewards[t : t + n]
        total = values[t + len(window)]
        for reward in reversed(window):
            total = reward + gamma * total
        out.append(total)
    return out
