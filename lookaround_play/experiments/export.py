"""Results as files: tidy CSV with one observation to a row, the specification and figures."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from lookaround_play.core.errors import InputError, spreadsheet_text
from lookaround_play.core.storage import atomic_write, require_writable
from lookaround_play.experiments import specification
from lookaround_play.experiments.baselines import pair_cells, tested_space
from lookaround_play.experiments.comparison import Comparison, Explored
from lookaround_play.experiments.noise_map import NoiseMap
from lookaround_play.experiments.race_results import RaceResult
from lookaround_play.mdp.numbering import public_numbers
from lookaround_play.render.scene import Direction
from lookaround_play.run.destination import Writer

Row = Mapping[str, object]

FIGURE_FILES = (".png", ".svg", ".pdf")
RACE_FILES = (*FIGURE_FILES, ".csv")
_PICTURES = (".png", ".svg")
_TABLES = ("summary", "curves", "agents", "exploration")
_FIGURES = ("curves", "exploration", "board")
_MAP = "noise-map"
_FILES = (
    specification.FILE_NAME,
    *(f"{name}.csv" for name in (*_TABLES, _MAP)),
    *(name + suffix for name in (*_FIGURES, _MAP) for suffix in _PICTURES),
)


def require_room(folder: Path, *, overwrite: bool) -> None:
    """Call this before the work. A folder is for one comparison, so every name counts."""
    for name in _FILES:
        require_writable(folder / name, overwrite=overwrite)


def write_comparison(
    comparison: Comparison, noise_map: NoiseMap | None, folder: Path, *, overwrite: bool
) -> None:
    # Matplotlib takes half a second to import, which a run without --out is spared.
    from lookaround_play.experiments.plots.curves import curves_figure, noise_map_figure
    from lookaround_play.experiments.plots.exploration import board_figure, exploration_figure
    from lookaround_play.experiments.plots.style import save_figure

    require_room(folder, overwrite=overwrite)
    rows: list[Iterable[Row]] = [[summary_row(comparison)]]
    rows += [curve_rows(comparison), _agent_rows(comparison), _pair_rows(comparison)]
    tables: dict[str, Iterable[Row]] = dict(zip(_TABLES, rows, strict=True))
    drawn = (curves_figure(comparison), exploration_figure(comparison), board_figure(comparison))
    figures = dict(zip(_FIGURES, drawn, strict=True))
    if noise_map:
        tables[_MAP], figures[_MAP] = noise_map.rows(), noise_map_figure(noise_map)
    else:  # an earlier run's map would pass for this one's
        for suffix in (".csv", *_PICTURES):
            (folder / (_MAP + suffix)).unlink(missing_ok=True)

    for name, table in tables.items():
        write_csv(folder / f"{name}.csv", table)
    for name, figure in figures.items():
        for suffix in _PICTURES:
            save_figure(figure, folder / (name + suffix), overwrite=True)
    specification.write_specification(folder, "comparison", comparison.experiment, overwrite=True)


def race_writer(result: RaceResult) -> Writer:
    """The numbers to a .csv file, or the figure to a file of another kind."""

    def write(path: Path, *, overwrite: bool) -> None:
        if path.suffix.lower() == ".csv":
            return write_csv(path, result.rows(), overwrite=overwrite)
        from lookaround_play.experiments.plots.race import curves_figure
        from lookaround_play.experiments.plots.style import save_figure

        return save_figure(curves_figure(result), path, overwrite=overwrite)

    return write


def require_suffix(path: Path, suffixes: Sequence[str]) -> None:
    if path.suffix.lower() not in suffixes:
        raise InputError(f"End the name of {path.name} in one of {', '.join(suffixes)}.")


def write_csv(path: Path, rows: Iterable[Row], *, overwrite: bool = True) -> None:
    """In a list, rows may have different columns. Otherwise the first row has them all."""
    stream = iter(rows)
    first = next(stream)
    columns = {name: 0 for row in (rows if isinstance(rows, list) else [first]) for name in row}
    with atomic_write(path, overwrite=overwrite) as file:
        text = io.TextIOWrapper(file, encoding="utf-8", newline="")
        writer = csv.writer(text)
        writer.writerow(map(spreadsheet_text, columns))
        writer.writerows(
            map(spreadsheet_text, map(row.get, columns)) for row in chain([first], stream)
        )
        text.detach()


def summary_row(comparison: Comparison) -> Row:
    row = comparison.experiment.settings()
    for name, value in comparison.summary().items():
        if isinstance(value, dict):
            row |= {f"{name}_{part}": number for part, number in value.items()}
        elif name not in ("verdict", "seconds"):  # so that a seed fixes the file, to the byte
            row[name] = value
    return row


def curve_rows(comparison: Comparison) -> Iterator[Row]:
    for kind, side in comparison.sides.items():
        columns = (side.curve.tolist(), side.curve_stderr.tolist(), side.curve_margin.tolist())
        for episode, mean, stderr, margin in zip(
            comparison.experiment.test_points, *columns, strict=True
        ):
            yield {
                "side": kind,
                "episode": episode,
                "mean_reward": mean,
                "stderr": stderr,
                "margin": margin,
            }


def _agent_rows(comparison: Comparison) -> Iterator[Row]:
    for kind, side in comparison.sides.items():
        for index, reward in enumerate(side.finals.tolist()):
            yield {"side": kind, "index": index, "final_reward": reward}


def _pair_rows(comparison: Comparison) -> Iterator[Row]:
    table = tested_space(comparison.experiment)
    numbers = np.array([*map(public_numbers(comparison.experiment.game, table).get, table.states)])
    actions = [action.name.lower() for action in Direction]
    kinds = [kind.label for kind in Explored]
    columns = {
        "pair": range(table.mdp.pair_count),
        "state": numbers[table.mdp.pair_states()].tolist(),
        "action": [actions[action] for action in table.mdp.action],
        **dict(zip(("column", "row"), pair_cells(table).T.tolist(), strict=True)),
        **{f"{kind}_agents": side.explorers.tolist() for kind, side in comparison.sides.items()},
        "first_agents": [kinds[kind] for kind in comparison.exploration],
    }
    for values in zip(*columns.values(), strict=True):
        yield dict(zip(columns, values, strict=True))
