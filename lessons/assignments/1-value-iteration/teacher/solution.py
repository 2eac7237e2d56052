def q_value(outcomes, values, gamma):
    return sum(p * (reward + gamma * values[after]) for p, after, reward in outcomes)


def sweep_repeatedly(mdp, worth, sweeps):
    values = dict.fromkeys(mdp, 0.0)
    for _ in range(sweeps):
        new = {}
        for state, actions in mdp.items():
            worths = [worth(outcomes, values) for outcomes in actions.values()]
            new[state] = max(worths, default=0.0)
        values = new
    return values


def value_iteration(mdp, gamma, sweeps):
    return sweep_repeatedly(mdp, lambda outcomes, values: q_value(outcomes, values, gamma), sweeps)


def best_actions(mdp, state, values, gamma):
    q = {action: q_value(outcomes, values, gamma) for action, outcomes in mdp[state].items()}
    return [action for action in q if q[action] >= max(q.values()) - 1e-9]


def cautious_values(mdp, gamma, caution, sweeps):
    def worth(outcomes, values):
        worst = min(r + gamma * values[s] for p, s, r in outcomes if p > 0)
        return (1 - caution) * q_value(outcomes, values, gamma) + caution * worst

    return sweep_repeatedly(mdp, worth, sweeps)
