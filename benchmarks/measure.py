"""What the benchmarks share: running the command as a user does, and printing a result."""

import json
import os
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

COMMAND = [sys.executable, "-m", "lookaround_play"]


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float  # at its peak
    output: str

    @property
    def json(self):
        return json.loads(self.output)


def run_command(*args, status=0):
    return run_program([*COMMAND, *map(str, args)], status)


def peak_megabytes(usage):
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def run_program(args, status=0):
    with tempfile.TemporaryFile("w+") as output:
        began = time.perf_counter()
        child = subprocess.Popen(args, stdout=output, stderr=subprocess.PIPE)
        errors = child.stderr.read()
        _, ended, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - began
        child.returncode = os.waitstatus_to_exitcode(ended)
        if child.returncode != status:
            sys.exit(f"{args} ended with status {child.returncode}: {errors.decode()}")
        output.seek(0)
        return Run(seconds, usage.ru_utime + usage.ru_stime, peak_megabytes(usage), output.read())


def report(name, value, unit="", *, at_least=None, at_most=None):
    """Print one row of results, with its target if it has one."""
    verdict = ""
    if at_least is not None:
        verdict = f"at least {at_least:g}: {'met' if value >= at_least else 'MISSED'}"
    if at_most is not None:
        verdict = f"at most {at_most:g}: {'met' if value <= at_most else 'MISSED'}"
    shown = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    print(f"{name:<58} {shown:>11} {unit:<12} {verdict}", flush=True)
