"""What a baseline is for. Run this when every question passes."""

import math
import random
from statistics import fmean, stdev

from policy_gradient import Move, leave_one_out, reinforce, returns

from lookaround_play.course.assignments.calling import as_checked

returns = as_checked(returns)
reinforce = as_checked(reinforce)
leave_one_out = as_checked(leave_one_out)

BONUSES = [0.0, 10.0]  # paid at the end of every episode, whatever the agent did
DOORS, BATCH, GENERATIONS, RUNS = 4, 8, 40, 20
GAMMA, LEARNING_RATE = 1.0, 1.0
BLANK = {f"room {n}": {"left": 0.0, "right": 0.0} for n in range(DOORS)}


def play(policy, bonus, rng):
    """Four rooms in a row. At the end, the agent gets a point for each right door it took."""
    moves = []
    for state, row in policy.items():
        weights = [math.exp(h - max(row.values())) for h in row.values()]
        moves.append(Move(state, rng.choices(list(row), weights)[0], 0.0))
    points = sum(move.action == "right" for move in moves)
    return [*moves[:-1], moves[-1]._replace(reward=points + bonus)]


def improve(policy, bonus, with_baseline, rng):
    episodes = [play(policy, bonus, rng) for _ in range(BATCH)]
    baselines = [[0.0] * DOORS for _ in episodes]
    if with_baseline:
        baselines = leave_one_out([returns([m.reward for m in e], GAMMA) for e in episodes])
    return reinforce(policy, episodes, baselines, GAMMA, LEARNING_RATE)


def final_points(bonus, with_baseline, rng):
    policy = BLANK
    for _ in range(GENERATIONS):
        policy = improve(policy, bonus, with_baseline, rng)
    return fmean(play(policy, 0.0, rng)[-1].reward for _ in range(100))


print(f"{'':26}{'the first step':^20}{f'points of {DOORS} at the end':>24}")
print(f"{'bonus':>6}{'baseline':>16}{'mean':>12}{'spread':>8}{'mean':>14}{'worst run':>12}")
for bonus in BONUSES:
    for with_baseline in (False, True):
        rng = random.Random(0)
        steps = [improve(BLANK, bonus, with_baseline, rng)["room 0"]["right"] for _ in range(2000)]
        finals = [final_points(bonus, with_baseline, rng) for _ in range(RUNS)]
        print(
            f"{bonus:6}{'leave one out' if with_baseline else 'none':>16}"
            f"{fmean(steps):12.2f}{stdev(steps):8.2f}{fmean(finals):14.2f}{min(finals):12.2f}"
        )
