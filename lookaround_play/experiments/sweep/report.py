"""Write a finished sweep's tables, and its report: one self-contained HTML file."""

import base64
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

import jinja2
from matplotlib.figure import Figure

from lookaround_play.core.storage import atomic_write
from lookaround_play.experiments import export
from lookaround_play.experiments.noise_map import NoiseMap, with_noises
from lookaround_play.experiments.plots.exploration import board_figure, exploration_figure
from lookaround_play.experiments.plots.style import figure_bytes, save_figure
from lookaround_play.experiments.statistics import CONFIDENCE, points
from lookaround_play.experiments.sweep import figures, published
from lookaround_play.experiments.sweep.findings import (
    ERROR_RATE,
    Cell,
    Findings,
    StudyFindings,
    Tally,
    grouped,
)
from lookaround_play.experiments.sweep.folder import CURVES, OVERVIEW, REPORT, RESULTS, cell_name
from lookaround_play.render.words import number
from lookaround_play.run.training import Progress, no_progress
from lookaround_play.version import __version__

T = TypeVar("T")

_DPI = 130
_MOST_PANELS = 24
_MOST_MAPS = 8


class Picture(NamedTuple):
    caption: str
    source: str  # a data URL
    width: int  # in CSS pixels


def write_report(findings: Findings, progress: Progress = no_progress) -> None:
    folder = findings.folder.path
    write_tables(findings)
    overview = None
    if findings.compared:
        figure = figures.overview_figure(findings)
        save_figure(figure, folder / OVERVIEW, overwrite=True)
        overview = _picture("The gap in every comparison, by board", figure)
    else:
        (folder / OVERVIEW).unlink(missing_ok=True)
    studies = []
    for study in findings.studies:
        studies.append((study, list(_maps(study) if study.is_noise_map else _curves(study))))
        progress(len(studies))

    paper = published.beside_the_paper(findings)
    averaged = [one for one in findings.correlations if one.method is None]
    page = _template().render(
        findings=findings,
        overview=overview,
        studies=studies,
        paper=paper,
        spearman=published.SPEARMAN if paper else {},
        figure_3=paper and _figure_3(findings.studies[0], paper.figure_3),
        scatter_plots=[
            _picture("D_LG against R_LG, by variation", figures.correlations_figure(some))
            for some in _chunks(averaged, 4)
        ],
        explorations=list(_explorations(findings, paper.figure_7 if paper else None)),
    )
    with atomic_write(folder / REPORT, overwrite=True) as file:
        file.write(page.encode())


def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"points": points, "p": _p_value, "number": number}
    environment.globals |= {
        "grouped": grouped,
        "tally": Tally.of,
        "confidence": f"{CONFIDENCE:.0%}",
        "error_rate": ERROR_RATE,
        "version": __version__,
    }
    return environment.get_template("report.html.jinja")


def _p_value(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}"


def write_tables(findings: Findings) -> None:
    names = {experiment: cell_name(experiment) for experiment in findings.cells}
    # Every algorithm's settings get columns, which are empty for the algorithms that lack them.
    settings = {name: None for cell in findings.cells for name in cell.settings()}
    results = (
        {
            "study": study.name,
            "cell": names[cell.experiment],
            **settings,
            **export.summary_row(cell.comparison),
            "winner": cell.verdict,
            "adjusted_p_value": cell.adjusted_p,
        }
        for study in findings.studies
        for cell in study.cells
    )
    curves = (
        {"cell": names[experiment], **row}
        for experiment, cell in findings.cells.items()
        for row in export.curve_rows(cell.comparison)
    )
    export.write_csv(findings.folder.path / RESULTS, results)
    export.write_csv(findings.folder.path / CURVES, curves)


def _curves(study: StudyFindings) -> Iterator[Picture]:
    """A figure for each method, or for each variation if those are fewer."""
    cells = study.shifted or study.cells
    outer, inner = sorted([study.method, study.variation], key=lambda key: len(grouped(cells, key)))
    for caption, group in grouped(cells, outer).items():
        for some in _chunks(group, _MOST_PANELS):
            columns = math.ceil(len(some) / math.ceil(len(some) / 6))
            panels = {inner(cell): cell for cell in some}
            yield _picture(caption, figures.panels_figure(panels, columns))


def _figure_3(study: StudyFindings, cells: Sequence[Cell]) -> Picture:
    panels = {f"{study.method(cell)}, noise {cell.experiment.noise:g}": cell for cell in cells}
    return _picture(
        "The four learners on v4, with a random ghost", figures.panels_figure(panels, 4)
    )


def _maps(study: StudyFindings) -> Iterator[Picture]:
    for method, cells in grouped(study.cells, study.method).items():
        groups = grouped(cells, lambda cell: with_noises(cell.experiment, 0, 0)).values()
        for some in _chunks(list(groups), _MOST_MAPS):
            maps = {
                study.game_label(group[0]): NoiseMap.of([cell.comparison for cell in group])
                for group in some
            }
            yield _picture(method, figures.noise_maps_figure(maps))


def _explorations(
    findings: Findings, cells: Sequence[Cell] | None
) -> Iterator[tuple[Cell, list[Picture]]]:
    """The exploration figures of these cells, or else of G's and of L's largest lead."""
    if cells is None:
        shifted = sorted(findings.shifted, key=lambda cell: cell.comparison.reward_gap.mean)
        cells = shifted[:1] + shifted[1:][-1:]
    for cell in cells:
        whole = findings.folder.load(cell.experiment)
        grid = _picture("The exploration grid", exploration_figure(whole))
        yield cell, [grid, _picture("Exploration on the board", board_figure(whole))]


def _picture(caption: str, figure: Figure) -> Picture:
    data = base64.b64encode(figure_bytes(figure, "png", _DPI)).decode()
    return Picture(caption, f"data:image/png;base64,{data}", round(96 * figure.get_figwidth()))


def _chunks(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[first : first + size] for first in range(0, len(items), size)]
