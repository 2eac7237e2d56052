"""Learning from wins, when wins are rare. Run this when every question passes."""

import random
from statistics import fmean

from success_learning import Episode, Move, elite_moves, imitate, imitation_loss, winning_moves

from lookaround_play.course.assignments.calling import as_checked

winning_moves = as_checked(winning_moves)
imitation_loss = as_checked(imitation_loss)
imitate = as_checked(imitate)
elite_moves = as_checked(elite_moves)

LENGTHS = [4, 8, 16]
BATCH, GENERATIONS, RUNS = 50, 40, 20
INERTIA, SHARE = 40.0, 0.1
DIGITS = "01"
KEEPERS = {"wins": winning_moves, "elite": lambda episodes: elite_moves(episodes, SHARE)}


def play(policy, code, rng):
    """Guess a lock's code. A wrong digit ends the episode; the score is the digits got right."""
    moves = []
    for (state, row), digit in zip(policy.items(), code, strict=True):
        moves.append(Move(state, rng.choices(list(row), list(row.values()))[0]))
        if moves[-1].action != digit:
            return Episode(moves, -1, len(moves) - 1.0)
    return Episode(moves, 1, float(len(moves)))


def train(keep, length, rng):
    """Returns the last generation's share of wins, and its loss on the moves that it kept."""
    code = rng.choices(DIGITS, k=length)
    policy = {f"wheel {n}": dict.fromkeys(DIGITS, 1 / len(DIGITS)) for n in range(length)}
    for _ in range(GENERATIONS):
        episodes = [play(policy, code, rng) for _ in range(BATCH)]
        moves = [Move(*move) for move in keep(episodes)]
        loss = imitation_loss(policy, moves)
        policy = imitate(policy, moves, INERTIA)
    return fmean(episode.result == 1 for episode in episodes), loss


print(f"After {GENERATIONS} generations of {BATCH} episodes; the mean of {RUNS} runs")
print(f"{'digits':>6}{'keeping':>10}{'games won':>12}{'runs with no win':>19}{'loss':>8}")
for length in LENGTHS:
    for name, keep in KEEPERS.items():
        runs = [train(keep, length, random.Random(seed)) for seed in range(RUNS)]
        wins, losses = zip(*runs, strict=True)
        print(f"{length:6}{name:>10}{fmean(wins):12.0%}{wins.count(0):19}{fmean(losses):8.2f}")
