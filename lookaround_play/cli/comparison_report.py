"""A comparison as it is printed."""

import numpy as np
from rich.segment import Segment, Segments
from rich.text import Text

from lookaround_play.cli.output import console, print_facts
from lookaround_play.lab.comparison import Comparison
from lookaround_play.lab.statistics import CONFIDENCE, Estimate
from lookaround_play.play.words import number
from lookaround_play.scene import Series
from lookaround_play.terminal.canvas import Canvas
from lookaround_play.terminal.plot import plot

_PLOT_ROWS = 11
_WIDEST_PLOT = 100


def print_comparison(comparison: Comparison) -> None:
    experiment, out = comparison.experiment, console()
    world = f"{experiment.game.full_title}, noise {experiment.noise:g}"
    out.print(Text(f"{experiment.learner.title} on {world}", "bold"))

    x = np.array(experiment.test_points)
    curves = [
        Series("G", x, comparison.generalization.curve, "bad"),
        Series("L", x, comparison.learnability.curve, "good"),
    ]
    canvas = Canvas.blank(min(max(out.width, 30), _WIDEST_PLOT), _PLOT_ROWS)
    plot(canvas, curves, "training episodes")
    for y in range(canvas.height):
        out.print(Segments([*canvas.segments(y), Segment.line()]))

    overlap = comparison.overlap
    print_facts(
        f"Final reward, with {CONFIDENCE:.0%} intervals",
        {
            "G, Generalization": f"{_interval(comparison.generalization.final_reward)}  "
            "trained without the noise",
            "L, Learnability": f"{_interval(comparison.learnability.final_reward)}  "
            "trained in the test world",
            "Gap, L − G": _interval(comparison.reward_gap),
            "D_LG": f"{overlap.d_lg:6.3f}         share of explored pairs that only one tried",
            "Work": f"{comparison.agents:,} + {comparison.agents:,} agents, "
            f"{comparison.steps:,} steps, {comparison.seconds:.1f} s",
        },
    )
    out.print(Text(comparison.verdict, "bold"))
    if not experiment.worlds_differ:
        out.print("The two worlds are the same here. Try --noise 0.1.")


def _interval(estimate: Estimate) -> str:
    return f"{number(estimate.mean, 1):>6} ± {estimate.margin:<4.1f}"
