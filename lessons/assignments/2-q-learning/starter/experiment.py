"""Three learners on the cliff. Run this when every question passes."""

import random
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import fmean, stdev

from q_learning import Step, expected_sarsa_update, q_learning_update, sarsa_update

from lookaround_play.course.assignments.worlds import SmallWorld

BOARD = Path(__file__).with_name("cliff.lay")
ALPHAS = [0.1, 0.5, 1.0]
GAMMA, EPSILON = 0.9, 0.2
RUNS, EPISODES, STEP_LIMIT = 10, 500, 100
FIRST_GUESS = 100.0  # every Q-value starts high, so that every move gets tried
UPDATES = {
    "Q-learning": q_learning_update,
    "SARSA": sarsa_update,
    "Expected SARSA": partial(expected_sarsa_update, epsilon=EPSILON),
}
WORLD = SmallWorld(BOARD, slip=0.0)


def pick(q, state, rng):
    actions = list(WORLD.mdp[state])
    rng.shuffle(actions)  # so that ties break at random
    if not actions:
        return None
    return actions[0] if rng.random() < EPSILON else max(actions, key=q[state].get)


def train(update, alpha, seed):
    """Returns the table, and the mean score of the last 100 episodes."""
    rng, scores = random.Random(seed), defaultdict(float)
    q = {state: dict.fromkeys(actions, FIRST_GUESS) for state, actions in WORLD.mdp.items()}
    for episode in range(EPISODES):
        state, action = WORLD.start, pick(q, WORLD.start, rng)
        for count in range(1, STEP_LIMIT + 1):
            _, after, reward = WORLD.step(state, action, rng)
            legal, next_action = list(WORLD.mdp[after]), pick(q, after, rng)
            cut = bool(legal) and count == STEP_LIMIT
            step = Step(state, action, reward, after, legal, next_action, not legal, cut)
            q[state][action] = update(q, step, alpha, GAMMA)
            scores[episode] += reward
            state, action = after, next_action
            if step.terminated:
                break
    return q, fmean(list(scores.values())[-100:])


print(f"Mean score while still exploring, ± its standard error over {RUNS} runs")
print(f"{'alpha':16}" + "".join(f"{alpha:>12}" for alpha in ALPHAS))
for name, update in UPDATES.items():
    runs = [[train(update, alpha, seed)[1] for seed in range(RUNS)] for alpha in ALPHAS]
    cells = [f"{fmean(scores):.0f} ± {stdev(scores) / RUNS**0.5:.0f}" for scores in runs]
    print(f"{name:16}" + "".join(f"{cell:>12}" for cell in cells))

for name, update in UPDATES.items():
    q, _ = train(update, alpha=0.5, seed=0)
    print(f"\n{name}'s best moves after one run at alpha 0.5")
    print(WORLD.draw({state: max(row, key=row.get) for state, row in q.items() if row}))
