"""How fast policy gradient and success learning learn arcade Pong.

Run: python benchmarks/policy.py [article] [self-play] [tuned] [memory] [article-gradient]

Training uses one core, so times are its processor time, checks included. Every win rate is that
of the agent's greedy play against `follow`, on 2,000 episodes that played no part in making it.
"""

import sys
import time
from collections import deque
from statistics import median

from measure import report, run_command

from lookaround_play.run.opening import open_training
from lookaround_play.run.options import Options
from lookaround_play.run.training import evaluate

SEEDS = range(5)
PLAIN_NUMPY_SECONDS = 1.2  # a generation of a plain NumPy version, on the machine in the docs


def training(agent, seed, **options):
    """Yields the agent after each generation, and the seconds spent."""
    learner, episodes = open_training(Options(agent=agent, seed=seed, **options))
    learner.compile()
    began = time.process_time()
    while learner.episodes < episodes:
        learner.advance(episodes)
        yield learner.policy(), time.process_time() - began


def wins_of(policy):
    return 100 * evaluate(policy, 2000).win_rate


def final(agent, seed, **options):
    ((policy, seconds),) = deque(training(agent, seed, **options), maxlen=1)
    return wins_of(policy), seconds


def report_seeds(name, values, unit, **target):
    report(name, median(values), unit, **target)
    print("    seeds:", ", ".join(f"{value:.3g}" for value in values), flush=True)


def article():
    wins, seconds = zip(
        *(final("success-learning", s, preset="article") for s in SEEDS), strict=True
    )
    report_seeds("article: success learning, generation 50", wins, "% wins", at_least=85)
    report_seeds("  one generation", [total / 50 for total in seconds], "s")
    ratio = PLAIN_NUMPY_SECONDS / (median(seconds) / 50)
    report("  against plain NumPy", ratio, "x", at_least=2)


def self_play():
    wins = [final("success-learning", s, preset="article", opponent="self")[0] for s in SEEDS]
    report_seeds(
        "article: success learning in self-play, generation 50", wins, "% wins", at_least=70
    )


def article_gradient():
    wins, seconds = final("policy-gradient", 0, preset="article")
    report("article: policy gradient, generation 3,500", wins, "% wins", at_least=88)
    report("  in", seconds, "s")


def tuned():
    for agent, early_target, target in (
        ("success-learning", 90, 97),
        ("policy-gradient", None, 88),
    ):
        early, late, spent = [], [], []
        for seed in SEEDS:
            for policy, seconds in training(agent, seed):
                if seconds <= 30:
                    in_time = policy
            early.append(wins_of(in_time))
            late.append(wins_of(policy))
            spent.append(seconds)
        report_seeds(f"defaults: {agent}, within 30 s", early, "% wins", at_least=early_target)
        report_seeds("  at the end", late, "% wins", at_least=target)
        report_seeds("  in", spent, "s", at_most=300)


def memory():
    command = ("train", "--agent", "success-learning", "--json", "--generations")
    run_command(*command, 1)  # compiling takes memory of its own
    short, long = (run_command(*command, count).megabytes for count in (15, 60))
    report("peak memory, defaults", long, "MB", at_most=500)
    report("  60 generations against 15", long / short, "x", at_most=1.1)
    run = run_command(*command, 20, "--preset", "article", "--opponent", "self")
    report("peak memory, article's self-play", run.megabytes, "MB", at_most=500)


if __name__ == "__main__":
    parts = (article, self_play, tuned, memory, article_gradient)
    by_name = {part.__name__.replace("_", "-"): part for part in parts}
    for name in sys.argv[1:] or by_name:
        by_name[name]()
