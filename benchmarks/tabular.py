"""The speed and memory of the paper's experiment. Run: python benchmarks/tabular.py"""

import time

from baseline import frozen_lake_steps_a_second
from measure import report, run_command

from lookaround_play.experiments.compare import compare
from lookaround_play.experiments.experiment import choose_experiment
from lookaround_play.learning.exploration import EXPLORATIONS


def experiment(layout, exploration, agents):
    return choose_experiment(
        {"layout": layout, "exploration": exploration, "noise": 0.1, "agents": agents}
    )


def steps_a_second(spec):
    began = time.process_time()
    return compare(spec, jobs=1).steps / (time.process_time() - began)


def main():
    compare(experiment("v4", "boltzmann", 2))  # compile, or load the compiled loop
    baseline = frozen_lake_steps_a_second()
    report("FrozenLake baseline", baseline, "steps/s")
    for layout in ("v4", "v3", "v2"):
        for exploration in EXPLORATIONS:
            speed = max(steps_a_second(experiment(layout, exploration, 150)) for _ in range(3))
            report(
                f"{layout}, {exploration}, one core", speed / baseline, "x baseline", at_least=200
            )

    paper = experiment("v4", "boltzmann", 500)
    one, two = (min(compare(paper, jobs).seconds for _ in range(3)) for jobs in (1, 2))
    report("two cores against one", one / two, "x", at_least=1.8)

    for layout in ("v4", "capsule"):
        states = run_command("inspect", "--layout", layout, "--json").json["states"]
        options = ("--layout", layout, "--exploration", "boltzmann", "--noise", 0.1, "--json")
        run = run_command("compare", *options)
        report(f"compare, {layout} ({states:,} states), whole command", run.seconds, "s")
        report("  peak memory", run.megabytes, "MB", at_most=400)


if __name__ == "__main__":
    main()
