"""Where Windows differs. `.ci/windows` runs these there."""

import _thread
import signal
import subprocess
import sys
import threading
import time

import pytest

from lookaround_play.cli.output import shell_line
from lookaround_play.core import storage
from lookaround_play.core.errors import InputError
from lookaround_play.core.threads import in_background, results_as_finished
from lookaround_play.experiments.parallel import in_parallel

only_on_windows = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")


def rewrite(path):
    with storage.atomic_write(path, overwrite=True) as file:
        file.write(b"new")


@only_on_windows
def test_a_write_waits_for_a_reader_to_close_the_file(tmp_path, monkeypatch):
    (path := tmp_path / "marks.csv").write_bytes(b"old")
    with path.open("rb") as reader:
        monkeypatch.setattr(storage.time, "sleep", lambda _: reader.close())
        rewrite(path)
    assert path.read_bytes() == b"new"


@only_on_windows
def test_a_file_that_stays_open_is_kept_whole_and_named(tmp_path):
    (path := tmp_path / "marks.csv").write_bytes(b"old")
    with path.open("rb"), pytest.raises(InputError, match=r"marks\.csv.*open in another program"):
        rewrite(path)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


@only_on_windows
def test_a_command_to_copy_survives_the_shell():
    path = r"C:\Users\Ana María\my.agent"
    line = shell_line(sys.executable, "-c", "import sys; print(ascii(sys.argv[1]))", path)
    assert subprocess.check_output(line, shell=True, text=True).strip() == ascii(path)


@only_on_windows
def test_numba_colours_nothing_and_so_leaves_the_output_alone():
    code = "import lookaround_play.core.jit, numba; print(ascii(str(numba.TypingError('a'))))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "'a'"


@pytest.mark.parametrize(
    "wait_for",
    [
        lambda work: next(in_parallel(lambda *_: work(), [0], 1, threads=True)),
        lambda work: next(results_as_finished([in_background(work)])),
    ],
)
def test_ctrl_c_breaks_a_wait_for_work(wait_for):
    noticed, finished = threading.Event(), threading.Event()

    def work():
        time.sleep(0.05)  # so that the main thread is waiting
        _thread.interrupt_main()  # on any system, this is Ctrl-C as Windows delivers it
        noticed.wait(30)
        finished.set()

    usual = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    try:
        with pytest.raises(KeyboardInterrupt):
            wait_for(work)
        assert not finished.is_set()
    finally:
        noticed.set()
        signal.signal(signal.SIGINT, usual)
