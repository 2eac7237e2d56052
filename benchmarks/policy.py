"""How fast policy gradient and success learning learn arcade Pong.

Run: python benchmarks/policy.py [article] [self-play] [tuned] [memory] [article-gradient]

Training uses one core, so times are its processor time, checks included. Every win rate is that
of the agent's greedy play against `follow`, on 2,000 episodes that played no part in making it.
"""

import sys
import time
from statistics import median

from lookaround_play.run.policy_request import open_session
from measure import report, run_command

from lookaround_play.learning.generations import final_test, train
from lookaround_play.run.options import Request

SEEDS = range(5)
PLAIN_NUMPY_SECONDS = 1.2  # a generation of a plain NumPy version, on the machine in the docs


def training(agent, seed, **options):
    """Yields the learner after each generation, the seconds spent, and a way to test it."""
    _, simulators, learner, generations = open_session(Request(agent=agent, seed=seed, **options))
    next(train(learner, simulators, 1))  # compile, or load the compiled loops

    def wins(learner):
        return 100 * final_test(learner, simulators.testing).win_rate

    seconds, began = 0.0, time.process_time()
    for generation in train(learner, simulators, generations):
        seconds += time.process_time() - began
        yield generation.learner, seconds, wins
        began = time.process_time()


def final(agent, seed, **options):
    for learner, seconds, wins in training(agent, seed, **options):  # noqa: B007
        pass
    return wins(learner), seconds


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
            for learner, seconds, wins in training(agent, seed):  # noqa: B007
                if seconds <= 30:
                    in_time = learner
            early.append(wins(in_time))
            late.append(wins(learner))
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
