"""Run a training under a progress bar, and say how it or an evaluation went."""

import sys
from pathlib import Path

from lookaround_play.cli.output import print_facts, progress_bar
from lookaround_play.core.errors import printable
from lookaround_play.core.storage import spare_agent_file
from lookaround_play.learning.features import FEATURES
from lookaround_play.learning.learner import Learner
from lookaround_play.learning.linear import LinearLearner
from lookaround_play.learning.saved import can_save, save_agent
from lookaround_play.render.words import counted, number
from lookaround_play.run import runs


def run_training(learner: Learner, episodes: int | None, out: Path | None = None) -> runs.Report:
    """Ctrl-C keeps what has been learnt: in `out`, which must be free to write, or a spare file."""
    episodes = episodes or learner.usual_episodes
    try:
        with progress_bar("Training", episodes) as progress:
            return runs.train(learner, episodes, progress)
    except KeyboardInterrupt:
        if learner.episodes and can_save(learner):
            path = out or spare_agent_file(learner.spec.algorithm.lower().replace(" ", "-"))
            save_agent(learner, path, overwrite=True)
            done = counted(learner.episodes, "episode")
            print(f"Stopped after {done}, and saved to {printable(str(path))}", file=sys.stderr)
        raise


def print_training(learner: Learner, report: runs.Report) -> None:
    facts = {
        "Trained": effort(report),
        "Tested": f"greedily, on {learner.test_episodes:,} fresh episodes",
    }
    print_facts(f"{learner.spec.title} on {learner.env.full_title}", facts | results(report))
    if isinstance(learner, LinearLearner):
        weights = zip(FEATURES.items(), learner.weights, strict=True)
        lines = {name: f"{number(weight, 1):>7}  {meaning}" for (name, meaning), weight in weights}
        print_facts("Weights", lines)


def print_evaluation(title: str, report: runs.Report) -> None:
    print_facts(title, {"Played": effort(report)} | results(report))


def effort(report: runs.Report) -> str:
    played = f"{counted(report.episodes, 'episode')}, {counted(report.steps, 'step')}"
    return f"{played}, in {report.seconds:.2f} s"


def results(report: runs.Report) -> dict[str, str]:
    unfinished = {"Unfinished": f"{report.draw_rate:.1%}, cut off at the step limit"}
    return {
        "Won": f"{report.win_rate:.1%}",
        "Lost": f"{report.loss_rate:.1%}",
        **(unfinished if report.draw_rate else {}),
        "Mean reward": number(report.mean_reward, 1 if abs(report.mean_reward) >= 10 else 3),
    }
