"""What noise does to a row, to a walk, and to learning. Run this when every question passes."""

import random
from statistics import fmean

from noise import chance_of_reaching, d_lg, noisy_row, total_variation

import lookaround_play as lp
from lookaround_play.course.assignments.calling import as_checked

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


def visits(explorers, side):
    """`explorers` has a number for each pair: 1 if only L took it, 2 if only G, and 3 if both."""
    return {f"pair {n}": {"taken": int(who in (side, 3))} for n, who in enumerate(explorers)}


print(f"\nMean reward of {AGENTS} agents a side, all tested at sigma {MAZE_SIGMA}")
print("D_LG is that of the first L and the first G")
print(f"{'maze':>6}{'L':>8}{'G':>8}{'L - G':>8}{'D_LG':>8}")
for maze in MAZES:
    result = lp.compare(layout=maze, noise=MAZE_SIGMA, exploration="boltzmann", agents=AGENTS)
    reward_l = result.learnability.final_reward.mean
    reward_g = result.generalization.final_reward.mean
    gap = d_lg(visits(result.exploration, 1), visits(result.exploration, 2))
    print(f"{maze:>6}{reward_l:8.0f}{reward_g:8.0f}{reward_l - reward_g:8.0f}{gap:8.2f}")
