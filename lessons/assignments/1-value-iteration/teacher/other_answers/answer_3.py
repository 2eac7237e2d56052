"""A model-written correct answer, for measuring false alarms of copying."""

import math


def q_value(outcomes, values, gamma):
    now = sum(p * r for p, _, r in outcomes)
    later = sum(p * values[s] for p, s, _ in outcomes)
    return now + gamma * later


def value_iteration(mdp, gamma, sweeps):
    v = dict.fromkeys(mdp, 0)
    for _ in range(sweeps):
        old = v.copy()
        for state, actions in mdp.items():
            if len(actions) == 0:
                continue
            best = -math.inf
            for action in actions:
                best = max(best, q_value(actions[action], old, gamma))
            v[state] = best
    return v


def best_actions(mdp, state, values, gamma):
    best = -math.inf
    for outcomes in mdp[state].values():
        best = max(best, q_value(outcomes, values, gamma))
    result = []
    for action, outcomes in mdp[state].items():
        if best - q_value(outcomes, values, gamma) < 1e-9:
            result.append(action)
    return result


def cautious_values(mdp, gamma, caution, sweeps):
    v = dict.fromkeys(mdp, 0)
    for _ in range(sweeps):
        old = v.copy()
        for state, actions in mdp.items():
            if len(actions) == 0:
                continue
            best = -math.inf
            for action in actions:
                worst = math.inf
                for p, s, r in actions[action]:
                    if p != 0:
                        worst = min(worst, r + gamma * old[s])
                average = q_value(actions[action], old, gamma)
                best = max(best, average + caution * (worst - average))
            v[state] = best
    return v
