"""A model-written correct answer, for measuring false alarms of copying."""
# ruff: noqa: C420


def q_value(outcomes, values, gamma):
    total = 0.0
    for outcome in outcomes:
        total += outcome.probability * (outcome.reward + gamma * values[outcome.next_state])
    return total


def value_iteration(mdp, gamma, sweeps):
    values = {state: 0.0 for state in mdp}
    for _ in range(sweeps):
        new_values = {}
        for state in mdp:
            if not mdp[state]:
                new_values[state] = 0.0
            else:
                new_values[state] = max(q_value(mdp[state][a], values, gamma) for a in mdp[state])
        values = new_values
    return values


def best_actions(mdp, state, values, gamma):
    if not mdp[state]:
        return []
    scores = {a: q_value(mdp[state][a], values, gamma) for a in mdp[state]}
    best = max(scores.values())
    return [a for a, score in scores.items() if abs(score - best) <= 1e-9]


def cautious_values(mdp, gamma, caution, sweeps):
    values = {state: 0.0 for state in mdp}
    for _ in range(sweeps):
        new_values = {}
        for state in mdp:
            options = []
            for outcomes in mdp[state].values():
                worst = min(
                    o.reward + gamma * values[o.next_state] for o in outcomes if o.probability > 0
                )
                options.append((1 - caution) * q_value(outcomes, values, gamma) + caution * worst)
            new_values[state] = max(options) if options else 0.0
        values = new_values
    return values
