"""Run a sweep's cells, here or on a Dask cluster. Each is saved the moment that it finishes."""

import logging
import pickle
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import cloudpickle

from lookaround_play.core.errors import InputError
from lookaround_play.experiments.baselines import tested_space
from lookaround_play.experiments.compare import compare
from lookaround_play.experiments.comparison import Comparison
from lookaround_play.experiments.experiment import Experiment
from lookaround_play.experiments.parallel import require_jobs
from lookaround_play.experiments.specification import REVISION
from lookaround_play.experiments.sweep.folder import SweepFolder
from lookaround_play.mdp.enumeration import TooBigError
from lookaround_play.run.training import Progress, no_progress

_CONNECT_SECONDS = 10


def run_sweep(
    folder: SweepFolder,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = no_progress,
) -> int:
    """Run the cells that are not finished, and return how many that was."""
    require_jobs(jobs)
    if scheduler is not None and jobs is not None:
        raise InputError("--jobs does not apply with --scheduler: its workers bring the cores.")
    cells = folder.unfinished()
    finished = len(folder.sweep.cells) - len(cells)
    progress(finished)
    _require_tables(cells)
    with _results(cells, jobs, scheduler) as results:
        folder.begin()
        for done, comparison in enumerate(results, finished + 1):
            folder.save(comparison)
            progress(done)
    return len(cells)


def _require_tables(cells: Sequence[Experiment]) -> None:
    """A board that is too big should stop the sweep now, not an hour into it."""
    for cell in cells:
        try:
            tested_space(cell)
        except TooBigError as error:
            raise InputError(f"{cell.game.full_title}: {error}") from None


@contextmanager
def _results(
    cells: Sequence[Experiment], jobs: int | None, scheduler: str | None
) -> Iterator[Iterator[Comparison]]:
    if scheduler is None or not cells:
        yield (compare(cell, jobs) for cell in cells)
        return
    client = _connect(scheduler)
    from distributed.utils import silence_logging_cmgr

    # Dask logs a page of tracebacks when its scheduler goes; `_from_cluster` says it in a line.
    with silence_logging_cmgr(logging.CRITICAL), client:
        yield _from_cluster(client, cells)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError('--scheduler needs Dask: pip install "lookaround-play[dask]".') from None
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(
            f"No Dask scheduler answers at '{address}'. "
            "Give the address that `dask scheduler` prints, such as tcp://127.0.0.1:8786."
        ) from None


def _from_cluster(client: Any, cells: Sequence[Experiment]) -> Iterator[Comparison]:
    """Dask gives a lost worker's cells to another. Workers need no access to the folder."""
    from distributed import as_completed

    pending = as_completed(
        client.map(_on_worker, [*map(cloudpickle.dumps, cells)], revision=REVISION, pure=False),
        client.loop,
    )
    for future in pending:
        try:
            comparison: Comparison = pickle.loads(future.result())
        except InputError:
            raise
        except Exception as error:
            raise InputError(
                f"The cluster failed with {error!r}. Finished cells are saved: check that the "
                "scheduler and workers are up and have this lookaround-play, then run this again."
            ) from None
        yield comparison


def _on_worker(cell: bytes, revision: int) -> bytes:
    """Cloudpickle sends a user's own algorithm with the cell, so the worker needs no file."""
    if revision != REVISION:
        raise RuntimeError("a worker has a release of lookaround-play whose results differ")
    return bytes(cloudpickle.dumps(compare(pickle.loads(cell), jobs=1)))
