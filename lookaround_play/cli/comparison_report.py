"""A comparison as it is printed."""

from rich.table import Table
from rich.text import Text

from lookaround_play.cli.output import console, print_facts, print_plot
from lookaround_play.experiments.comparison import Comparison
from lookaround_play.experiments.noise_map import NoiseMap
from lookaround_play.experiments.statistics import CONFIDENCE, Estimate, points
from lookaround_play.play.watch.live_experiment import reward_curves


def print_comparison(comparison: Comparison) -> None:
    experiment, out = comparison.experiment, console()
    print_plot(experiment.title, reward_curves(comparison, experiment.episodes))

    g, l = comparison.sides.values()  # noqa: E741
    optimum, distance = comparison.baselines
    rows = {
        "G, Generalization": (*_interval(g.final_reward), f"trained {experiment.training_note}"),
        "L, Learnability": (*_interval(l.final_reward), "trained in the test world"),
        "Gap, L − G": (*_interval(comparison.reward_gap), ""),
        "Optimum": (
            points(optimum),
            "",
            f"G is {points(comparison.shortfall(g))} short, L {points(comparison.shortfall(l))}",
        ),
        "Distance": (f"{distance:.3f}", "", "between the worlds: mean total variation"),
        "D_LG": (
            f"{comparison.overlap.d_lg:.3f}",
            "",
            "share of explored pairs that only one tried",
        ),
    }
    facts = {name: f"{value:>6} {margin:<7} {note}" for name, (value, margin, note) in rows.items()}
    facts["Work"] = (
        f"{comparison.agents:,} + {comparison.agents:,} agents, "
        f"{comparison.steps:,} steps, {comparison.seconds:.1f} s"
    )
    print_facts(f"Final reward, with {CONFIDENCE:.0%} intervals", facts)
    out.print(Text(comparison.verdict, "bold"))
    if not experiment.worlds_differ:
        out.print("The two worlds are the same here. Try --noise 0.1.")


def print_noise_map(noise_map: NoiseMap) -> None:
    table = Table(box=None, header_style="dim")
    table.add_column("Trained with")
    for noise in noise_map.test_noises:
        table.add_column(f"Tested with {noise:g}", justify="right")
    best = noise_map.rewards.argmax(axis=0)
    for row, noise in enumerate(noise_map.train_noises):
        cells = [
            f"{'* ' * int(best[column] == row)}{points(reward)} ± {points(margin):<4}"
            for column, (reward, margin) in enumerate(
                zip(noise_map.rewards[row], noise_map.margins[row], strict=True)
            )
        ]
        table.add_row(Text(f"{noise:g}", "dim"), *cells)
    table.add_row(Text("Optimum", "dim"), *(f"{points(best)}{'':7}" for best in noise_map.optima))
    console().print(Text("\nWhere should I train? Final reward by noise; * is best", "bold"), table)


def _interval(estimate: Estimate) -> tuple[str, str]:
    """Agents that all score alike show nothing of how others might differ."""
    return points(estimate.mean), f"± {points(estimate.margin) if estimate.margin else '?'}"
