"""A model-written correct answer, for measuring false alarms of copying."""
# ruff: noqa: C420


def q_value(outcomes, values, gamma):
    return sum(o.probability * (o.reward + gamma * values[o.next_state]) for o in outcomes)


def value_iteration(mdp, gamma, sweeps):
    values = {s: 0.0 for s in mdp}
    for _ in range(sweeps):
        values = {
            s: max((q_value(o, values, gamma) for o in actions.values()), default=0.0)
            for s, actions in mdp.items()
        }
    return values


def best_actions(mdp, state, values, gamma):
    qs = {a: q_value(o, values, gamma) for a, o in mdp[state].items()}
    top = max(qs.values(), default=0.0)
    return [a for a in qs if qs[a] > top - 1e-9]


def cautious_q(outcomes, values, gamma, caution):
    worths = [o.reward + gamma * values[o.next_state] for o in outcomes if o.probability > 0]
    return caution * min(worths) + (1 - caution) * q_value(outcomes, values, gamma)


def cautious_values(mdp, gamma, caution, sweeps):
    values = {s: 0.0 for s in mdp}
    for _ in range(sweeps):
        values = {
            s: max((cautious_q(o, values, gamma, caution) for o in actions.values()), default=0.0)
            for s, actions in mdp.items()
        }
    return values
