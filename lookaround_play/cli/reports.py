"""Run a training or an evaluation under a progress bar, and say how it went."""

from lookaround_play.cli.output import print_facts, progress_bar
from lookaround_play.lab import runs
from lookaround_play.lab.request import Request
from lookaround_play.learning.features import FEATURES
from lookaround_play.learning.learner import Learner
from lookaround_play.learning.linear import LinearLearner
from lookaround_play.play.words import counted, number


def run_training(learner: Learner, episodes: int | None) -> runs.Report:
    episodes = episodes or learner.usual_episodes
    with progress_bar("Training", episodes) as progress:
        return runs.train(learner, episodes, progress)


def run_evaluation(request: Request) -> tuple[str, runs.Report]:
    agent, arena = request.ready_agent()
    episodes = request.episodes or runs.DEFAULT_EPISODES
    with progress_bar("Playing", episodes) as progress:
        report = runs.evaluate(agent, arena, episodes, progress)
    return f"{agent.name} on {arena.full_title}", report


def print_training(learner: Learner, report: runs.Report) -> None:
    facts = {
        "Trained": effort(report),
        "Tested": f"greedily, on {learner.test_episodes:,} fresh episodes",
    }
    print_facts(f"{learner.spec.title} on {learner.arena.full_title}", facts | results(report))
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
    return {
        "Won": f"{report.win_rate:.1%}",
        "Lost": f"{report.loss_rate:.1%}",
        "Mean reward": number(report.mean_reward, 1 if abs(report.mean_reward) >= 10 else 3),
    }
