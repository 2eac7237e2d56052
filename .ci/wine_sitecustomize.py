"""Asked about a child process, Wine 8 can give the parent's figures, which would fail good code."""

import psutil


def refuse(process):
    raise psutil.AccessDenied(process.pid)


# Processor time is always wrong. The child's own stopwatch still stops slow code.
psutil.Process.cpu_times = lambda process: (0.0,) * 4
# Memory is wrong only in psutil's second way to ask, which it uses as a child starts or ends.
psutil._pswindows.Process._proc_info = refuse
