"""A small prize nearby, and a big one far away. Run this when every question passes."""

import random
from pathlib import Path
from statistics import fmean

from exploration import boltzmann_probabilities, epsilon_greedy, greedy, ucb_scores

from lookaround_play.course.assignments.worlds import SmallWorld

ALPHA, GAMMA = 0.5, 0.9
RUNS, EPISODES, STEP_LIMIT = 20, 300, 100
WORLD = SmallWorld(Path(__file__).with_name("two-prizes.lay"), slip=0.0)
BIG_PRIZE = max(outcomes[0].reward for row in WORLD.mdp.values() for outcomes in row.values())


def by_epsilon(epsilon, values, tries, rng):
    return epsilon_greedy(values, list(values), epsilon, rng)


def by_boltzmann(temperature, values, tries, rng):
    odds = boltzmann_probabilities(values, list(values), temperature)
    return rng.choices(list(odds), list(odds.values()))[0]


def by_ucb(curiosity, values, tries, rng):
    scores = ucb_scores(values, list(values), tries, curiosity)
    return greedy(scores, list(scores), rng)


RULES = [
    ("epsilon", by_epsilon, [0.0, 0.1, 0.5, 1.0]),
    ("temperature", by_boltzmann, [0.02, 0.2, 2.0]),
    ("curiosity", by_ucb, [0.1, 1.0, 10.0]),
]


def greedy_prize(q, rng):
    """What the agent collects when it stops exploring."""
    state, reward = WORLD.start, 0.0
    for _ in range(STEP_LIMIT):
        if q[state]:
            _, state, reward = WORLD.step(state, greedy(dict(q[state]), list(q[state]), rng), rng)
    return reward


def train(rule, setting, rng):
    """Returns the share of pairs tried, the mean score, and whether it learnt the big prize."""
    q = {state: dict.fromkeys(actions, 0.0) for state, actions in WORLD.mdp.items()}
    tries = {state: dict.fromkeys(actions, 0) for state, actions in WORLD.mdp.items()}
    total = 0.0
    for _ in range(EPISODES):
        state = WORLD.start
        for _ in range(STEP_LIMIT):
            action = rule(setting, dict(q[state]), dict(tries[state]), rng)  # it may edit copies
            _, after, reward = WORLD.step(state, action, rng)
            target = reward + GAMMA * max(q[after].values(), default=0.0)
            q[state][action] += ALPHA * (target - q[state][action])
            tries[state][action] += 1
            state, total = after, total + reward
            if not WORLD.mdp[state]:
                break
    tried = fmean(count > 0 for counts in tries.values() for count in counts.values())
    return tried, total / EPISODES, greedy_prize(q, rng) == BIG_PRIZE


print(WORLD.draw(dict.fromkeys(WORLD.mdp, ".") | {WORLD.start: "S"}))
print(f"\n{f'Mean of {RUNS} runs':18}{'pairs tried':>13}{'score':>8}{'prefers the big prize':>24}")
for name, rule, settings in RULES:
    for setting in settings:
        runs = [train(rule, setting, random.Random(seed)) for seed in range(RUNS)]
        tried, score, learnt = map(fmean, zip(*runs, strict=True))
        print(f"{name:12}{setting:6}{tried:13.0%}{score:8.1f}{learnt:24.0%}")
