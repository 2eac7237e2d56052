"""Closing the terminal, or `kill`, ends a command as Ctrl-C does, so it keeps what Ctrl-C keeps."""

import os
import signal
from types import FrameType

_HANG_UP = getattr(signal, "SIGHUP", None)  # Windows has none


def end_as_ctrl_c_does() -> list[int]:
    """Returns the list in which the signals will be noted as they come."""
    received: list[int] = []
    terminal = [descriptor for descriptor in (1, 2) if os.isatty(descriptor)]

    def interrupt(number: int, frame: FrameType | None) -> None:
        received.append(number)
        if number == _HANG_UP:  # writing to a terminal that has gone is an error
            for descriptor in terminal:
                os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
        if len(received) == 1:  # a second one would cut the saving short
            on_ctrl_c = signal.getsignal(signal.SIGINT)
            (on_ctrl_c if callable(on_ctrl_c) else signal.default_int_handler)(signal.SIGINT, frame)

    for number in (signal.SIGTERM, _HANG_UP):
        if number and signal.getsignal(number) is signal.SIG_DFL:  # `nohup` has its way
            signal.signal(number, interrupt)
    return received
