"""The `serve` command, and the one that it runs for each visitor."""

import os
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from lookaround_play.cli.options import RUNNING, option
from lookaround_play.core.errors import InputError, require_between

MAX_VISITORS = 500
_OFFERED = ("Lessons",)  # the experiment would take every core from the other visitors


def serve(
    host: Annotated[
        str, option(RUNNING, "ADDRESS", "Default 127.0.0.1, this computer. 0.0.0.0 is its network.")
    ] = "127.0.0.1",
    port: Annotated[int, option(RUNNING, "INTEGER", "Default 8000. 0 picks a free one.")] = 8000,
    visitors: Annotated[int, option(RUNNING, "COUNT", "The most at one time. Default 40.")] = 40,
) -> None:
    """Offer the games and the lessons in a browser, to a class that cannot install anything."""
    require_between("--port", port, 0, 65535)
    require_between("--visitors", visitors, 1, MAX_VISITORS)
    if not host.strip():  # which a socket would take for every network
        raise InputError("--host is empty. Give an address, or leave it out.")
    if not find_spec("textual_serve"):
        raise InputError('serve needs an extra. In your clone, run: pip install ".[serve]"')
    import socket
    from ipaddress import ip_address

    from lookaround_play.web import server

    with server.listen(host, port) as listener:
        bound, port = listener.getsockname()[:2]
        address = ip_address(bound)
        name = f"[{bound}]" if address.version == 6 else bound
        print(f"Open http://{socket.gethostname() if address.is_unspecified else name}:{port}")
        if address.is_loopback:
            print("Only this computer can reach it. For a class, add --host 0.0.0.0.")
        else:
            print("Anyone who can reach this computer can play: there is no password.")
        print("Ctrl-C stops it.", flush=True)
        server.serve(listener, visitors)


def visit(folder: Path) -> int:
    """The home screen, with nothing of the host's in reach and nothing kept."""
    from lookaround_play.core.storage import use_temporary_data
    from lookaround_play.terminal.app import run_screen
    from lookaround_play.terminal.home_screen import EXTRA_SCREENS, HomeScreen

    use_temporary_data(folder)
    os.chdir(folder)
    return run_screen(HomeScreen([each for each in EXTRA_SCREENS if each[0] in _OFFERED]))
