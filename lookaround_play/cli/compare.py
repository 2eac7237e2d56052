"""The `compare` command."""

import sys
from pathlib import Path
from typing import Annotated, Any

from lookaround_play.cli import options
from lookaround_play.core.errors import printable
from lookaround_play.core.storage import user_path


@options.taking(*options.GAME, "train_opponent", "train_noise", *options.LEARNER, "agents", "seed")
def compare(
    noise_map: Annotated[
        bool,
        options.flag(options.RUNNING, "--noise-map", "Also map training noise by test noise."),
    ] = False,
    jobs: options.Jobs = None,
    out: Annotated[
        Path | None, options.option(options.RUNNING, "DIR", "Write data and figures here.")
    ] = None,
    force: options.Force = False,
    json: options.Json = False,
    **given: Any,
) -> None:
    """Is it better to train in the test world (L), or in a cleaner or other one (G)?"""
    from lookaround_play.cli.comparison_report import print_comparison, print_noise_map
    from lookaround_play.cli.output import print_json, progress_bar
    from lookaround_play.experiments import compare as protocol
    from lookaround_play.experiments import export
    from lookaround_play.experiments.experiment import choose_experiment
    from lookaround_play.experiments.noise_map import NoiseMap, experiments_around, run_around
    from lookaround_play.experiments.specification import FILE_NAME
    from lookaround_play.run.destination import Destination

    experiment = choose_experiment(given)
    if out:
        out = user_path(out)
        export.require_room(out, overwrite=force)
    destination = Destination(out and out / FILE_NAME, f"comparisons/{{}}/{FILE_NAME}", force=force)

    with progress_bar("Agents on each side", experiment.agents) as progress:
        comparison = protocol.compare(experiment, jobs, progress)
    if not json:
        print_comparison(comparison)
    summary, mapped, finished = comparison.summary(), None, False

    def write(path: Path, *, overwrite: bool) -> None:
        export.write_comparison(comparison, mapped, path.parent, overwrite=True)

    try:
        if noise_map:
            with progress_bar(
                "Pairings of noises", len(experiments_around(experiment))
            ) as progress:
                mapped = NoiseMap.of(run_around(comparison, jobs, progress))
            summary["noise_map"] = mapped.rows()
            if not json:
                print_noise_map(mapped)
        finished = True
    finally:
        if out:
            kept = destination.save(write, finished=finished).parent
            if not finished:
                print(printable(f"The comparison, without its map, is in {kept}"), file=sys.stderr)
    if json:
        print_json(summary)
    destination.require_reached()
    if out and not json:
        print(f"Data and figures are in {printable(str(out))}")
