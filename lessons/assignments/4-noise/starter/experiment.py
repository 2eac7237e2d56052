"""What noise does to a row, to a walk, and to learning. Run this when every question passes."""

import random
from statistics import fmean

from noise import chance_of_reaching, d_lg, noisy_row, total_variation

from lookaround_play.course.assignments.calling import as_checked
from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.games.catalog import choose_game
from lookaround_play.learning.settings import LearnerSpec
from lookaround_play.learning.tabular import TableLearner
from lookaround_play.run.training import evaluate

noisy_row = as_checked(noisy_row)
total_variation = as_checked(total_variation)
chance_of_reaching = as_checked(chance_of_reaching)

SIGMAS = [0.0, 0.1, 0.5]
MAZES, MAZE_SIGMA, AGENTS = ["v2", "v3", "v4"], 0.1, 30

# A walker who goes left four times in five, in a corridor whose far end is to the right.
CELLS = [f"cell {number}" for number in range(12)]
CORRIDOR = {
    cell: {CELLS[max(n - 1, 0)]: 0.8, CELLS[min(n + 1, 11)]: 0.2} for n, cell in enumerate(CELLS)
}


def percent(share):
    """One decimal, unless that would round a rare event to nothing."""
    return f"{share:.4%}" if 1e-9 < share < 0.001 else f"{share:z.1%}"


print(f"{'sigma':>6}{'probability moved':>20}{'reaches the far end in 50 steps':>34}")
for sigma in SIGMAS:
    rng = random.Random(0)
    noisy = {
        cell: noisy_row(row, {after: rng.gauss(0, sigma) for after in CELLS})
        for cell, row in CORRIDOR.items()
    }
    moved = fmean(total_variation(CORRIDOR[cell], noisy[cell]) for cell in CELLS)
    reaches = chance_of_reaching(noisy, CELLS[0], CELLS[-1], 50)
    print(f"{sigma:6}{percent(moved):>20}{percent(reaches):>34}")


def train(arena, test_arena):
    """Returns the agent's visits, and its mean reward in the test arena."""
    learner = TableLearner(arena, LearnerSpec(exploration="boltzmann"))
    learner.run(max_steps=10**6, max_episodes=1000, fast=True)
    counts = iter(learner.visits().tolist())
    visits = {
        str(state): {action.name: next(counts) for action in arena.space.actions(state)}
        for state in range(arena.mdp.state_count)
    }
    return visits, evaluate(learner.agent, test_arena, 100).mean_reward


print(f"\nMean of {AGENTS} agents a side, all tested at sigma {MAZE_SIGMA}")
print(f"{'maze':>6}{'L':>8}{'G':>8}{'L - G':>8}{'D_LG':>8}")
for maze in MAZES:
    rows = []
    for seed in range(AGENTS):
        clean = GridEnvironment(choose_game(layout=maze), seed=seed)
        noisy = clean.with_noise(MAZE_SIGMA)
        (visits_l, reward_l), (visits_g, reward_g) = train(noisy, noisy), train(clean, noisy)
        rows.append((reward_l, reward_g, d_lg(visits_l, visits_g)))
    reward_l, reward_g, gap = map(fmean, zip(*rows, strict=True))
    print(f"{maze:>6}{reward_l:8.0f}{reward_g:8.0f}{reward_l - reward_g:8.0f}{gap:8.2f}")
