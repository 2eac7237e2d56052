"""Written another way, to prove that the checks accept more than one style."""

import numpy as np


def columns(outcomes, values, gamma):
    ahead = np.array([values[outcome.next_state] for outcome in outcomes])
    rewards = np.array([outcome.reward for outcome in outcomes])
    return np.array([outcome.probability for outcome in outcomes]), ahead * gamma + rewards


def q_value(outcomes, values, gamma):
    return np.dot(*columns(outcomes, values, gamma))


def value_iteration(mdp, gamma, sweeps):
    return cautious_values(mdp, gamma, 0, sweeps)


def best_actions(mdp, state, values, gamma):
    ranked = sorted((-q_value(o, values, gamma), action) for action, o in mdp[state].items())
    return {action for loss, action in ranked if loss - ranked[0][0] < 1e-9}


def cautious_values(mdp, gamma, caution, sweeps):
    values = dict.fromkeys(sorted(mdp), 0)
    if sweeps:
        before = cautious_values(mdp, gamma, caution, sweeps - 1)
        for state in filter(mdp.get, mdp):
            pairs = [columns(outcomes, before, gamma) for outcomes in mdp[state].values()]
            values[state] = max(p @ x + caution * (x[p > 0].min() - p @ x) for p, x in pairs)
    return values
