"""How well and how fast approximate-q learns. Run: python benchmarks/linear.py"""

import time
from statistics import fmean

from baseline import frozen_lake_steps_a_second
from measure import report

from lookaround_play.run.opening import open_training
from lookaround_play.run.options import Options
from lookaround_play.run.training import evaluate, train

EPISODES, TESTS = 50, 50
SEEDS = {"medium": 40, "small": 20, "full": 10}


def trial(layout, seed):
    """A new agent's training steps a second of CPU time, and its greedy win rate after that."""
    learner, _ = open_training(Options(agent="approximate-q", layout=layout, seed=seed))
    began = time.process_time()
    train(learner, EPISODES)
    speed = learner.steps / (time.process_time() - began)
    return speed, evaluate(learner.policy(), TESTS).win_rate


def main():
    baseline = frozen_lake_steps_a_second()
    report("FrozenLake baseline", baseline, "steps/s")
    for layout, seeds in SEEDS.items():
        speeds, wins = zip(*(trial(layout, seed) for seed in range(seeds)), strict=True)
        least_wins, least_speed = (85, 0.5) if layout == "medium" else (None, None)
        name = f"{layout}: wins after {EPISODES} episodes, mean of {seeds} seeds"
        report(name, 100 * fmean(wins), "%", at_least=least_wins)
        report("  worst seed", 100 * min(wins), "%")
        report("  training speed", fmean(speeds) / baseline, "x baseline", at_least=least_speed)


if __name__ == "__main__":
    main()
